//! `grade`

use super::Exit;
use super::context::{Context, shell_word};
use super::progress::in_parallel;
use super::reports::{Marks, ReportArgs};
use crate::cases::{Catalog, Selection};
use crate::change::Change;
use crate::diagnostic::Result;
use crate::grade::{GradeRun, Mode, Status, grade};
use crate::picture::Gallery;
use crate::snapshot::{Kind, Store};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Write nothing. This is the default when CI is set
    #[arg(long, conflicts_with = "accept")]
    check: bool,
    /// Write new and changed snapshots at once, unless they are worse
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    args.reports.validate(Marks::None)?;
    let in_ci =
        std::env::var_os("CI").is_some_and(|ci| !matches!(ci.to_str(), Some("" | "0" | "false")));
    let mode = match args {
        Args { accept: true, .. } => Mode::Accept,
        _ if args.check || in_ci => Mode::Check,
        _ => Mode::WritePending,
    };
    let root = context.root()?;
    let (catalog, store) =
        rayon::join(|| Catalog::read(&root, context.registry), || Store::scan(&root));
    let chosen = catalog.select(&args.selection)?;

    let covers_orphans = args.selection.covers_orphans();
    if mode != Mode::Check {
        store.sweep()?;
        let stale = if covers_orphans { catalog.orphans(&store.pending) } else { Vec::new() };
        stale.iter().try_for_each(|id| store.remove(Kind::Pending, id))?;
    }
    let gallery = Gallery::new();
    let cases = in_parallel("grading", &chosen, |rank, case| {
        let mut graded = grade(&catalog, &store, case, mode);
        if let Some(explanation) = &mut graded.explanation {
            // As reports order them: what fails the run comes first.
            gallery.admit((mode.accepts(graded.status), rank), &mut explanation.picture);
        }
        graded
    });
    let orphans = if covers_orphans { catalog.orphans(&store.accepted) } else { Vec::new() };
    let run = GradeRun { mode, cases, orphans };
    args.reports.deliver(&run, &root, &hints(context, &args.selection, &run))
}

fn hints(context: &Context, selection: &Selection, run: &GradeRun) -> Vec<String> {
    let any = |wanted: fn(Status) -> bool| run.cases.iter().any(|graded| wanted(graded.status));
    let mut hints = Vec::new();
    if any(Status::is_acceptable) {
        // Or the command would take changes that this run has not shown.
        let chosen: String =
            selection.words().map(|word| format!(" {}", shell_word(&word))).collect();
        let [review, accept, at_once] = ["review", "accept", "grade --accept"]
            .map(|command| context.command(&format!("{command}{chosen}")));
        hints.extend(match run.mode {
            Mode::WritePending => {
                Some(format!("Look at each with {review}, or take all with {accept}."))
            }
            Mode::Check => {
                Some(format!("Nothing was written. To take the new answers, run {at_once}."))
            }
            Mode::Accept => None,
        });
    }
    if any(|status| status == Status::Changed(Change::Worse)) {
        hints.push(
            "A worse answer is never accepted: mend the solver, or delete the snapshot.".into(),
        );
    }
    if !run.orphans.is_empty() {
        hints.push(format!("Delete orphaned snapshots with {}.", context.command("prune")));
    }
    hints
}
