//! The `grader` command line, for any list of puzzle variants.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     puzzle_grader::run(vec![/* your variants */])
//! }
//! ```

mod cases;
mod change;
mod cli;
mod diagnostic;
mod explanation;
mod files;
mod grade;
mod guard;
#[doc(hidden)]
pub mod internal;
mod judge;
mod picture;
mod reference;
mod registry;
mod report;
mod revision;
mod root;
mod snapshot;
mod text;
mod text_diff;

use std::process::ExitCode;

use puzzle_core::Variant;

/// Runs the command in the process's arguments, and gives its exit status.
///
/// Call it first thing in `main`: to judge programs, the grader starts copies of its own
/// executable, which must reach this call too.
pub fn run(variants: Vec<Variant>) -> ExitCode {
    puzzle_runner::serve_if_launcher();
    guard::install();
    cli::run(&registry::Registry::new(variants))
}
