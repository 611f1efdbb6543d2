//! The files in `expected/`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit, TEMPORARY_PREFIX};
use puzzle_base::paths::{below, is_hidden};
use puzzle_base::root::{EXPECTED, Root};
use walkdir::{DirEntry, WalkDir};

use super::digest::Digest;
use super::format::{self, Stored};
use crate::{CaseId, Entry};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Accepted,
    /// Waiting for review.
    Pending,
}

impl Kind {
    fn extension(self) -> &'static str {
        match self {
            Self::Accepted => ".snap",
            Self::Pending => ".snap.new",
        }
    }

    /// The file's path from the root.
    pub fn file(self, id: &CaseId) -> String {
        [EXPECTED, "/", id.as_str(), self.extension()].concat()
    }

    /// The id of a path below `expected/`, if it is a file of this kind.
    pub fn id(self, path: &str) -> Option<CaseId> {
        path.strip_suffix(self.extension()).map(CaseId::new)
    }
}

/// What `expected/` held when the run began, and the way to change it.
pub struct Store<'a> {
    root: &'a Root,
    pub accepted: Vec<CaseId>,
    pub pending: HashSet<CaseId>,
    /// For each renamed case, the id that its snapshot still has.
    pub(super) former_ids: HashMap<CaseId, CaseId>,
    /// Links to folders or out of the root, by their path from it.
    unsafe_links: Vec<String>,
    /// Temporary files of a run that was killed, or of one that is running now.
    leftovers: Vec<PathBuf>,
}

impl<'a> Store<'a> {
    /// A folder that cannot be listed is passed over here; its cases report the error.
    pub fn scan(root: &'a Root) -> Self {
        let mut store = Self {
            root,
            accepted: Vec::new(),
            pending: HashSet::new(),
            former_ids: HashMap::new(),
            unsafe_links: Vec::new(),
            leftovers: Vec::new(),
        };
        let base = root.join(EXPECTED);
        if base.is_symlink() {
            store.unsafe_links.push(EXPECTED.to_owned());
            return store;
        }
        // Hidden files are looked at, since temporary ones are hidden.
        let walker = WalkDir::new(&base).min_depth(1).into_iter();
        for found in walker.filter_entry(|entry| !(entry.file_type().is_dir() && is_hidden(entry)))
        {
            if let Ok(entry) = found
                && !entry.file_type().is_dir()
            {
                store.note_file(&base, entry);
            }
        }
        store
    }

    fn note_file(&mut self, base: &Path, entry: DirEntry) {
        let path = below(base, entry.path());
        if is_hidden(&entry) {
            if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
                self.leftovers.push(entry.into_path());
            }
        } else if entry.path_is_symlink()
            && (entry.path().is_dir() || self.root.confine(entry.path()).is_err())
        {
            self.unsafe_links.push(format!("{EXPECTED}/{path}"));
        } else if let Some(id) = Kind::Accepted.id(&path) {
            self.accepted.push(id);
        } else if let Some(id) = Kind::Pending.id(&path) {
            self.pending.insert(id);
        }
    }

    /// The output in a snapshot. `None` if there is no such file.
    pub fn read(&self, kind: Kind, id: &CaseId) -> Result<Option<String>> {
        Ok(self.read_stored(kind, id)?.map(|stored| stored.output))
    }

    pub fn renamed_from(&self, id: &CaseId) -> Option<&CaseId> {
        self.former_ids.get(id)
    }

    /// The new id of each renamed case, by its former one.
    pub fn new_ids(&self) -> HashMap<&CaseId, &CaseId> {
        self.former_ids.iter().map(|(new, former)| (former, new)).collect()
    }

    /// The snapshot of a case, even if it is still under the case's former id.
    pub(super) fn snapshot_of(&self, id: &CaseId) -> Result<Option<Stored>> {
        if let Some(former) = self.renamed_from(id)
            && let Some(stored) = self.read_stored(Kind::Accepted, former)?
        {
            return Ok(Some(stored));
        }
        self.read_stored(Kind::Accepted, id)
    }

    pub(crate) fn read_stored(&self, kind: Kind, id: &CaseId) -> Result<Option<Stored>> {
        let file = self.file(kind, id)?;
        match files::read(&self.root.join(&file), SizeLimit::SNAPSHOT) {
            Ok(bytes) => format::parse_stored(&file, &bytes).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Diagnostic::io("read", file, &error)),
        }
    }

    pub fn write(&self, kind: Kind, case: &Entry, digest: Digest, output: &str) -> Result<()> {
        let file = self.file(kind, &case.id)?;
        let header = format::header(&case.file, digest);
        files::replace(&self.root.join(&file), &[header.as_bytes(), output.as_bytes()])
            .map_err(|error| Diagnostic::io("write", file, &error))
    }

    /// Whether there is anything by that name now.
    pub fn has(&self, kind: Kind, id: &CaseId) -> Result<bool> {
        Ok(self.root.join(self.file(kind, id)?).symlink_metadata().is_ok())
    }

    /// The first snapshot of the case in `case_file`. It never overwrites.
    pub fn create(&self, id: &CaseId, case_file: &str, digest: Digest, output: &str) -> Result<()> {
        let file = self.file(Kind::Accepted, id)?;
        files::create(
            &self.root.join(&file),
            (format::header(case_file, digest) + output).as_bytes(),
        )
        .map_err(|error| Diagnostic::io("write", file, &error))
    }

    /// Makes `output` the snapshot, in place of any that is pending.
    pub fn accept(&self, case: &Entry, digest: Digest, output: &str) -> Result<()> {
        if let Some(former) = self.renamed_from(&case.id) {
            self.move_snapshot(former, &case.id)?;
            self.drop_pending(former)?;
        }
        self.write(Kind::Accepted, case, digest, output)?;
        self.drop_pending(&case.id)
    }

    /// Not a copy and a deletion: where letter case is ignored, the two may be one file.
    fn move_snapshot(&self, from: &CaseId, to: &CaseId) -> Result<()> {
        let (from, to) = (self.file(Kind::Accepted, from)?, self.file(Kind::Accepted, to)?);
        move_file(&self.root.join(&from), &self.root.join(to))
            .map_err(|error| Diagnostic::io("move", from, &error))
    }

    pub fn remove(&self, kind: Kind, id: &CaseId) -> Result<()> {
        let file = self.file(kind, id)?;
        files::remove(&self.root.join(&file))
            .map_err(|error| Diagnostic::io("delete", file, &error))
    }

    /// Deletes the pending file of `id`, if the scan saw one.
    pub fn drop_pending(&self, id: &CaseId) -> Result<()> {
        if self.pending.contains(id) { self.remove(Kind::Pending, id) } else { Ok(()) }
    }

    /// Deletes temporary files. A run that still needs one writes it again.
    pub fn sweep(&self) -> Result<()> {
        for path in &self.leftovers {
            files::remove(path).map_err(|error| Diagnostic::io("delete", path, &error))?;
        }
        Ok(())
    }

    /// A link in a pull request must not lead a write out of the root, nor a secret into a report.
    fn file(&self, kind: Kind, id: &CaseId) -> Result<String> {
        let file = kind.file(id);
        match self.unsafe_links.iter().find(|link| Path::new(&file).starts_with(link)) {
            Some(link) if *link == file => {
                Err(Diagnostic::new(format!("{link}: the link leads to no file in the root")))
            }
            Some(link) => {
                Err(Diagnostic::new(format!("{link}: a link to a folder is not followed")))
            }
            None => Ok(file),
        }
    }
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    match fs::rename(from, to) {
        // Another run has just moved it.
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
