//! What a command's results must offer to be reported.

use super::judge::JudgeView;
use super::report::Report;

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

    /// For the reports that only `judge` has.
    fn judged(&self) -> Option<&JudgeView<'_>> {
        None
    }
}
