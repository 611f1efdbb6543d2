//! `validate`

use std::io::{self, IsTerminal};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_core::Bounds;
use puzzle_course::Setup;
use puzzle_exchange::validator;

use crate::cli::args::puzzle::PuzzleArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

const STDIN: &str = "<stdin>";
/// Kattis's statuses.
const VALID: u8 = 42;
const INVALID: u8 = 43;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Also require this set's bounds, and take its options
    #[arg(long, value_name = "SET")]
    set: Option<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let Some(name) = &args.set else {
        let setup = args.puzzle.setup(context.registry)?;
        return validate_stdin(&setup, &setup.variant.info().promised);
    };
    let set = args.puzzle.set(&context.catalog()?, name)?;
    validate_stdin(&set.setup, &set.bounds)
}

fn validate_stdin(setup: &Setup, bounds: &Bounds) -> Result<Exit> {
    if io::stdin().is_terminal() {
        output::tell("Type the input, and end it with Ctrl-D (on Windows, Ctrl-Z).");
    }
    let input = files::open_stdin()
        .and_then(|stream| files::read_stream(stream, files::SizeLimit::INPUT))
        .map_err(|error| Diagnostic::io("read", STDIN, &error))?;
    match validator::objection(STDIN, &input, setup, bounds)? {
        None => Ok(Exit::Protocol(VALID)),
        Some(objection) => {
            output::print_line(format_args!("{objection}"))?;
            Ok(Exit::Protocol(INVALID))
        }
    }
}
