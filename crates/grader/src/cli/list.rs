//! `list`

use super::context::Context;
use super::{Exit, output};
use crate::cases::{Catalog, Selection};
use crate::diagnostic::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    let catalog = Catalog::read(&root, context.registry);
    let chosen = catalog.select(&args.selection)?;
    output::print_data(|out| chosen.iter().try_for_each(|case| writeln!(out, "{}", case.id)))?;
    Ok(Exit::Success)
}
