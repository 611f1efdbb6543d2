//! Text in the cells of a picture.

use puzzle_base::text::{Inert, clip};
use unicode_width::UnicodeWidthStr;

const CHARS_SHOWN: usize = 8;

/// What stands in one cell.
#[derive(Debug)]
pub struct Writing {
    pub text: Inert,
    /// Whether an answer wrote it, and not the puzzle.
    pub is_entry: bool,
}

impl Writing {
    pub fn given(text: &str) -> Self {
        Self { text: Inert::line(clip(text, CHARS_SHOWN)), is_entry: false }
    }

    pub fn entry(text: &str) -> Self {
        Self { is_entry: true, ..Self::given(text) }
    }

    /// In a terminal's columns.
    pub fn width(&self) -> usize {
        self.text.as_str().width()
    }
}
