//! Which of a variant's mistakes a set of cases catches, and the cases that would catch the rest.

mod completion;
mod constant;
mod coverage;
mod input;
mod losses;
mod pools;
mod scale;
mod search;
mod shrinking;
mod standing;
#[cfg(test)]
mod tests;
mod wrong_solvers;

pub use self::completion::complete;
pub use self::constant::Constant;
pub(crate) use self::coverage::paying;
pub use self::losses::Loss;
pub(crate) use self::losses::SetChange;
pub(crate) use self::pools::kinds;
pub use self::search::Searched;
pub(crate) use self::search::Terms;
pub use self::standing::{Audit, AuditedMistake, Standing, audit};
