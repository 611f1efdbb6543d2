//! `list`

use puzzle_base::diagnostic::Result;

use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

pub fn run(context: &Context, args: &SelectionArgs) -> Result<Exit> {
    let catalog = context.catalog()?;
    let chosen = catalog.select(&args.selection())?;
    output::print_data(|out| {
        for entry in chosen {
            writeln!(out, "{}", entry.id)?;
        }
        Ok(())
    })?;
    Ok(Exit::Success)
}
