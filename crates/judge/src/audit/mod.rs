//! Which of a variant's mistakes a set of cases catches, and the cases that would catch the rest.

mod completion;
mod coverage;
mod losses;
mod search;
mod standing;
#[cfg(test)]
mod tests;
mod wrong_solvers;

pub use self::completion::{NewCase, complete};
pub use self::losses::Loss;
pub(crate) use self::losses::SetChange;
pub(crate) use self::search::kinds;
pub use self::standing::{Audit, AuditedMistake, Standing, audit};
