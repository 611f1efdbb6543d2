//! `diff`

use std::collections::HashSet;

use puzzle_base::diagnostic::Result;
use puzzle_course::Catalog;
use puzzle_course::snapshots::Store;
use puzzle_judge::diff::{CaseReview, Changes, Checkout, Diff, Fact, Side};
use puzzle_report::views::diff::{DiffView, Explainer, Rows};

use crate::cli::args::reports::{Marks, ReportArgs};
use crate::cli::context::{Context, shell_word};
use crate::cli::exit::Exit;
use crate::cli::terminal::progress::in_parallel;

#[derive(clap::Args)]
pub struct Args {
    /// The git revision to compare the work tree with
    #[arg(long, value_name = "REV")]
    base: String,
    /// Also fail if a mistake that was caught now gets through
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    args.reports.validate(Marks::None)?;
    let root = context.root()?;
    let (catalog, store) =
        rayon::join(|| Catalog::read(&root, context.registry), || Store::scan(&root));
    args.reports.protect_inputs(&catalog, &[], None)?;
    let changes = Changes::since(&args.base, &catalog, &store)?;
    let now = Side::new(&catalog);

    let checkout = Checkout::new(&changes, &now)?;
    let old_registry = context.registry.with_declarations_of(&checkout.root);
    let old_catalog = Catalog::read(&checkout.root, &old_registry);
    let before = Side::new(&old_catalog);

    let command = |words: &[&str]| {
        context.command(&Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" "))
    };
    let diff = Diff::new(&changes, &checkout, &before, &now, &store);
    let view = DiffView::new(&args.base, args.strict, review(&diff, &Explainer::new(&command))?);
    args.reports.deliver(&view, &root, &[])?;
    Ok(Exit::success_if(view.is_success()))
}

fn review(diff: &Diff, explainer: &Explainer) -> Result<Rows> {
    let ids = diff.ids();
    let reviewed = in_parallel("comparing", &ids, |index, id| -> Result<_> {
        let CaseReview { subject, difference, fault, edit } = diff.review(id)?;
        let mut rows = Rows::default();
        if let Some((difference, evidence)) = difference {
            rows.snapshots.push(explainer.snapshot(index, &subject, difference, &evidence));
        }
        let error = match fault.as_ref().map(|fault| &fault.fact) {
            Some(Fact::Broken(error)) => Some(error.clone()),
            _ => None,
        };
        // An error in a shared file is told once, with that file.
        let is_own = error.as_ref().is_none_or(|error| diff.shared_file_with(error).is_none());
        for finding in fault.filter(|_| is_own).into_iter().chain(edit) {
            rows.findings.push(explainer.finding(index, finding));
        }
        Ok((rows, error))
    });

    let (mut rows, mut errors) = (Rows::default(), Vec::new());
    for (id, outcome) in ids.into_iter().zip(reviewed) {
        let (Rows { snapshots, findings }, error) = outcome?;
        rows.snapshots.extend(snapshots);
        rows.findings.extend(findings);
        errors.extend(error.map(|error| (id, error)));
    }
    let broken: HashSet<_> = errors.iter().map(|(id, _)| id.clone()).collect();
    let shared_inputs = diff.review_shared_inputs(&errors);
    rows.drop_repeats_of(&shared_inputs);
    let mut of_sets = diff.review_shared_files(errors);
    of_sets.extend(shared_inputs);
    of_sets.extend(diff.lost_all_cases());
    of_sets.extend(diff.lost_coverage(&broken)?);
    let of_sets = of_sets.into_iter().enumerate();
    rows.findings.splice(..0, of_sets.map(|(index, finding)| explainer.finding(index, finding)));
    Ok(rows)
}
