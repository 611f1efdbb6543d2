//! The files of a submission, less what tools left among them.

use std::path::PathBuf;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::paths::{below, is_litter};
use walkdir::{DirEntry, WalkDir};

use crate::failure::{BuildFailure, Built, unread};
use crate::hand_in::{Bundle, Ignored};
use crate::tool_folders::is_tool_made;

const MAX_FILES: usize = 10_000;

/// Paths within the folder of `bundle`.
pub fn list(bundle: &Bundle, ignored: &mut Vec<Ignored>) -> Built<Vec<PathBuf>> {
    let folder = &bundle.path;
    let mut files = Vec::new();
    let mut walker = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walker.next() {
        let entry = entry.map_err(|error| BuildFailure::Ours(Diagnostic::new(error)))?;
        if let Some(reason) = reason_to_skip(&entry) {
            if entry.file_type().is_dir() {
                walker.skip_current_dir();
            }
            ignored.push(Ignored {
                path: bundle.shown(&below(folder, entry.path())),
                reason: reason.to_owned(),
            });
        } else if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned());
        }
        if files.len() > MAX_FILES {
            return Err(unread(format!("it has over {MAX_FILES} files")));
        }
    }
    Ok(files)
}

fn reason_to_skip(entry: &DirEntry) -> Option<&'static str> {
    if is_litter(entry) {
        Some("hidden")
    } else if entry.path_is_symlink() {
        // It could bring any of the teacher's files into the submission's messages.
        Some("a link")
    } else if is_tool_made(entry) {
        Some("the work of a tool")
    } else {
        None
    }
}
