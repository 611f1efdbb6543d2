//! The entries of a download, and those of them that are one student's.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::{file_name, is_litter};
use walkdir::WalkDir;

use crate::failure::BuildFailure;
use crate::file_kind::FileKind;
use crate::hand_in::Ignored;
use crate::languages::starts_a_program;
use crate::listing::list;
use crate::student::Student;

/// A file or folder, directly in a download.
#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    pub path: PathBuf,
}

impl Entry {
    pub fn new(path: PathBuf) -> Self {
        Self { name: file_name(&path), path }
    }

    pub fn list(folder: &Path) -> Result<Vec<Self>> {
        folder.read_dir().map_err(|error| Diagnostic::io("read", folder, &error))?;
        let mut entries = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry.map_err(Diagnostic::new)?;
            if !is_litter(&entry) {
                entries.push(Self::new(entry.into_path()));
            }
        }
        Ok(entries)
    }

    pub fn is_document(&self) -> bool {
        FileKind::of(&self.path) == FileKind::Document
    }

    /// Whether it could be somebody's whole work, as a helper or a report could not.
    pub fn may_stand_alone(&self) -> bool {
        list(&self.path).unwrap_or_default().files.iter().any(|file| {
            FileKind::of(file) != FileKind::Document && starts_a_program(file).unwrap_or(true)
        })
    }

    /// A link to a folder is none, since it could lead anywhere.
    pub fn is_folder(&self) -> bool {
        fs::symlink_metadata(&self.path).is_ok_and(|found| found.is_dir())
    }
}

/// An entry that counts towards a student's program.
pub(super) struct Part {
    pub entry: Entry,
    /// What the student called it. `None` for a folder that stands for the whole submission.
    pub own_name: Option<String>,
}

impl Part {
    pub fn called(entry: &Entry, own_name: &str) -> Self {
        Self { entry: entry.clone(), own_name: Some(own_name.to_owned()) }
    }
}

/// One submission, still where the download has it.
#[derive(Default)]
pub(super) struct Work {
    pub name: String,
    pub student: Option<Student>,
    pub parts: Vec<Part>,
    /// By their names, the latest first.
    pub earlier_attempts: Vec<(String, Vec<Part>)>,
    pub ignored: Vec<Ignored>,
    pub unread: Vec<BuildFailure>,
}

impl Work {
    /// An entry that is a submission by itself.
    pub fn plain(entry: &Entry) -> Self {
        let own_name = (!entry.path.is_dir()).then(|| entry.name.clone());
        let parts = vec![Part { entry: entry.clone(), own_name }];
        Self { name: entry.name.clone(), parts, ..Self::default() }
    }

    /// Gives the work its student and its name: that of its entry, or `label` if it has several.
    pub fn signed(mut self, student: Student, label: &str) -> Self {
        self.name = match (&self.parts[..], &self.ignored[..]) {
            ([only], _) => only.entry.name.clone(),
            ([], [only]) => only.path.clone(),
            _ => label.to_owned(),
        };
        self.student = Some(student);
        self
    }

    pub fn add(&mut self, entry: &Entry, own_name: &str) {
        self.parts.push(Part::called(entry, own_name));
    }

    pub fn ignore(&mut self, path: &str, reason: impl Into<String>) {
        self.ignored.push(Ignored { path: path.to_owned(), reason: reason.into() });
    }
}

/// What a platform makes of a download's entries.
pub(super) struct Sorted<'a> {
    pub works: Vec<Work>,
    /// The entries that are not named in its way.
    pub strays: Vec<&'a Entry>,
    /// Why this reading may put the work of several students together.
    pub doubt: Option<String>,
}
