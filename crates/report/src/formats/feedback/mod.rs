//! A self-contained page for each student.

mod archive;
mod page;

use std::path::PathBuf;

pub use self::archive::archive;
use super::file_names::file_names;
use crate::views::Students;

/// Each with its file's name, and made only when it is asked for.
pub fn pages<'a>(students: &'a Students) -> impl Iterator<Item = (PathBuf, String)> + 'a {
    let names = file_names(&students.names(), ".html").into_iter().enumerate();
    names.map(|(student, name)| (name.into(), page::page(&students.feedback(student))))
}
