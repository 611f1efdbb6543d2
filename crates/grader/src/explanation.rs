//! What a result carries for the reports.

use puzzle_core::host::Puzzle;

use crate::diagnostic::Diagnostic;
use crate::picture::Picture;
use crate::text_diff::TextDiff;

/// All that a report can show about one result.
#[derive(Debug)]
pub struct Explanation {
    pub diagnostic: Diagnostic,
    pub diff: Option<TextDiff>,
    pub picture: Option<Picture>,
}

impl From<Diagnostic> for Explanation {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, diff: None, picture: None }
    }
}

impl Explanation {
    /// Shows an answer that has no predecessor.
    pub fn of_new(message: &str, puzzle: Option<&dyn Puzzle>, new: &str) -> Self {
        Self {
            diagnostic: Diagnostic::new(message),
            diff: Some(TextDiff::between("", new)),
            picture: puzzle.and_then(|puzzle| Picture::of_answer(puzzle, new, Picture::IN_REPORTS)),
        }
    }
}
