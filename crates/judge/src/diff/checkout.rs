//! The root as it was, in a temporary folder: its shared files, and the cases that a change reaches.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::paths::{stays_below, without_dots};
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_base::temporary::TemporaryFolder;
use puzzle_base::toml_file::TomlFile;
use puzzle_course::{CaseFile, CaseId, Entry, VARIANTS, is_set_file, toml_stem};
use puzzle_submissions::SETTINGS_FILE;
use rayon::prelude::*;

use super::changes::{Changes, visible_below};
use super::side::Side;

pub struct Checkout {
    pub root: Root,
    /// The cases of either side for which some file has changed. All others are as they were.
    pub(super) reached: HashSet<CaseId>,
    _folder: TemporaryFolder,
}

/// The files that have changed and that many cases may depend on.
struct SharedChanges<'a> {
    set_folders: HashSet<&'a str>,
    variants: HashSet<&'a str>,
}

impl Checkout {
    pub fn new(changes: &Changes, now: &Side) -> Result<Self> {
        let cannot_make = |error| Diagnostic::io("make", "a temporary folder", &error);
        let folder = TemporaryFolder::new().map_err(cannot_make)?;
        fs::create_dir(folder.path().join(PROBLEMS)).map_err(cannot_make)?;
        let root = Root::at(folder.path())?;

        let mut shared: HashSet<_> = now.shared_files().collect();
        let mut cases = Vec::new();
        for path in changes.revision.paths() {
            match visible_below(PROBLEMS, path).and_then(toml_stem) {
                Some(_) if is_set_file(path) => drop(shared.insert(path)),
                Some(id) => cases.push((CaseId::new(id), path)),
                None if declared_name(path).is_some() => drop(shared.insert(path)),
                None => {}
            }
        }
        shared.insert(SETTINGS_FILE);

        let shared_changes = SharedChanges::among(&shared, changes);
        let entries = now.catalog.entries().par_iter();
        let reached = entries.filter(|entry| is_reached(entry, now, changes, &shared_changes));
        let mut reached: HashSet<_> = reached.map(|entry| entry.id.clone()).collect();
        cases.retain(|(id, _)| reached.contains(id) || now.entry(id).is_none());

        let checkout = |path: &Path| copy(changes, &root, path);
        shared.par_iter().try_for_each(|path| checkout(path.as_ref()))?;
        cases.par_iter().try_for_each(|(_, path)| checkout(path.as_ref()))?;
        let named: HashSet<_> =
            cases.par_iter().flat_map_iter(|(_, path)| named_files(&root, path)).collect();
        named.par_iter().try_for_each(|path| checkout(path))?;

        reached.extend(cases.into_iter().map(|(id, _)| id));
        Ok(Self { root, reached, _folder: folder })
    }
}

impl<'a> SharedChanges<'a> {
    fn among(files: &HashSet<&'a str>, changes: &Changes) -> Self {
        let mut found = Self { set_folders: HashSet::new(), variants: HashSet::new() };
        for path in files.iter().filter(|path| changes.has(path)) {
            found.variants.extend(declared_name(path));
            if let Some(below) = visible_below(PROBLEMS, path) {
                found.set_folders.insert(below.rsplit_once('/').map_or("", |(folder, _)| folder));
            }
        }
        found
    }
}

fn declared_name(path: &str) -> Option<&str> {
    toml_stem(visible_below(VARIANTS, path)?).filter(|name| !name.contains('/'))
}

fn is_reached(entry: &Entry, now: &Side, changes: &Changes, shared: &SharedChanges) -> bool {
    if changes.has(&entry.file)
        || entry.id.folders().any(|folder| shared.set_folders.contains(folder))
    {
        return true;
    }
    match guarded(|| now.catalog.load(entry)) {
        Ok(case) => {
            shared.variants.contains(case.setup.name())
                || case.named_files().iter().any(|path| changes.has(path))
        }
        Err(_) => now.keys_of(entry).variant().is_some_and(|name| shared.variants.contains(name)),
    }
}

/// By the case's own keys, since it cannot be loaded until the checkout is whole.
fn named_files(root: &Root, case_file: &str) -> Vec<PathBuf> {
    let Ok(keys) = TomlFile::read(root, case_file).and_then(|file| file.parse::<CaseFile>()) else {
        return Vec::new();
    };
    let folder = Path::new(case_file).with_file_name("");
    let names = keys.input_file.into_iter().chain(keys.answer_file);
    names.map(|name| without_dots(&folder.join(name.into_inner()))).collect()
}

fn copy(changes: &Changes, root: &Root, path: &Path) -> Result<()> {
    // Neither a case nor a crafted tree may lead a write out of the folder.
    if !stays_below(path) {
        return Ok(());
    }
    let Some(bytes) = changes.before(path)? else { return Ok(()) };
    let target = root.join(path);
    fs::create_dir_all(target.with_file_name(""))
        .and_then(|()| fs::write(&target, bytes))
        .map_err(|error| Diagnostic::io("check out", path, &error))
}
