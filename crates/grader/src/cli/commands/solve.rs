//! `solve`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;

use crate::cli::args::puzzle::PuzzleArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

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
        Some(file) => setup.read_file(file)?,
        None => {
            if io::stdin().is_terminal() {
                output::tell("Type the input, and end it with Ctrl-D (on Windows, Ctrl-Z).");
            }
            let name = Path::new("<stdin>");
            let stdin = files::open_stdin();
            setup.read(name, &mut stdin.map_err(|error| Diagnostic::io("read", name, &error))?)?
        }
    };
    let answer = puzzle.solve().map_err(Diagnostic::new)?;
    output::print_data(|out| answer.write_to(out))?;
    Ok(Exit::Success)
}
