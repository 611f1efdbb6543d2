//! What each command's audience sees of its results.

pub mod audit;
mod class_page;
mod class_table;
pub mod diff;
pub mod grade;
pub mod judge;
mod marks;
mod notes;
mod pictures;
mod ranking;
mod report;
mod student;
mod student_texts;
mod view;

pub(crate) use self::class_page::ClassPage;
pub use self::pictures::Pictures;
pub use self::report::Level;
pub(crate) use self::report::{Item, Report, Table};
pub(crate) use self::student::{Failure, Feedback, StudentCase, Students};
pub(crate) use self::student_texts::Excerpt;
pub use self::view::View;
