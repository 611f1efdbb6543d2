//! One of the two versions of a root.

use std::collections::HashMap;

use puzzle_base::guard::guarded;
use puzzle_course::{CaseId, Catalog, Entry};

use super::keys::Keys;
use crate::JudgeCase;

pub struct Side<'a> {
    pub(super) catalog: &'a Catalog<'a>,
    entries: HashMap<&'a CaseId, &'a Entry>,
    /// What each `set.toml` says itself, by its folder of ids.
    sets: HashMap<&'a str, Keys>,
}

impl<'a> Side<'a> {
    pub fn new(catalog: &'a Catalog<'a>) -> Self {
        let entries = catalog.entries().iter().map(|entry| (&entry.id, entry)).collect();
        let mut sets = HashMap::new();
        for set in catalog.set_files() {
            sets.insert(set.id.folder(), Keys::read(catalog.root, &set.file));
        }
        Self { catalog, entries, sets }
    }

    pub(super) fn entry(&self, id: &CaseId) -> Option<&'a Entry> {
        self.entries.get(id).copied()
    }

    pub(super) fn load(&self, id: &CaseId) -> Option<JudgeCase<'a>> {
        let entry = self.entry(id)?;
        Some(JudgeCase { entry, case: guarded(|| self.catalog.load(entry)) })
    }

    /// The paths of its sets and its declarations.
    pub(super) fn shared_files(&self) -> impl Iterator<Item = &'a str> {
        let sets = self.catalog.set_files().iter().map(|set| set.file.as_str());
        sets.chain(self.catalog.registry.declarations().iter().map(|declared| &*declared.path))
    }

    pub(super) fn own_keys(&self, path: &str) -> Keys {
        Keys::read(self.catalog.root, path)
    }

    /// What the sets around a case hand down to it.
    pub(super) fn inherited_keys(&self, id: &CaseId) -> Keys {
        let sets: Vec<_> = id.folders().filter_map(|folder| self.sets.get(folder)).collect();
        sets.into_iter().rev().fold(Keys::defaults(), Keys::under)
    }

    pub(super) fn keys_of(&self, entry: &Entry) -> Keys {
        self.inherited_keys(&entry.id).under(&self.own_keys(&entry.file))
    }

    pub(super) fn has_set_file(&self, folder: &str) -> bool {
        self.sets.contains_key(folder)
    }

    /// The folder that a case is audited with: the nearest whose `set.toml` names a variant or has
    /// bounds, and else all of `problems/`.
    pub(super) fn set_of<'i>(&self, id: &'i CaseId) -> &'i str {
        let is_a_problem = |keys: &Keys| keys.variant().is_some() || keys.has_bounds();
        id.folders().find(|folder| self.sets.get(folder).is_some_and(is_a_problem)).unwrap_or("")
    }
}
