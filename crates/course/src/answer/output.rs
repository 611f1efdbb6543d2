//! What a sound case gives: the contents of its snapshot.

use puzzle_base::diagnostic::Result;
use puzzle_core::ParseError;
use puzzle_core::host::Puzzle;

use super::reference::Reference;
use crate::Case;

pub enum Output {
    Answer(Reference),
    /// Only the place is recorded, so that a message can be reworded without changing a snapshot.
    Refusal(String),
}

impl Output {
    /// Runs the case, and holds the result to what the case file says about it.
    pub fn of(case: &Case) -> Result<Self> {
        let Some(expect) = case.expected_refusal() else {
            return Ok(Self::Answer(Reference::of_case(case)?));
        };
        match case.parse()? {
            Ok(_) => Err(expect.error("expected the input to be refused, but it is valid")),
            Err(refusal) => Ok(Self::refusal(&refusal)),
        }
    }

    /// What the input gives, whatever the case file says about it.
    pub fn of_input(case: &Case) -> Result<Self> {
        match case.parse()? {
            Ok(puzzle) => Ok(Self::Answer(Reference::solve(puzzle)?)),
            Err(refusal) => Ok(Self::refusal(&refusal)),
        }
    }

    fn refusal(refusal: &ParseError) -> Self {
        Self::Refusal(format!("refused at {}:{}\n", refusal.place().line, refusal.place().column))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Answer(reference) => reference.text(),
            Self::Refusal(text) => text,
        }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Answer(reference) => Some(reference.puzzle()),
            Self::Refusal(_) => None,
        }
    }
}
