//! Opens folders while keeping closed what lies hidden within them.
//!
//! A Landlock rule opens a whole tree, and none can close a part of it again. So a folder that
//! holds something hidden is replaced by its other entries, level by level.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use puzzle_runner::Readable;

/// Paths with no links in them.
#[derive(Default)]
pub struct Hidden(Vec<PathBuf>);

impl Hidden {
    /// A path that does not exist needs no hiding.
    pub fn add(&mut self, path: &Path) {
        if let Ok(real) = path.canonicalize() {
            self.0.push(real);
        }
    }

    /// For a place that we have found by ourselves. It stays closed if it is itself hidden.
    pub fn open_found(&self, place: &Path, open: &mut BTreeSet<Readable>) {
        if let Ok(real) = place.canonicalize()
            && !self.0.contains(&real)
        {
            self.open(real, open);
        }
    }

    /// For a place that the user has named. Only what is hidden below it stays closed.
    pub fn open_named(&self, place: &Path, open: &mut BTreeSet<Readable>) {
        if let Ok(real) = place.canonicalize() {
            self.open(real, open);
        }
    }

    fn open(&self, place: PathBuf, open: &mut BTreeSet<Readable>) {
        let mut within = self.0.clone();
        within.retain(|hidden| hidden.starts_with(&place) && *hidden != place);
        if within.is_empty() {
            open.insert(Readable::Contents(place));
            return;
        }
        let Ok(entries) = place.read_dir() else { return };
        for entry in entries.flatten() {
            // A link needs no rule: what it leads to is open or closed in its own right.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink())
                && !within.contains(&entry.path())
            {
                self.open(entry.path(), open);
            }
        }
        // The name of a hidden file is no secret, but the names in a hidden folder are.
        if !within.iter().any(|hidden| hidden.is_dir()) {
            open.insert(Readable::Names(place));
        }
    }
}

/// Less what lies within another, since each rule costs time whenever a policy is entered.
pub fn fewest(open: &BTreeSet<Readable>) -> Vec<Readable> {
    let mut kept = Vec::new();
    for place in open {
        let (Readable::Contents(path) | Readable::Names(path)) = place;
        // Sorted by components, what is within a folder comes right after it.
        match kept.last() {
            Some(Readable::Contents(last)) if path.starts_with(last) => {}
            _ => kept.push(place.clone()),
        }
    }
    kept
}
