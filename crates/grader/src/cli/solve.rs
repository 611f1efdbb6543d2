//! `solve`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::context::Context;
use super::puzzle_args::PuzzleArgs;
use super::{Exit, output};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let setup = args.puzzle.setup(context.registry)?;
    let puzzle = match args.file.as_deref().filter(|&file| file != "-") {
        Some(file) => setup.parse_file(file)?,
        None => {
            if io::stdin().is_terminal() {
                output::tell("Type the input, and end it with Ctrl-D (on Windows, Ctrl-Z).");
            }
            let name = Path::new("<stdin>");
            setup.parse(
                name,
                &mut files::open_stdin().map_err(|error| Diagnostic::io("read", name, &error))?,
            )?
        }
    };
    let answer = puzzle.solve().map_err(Diagnostic::new)?;
    output::print_data(|out| answer.write_to(out))?;
    Ok(Exit::Success)
}
