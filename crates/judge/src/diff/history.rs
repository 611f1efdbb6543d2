//! A case and its snapshot, as they were and as they are.

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_base::text::comparable;
use puzzle_core::host::Puzzle;
use puzzle_course::Case;
use puzzle_course::snapshots::{Digest, Stored};

use super::finding::Versions;
use super::question::Question;
use crate::JudgeCase;

/// The old ones are under its former id, if it was renamed.
pub struct History<'a> {
    pub old_case: Option<JudgeCase<'a>>,
    pub new_case: Option<JudgeCase<'a>>,
    pub old_snapshot: Option<Stored>,
    pub new_snapshot: Result<Option<String>>,
    pub question: Question,
}

impl<'a> History<'a> {
    pub fn cases(&self) -> Option<Versions<&Case<'a>>> {
        Some(Versions { old: loaded(&self.old_case)?, new: loaded(&self.new_case)? })
    }

    pub fn is_untouched(&self, snapshot: &str) -> bool {
        self.old_snapshot
            .as_ref()
            .is_some_and(|old| comparable(&old.output) == comparable(snapshot))
    }

    /// Whether the old snapshot answers today's question, by its digest. `None` if it has none.
    pub fn has_same_digest(&self) -> Option<bool> {
        let digest = self.old_snapshot.as_ref()?.digest?;
        let new = loaded(&self.new_case)?;
        Some(guarded(|| Digest::of(new)).is_ok_and(|today| today == digest))
    }

    /// The digest knows best, since the snapshot may have been out of date at the base.
    pub fn is_same_question(&self) -> bool {
        self.has_same_digest()
            .unwrap_or_else(|| self.cases().is_some() && self.question == Question::Same)
    }
}

pub fn loaded<'c, 'a>(case: &'c Option<JudgeCase<'a>>) -> Option<&'c Case<'a>> {
    case.as_ref()?.case.as_ref().ok()
}

pub fn puzzle(case: &Case) -> Option<Puzzle> {
    guarded(|| case.parse()).ok()?.ok()
}
