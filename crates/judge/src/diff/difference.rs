//! How one snapshot differs from what it was.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::text::comparable;
use puzzle_course::Case;
use puzzle_course::answer::{Assessment, Change, ChangeClass, Comparison, Flaw, OldInput, Output};

use super::finding::Subject;

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The new snapshot is not a legal answer.
    Invalid,
    Changed(ChangeClass),
    Removed,
    Added,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Changed(change) => change.name(),
            Self::Removed => "removed",
            Self::Added => "added",
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Invalid | Self::Changed(ChangeClass::Worse))
    }
}

/// One snapshot that is not what it was.
pub struct Difference {
    /// Its file is the case file, or the snapshot if there is none.
    pub subject: Subject,
    pub class: Class,
    /// For the JSON report: by id alone, whatever was renamed.
    pub input_changed: bool,
    /// It is gone from here because its case was renamed.
    pub has_moved: bool,
}

/// What a [`Difference`] was found from. It can be large, so a run does not keep it.
pub enum Evidence {
    Damaged(Diagnostic),
    Removed {
        has_case: bool,
    },
    /// The case is broken or gone, so the checker cannot be asked.
    Unchecked {
        obstacle: Diagnostic,
        old: Option<String>,
        new: String,
    },
    Checked(Box<Checked>),
    /// The case was renamed, and has the answer that it had.
    Moved,
}

pub struct Checked {
    pub today: Output,
    /// `None` for a snapshot that was added.
    pub before: Option<Before>,
    pub new: String,
    pub defect: Option<Defect>,
}

pub struct Before {
    pub text: String,
    pub change: Change,
}

/// What is the matter with a new snapshot, whatever it was before.
pub enum Defect {
    /// Legal, so it keeps its class.
    NotBest(Flaw),
    Illegal(Flaw),
    /// It answers an input that is refused, or records the wrong refusal.
    InputRefused,
}

impl Evidence {
    /// Asks the checker about a `new` snapshot. `old` is the one that it replaces.
    pub(super) fn checked(
        case: Option<&Result<Case>>,
        old: Option<String>,
        new: String,
        input: OldInput,
    ) -> Self {
        let found = guarded(|| {
            let case = case.ok_or_else(|| Diagnostic::new("the snapshot has no case file"))?;
            let today = Output::of_input(case.as_ref().map_err(Clone::clone)?)?;
            let change = old.as_ref().map(|old| Change::between(today.puzzle(), old, &new, input));
            let defect = match (find_defect(&today, &new), &change) {
                // "Worse" already says that it is not the best, and says more.
                (_, Some(change)) if change.class() == ChangeClass::Worse => None,
                (defect, _) => defect,
            };
            Ok((today, change, defect))
        });
        match found {
            Ok((today, change, defect)) => {
                let before = old.zip(change).map(|(text, change)| Before { text, change });
                Self::Checked(Box::new(Checked { today, before, new, defect }))
            }
            Err(obstacle) => Self::Unchecked { obstacle, old, new },
        }
    }

    pub(super) fn class(&self) -> Class {
        match self {
            Self::Damaged(_) => Class::Invalid,
            Self::Removed { .. } => Class::Removed,
            Self::Unchecked { old: Some(_), .. } => Class::Changed(ChangeClass::Other),
            Self::Unchecked { old: None, .. } | Self::Moved => Class::Added,
            Self::Checked(checked) => match (&checked.defect, &checked.before) {
                (Some(Defect::Illegal(_) | Defect::InputRefused), _) => Class::Invalid,
                (_, Some(before)) => Class::Changed(before.change.class()),
                (_, None) => Class::Added,
            },
        }
    }
}

pub(super) fn find_defect(today: &Output, new: &str) -> Option<Defect> {
    match today {
        Output::Refusal(text) if comparable(text) == comparable(new) => None,
        Output::Refusal(_) => Some(Defect::InputRefused),
        // Without a checker, another text is not known to be wrong.
        Output::Answer(reference) if reference.claim().is_none() => None,
        Output::Answer(reference) => match reference.assess(new, Comparison::Checker) {
            Assessment::Wrong(flaw) if flaw.is_only_costlier() => Some(Defect::NotBest(flaw)),
            Assessment::Wrong(flaw) => Some(Defect::Illegal(flaw)),
            Assessment::Right | Assessment::BeatsReference(_) => None,
        },
    }
}
