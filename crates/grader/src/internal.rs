//! Entry points for this workspace's own tests and fuzzers. They may change in any release.

use std::error::Error;
use std::path::Path;

use puzzle_core::Variant;

use crate::cases::Catalog;
use crate::grade::{GradeRun, Mode, grade};
use crate::registry::Registry;
use crate::report::{Kind, Results};
use crate::root::Root;
use crate::snapshot::Store;

/// What one case's snapshot should hold.
pub struct Output {
    pub id: String,
    pub text: Result<String, Box<dyn Error>>,
}

/// Solves every case of a root.
pub fn outputs(root: &Path, variants: Vec<Variant>) -> Result<Vec<Output>, Box<dyn Error>> {
    let (root, registry) = (Root::at(root)?, Registry::new(variants));
    let catalog = Catalog::read(&root, &registry);
    let outputs = catalog.entries().iter().map(|entry| {
        let output = catalog.load(entry).and_then(|case| case.output());
        let text = output.map(|output| output.text().to_owned()).map_err(Into::into);
        Output { id: entry.id.as_str().to_owned(), text }
    });
    Ok(outputs.collect())
}

/// Grades a root without writing to it, and gives the report of each kind, one after the other.
pub fn reports(root: &Path, variants: Vec<Variant>) -> Result<String, Box<dyn Error>> {
    let (root, registry) = (Root::at(root)?, Registry::new(variants));
    let (catalog, store) = (Catalog::read(&root, &registry), Store::scan(&root));
    let cases = catalog.entries().iter().map(|case| grade(&catalog, &store, case, Mode::Check));
    let run = GradeRun { mode: Mode::Check, cases: cases.collect(), orphans: Vec::new() };
    let mut text = Vec::new();
    for kind in [Kind::Json, Kind::Junit, Kind::Markdown, Kind::Html, Kind::Github] {
        run.write(kind, &root, &mut text)?;
    }
    Ok(String::from_utf8(text)?)
}
