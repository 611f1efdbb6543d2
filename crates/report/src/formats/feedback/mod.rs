//! A self-contained page for each student.

mod file_names;
mod page;

pub use self::file_names::file_names;
pub use self::page::page;
