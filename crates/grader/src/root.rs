//! The folder that holds `problems/` and `expected/`, and the paths that a walk finds in a folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};

pub const PROBLEMS: &str = "problems";
pub const EXPECTED: &str = "expected";

/// Files below it are named to the user by their path from here, with `/`.
#[derive(Clone, Debug)]
pub struct Root(PathBuf);

impl Root {
    pub fn at(folder: &Path) -> Result<Self> {
        if !folder.join(PROBLEMS).is_dir() {
            return Err(Diagnostic::new(format!("{} has no {PROBLEMS}/ folder", folder.display())));
        }
        folder.canonicalize().map(Self).map_err(|error| Diagnostic::io("open", folder, &error))
    }

    /// The nearest root at or above `folder`.
    pub fn above(folder: &Path) -> Option<Self> {
        folder.ancestors().find_map(|folder| Self::at(folder).ok())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.join(relative)
    }

    /// Where `relative` really leads, provided that is inside the root.
    pub fn confine(&self, relative: &Path) -> io::Result<PathBuf> {
        let real = self.join(relative).canonicalize()?;
        let inside = real.strip_prefix(&self.0);
        inside.map(Path::to_owned).map_err(|_| io::Error::other("it leads outside the root"))
    }
}

/// A relative path with `/` on every platform.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// Whether a walk skips this file or folder.
pub fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether an archiver or a tool, not a person, put this among the files that were handed in.
pub fn is_litter(entry: &walkdir::DirEntry) -> bool {
    is_hidden(entry) || entry.file_name() == "__MACOSX"
}

/// A walk's path below the folder where it started, with `/`.
pub fn below(base: &Path, path: &Path) -> String {
    slashed(path.strip_prefix(base).unwrap_or(path))
}
