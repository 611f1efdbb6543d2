//! Cases in the form in which another judge installs them, or a class gets them.

mod bundle;
pub mod gradescope;
pub mod handout;
pub mod kattis;
mod problem;

pub use self::problem::{Problem, ProblemCase, Statement};
