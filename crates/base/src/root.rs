//! The folder that holds `problems/` and `expected/`.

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
        Self::to_be(folder)
    }

    /// A folder that may have no `problems/` yet.
    pub fn to_be(folder: &Path) -> Result<Self> {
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

    /// The real path to which `relative` leads, provided that is inside the root.
    pub fn confine(&self, relative: &Path) -> io::Result<PathBuf> {
        let real = self.join(relative).canonicalize()?;
        if real.starts_with(&self.0) {
            Ok(real)
        } else {
            Err(io::Error::other("it leads outside the root"))
        }
    }
}
