//! Entry points for this workspace's own tests and fuzzers. They may change in any release.

use std::error::Error;
use std::path::Path;

use puzzle_core::Variant;

use crate::cases::Catalog;
use crate::registry::Registry;
use crate::root::Root;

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
