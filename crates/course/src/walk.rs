//! Finds the case files and set files.

use std::path::Path;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::order::natural_key;
use puzzle_base::paths::{below, is_hidden};
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_base::toml_file::TomlFile;
use walkdir::{DirEntry, WalkDir};

use super::id::CaseId;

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
    pub(crate) fn is_sound(&self) -> bool {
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
}

pub(super) struct Found {
    /// In natural order.
    pub entries: Vec<Entry>,
    pub set_files: Vec<Entry>,
}

pub(super) fn walk(root: &Root) -> Found {
    let base = root.join(PROBLEMS);
    let walker = WalkDir::new(&base).max_depth(MAX_DEPTH + 1).into_iter();
    let mut all = Vec::new();
    for found in walker.filter_entry(|found| !is_hidden(found)) {
        match found {
            Ok(found) => {
                if let Some(entry) = entry_for(root, &base, &found) {
                    all.push(entry);
                }
            }
            Err(error) => {
                let mut entry = Entry::new(&below(&base, error.path().unwrap_or(&base)));
                let cause = error.into_io_error().map(|cause| cause.to_string());
                entry.blame(format!("cannot be read: {}", cause.unwrap_or_default()));
                all.push(entry);
            }
        }
    }
    all.sort_by_cached_key(|entry| natural_key(entry.id.as_str()));
    blame_collisions(&mut all);
    let set_files = all.extract_if(.., |entry| is_set_file(&entry.file)).collect();
    Found { entries: all, set_files }
}

/// `None` for a path that is neither a TOML file nor at fault.
fn entry_for(root: &Root, base: &Path, found: &DirEntry) -> Option<Entry> {
    if found.depth() == 0 {
        return None;
    }
    let path = below(base, found.path());
    let fault = match hides_cases(found) {
        Some(fault) => Some(fault),
        None if found.file_type().is_dir() || toml_stem(&path).is_none() => return None,
        None if leads_out(root, found) => Some("the link leads outside the root"),
        None if path.contains(char::REPLACEMENT_CHARACTER) => {
            Some("the name is not UTF-8; rename it")
        }
        None => None,
    };
    let mut entry = Entry::new(&path);
    if let Some(fault) = fault {
        entry.blame(fault);
    }
    Some(entry)
}

/// Why the walk cannot see behind this path. Cases may be there, so it must not be passed over.
fn hides_cases(found: &DirEntry) -> Option<&'static str> {
    if found.file_type().is_dir() && found.depth() > MAX_DEPTH {
        return Some("folders are nested over the limit of 64 deep");
    }
    if !found.path_is_symlink() {
        return None;
    }
    match found.path().metadata() {
        Ok(target) if target.is_dir() => Some("a link to a folder is not followed"),
        Ok(_) => None,
        Err(_) => Some("the link is broken or leads in a loop"),
    }
}

fn leads_out(root: &Root, found: &DirEntry) -> bool {
    found.path_is_symlink() && found.path().is_file() && root.confine(found.path()).is_err()
}

pub fn is_set_file(path: &str) -> bool {
    path.rsplit('/').next().unwrap_or_default().eq_ignore_ascii_case("set.toml")
}

/// The path without `.toml`, if it ends so in any letter case.
pub fn toml_stem(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("toml").then_some(stem)
}

/// In natural order, ids that differ only in letter case are neighbours.
fn blame_collisions(sorted: &mut [Entry]) {
    for index in 1..sorted.len() {
        let [.., first, second] = &mut sorted[..=index] else { continue };
        let (a, b) = (first.id.as_str(), second.id.as_str());
        // The ASCII comparison saves two allocations for each of 100,000 cases.
        if a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase()) {
            first.blame(collision_with(second));
            second.blame(collision_with(first));
        }
    }
}

fn collision_with(other: &Entry) -> String {
    let file = &other.file;
    format!("differs from {file} only in letter case, so they collide on macOS and Windows")
}
