//! Names an entry by all that it depends on.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use serde::Serialize;
use walkdir::WalkDir;

pub type Key = blake3::Hash;

pub struct KeyMaker(blake3::Hasher);

impl KeyMaker {
    pub fn new(purpose: &str) -> Self {
        Self(blake3::Hasher::new_derive_key(purpose))
    }

    /// The length goes first, so that no two lists of parts run together alike.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        self
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.bytes(key.as_bytes())
    }

    pub fn name(&mut self, path: &Path) -> &mut Self {
        self.bytes(path.as_os_str().as_encoded_bytes())
    }

    pub fn value(&mut self, value: &impl Serialize) -> io::Result<&mut Self> {
        Ok(self.bytes(&serde_json::to_vec(value)?))
    }

    /// A file or a folder: the names below it, contents and run bits, but not its place or times.
    pub fn contents(&mut self, path: &Path) -> io::Result<&mut Self> {
        for entry in WalkDir::new(path.canonicalize()?).sort_by_file_name() {
            let entry = entry?;
            self.value(&entry.depth())?;
            if entry.depth() > 0 {
                self.name(entry.file_name().as_ref());
            }
            if entry.file_type().is_symlink() {
                self.bytes(b"link").name(&entry.path().read_link()?);
            }
            if entry.path().is_file() {
                let file = File::open(entry.path())?;
                self.value(&is_executable(&file.metadata()?))?;
                self.key(blake3::Hasher::new().update_reader(file)?.finalize());
            }
        }
        Ok(self.bytes(b"end"))
    }

    pub fn finish(&self) -> Key {
        self.0.finalize()
    }
}

#[cfg(unix)]
pub fn is_executable(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(file) & 0o100 != 0
}

#[cfg(not(unix))]
pub fn is_executable(_: &Metadata) -> bool {
    false
}
