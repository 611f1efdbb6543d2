//! `grade`

use puzzle_base::diagnostic::Result;
use puzzle_course::Selection;
use puzzle_course::answer::ChangeClass;
use puzzle_course::snapshots::grade::{GradeResults, Graded, Mode, Status, grade};
use puzzle_course::snapshots::{Kind, renames};
use puzzle_report::views::grade::{Explainer, GradeView};

use crate::cli::args::reports::{Marks, ReportArgs};
use crate::cli::args::selection::{self, SelectionArgs};
use crate::cli::context::{Context, shell_words};
use crate::cli::exit::Exit;
use crate::cli::terminal::progress::in_parallel;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Write nothing. This is the default when CI is set
    #[arg(long, conflicts_with = "accept")]
    check: bool,
    /// Write new and changed snapshots at once, unless they are worse
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    reports: ReportArgs,
}

impl Args {
    fn mode(&self) -> Mode {
        let ci = std::env::var_os("CI").unwrap_or_default();
        let is_in_ci = !matches!(ci.to_str(), Some("" | "0" | "false"));
        if self.accept {
            Mode::Accept
        } else if self.check || is_in_ci {
            Mode::Check
        } else {
            Mode::WritePending
        }
    }
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    args.reports.validate(Marks::None)?;
    let (mode, selection) = (args.mode(), args.selection.selection());
    let (catalog, mut store) = context.catalog_and_store()?;
    args.reports.protect_inputs(&catalog, &[], None)?;
    let chosen = catalog.select(&selection)?;
    let mut orphans = renames::follow(&catalog, &mut store);

    if mode != Mode::Check {
        store.sweep()?;
        if selection.covers_orphans() {
            for id in catalog.orphans(&store.pending) {
                store.remove(Kind::Pending, &id)?;
            }
        }
    }
    let explainer = Explainer::new(mode);
    let explained = in_parallel("grading", &chosen, |index, entry| {
        let outcome = grade(&catalog, &store, entry, mode);
        (Graded::new(&store, entry, Status::of(&outcome)), explainer.explain(index, &outcome))
    });
    let (cases, explanations) = explained.into_iter().unzip();
    // The run that grades a renamed case answers for its snapshot.
    let new_ids = store.new_ids();
    orphans.retain(|id| selection.covers_orphans() && !new_ids.contains_key(id));

    let results = GradeResults { mode, cases, orphans };
    let view = GradeView { results: &results, explanations };
    args.reports.deliver(&view, catalog.root, &hints(context, &selection, &results))?;
    Ok(Exit::success_if(results.is_success()))
}

fn hints(context: &Context, selection: &Selection, results: &GradeResults) -> Vec<String> {
    let mut hints = Vec::new();
    if results.count(Status::is_acceptable) > 0 {
        // Without the selection, a command would take changes that this run has not shown.
        let chosen = shell_words(&selection::words(selection));
        let [review, accept, at_once] = ["review", "accept", "grade --accept"]
            .map(|command| context.command(format!("{command} {chosen}").trim_end()));
        match results.mode {
            Mode::WritePending => {
                hints.push(format!("Look at each with {review}, or take all with {accept}."));
            }
            Mode::Check => {
                hints.push(format!("Nothing was written. To take the new answers, run {at_once}."));
            }
            Mode::Accept => {}
        }
    }
    if results.count(|status| status == Status::Changed(ChangeClass::Worse)) > 0 {
        hints.push(
            "A worse answer is never accepted: mend the solver, or delete the snapshot.".into(),
        );
    }
    if !results.orphans.is_empty() {
        hints.push(format!("Delete orphaned snapshots with {}.", context.command("prune")));
    }
    hints
}
