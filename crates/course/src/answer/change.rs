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
        has_grown: bool,
    },
    /// A bare cost has grown, or has become no route, though the input is not known to differ.
    GrownCount {
        is_known_same: bool,
        old: String,
        new: Option<String>,
    },
    /// Of several tests, one has a bare cost that has grown. That comes first only if the input is
    /// the same.
    WithGrownCount {
        shown: Box<Change>,
        on_same_input: Box<Change>,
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
    pub fn between(puzzle: Option<&dyn Puzzle>, old: &str, new: &str) -> Self {
        let Some(puzzle) = puzzle else { return Self::NoPuzzle };
        let whole = Self::between_outputs(puzzle, old, new);
        let is_rejected = matches!(whole, Self::OldRejected(_) | Self::NewRejected(_));
        let tests = Self::changed_tests(puzzle, old, new);
        let shown = match tests.iter().min_by_key(|change| change.class()) {
            Some(change) if change.class() == ChangeClass::Worse => return change.clone(),
            Some(change) if !is_rejected => change.clone(),
            _ => whole,
        };
        let mut on_same_input = tests.into_iter().map(|change| change.on_same_input(true));
        match on_same_input.find(|change| change.class() == ChangeClass::Worse) {
            Some(worse) => {
                Self::WithGrownCount { shown: Box::new(shown), on_same_input: Box::new(worse) }
            }
            None => shown,
        }
    }

    /// What it means if the old answer is for this very input, as is known or must be feared.
    #[must_use]
    pub fn on_same_input(self, is_known_same: bool) -> Self {
        match self {
            Self::OtherCount { old, new, has_grown: true } => {
                Self::GrownCount { old, new, is_known_same }
            }
            Self::GrownCount { old, new, .. } => Self::GrownCount { old, new, is_known_same },
            Self::WithGrownCount { on_same_input, .. } => {
                on_same_input.on_same_input(is_known_same)
            }
            Self::InTest { number, change } => {
                Self::InTest { number, change: Box::new(change.on_same_input(is_known_same)) }
            }
            other => other,
        }
    }

    /// The change to put in words.
    pub fn shown(&self) -> &Self {
        match self {
            Self::WithGrownCount { shown, .. } => shown,
            other => other,
        }
    }

    /// Empty if there is one test.
    fn changed_tests(puzzle: &dyn Puzzle, old: &str, new: &str) -> Vec<Self> {
        let mut changes = Vec::new();
        for test in side_by_side(puzzle, old, new) {
            if test.first.trim() != test.second.trim() {
                let change = Self::between_outputs(&*test.puzzle, test.first, test.second);
                changes.push(Self::InTest { number: test.number, change: Box::new(change) });
            }
        }
        changes
    }

    fn between_outputs(puzzle: &dyn Puzzle, old: &str, new: &str) -> Self {
        match (puzzle.check(old), puzzle.check(new)) {
            (Some(Ok(old)), Some(Ok(new))) => Self::between_claims(&old, &new),
            (Some(Err(rejection)), _) => Self::OldRejected(rejection.into()),
            (_, Some(Err(rejection))) => Self::NewRejected(rejection.into()),
            _ => Self::NoChecker,
        }
    }

    fn between_claims(old: &Claim<Cost>, new: &Claim<Cost>) -> Self {
        let is_proven = matches!(old, Claim::Route(_));
        match (cost(old), cost(new)) {
            (None, None) => Self::StillNoRoute,
            (Some(old), Some(new)) if old == new || (!is_proven && old.is_near(new)) => {
                Self::SameCost(new.to_string())
            }
            (None, Some(new)) => Self::FoundRoute { new: new.to_string() },
            (Some(old), new) if !is_proven => Self::OtherCount {
                old: old.to_string(),
                new: new.map(Cost::to_string),
                has_grown: new.is_none_or(|new| new > old),
            },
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
            Self::InTest { change, .. } | Self::WithGrownCount { shown: change, .. } => {
                change.class()
            }
        }
    }
}
