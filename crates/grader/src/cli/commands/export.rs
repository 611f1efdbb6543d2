//! `export`

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::{Inert, counted};
use puzzle_exchange::export::{Exported, check_target, export};

use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;
use crate::cli::terminal::progress::in_parallel;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Where to write ID.in, ID.ans and, for a case with options, ID.options.toml
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// Also export the hidden cases
    #[arg(long)]
    hidden: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let catalog = context.catalog()?;
    check_target(catalog.root, &args.to)?;
    let chosen = catalog.select(&args.selection.selection())?;
    let (mut written, mut hidden, mut broken, mut blocked) = (0, 0, 0, 0);
    for exported in
        in_parallel("exporting", &chosen, |_, entry| export(&catalog, entry, &args.to, args.hidden))
    {
        match exported? {
            Exported::Written => written += 1,
            Exported::Skipped => {}
            Exported::Hidden => hidden += 1,
            Exported::Blocked(error) => {
                output::complain(&error);
                blocked += 1;
            }
            Exported::Broken(error) => {
                output::complain(&error);
                broken += 1;
            }
        }
    }
    let folder = Inert::line(args.to.display());
    output::print_line(format_args!("Exported {} to {folder}.", counted(written, "case")))?;
    if hidden > 0 {
        let hidden = counted(hidden, "hidden case");
        output::print_line(format_args!("Left out {hidden}; `--hidden` exports those too."))?;
    }
    if blocked > 0 {
        let left_out = counted(blocked, "case");
        return Err(Diagnostic::new(format!("{left_out} left out; export to an empty folder")));
    }
    Ok(Exit::success_if(broken == 0))
}
