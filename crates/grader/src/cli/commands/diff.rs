//! `diff`

use puzzle_base::diagnostic::Result;
use puzzle_judge::diff::Review;
use puzzle_report::views::diff::{DiffView, Explainer};

use crate::cli::args::reports::{Marks, ReportArgs};
use crate::cli::context::{Context, shell_words};
use crate::cli::exit::Exit;
use crate::cli::terminal::progress::Progress;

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
    let (catalog, store) = context.catalog_and_store()?;
    args.reports.protect_inputs(&catalog, &[], None)?;
    let command = |words: &[&str]| context.command(&shell_words(words));
    let review = Review::since(&args.base, &catalog, &store, &Explainer::new(&command), |total| {
        let progress = Progress::new("comparing", total as u64);
        move || progress.advance()
    })?;
    let view = DiffView { base: &args.base, is_strict: args.strict, review: &review };
    args.reports.deliver(&view, catalog.root, &[])?;
    Ok(Exit::success_if(review.is_success(args.strict)))
}
