//! `accept` and `reject`

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::counted;
use puzzle_course::CaseId;
use puzzle_course::snapshots::pending::{self, Pending, Unfit};
use puzzle_course::snapshots::{Kind, renames};
use puzzle_report::explain;
use puzzle_report::views::Level;

use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;
use crate::cli::terminal::progress::in_parallel;

pub const NOTHING_PENDING: &str = "No snapshot is pending.";

/// What became of one pending file.
struct Outcome<'a> {
    id: &'a CaseId,
    obstacle: Option<Diagnostic>,
}

pub fn accept(context: &Context, args: &SelectionArgs) -> Result<Exit> {
    let (catalog, mut store) = context.catalog_and_store()?;
    renames::follow(&catalog, &mut store);
    let Pending { cases, orphans } = Pending::select(&catalog, &store, &args.selection())?;
    let mut outcomes = in_parallel("accepting", &cases, |_, entry| {
        let unfit = pending::accept(&catalog, &store, entry).err();
        Outcome { id: &entry.id, obstacle: unfit.map(|unfit| obstacle(context, unfit)) }
    });
    for id in &orphans {
        outcomes.push(Outcome { id, obstacle: Some(obstacle(context, Unfit::NoCase)) });
    }
    conclude("accepted", &outcomes)
}

pub fn reject(context: &Context, args: &SelectionArgs) -> Result<Exit> {
    let (catalog, store) = context.catalog_and_store()?;
    let Pending { cases, orphans } = Pending::select(&catalog, &store, &args.selection())?;
    let mut outcomes = Vec::new();
    for id in cases.iter().map(|entry| &entry.id).chain(&orphans) {
        outcomes.push(Outcome { id, obstacle: store.remove(Kind::Pending, id).err() });
    }
    conclude("rejected", &outcomes)
}

/// Why a pending file is not accepted, with the next step.
pub fn obstacle(context: &Context, unfit: Unfit) -> Diagnostic {
    match unfit {
        Unfit::Worse(compared) => match explain::snapshots::compared(&compared) {
            Some(why) => Diagnostic::new(format!("worse: {}", why.diagnostic)),
            None => Diagnostic::new("worse"),
        },
        Unfit::Stale => {
            Diagnostic::new("the pending file is not today's answer; grade the case again")
        }
        Unfit::NoCase => {
            let reject = context.command("reject");
            Diagnostic::new(format!("it has no case file; drop it with {reject}"))
        }
        Unfit::Error(error) => error,
    }
}

fn conclude(done: &str, outcomes: &[Outcome]) -> Result<Exit> {
    let succeeded = outcomes.iter().filter(|outcome| outcome.obstacle.is_none()).count();
    output::print(|out| {
        let (good, bad) = (Level::Pass.style(), Level::Failure.style());
        for Outcome { id, obstacle } in outcomes {
            match obstacle {
                None => writeln!(out, "{good}{done}{good:#} {id}")?,
                Some(why) => writeln!(out, "{bad}not {done}{bad:#} {id}: {why}")?,
            }
        }
        match outcomes.len() {
            0 => writeln!(out, "{NOTHING_PENDING}"),
            all => writeln!(out, "{succeeded} of {} {done}", counted(all, "pending snapshot")),
        }
    })?;
    Ok(Exit::success_if(succeeded == outcomes.len()))
}
