//! `diff`

use super::Exit;
use super::context::Context;
use super::progress::in_parallel;
use super::reports::{Marks, ReportArgs};
use crate::cases::Catalog;
use crate::diagnostic::Result;
use crate::picture::Gallery;
use crate::revision::{Comparison, DiffRun, Revision};
use crate::snapshot::Store;

#[derive(clap::Args)]
pub struct Args {
    /// The git revision to compare the work tree with
    #[arg(long, value_name = "REV")]
    base: String,
    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    args.reports.validate(Marks::None)?;
    let root = context.root()?;
    let base = Revision::open(&root, &args.base)?;
    let (catalog, store) = (Catalog::read(&root, context.registry), Store::scan(&root));
    let comparison = Comparison::new(&root, &catalog, &store, &base);

    let gallery = Gallery::new();
    let found = in_parallel("comparing", &comparison.ids(), |index, id| {
        let mut difference = comparison.difference(id)?;
        if let Some(difference) = &mut difference {
            gallery.admit((difference.class, index), &mut difference.explanation.picture);
        }
        Ok(difference)
    });
    let mut differences: Vec<_> =
        found.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    differences.sort_by_key(|difference| difference.class);
    args.reports.deliver(&DiffRun { base: &args.base, differences }, &root, &[])
}
