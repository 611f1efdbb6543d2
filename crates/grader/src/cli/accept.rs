//! `accept` and `reject`

use super::context::Context;
use super::progress::in_parallel;
use super::{Exit, output};
use crate::cases::{CaseId, Catalog, Entry, Selection};
use crate::diagnostic::{Diagnostic, Result};
use crate::grade::pending;
use crate::report::Level;
use crate::snapshot::{Kind, Store};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub const NOTHING_PENDING: &str = "No snapshot is pending.";

/// The chosen pending files.
pub struct Waiting<'a> {
    pub cases: Vec<&'a Entry>,
    /// Those whose case is gone.
    orphans: Vec<CaseId>,
}

impl Args {
    pub fn waiting<'a>(&self, catalog: &'a Catalog, store: &Store) -> Result<Waiting<'a>> {
        let mut cases = catalog.select(&self.selection)?;
        cases.retain(|case| store.pending.contains(&case.id));
        let all = self.selection.covers_orphans().then_some(&store.pending);
        Ok(Waiting { cases, orphans: catalog.orphans(all.into_iter().flatten()) })
    }
}

pub fn accept(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    let (catalog, store) = (Catalog::read(&root, context.registry), Store::scan(&root));
    let Waiting { cases, orphans } = args.waiting(&catalog, &store)?;
    let mut outcomes = in_parallel("accepting", &cases, |_, case| {
        (&case.id, pending::verify(&catalog, &store, case).and_then(|fit| fit.accept(&store)))
    });
    let no_case = format!("it has no case file; drop it with {}", context.command("reject"));
    outcomes.extend(orphans.iter().map(|id| (id, Err(Diagnostic::new(&no_case)))));
    conclude("accepted", &outcomes)
}

pub fn reject(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    let (catalog, store) = (Catalog::read(&root, context.registry), Store::scan(&root));
    let Waiting { cases, orphans } = args.waiting(&catalog, &store)?;
    let ids = cases.iter().map(|case| &case.id).chain(&orphans);
    conclude("rejected", &ids.map(|id| (id, store.remove(Kind::Pending, id))).collect::<Vec<_>>())
}

fn conclude(done: &str, outcomes: &[(&CaseId, Result<()>)]) -> Result<Exit> {
    let failed = outcomes.iter().filter(|(_, outcome)| outcome.is_err()).count();
    output::print(|out| {
        let (good, bad) = (Level::Pass.style(), Level::Failure.style());
        for (id, outcome) in outcomes {
            match outcome {
                Ok(()) => writeln!(out, "{good}{done}{good:#} {id}")?,
                Err(why) => writeln!(out, "{bad}not {done}{bad:#} {id}: {why}")?,
            }
        }
        match outcomes.len() {
            0 => writeln!(out, "{NOTHING_PENDING}"),
            all => writeln!(out, "{} of {} {done}", all - failed, counted(all, "pending snapshot")),
        }
    })?;
    Ok(Exit::success_if(failed == 0))
}
