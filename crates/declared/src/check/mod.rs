//! Checks anyone's answer. It shares the rules with the solver, but not the search.

mod first;
mod follow;
mod one;
mod series;
mod shape;
mod spelling;
mod trace;
mod walk;
mod whole;
mod worth;

pub use self::shape::reads_as_answer;
pub use self::trace::{Trace, trace};
