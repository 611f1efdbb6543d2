//! What one student handed in, before any program is looked for in it.

use std::path::PathBuf;

use puzzle_base::paths::file_name;

use super::failure::BuildFailure;
use super::listing::list;
use super::student::Student;

pub struct HandIn {
    /// What reports call the submission.
    pub name: String,
    /// Where a platform's download says whose it is.
    pub student: Option<Student>,
    pub bundles: Vec<Bundle>,
    pub ignored: Vec<Ignored>,
    /// What could not be read, and may hold a program.
    pub unread: Vec<BuildFailure>,
}

/// Files that came together: the loose ones, those of one archive, or those of an earlier attempt.
pub struct Bundle {
    /// Such as `old.zip`. It is empty for the loose files.
    pub name: String,
    /// One file or a folder, with the student's own file names.
    pub path: PathBuf,
}

/// A file or folder that plays no part in any program.
#[derive(Clone, Debug, PartialEq)]
pub struct Ignored {
    pub path: String,
    /// Completes "it is ...": "a receipt".
    pub reason: String,
}

impl HandIn {
    /// Its name, if just one file or archive was handed in, and in no folder.
    pub fn only_file(&self) -> Option<String> {
        let path = &self.bundles.first()?.path;
        let [only] = &list(path).ok()?.files[..] else { return None };
        (only == path || only.parent() == Some(path)).then(|| file_name(only))
    }
}

impl Bundle {
    /// What people call the file at `path` in it.
    pub fn shown(&self, path: &str) -> String {
        if self.name.is_empty() { path.to_owned() } else { format!("{}/{path}", self.name) }
    }
}
