//! Lists a student's files.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::paths::is_litter;
use walkdir::WalkDir;

use crate::failure::{BuildFailure, Built};
use crate::file_kind::FileKind;
use crate::languages::starts_a_program;
use crate::tool_folders::is_tool_made;

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files at or below `path`, without litter and what tools made. A link inside a submission
/// could bring in any of the teacher's files, so none is followed.
pub(super) fn files_below(path: &Path) -> Built<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    let walker = WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in walker.filter_entry(|entry| !is_litter(entry) && !is_tool_made(entry)) {
        let entry = entry.map_err(|error| BuildFailure::Ours(Diagnostic::new(error)))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Whether a file or a folder could be somebody's whole work, as a helper or a report could not.
pub(super) fn may_stand_alone(path: &Path) -> bool {
    files_below(path).unwrap_or_default().iter().any(|file| match FileKind::of(file) {
        FileKind::Document => false,
        _ => starts_a_program(file).unwrap_or(true),
    })
}
