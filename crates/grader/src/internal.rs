//! Entry points for this workspace's own tests and fuzzers. They may change in any release.

use std::error::Error;
use std::path::Path;

use puzzle_base::root::Root;
use puzzle_core::Variant;
use puzzle_course::snapshots::grade::{GradeResults, Graded, Mode, Status, grade};
use puzzle_course::snapshots::{Digest, Store};
use puzzle_course::{Catalog, Entry, Registry, answer};
use puzzle_report::Kind;
use puzzle_report::views::grade::{Explainer, GradeView};

/// What one case's snapshot should hold.
pub struct Output {
    pub id: String,
    pub text: Result<String, Box<dyn Error>>,
    /// For the header. `None` if the case is broken.
    pub digest: Option<String>,
}

/// Solves every case of a root.
pub fn outputs(root: &Path, variants: Vec<Variant>) -> Result<Vec<Output>, Box<dyn Error>> {
    let root = Root::at(root)?;
    let registry = Registry::new(variants).with_declarations_of(&root);
    let catalog = Catalog::read(&root, &registry);
    let mut outputs = Vec::new();
    for entry in catalog.entries() {
        let digest = catalog.load(entry).and_then(|case| Digest::of(&case)).ok();
        outputs.push(Output {
            id: entry.id.as_str().to_owned(),
            text: solve(&catalog, entry),
            digest: digest.map(|digest| digest.to_string()),
        });
    }
    Ok(outputs)
}

fn solve(catalog: &Catalog, entry: &Entry) -> Result<String, Box<dyn Error>> {
    Ok(answer::Output::of(&catalog.load(entry)?)?.text().to_owned())
}

/// Grades a root without writing to it, and gives the report of each kind, one after the other.
pub fn reports(root: &Path, variants: Vec<Variant>) -> Result<String, Box<dyn Error>> {
    let root = Root::at(root)?;
    let registry = Registry::new(variants).with_declarations_of(&root);
    let (catalog, store) = (Catalog::read(&root, &registry), Store::scan(&root));
    let mut results = GradeResults { mode: Mode::Check, cases: Vec::new(), orphans: Vec::new() };
    let (explainer, mut explanations) = (Explainer::new(Mode::Check), Vec::new());
    for (index, entry) in catalog.entries().iter().enumerate() {
        let outcome = grade(&catalog, &store, entry, Mode::Check);
        results.cases.push(Graded::new(&store, entry, Status::of(&outcome)));
        explanations.push(explainer.explain(index, &outcome));
    }
    let view = GradeView { results: &results, explanations };
    let mut text = Vec::new();
    for kind in [Kind::Json, Kind::Junit, Kind::Markdown, Kind::Html, Kind::Github] {
        kind.write(&view, &root, &mut text)?;
    }
    Ok(String::from_utf8(text)?)
}
