//! Cases, with this grader, in the form in which another judge installs them.

mod bundle;
pub mod gradescope;
pub mod kattis;
mod problem;
mod statement;
