//! The paths that a walk finds in a folder, and how they are named to the user.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use walkdir::DirEntry;

/// A relative path with `/` on every platform.
pub fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// A walk's path below the folder where it started, with `/`.
pub fn below(base: &Path, path: &Path) -> String {
    slashed(path.strip_prefix(base).unwrap_or(path))
}

/// Empty if it has none.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// In any letter case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a walk skips this file or folder. The folder where it starts is never skipped.
pub fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether an archiver or a tool, not a person, put this among the files that were handed in.
pub fn is_litter(entry: &DirEntry) -> bool {
    is_hidden(entry) || entry.file_name() == "__MACOSX"
}

/// A program on the `PATH`, or at a path, as an absolute path.
pub fn find_executable(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// Without `.` or `..`, as git names a file. Links are not followed.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() && plain.pop() => {}
            part => plain.push(part),
        }
    }
    plain
}

/// Whether it stays below the folder that it is joined to, links aside.
pub fn stays_below(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}
