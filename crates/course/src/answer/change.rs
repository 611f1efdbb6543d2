//! What it means that an answer has changed.

use puzzle_core::Claim;
use puzzle_core::host::{Cost, Puzzle};

use super::flaw::Flaw;
use super::reference::cost;
use super::several::side_by_side;

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeClass {
    Worse,
    Other,
    Outdated,
    Better,
    Equivalent,
}

impl ChangeClass {
    pub fn name(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Other => "other",
            Self::Outdated => "outdated",
            Self::Better => "better",
            Self::Equivalent => "equivalent",
        }
    }
}

/// What is known of the input that an old answer was for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OldInput {
    Same,
    /// It must be feared to be the same.
    Unknown,
    Other,
}

/// How a new answer stands to an old one, on today's input. Costs are as their variant prints them.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    StillNoRoute,
    SameCost(String),
    FoundRoute {
        new: String,
    },
    Cheaper {
        old: String,
        new: String,
    },
    /// The old route is still legal. `new` is `None` for no route.
    Costlier {
        old: String,
        new: Option<String>,
    },
    /// The old answer is a bare cost, which may have been right for another input.
    OtherCount {
        old: String,
        new: Option<String>,
    },
    /// A bare cost has grown, or has become no route, though the input is not known to differ.
    GrownCount {
        is_known_same: bool,
        old: String,
        new: Option<String>,
    },
    OldRejected(Flaw),
    NewRejected(Flaw),
    NoChecker,
    /// Today's input is refused.
    NoPuzzle,
    /// The most alarming change among several tests, counted from 1.
    InTest {
        number: usize,
        change: Box<Change>,
    },
}

impl Change {
    /// Runs the checker on both answers.
    pub fn between(puzzle: Option<&Puzzle>, old: &str, new: &str, input: OldInput) -> Self {
        let Some(puzzle) = puzzle else { return Self::NoPuzzle };
        let whole = Self::between_outputs(puzzle, old, new, input);
        let is_rejected = matches!(whole, Self::OldRejected(_) | Self::NewRejected(_));
        let mut tests = Vec::new();
        for test in side_by_side(puzzle, old, new) {
            if test.first.trim() != test.second.trim() {
                let change = Self::between_outputs(&test.puzzle, test.first, test.second, input);
                tests.push(Self::InTest { number: test.number, change: Box::new(change) });
            }
        }
        match tests.into_iter().min_by_key(Self::class) {
            Some(change) if change.class() == ChangeClass::Worse || !is_rejected => change,
            _ => whole,
        }
    }

    fn between_outputs(puzzle: &Puzzle, old: &str, new: &str, input: OldInput) -> Self {
        match (puzzle.check(old), puzzle.check(new)) {
            (Some(Ok(old)), Some(Ok(new))) => Self::between_claims(&old, &new, input),
            (Some(Err(rejection)), _) => Self::OldRejected(rejection.into()),
            (_, Some(Err(rejection))) => Self::NewRejected(rejection.into()),
            _ => Self::NoChecker,
        }
    }

    fn between_claims(old: &Claim<Cost>, new: &Claim<Cost>, input: OldInput) -> Self {
        let is_proven = matches!(old, Claim::Route(_));
        match (cost(old), cost(new)) {
            (None, None) => Self::StillNoRoute,
            (Some(old), Some(new)) if old == new || (!is_proven && old.is_near(new)) => {
                Self::SameCost(new.to_string())
            }
            (None, Some(new)) => Self::FoundRoute { new: new.to_string() },
            (Some(old), new) if !is_proven => {
                let has_grown = new.is_none_or(|new| new > old);
                let (old, new) = (old.to_string(), new.map(Cost::to_string));
                if has_grown && input != OldInput::Other {
                    Self::GrownCount { old, new, is_known_same: input == OldInput::Same }
                } else {
                    Self::OtherCount { old, new }
                }
            }
            (Some(old), Some(new)) if new < old => {
                Self::Cheaper { old: old.to_string(), new: new.to_string() }
            }
            (Some(old), new) => {
                Self::Costlier { old: old.to_string(), new: new.map(Cost::to_string) }
            }
        }
    }

    pub fn class(&self) -> ChangeClass {
        match self {
            Self::StillNoRoute | Self::SameCost(_) => ChangeClass::Equivalent,
            Self::FoundRoute { .. } | Self::Cheaper { .. } => ChangeClass::Better,
            Self::Costlier { .. } | Self::GrownCount { .. } => ChangeClass::Worse,
            Self::OldRejected(flaw) if flaw.is_unreadable() => ChangeClass::Other,
            Self::OldRejected(_) | Self::OtherCount { .. } => ChangeClass::Outdated,
            Self::NewRejected(_) | Self::NoChecker | Self::NoPuzzle => ChangeClass::Other,
            Self::InTest { change, .. } => change.class(),
        }
    }
}
