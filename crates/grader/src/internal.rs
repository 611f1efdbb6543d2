//! An entry point for the test in `expected`. It may change in any release.

use std::error::Error;
use std::path::Path;

use puzzle_base::root::Root;
use puzzle_core::Variant;
use puzzle_course::snapshots::Digest;
use puzzle_course::{Catalog, Entry, Registry, answer};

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
