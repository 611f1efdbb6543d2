//! What a reviewer must learn that no difference between two snapshots tells.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_core::host::Puzzle;
use puzzle_course::CaseId;
use puzzle_course::answer::{Change, Output};

use super::difference::Defect;
use super::keys::KeyChange;
use super::question::Question;
use crate::audit::Loss;

pub struct Finding {
    pub subject: Subject,
    pub fact: Fact,
}

/// The case that a finding is about, or the file that cases share.
#[derive(Clone)]
pub struct Subject {
    /// For a shared file: `frog/set.toml`, `variants/rat.toml` or `grader.toml`. For all cases,
    /// `problems`.
    pub id: CaseId,
    /// From the root.
    pub file: String,
    pub description: Option<String>,
    pub renamed_from: Option<CaseId>,
    /// `None` for a shared file.
    pub question: Option<Question>,
    /// For a shared file, the cases that the finding reaches.
    pub cases: Vec<CaseId>,
}

/// It can be large, so a run keeps only its explanation.
pub enum Fact {
    Broken(Diagnostic),
    Mismatch(Box<Mismatch>),
    /// A case answers the same question worse than it did, and the class of its snapshot does not
    /// say so: it was renamed, or the old one is a bare count without a digest.
    Worse {
        today: Output,
        snapshots: Versions<String>,
        change: Change,
    },
    Unguarded {
        had_snapshot: bool,
    },
    /// A snapshot without a case.
    Orphan,
    /// The root had so many cases, and has none.
    NoCases {
        deleted: usize,
    },
    /// A mistake gets through the cases of `variant` in the folder `set`.
    Uncaught {
        set: String,
        variant: String,
        loss: Loss,
    },
    Edited(Box<Edit>),
}

/// A snapshot that is not today's answer.
pub struct Mismatch {
    pub today: Output,
    pub snapshot: String,
    /// Whether it is as it was at the base.
    pub is_untouched: bool,
    /// `None` if the checker finds no fault with it.
    pub defect: Option<Defect>,
    /// The puzzle at the base, if that was another.
    pub old_puzzle: Option<Puzzle>,
}

#[derive(Default)]
pub struct Edit {
    pub is_new_file: bool,
    pub is_removed_file: bool,
    pub was_broken: bool,
    pub keys: Vec<KeyChange>,
    /// `None` if the input is the same.
    pub inputs: Option<Versions<String>>,
    /// `None` if the question is the same, or if either input is refused.
    pub puzzles: Option<Versions<Puzzle>>,
    /// The text in its `answer_file` has changed.
    pub has_other_answer: bool,
}

pub struct Versions<T> {
    pub old: T,
    pub new: T,
}

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    Broken,
    Worse,
    Stale,
    NotBest,
    Unguarded,
    Orphan,
    Uncaught,
    Edited,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::Worse => "worse",
            Self::Stale => "stale",
            Self::NotBest => "not-best",
            Self::Unguarded => "unguarded",
            Self::Orphan => "orphan",
            Self::Uncaught => "uncaught",
            Self::Edited => "edited",
        }
    }

    /// Whatever harm an edit does is a finding of its own.
    pub fn is_harmless(self) -> bool {
        self == Self::Edited
    }
}

impl Fact {
    pub fn kind(&self) -> FindingKind {
        match self {
            Self::Broken(_) | Self::NoCases { .. } => FindingKind::Broken,
            Self::Mismatch(mismatch) => match mismatch.defect {
                Some(Defect::NotBest(_)) => FindingKind::NotBest,
                _ => FindingKind::Stale,
            },
            Self::Worse { .. } => FindingKind::Worse,
            Self::Unguarded { .. } => FindingKind::Unguarded,
            Self::Orphan => FindingKind::Orphan,
            Self::Uncaught { .. } => FindingKind::Uncaught,
            Self::Edited(_) => FindingKind::Edited,
        }
    }
}

impl Edit {
    pub(crate) fn is_of_input_alone(&self) -> bool {
        !self.is_new_file && self.inputs.is_some() && self.keys.is_empty() && !self.has_other_answer
    }
}

impl Subject {
    pub(super) fn of_file(id: &str, file: &str) -> Self {
        Self {
            id: CaseId::new(id),
            file: file.to_owned(),
            description: None,
            renamed_from: None,
            question: None,
            cases: Vec::new(),
        }
    }
}
