//! A student's files, less what tools left among them.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::paths::is_litter;
use walkdir::{DirEntry, WalkDir};

use crate::failure::{BuildFailure, Built};

const TOOL_FOLDERS: [&str; 7] =
    ["__pycache__", "CMakeFiles", "_deps", "node_modules", "site-packages", "__history", "htmlcov"];
/// venv and conda may be set up in the project's own folder, so only these are theirs.
const ENVIRONMENT_FOLDERS: [&str; 8] =
    ["bin", "conda-meta", "include", "lib", "lib64", "Lib", "Scripts", "share"];
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// javadoc and Doxygen leave scripts beside these.
const MANUAL_MARKS: [&str; 4] = ["element-list", "package-list", "index-all.html", "doxygen.css"];

#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// Each with the reason, which completes "it is ...".
    pub skipped: Vec<(PathBuf, &'static str)>,
}

/// What is at or below `path`.
pub fn list(path: &Path) -> Built<Listing> {
    let mut listing = Listing::default();
    if path.is_file() {
        listing.files.push(path.to_owned());
        return Ok(listing);
    }
    let mut walker = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walker.next() {
        let entry = entry.map_err(|error| BuildFailure::Ours(Diagnostic::new(error)))?;
        if let Some(reason) = reason_to_skip(&entry) {
            if entry.file_type().is_dir() {
                walker.skip_current_dir();
            }
            listing.skipped.push((entry.into_path(), reason));
        } else if entry.file_type().is_file() {
            listing.files.push(entry.into_path());
        }
    }
    Ok(listing)
}

fn reason_to_skip(entry: &DirEntry) -> Option<&'static str> {
    if is_litter(entry) {
        Some("hidden")
    } else if entry.path_is_symlink() {
        // It could bring any of the teacher's files into the submission's messages.
        Some("a link")
    } else {
        is_tool_made(entry).then_some("the work of a tool")
    }
}

fn is_tool_made(entry: &DirEntry) -> bool {
    let path = entry.path();
    let Some(parent) = path.parent() else { return false };
    if !entry.file_type().is_dir() {
        return path.extension().is_some_and(|extension| extension == "js")
            && path.ancestors().skip(1).take(entry.depth()).any(|up| holds_any(up, &MANUAL_MARKS));
    }
    let is_called = |names: &[&str]| names.iter().any(|name| path.ends_with(name));
    is_called(&TOOL_FOLDERS)
        || (is_called(&ENVIRONMENT_FOLDERS) && holds_any(parent, &ENVIRONMENT_MARKS))
        // cargo's.
        || (is_called(&["target"]) && holds_any(path, &["CACHEDIR.TAG", ".rustc_info.json"]))
}

fn holds_any(folder: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| folder.join(name).exists())
}
