//! The case files of a root, with their sets.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use puzzle_base::diagnostic::Result;
use puzzle_base::order::natural_key;
use puzzle_base::root::Root;
use puzzle_core::host::Puzzle;

use super::case::Case;
use super::defaults::Defaults;
use super::id::CaseId;
use super::registry::Registry;
use super::shared_files::SharedFiles;
use super::walk::{self, Entry};

/// No case file is opened until it is loaded.
pub struct Catalog<'a> {
    pub root: &'a Root,
    pub registry: &'a Registry,
    entries: Vec<Entry>,
    /// The folders of ids that hold a case themselves.
    case_folders: HashSet<String>,
    set_files: Vec<Entry>,
    /// By folder of ids, for each folder that has a `set.toml`.
    sets: HashMap<String, Result<Defaults>>,
    shared_files: Arc<SharedFiles>,
    /// By the folder of a recipe, and its variant.
    models: Mutex<HashMap<(String, String), Model>>,
}

type Model = Option<Arc<Puzzle>>;

impl<'a> Catalog<'a> {
    pub fn read(root: &'a Root, registry: &'a Registry) -> Self {
        let walk::Found { entries, mut set_files } = walk::walk(root);
        let folders: HashSet<_> = entries.iter().map(|entry| entry.id.folder()).collect();
        let mut catalog = Self {
            case_folders: folders.into_iter().map(str::to_owned).collect(),
            root,
            registry,
            entries,
            set_files: Vec::new(),
            sets: HashMap::new(),
            shared_files: Arc::default(),
            models: Mutex::default(),
        };
        // Outer folders first, since inner ones build on them.
        set_files.sort_by_key(|set| set.id.as_str().len());
        for set in set_files {
            let defaults = catalog.read_set(&set);
            catalog.sets.insert(set.id.folder().to_owned(), defaults);
            catalog.set_files.push(set);
        }
        catalog
    }

    fn read_set(&self, set: &Entry) -> Result<Defaults> {
        let outer = self.defaults_for(&set.id)?;
        Defaults::read_set(set.id.folder(), &set.open(self.root)?, outer)
    }

    /// In natural order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Outer ones first.
    pub fn set_files(&self) -> &[Entry] {
        &self.set_files
    }

    pub fn load(&self, entry: &Entry) -> Result<Case<'a>> {
        let (file, defaults) = (entry.open(self.root)?, self.defaults_for(&entry.id)?);
        Case::new(
            entry.id.clone(),
            self.root,
            self.registry,
            Arc::clone(&self.shared_files),
            file,
            defaults,
        )
    }

    /// As [`Self::load`], but a generated input takes the form of its set's written ones.
    pub fn load_for_programs(&self, entry: &Entry) -> Result<Case<'a>> {
        let mut case = self.load(entry)?;
        if case.is_recipe() {
            let variant = case.setup.name();
            let mut models = self.models.lock().unwrap_or_else(PoisonError::into_inner);
            let model = models.entry((entry.id.folder().to_owned(), variant.to_owned()));
            case.model = model.or_insert_with(|| self.model(&entry.id, variant)).clone();
        }
        Ok(case)
    }

    fn model(&self, id: &CaseId, variant: &str) -> Model {
        let set = self.set_of(id);
        let peers = self.entries.iter().filter(|peer| peer.id.is_in(set));
        let mut cases = peers.filter_map(|peer| self.load(peer).ok());
        cases.find_map(|case| match case.is_recipe() || case.setup.name() != variant {
            true => None,
            false => case.puzzle().ok().map(Arc::from),
        })
    }

    /// The folder of the assignment that a case is a part of: the nearest whose `set.toml` names a
    /// variant or bounds, or else the outermost that has cases of its own. `problems/` itself is
    /// one only if it has such cases.
    pub fn set_of<'i>(&self, id: &'i CaseId) -> &'i str {
        let is_named = |folder: &&str| match self.sets.get(*folder) {
            Some(Ok(defaults)) => defaults.names_a_problem && !folder.is_empty(),
            _ => false,
        };
        let named = id.folders().find(is_named);
        let with_cases = || id.folders().filter(|it| self.case_folders.contains(*it)).last();
        named.or_else(with_cases).unwrap_or(id.folder())
    }

    /// Those of `ids` that have no case file, in natural order.
    pub fn orphans<'i>(&self, ids: impl IntoIterator<Item = &'i CaseId>) -> Vec<CaseId> {
        let mut ids = ids.into_iter().peekable();
        // Most runs have no pending files to ask about, and a set can have 100,000 cases to index.
        if ids.peek().is_none() {
            return Vec::new();
        }
        let is_sound: HashMap<_, _> =
            self.entries.iter().map(|entry| (entry.id.as_str(), entry.is_sound())).collect();
        let mut orphans = Vec::new();
        for id in ids {
            // A folder that could not be walked may hold the case.
            let may_have_case = is_sound.contains_key(id.as_str())
                || id.folders().any(|folder| is_sound.get(folder) == Some(&false));
            if !may_have_case {
                orphans.push(id.clone());
            }
        }
        orphans.sort_by_cached_key(|id| natural_key(id.as_str()));
        orphans
    }

    /// The folders of ids that have a `set.toml`, in order.
    pub(super) fn set_folders(&self) -> Vec<&str> {
        let mut folders: Vec<_> = self.sets.keys().map(String::as_str).collect();
        folders.sort_unstable();
        folders
    }

    /// What the nearest set hands down. A broken set is the error of every case below it.
    pub(super) fn defaults_for(&self, id: &CaseId) -> Result<Option<&Defaults>> {
        match id.folders().find_map(|folder| self.sets.get(folder)) {
            Some(Ok(defaults)) => Ok(Some(defaults)),
            Some(Err(error)) => Err(error.clone()),
            None => Ok(None),
        }
    }
}
