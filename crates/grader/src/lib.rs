//! The `grader` command line, for any list of puzzle variants.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     puzzle_grader::run(vec![/* your variants */])
//! }
//! ```

mod cli;
#[doc(hidden)]
pub mod internal;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use puzzle_core::Variant;

/// Runs the command in the process's arguments, and gives its exit status.
///
/// Call it first thing in `main`: to judge programs, the grader starts copies of its own
/// executable, which must reach this call too.
pub fn run(variants: Vec<Variant>) -> ExitCode {
    puzzle_runner::serve_if_launcher();
    puzzle_base::guard::install();
    let run = || cli::run(puzzle_course::Registry::new(variants));
    // Its main thread has an eighth of the stack that Unix gives, and that the workers have.
    if cfg!(windows) {
        let thread = std::thread::Builder::new().stack_size(cli::WORKER_STACK_BYTES).spawn(run);
        return thread.ok().and_then(|it| it.join().ok()).unwrap_or(cli::COULD_NOT_RUN.into());
    }
    run()
}
