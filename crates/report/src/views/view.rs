//! What a command's results must offer to be reported.

use super::class_page::ClassPage;
use super::marks::Marks;
use super::report::Report;
use super::student::Students;

pub const JSON_VERSION: u32 = 1;

pub trait View {
    /// For people.
    fn report(&self) -> Report<'_>;

    /// For the usual output, where less may be more.
    fn for_terminal(&self) -> Report<'_> {
        self.report()
    }

    /// For programs. The fields are a promise: add, but never change.
    fn json(&self) -> impl serde::Serialize;

    /// For the teacher's page. Only `judge` has one.
    fn class_page(&self) -> Option<ClassPage> {
        None
    }

    /// The file that `--gradebook` named, with the marks filled in.
    fn gradebook(&self) -> Option<&[u8]> {
        None
    }

    /// For a table of marks. Only `judge` has marks.
    fn marks(&self) -> Option<Marks<'_>> {
        None
    }

    /// For those who were judged.
    fn students(&self) -> Option<Students<'_>> {
        None
    }
}
