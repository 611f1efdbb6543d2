//! Temporary folders, which programs may leave in any state.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

const PRIVATE: u32 = 0o700;

pub fn create() -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    let folder =
        builder.prefix("grader-").permissions(Permissions::from_mode(PRIVATE)).tempdir()?;
    folder.keep().canonicalize()
}

/// Makes `folder` an empty folder. Most programs leave it so, which is quick to see.
pub fn make_empty(folder: &Path) -> io::Result<()> {
    let is_private =
        |found: fs::Metadata| found.is_dir() && found.permissions().mode() & 0o777 == PRIVATE;
    if folder.symlink_metadata().is_ok_and(is_private) && folder.read_dir()?.next().is_none() {
        return Ok(());
    }
    remove(folder)?;
    DirBuilder::new().mode(PRIVATE).create(folder)
}

/// Deletes whatever is at `path`, even folders that were made read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(found) if !found.is_dir() => fs::remove_file(path),
        Ok(_) => fs::remove_dir_all(path).or_else(|_| {
            fs::set_permissions(path, Permissions::from_mode(PRIVATE))?;
            path.read_dir()?.try_for_each(|entry| remove(&entry?.path()))?;
            fs::remove_dir(path)
        }),
    }
}
