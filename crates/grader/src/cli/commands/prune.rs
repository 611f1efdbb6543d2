//! `prune`

use puzzle_base::diagnostic::Result;
use puzzle_base::text::{Inert, counted};
use puzzle_course::snapshots::{Kind, renames};
use puzzle_course::{CaseId, Selection};

use crate::cli::args::selection;
use crate::cli::context::{Context, shell_words};
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// Only list what would be deleted
    #[arg(long)]
    dry_run: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let (catalog, mut store) = context.catalog_and_store()?;
    let orphans = [
        (Kind::Accepted, renames::follow(&catalog, &mut store)),
        (Kind::Pending, catalog.orphans(&store.pending)),
    ];
    let new_ids = store.new_ids();
    let verb = if args.dry_run { "would delete" } else { "deleted" };
    let mut count = 0;
    for (kind, ids) in orphans {
        for id in ids {
            if let (Kind::Accepted, Some(new)) = (kind, new_ids.get(&id)) {
                let file = Inert::line(kind.file(&id));
                let accept = command_to_move(context, new);
                output::print_line(format_args!(
                    "kept {file}: its case is now {new}; move it with {accept}"
                ))?;
                continue;
            }
            if !args.dry_run {
                store.remove(kind, &id)?;
            }
            output::print_line(format_args!("{verb} {}", Inert::line(kind.file(&id))))?;
            count += 1;
        }
    }
    output::print_line(format_args!("{} without a case", counted(count, "snapshot")))?;
    Ok(Exit::Success)
}

fn command_to_move(context: &Context, new: &CaseId) -> Inert {
    let only = Selection { filters: vec![new.as_str().to_owned()], ..Selection::default() };
    let chosen = shell_words(&selection::words(&only));
    Inert::line(context.command(&format!("grade --accept {chosen}")))
}
