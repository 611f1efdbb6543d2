//! Finds the input file that a scenario names, and stores it once.

use std::collections::HashMap;
use std::iter;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::has_extension;

use super::case_files;
use super::source::Source;

pub struct Maps<'a> {
    source: &'a Source,
    files: Vec<PathBuf>,
    /// From a path in the source to one in the set.
    stored: HashMap<PathBuf, PathBuf>,
}

pub struct StoredMap {
    /// From the set's folder.
    pub path: PathBuf,
    /// What a message calls it.
    pub shown: String,
    pub bytes: Vec<u8>,
}

impl<'a> Maps<'a> {
    pub fn new(source: &'a Source) -> Result<Self> {
        Ok(Self { source, files: source.files()?, stored: HashMap::new() })
    }

    /// A map goes in the `folder` of the first scenario that names it, so that two maps of one
    /// name stay apart as they were.
    pub fn store(&mut self, listed: &str, set: &Path, folder: &Path) -> Result<StoredMap> {
        let found = self.find(listed, folder)?;
        let bytes = self.source.read(&found)?;
        let shown = self.source.shown(&found);
        if let Some(path) = self.stored.get(&found) {
            return Ok(StoredMap { path: path.clone(), shown, bytes });
        }
        let path = folder.join(file_name(listed));
        if has_extension(&path, "toml") {
            return Err(Diagnostic::new(format!("{shown} would be taken for a case; rename it")));
        }
        case_files::create_all(&[(set.join(&path), &bytes)])?;
        self.stored.insert(found, path.clone());
        Ok(StoredMap { path, shown, bytes })
    }

    /// Of several files with the name, the one in the scenario's `folder`, or else the one whose
    /// folders are most like those that it lists.
    fn find(&self, listed: &str, folder: &Path) -> Result<PathBuf> {
        let name = file_name(listed);
        let likeness = |path: &Path| {
            let pairs = iter::zip(path.iter().rev(), listed.rsplit(['/', '\\']));
            (path.parent() == Some(folder), pairs.take_while(|(one, other)| one == other).count())
        };
        let mut named: Vec<_> =
            self.files.iter().filter(|path| path.file_name() == Some(name.as_ref())).collect();
        let best = named.iter().map(|path| likeness(path)).max();
        named.retain(|path| Some(likeness(path)) == best);
        let Some((first, others)) = named.split_first() else {
            let place = self.source.name();
            return Err(Diagnostic::new(format!(
                "there is no {name} in {place}; say where it is with --maps"
            )));
        };
        for other in others {
            if self.source.read(other)? != self.source.read(first)? {
                let [first, other] = [first, other].map(|path| self.source.shown(path));
                return Err(Diagnostic::new(format!(
                    "{name} may be {first} or {other}; choose the folder with --maps"
                )));
            }
        }
        Ok(PathBuf::clone(first))
    }
}

/// A scenario may have been written on any system.
pub fn file_name(listed: &str) -> &str {
    listed.rsplit(['/', '\\']).next().unwrap_or(listed)
}
