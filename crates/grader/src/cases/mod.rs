//! From the files in `problems/` to cases that are ready to run.

mod case;
mod defaults;
mod draft;
mod id;
mod input;
mod quantity;
mod schema;
mod select;
mod toml_file;
mod walk;

use std::collections::HashMap;

pub use self::case::{Case, Output};
use self::defaults::Defaults;
pub use self::draft::{Draft, create_unless_present};
pub use self::id::{CaseId, natural_key};
pub use self::input::Input;
pub use self::quantity::{LimitChoices, Points, Seconds};
pub use self::schema::{CaseFile, Recipe, Stdin};
pub use self::select::Selection;
pub use self::toml_file::TomlFile;
pub use self::walk::{Entry, toml_stem};
use crate::diagnostic::Result;
use crate::registry::Registry;
use crate::root::Root;

/// The case files of a root. None is opened until it is loaded.
pub struct Catalog<'a> {
    root: &'a Root,
    registry: &'a Registry,
    entries: Vec<Entry>,
    /// By folder of ids, for each folder that has a `set.toml`.
    sets: HashMap<String, Result<Defaults>>,
}

impl<'a> Catalog<'a> {
    pub fn read(root: &'a Root, registry: &'a Registry) -> Self {
        let walk::Found { entries, mut set_files } = walk::walk(root);
        let mut catalog = Self { root, registry, entries, sets: HashMap::new() };
        // Outer folders first, since inner ones build on them.
        set_files.sort_by_key(|set| set.id.as_str().len());
        for set in set_files {
            let defaults = catalog
                .defaults_for(&set.id)
                .and_then(|outer| Defaults::read_set(&set.open(root)?, outer));
            catalog.sets.insert(set.id.folders().next().unwrap_or_default().to_owned(), defaults);
        }
        catalog
    }

    /// In natural order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn load(&self, entry: &Entry) -> Result<Case<'a>> {
        Case::new(self.root, self.registry, entry.open(self.root)?, self.defaults_for(&entry.id)?)
    }

    /// Those of `ids` that have no case file. An id below a folder that could not be walked may
    /// have one, so it is no orphan.
    pub fn orphans<'i>(&self, ids: impl IntoIterator<Item = &'i CaseId>) -> Vec<CaseId> {
        let mut ids = ids.into_iter().peekable();
        // Most runs have no pending files to ask about, and a set can have 100,000 cases to index.
        if ids.peek().is_none() {
            return Vec::new();
        }
        let is_sound: HashMap<_, _> =
            self.entries.iter().map(|entry| (entry.id.as_str(), entry.is_sound())).collect();
        let has_case = |id: &CaseId| {
            is_sound.contains_key(id.as_str())
                || id.folders().any(|folder| is_sound.get(folder) == Some(&false))
        };
        let mut orphans: Vec<_> = ids.filter(|id| !has_case(id)).cloned().collect();
        orphans.sort_by_cached_key(|id| natural_key(id.as_str()));
        orphans
    }

    fn defaults_for(&self, id: &CaseId) -> Result<Option<&Defaults>> {
        let nearest = id.folders().find_map(|folder| self.sets.get(folder));
        nearest.map(|set| set.as_ref().map_err(Clone::clone)).transpose()
    }
}
