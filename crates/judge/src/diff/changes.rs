//! Which files are not what they were. A change of line ends is none.

use std::collections::HashSet;
use std::path::Path;

use puzzle_base::diagnostic::Result;
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::{below, slashed, without_dots};
use puzzle_base::root::{EXPECTED, Root};
use puzzle_course::snapshots::{Kind, Store};
use puzzle_course::{CaseId, Catalog};
use puzzle_submissions::SETTINGS_FILE;
use rayon::prelude::*;

use super::git::{self, Revision};

pub struct Changes<'a> {
    root: &'a Root,
    pub(super) revision: Revision,
    /// From the root: edited, added or removed.
    paths: HashSet<String>,
}

impl<'a> Changes<'a> {
    pub fn since(name: &str, catalog: &Catalog<'a>, store: &Store) -> Result<Self> {
        let root = catalog.root;
        let (revision, suspects) =
            rayon::join(|| Revision::open(root, name), || git::suspects(root, name));
        let (revision, mut suspects) = (revision?, suspects?);

        // The grader uses these even if git ignores them.
        let cases = catalog.entries().iter().chain(catalog.set_files());
        let snapshots = store.accepted.iter().map(|id| Kind::Accepted.file(id));
        let used = cases.map(|entry| entry.file.clone()).chain(snapshots);
        suspects.extend(used.filter(|path| !revision.has(path)));
        if !revision.has(SETTINGS_FILE) && root.join(SETTINGS_FILE).exists() {
            suspects.insert(SETTINGS_FILE.to_owned());
        }

        let paths = suspects.into_par_iter().filter(|path| !is_same(root, &revision, path));
        Ok(Self { root, paths: paths.collect(), revision })
    }

    /// Whether the file at `path` has changed, or a link on the way to it.
    pub(super) fn has(&self, path: impl AsRef<Path>) -> bool {
        let plain = without_dots(path.as_ref());
        if !self.revision.has_links() {
            return self.paths.contains(&slashed(&plain));
        }
        let is_listed = |path: &Path| self.paths.contains(&slashed(path));
        plain.ancestors().any(is_listed)
            || match self.root.confine(path.as_ref()) {
                Ok(real) => self.paths.contains(&below(self.root.path(), &real)),
                // A link whose target has gone.
                Err(_) => matches!(self.revision.read(&plain), Ok(Some(_))),
            }
    }

    /// The file as it was. One that has not changed comes from the work tree, where git's filters
    /// have been applied and where ignored files are.
    pub(super) fn before(&self, path: impl AsRef<Path>) -> Result<Option<Vec<u8>>> {
        let path = path.as_ref();
        if self.has(path) { self.revision.read(path) } else { Ok(read(self.root, path)) }
    }

    pub(super) fn snapshots(&self, store: &Store) -> HashSet<CaseId> {
        let mut ids = HashSet::new();
        for path in &self.paths {
            ids.extend(visible_below(EXPECTED, path).and_then(|below| Kind::Accepted.id(below)));
        }
        if self.revision.has_links() {
            let changed = store.accepted.iter().filter(|id| self.has(Kind::Accepted.file(id)));
            ids.extend(changed.cloned());
        }
        ids
    }
}

fn is_same(root: &Root, revision: &Revision, path: &str) -> bool {
    let Ok(Some(before)) = revision.read(path.as_ref()) else { return false };
    read(root, path.as_ref()).is_some_and(|now| with_lf(before) == with_lf(now))
}

pub(super) fn read(root: &Root, path: &Path) -> Option<Vec<u8>> {
    files::read(&root.confine(path).ok()?, SizeLimit::INPUT).ok()
}

/// For text in UTF-8 or an older encoding such as GBK. Other bytes stay as they are.
pub(super) fn with_lf(bytes: Vec<u8>) -> Vec<u8> {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if !bytes.contains(&b'\r') || (str::from_utf8(&bytes).is_err() && bytes.iter().any(is_binary)) {
        return bytes;
    }
    let mut plain = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => plain.extend(text.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    plain
}

/// The rest of `path`, if it is in `folder` and no part of it is hidden.
pub(super) fn visible_below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    if path.contains("/.") {
        return None;
    }
    path.strip_prefix(folder)?.strip_prefix('/')
}
