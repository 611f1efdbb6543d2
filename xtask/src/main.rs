//! `cargo xtask COMMAND`: any command of the grader, or a chore of this workspace.

#![allow(clippy::print_stderr, clippy::print_stdout, reason = "a developer's tool")]

mod cargo;

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    cargo::run_grader(&args).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
