//! Finds the case files and set files.

use std::path::Path;
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{CaseId, TomlFile, natural_key};
use crate::diagnostic::{Diagnostic, Result};
use crate::root::{PROBLEMS, Root, below, is_hidden};

const MAX_DEPTH: usize = 64;

/// A case file, or a path that is reported as a case with an error.
#[derive(Debug)]
pub struct Entry {
    pub id: CaseId,
    /// From the root.
    pub file: String,
    fault: Option<Box<Diagnostic>>,
}

impl Entry {
    pub fn is_sound(&self) -> bool {
        self.fault.is_none()
    }

    pub(super) fn open(&self, root: &Root) -> Result<Arc<TomlFile>> {
        match &self.fault {
            Some(fault) => Err(Diagnostic::clone(fault)),
            None => TomlFile::read(root, &self.file),
        }
    }

    fn new(path: &str) -> Self {
        let id = CaseId::new(toml_stem(path).unwrap_or(path));
        Self { id, file: format!("{PROBLEMS}/{path}"), fault: None }
    }

    fn blame(&mut self, fault: impl std::fmt::Display) {
        self.fault = Some(Box::new(Diagnostic::new(format!("{}: {fault}", self.file))));
    }

    fn is_set_file(&self) -> bool {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        name.eq_ignore_ascii_case("set.toml")
    }
}

pub(super) struct Found {
    /// In natural order.
    pub entries: Vec<Entry>,
    pub set_files: Vec<Entry>,
}

pub(super) fn walk(root: &Root) -> Found {
    let base = root.join(PROBLEMS);
    let walker = WalkDir::new(&base).max_depth(MAX_DEPTH + 1).into_iter();
    let mut all: Vec<_> = walker
        .filter_entry(|found| !is_hidden(found))
        .filter_map(|found| match found {
            Ok(found) => examine(root, &base, &found),
            Err(error) => {
                let mut entry = Entry::new(&below(&base, error.path().unwrap_or(&base)));
                let cause = error.into_io_error().map(|cause| cause.to_string());
                entry.blame(format!("cannot be read: {}", cause.unwrap_or_default()));
                Some(entry)
            }
        })
        .collect();
    all.sort_by_cached_key(|entry| natural_key(entry.id.as_str()));
    blame_collisions(&mut all);
    let set_files = all.extract_if(.., |entry| entry.is_set_file()).collect();
    Found { entries: all, set_files }
}

fn examine(root: &Root, base: &Path, found: &DirEntry) -> Option<Entry> {
    let path = below(base, found.path());
    let fault = if found.file_type().is_dir() {
        if found.depth() <= MAX_DEPTH {
            return None;
        }
        Some("folders are nested over the limit of 64 deep")
    } else if found.path_is_symlink() && found.depth() > 0 && !found.path().is_file() {
        match found.path().metadata() {
            Ok(target) if target.is_dir() => Some("a link to a folder is not followed"),
            Ok(_) => toml_stem(&path).map(|_| None)?,
            Err(_) => Some("the link is broken or leads in a loop"),
        }
    } else {
        toml_stem(&path)?;
        if found.path_is_symlink() && root.confine(found.path()).is_err() {
            Some("the link leads outside the root")
        } else {
            path.contains(char::REPLACEMENT_CHARACTER).then_some("the name is not UTF-8; rename it")
        }
    };
    let mut entry = Entry::new(&path);
    fault.into_iter().for_each(|fault| entry.blame(fault));
    (found.depth() > 0).then_some(entry)
}

/// The path without `.toml`, if it ends so in any letter case.
pub fn toml_stem(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("toml").then_some(stem)
}

fn blame_collisions(sorted: &mut [Entry]) {
    for index in 1..sorted.len() {
        let [.., first, second] = &mut sorted[..=index] else { continue };
        let (a, b) = (first.id.as_str(), second.id.as_str());
        if a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase()) {
            let fault = |other: &Entry| {
                let systems = "so they collide on macOS and Windows";
                format!("differs from {} only in letter case, {systems}", other.file)
            };
            first.blame(fault(second));
            second.blame(fault(first));
        }
    }
}
