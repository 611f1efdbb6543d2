//! `generate`

use puzzle_base::diagnostic::{Diagnostic, Result};

use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// The kind of puzzle
    variant: String,
    /// The kind of input; `variants` lists them
    #[arg(long, value_name = "F")]
    family: String,
    /// The longest side, from 1
    #[arg(long, value_name = "N")]
    size: u64,
    /// The same arguments give the same bytes in every release
    #[arg(long, value_name = "N")]
    seed: u64,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let variant = context.registry.get(&args.variant)?;
    let input = variant.generate(&args.family, args.size, args.seed).map_err(Diagnostic::new)?;
    output::print_data(|out| input.write_to(out))?;
    Ok(Exit::Success)
}
