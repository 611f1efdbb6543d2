//! The cache's folder. Each entry is a file, written whole, so runs at once need no locks.
//!
//! An entry is a checksum of its key and the rest, a line of JSON, and then any bytes.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::files::{self, SizeLimit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::key::{Key, KeyMaker};

pub struct Cache {
    folder: PathBuf,
    /// Tells what this process has written from what it found.
    writer: u64,
    first_failure: OnceLock<Diagnostic>,
}

pub struct Entry<T> {
    pub value: T,
    pub bytes: Vec<u8>,
    /// Whether another run of the grader wrote it.
    pub is_inherited: bool,
}

impl Cache {
    /// Makes the folder at once, since the sandbox can hide only what exists.
    pub fn open(folder: &Path) -> Self {
        let writer = RandomState::new().hash_one(std::process::id());
        let cache = Self { folder: folder.to_owned(), writer, first_failure: OnceLock::new() };
        cache.note(fs::create_dir_all(folder));
        cache
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Why something could not be kept. No verdict depends on that.
    pub fn failure(&self) -> Option<&Diagnostic> {
        self.first_failure.get()
    }

    /// An entry that is damaged in any way is absent.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<Entry<T>> {
        let file = files::read(&self.path(key), SizeLimit::SNAPSHOT).ok()?;
        let (sum, rest) = file.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        let (line, bytes) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        if checksum(key, line, bytes) != *sum {
            return None;
        }
        let (writer, value): (u64, T) = serde_json::from_slice(line).ok()?;
        Some(Entry { value, bytes: bytes.to_vec(), is_inherited: writer != self.writer })
    }

    pub fn put(&self, key: Key, value: &impl Serialize, bytes: &[u8]) {
        // A value with no JSON, such as a name that is not Unicode, is just made again next time.
        let Ok(mut line) = serde_json::to_vec(&(self.writer, value)) else { return };
        line.push(b'\n');
        let sum = checksum(key, &line, bytes);
        self.note(files::replace(&self.path(key), &[sum.as_bytes(), &line, bytes]));
    }

    pub fn remove(&self, key: Key) {
        self.note(files::remove(&self.path(key)));
    }

    fn path(&self, key: Key) -> PathBuf {
        let name = key.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    fn note(&self, result: io::Result<()>) {
        if let Err(error) = result {
            self.first_failure
                .get_or_init(|| Diagnostic::io("write to the cache", &self.folder, &error));
        }
    }
}

fn checksum(key: Key, line: &[u8], bytes: &[u8]) -> Key {
    KeyMaker::new("entry").key(key).bytes(line).bytes(bytes).finish()
}
