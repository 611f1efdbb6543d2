//! Work on an input file that is done once, however many cases share the file.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use blake3::Hash;
use puzzle_base::diagnostic::Result;
use puzzle_base::root::Root;
use puzzle_base::toml_file::Located;
use puzzle_core::host::Prepared;

use super::input_hash::hash_input;

/// Beyond this, the prepared files that were used longest ago are dropped.
const PREPARED_BYTES: usize = 256 << 20;
/// Each is looked at to find a file, so small ones are limited too.
const PREPARED_FILES: usize = 64;

#[derive(Default)]
pub struct SharedFiles {
    hashes: Mutex<HashMap<FileVersion, Slot<Hash>>>,
    /// The last is the most recently used.
    prepared: Mutex<Vec<PreparedFile>>,
}

/// Filled by the first case that asks, while others wait. A failure leaves `None` and is not shared,
/// since its error is placed in the file of the case that asks.
type Slot<T> = Arc<OnceLock<Option<T>>>;

/// More than a path, since a file may be edited while `review` waits for a key.
#[derive(PartialEq, Eq, Hash)]
struct FileVersion {
    size: u64,
    modified: SystemTime,
    path: PathBuf,
}

struct PreparedFile {
    version: FileVersion,
    variant: String,
    slot: Slot<Arc<dyn Prepared>>,
}

impl SharedFiles {
    pub fn hash(&self, root: &Root, file: &Located<PathBuf>) -> Result<Hash> {
        let hash_file = || file.read(root).map(|bytes| hash_input(&bytes));
        let Some(version) = FileVersion::of(root, file) else { return hash_file() };
        let mut slots = self.hashes.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(version).or_default());
        drop(slots);
        match slot.get_or_init(|| hash_file().ok()) {
            Some(hash) => Ok(*hash),
            None => hash_file(),
        }
    }

    /// What `prepare` gives for this file and variant, now or when it was first asked.
    pub(crate) fn prepared(
        &self,
        root: &Root,
        file: &Located<PathBuf>,
        variant: &str,
        prepare: impl FnOnce() -> Option<Arc<dyn Prepared>>,
    ) -> Option<Arc<dyn Prepared>> {
        self.slot(FileVersion::of(root, file)?, variant).get_or_init(prepare).clone()
    }

    fn slot(&self, version: FileVersion, variant: &str) -> Slot<Arc<dyn Prepared>> {
        let mut files = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            files.iter().rposition(|file| file.version == version && file.variant == variant);
        let file = match known {
            Some(index) => files.remove(index),
            None => {
                make_room(&mut files);
                PreparedFile { version, variant: variant.to_owned(), slot: Slot::default() }
            }
        };
        let slot = Arc::clone(&file.slot);
        files.push(file);
        slot
    }
}

fn make_room(files: &mut Vec<PreparedFile>) {
    let bytes = |file: &PreparedFile| match file.slot.get() {
        Some(Some(prepared)) => prepared.memory_bytes(),
        _ => 0,
    };
    while files.len() >= PREPARED_FILES || files.iter().map(bytes).sum::<usize>() > PREPARED_BYTES {
        files.remove(0);
    }
}

impl FileVersion {
    /// Whether the file is inside the root is checked when it is read.
    fn of(root: &Root, file: &Located<PathBuf>) -> Option<Self> {
        let path = root.join(file.path());
        let metadata = path.metadata().ok()?;
        Some(Self { size: metadata.len(), modified: metadata.modified().ok()?, path })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Holds(usize);

    impl Prepared for Holds {
        fn memory_bytes(&self) -> usize {
            self.0
        }
    }

    /// Whether the file had to be prepared. Files differ here by their `size` alone.
    fn is_missed(files: &SharedFiles, size: u64, bytes: usize) -> bool {
        let version = FileVersion { size, modified: SystemTime::UNIX_EPOCH, path: PathBuf::new() };
        files.slot(version, "any").set(Some(Arc::new(Holds(bytes)))).is_ok()
    }

    #[test]
    fn the_file_used_longest_ago_gives_way() {
        let files = SharedFiles::default();
        let missed = [1, 2, 1, 3, 1, 2].map(|file| is_missed(&files, file, PREPARED_BYTES * 2 / 3));
        assert_eq!(missed, [true, true, false, true, false, true]);
    }
}
