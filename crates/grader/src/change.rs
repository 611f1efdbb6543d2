//! What it means that an answer has changed.

use puzzle_core::Claim;
use puzzle_core::host::{Cost, Puzzle};

use crate::diagnostic::Diagnostic;
use crate::explanation::Explanation;
use crate::picture::{Picture, parting_step};
use crate::reference::cost;
use crate::text_diff::TextDiff;

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Worse,
    Other,
    Outdated,
    Better,
    Equivalent,
}

impl Change {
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

/// Runs the checker on both answers against today's input, if that is a puzzle at all.
pub fn explain(puzzle: Option<&dyn Puzzle>, old: &str, new: &str) -> (Change, Explanation) {
    let (change, sentence) = match puzzle {
        Some(puzzle) => classify(puzzle, old, new),
        None => (Change::Other, "there is no puzzle to check the two against".to_owned()),
    };
    let explanation = Explanation {
        diagnostic: Diagnostic::new(sentence),
        diff: Some(TextDiff::between(old, new)),
        picture: puzzle.and_then(|puzzle| Picture::of_change(puzzle, old, new)),
    };
    (change, explanation)
}

fn classify(puzzle: &dyn Puzzle, old: &str, new: &str) -> (Change, String) {
    match (puzzle.check(old), puzzle.check(new)) {
        (Some(Ok(old_claim)), Some(Ok(new_claim))) => {
            let (change, sentence) = compare(&old_claim, &new_claim);
            match parting_step(puzzle, old, new) {
                Some(step) => (change, format!("{sentence}, parts ways at step {step}")),
                None if change == Change::Equivalent => {
                    (change, format!("{sentence}, written differently"))
                }
                None => (change, sentence),
            }
        }
        (Some(Err(rejection)), _) if rejection.is_unreadable() => {
            (Change::Other, format!("the checker cannot read the old answer: {rejection}"))
        }
        (Some(Err(rejection)), _) => {
            (Change::Outdated, format!("the old answer is not legal on this input: {rejection}"))
        }
        (_, Some(Err(rejection))) => (Change::Other, format!("the new answer: {rejection}")),
        _ => (Change::Other, "the variant has no checker to compare the two".to_owned()),
    }
}

fn compare(old: &Claim<Cost>, new: &Claim<Cost>) -> (Change, String) {
    let is_proven = matches!(old, Claim::Route(_));
    match (cost(old), cost(new)) {
        (None, None) => (Change::Equivalent, "still no route".to_owned()),
        (Some(old), Some(new)) if old == new => (Change::Equivalent, format!("same cost {new}")),
        (None, Some(new)) => {
            (Change::Better, format!("finds a route of cost {new} where there was none"))
        }
        (Some(old), None) if !is_proven => {
            (Change::Outdated, format!("no route, where it was {old}"))
        }
        (Some(old), Some(new)) if !is_proven => {
            (Change::Outdated, format!("{new}, where it was {old}"))
        }
        (Some(old), Some(new)) if new < old => {
            (Change::Better, format!("costs {new}, down from {old}"))
        }
        (Some(old), Some(new)) => {
            (Change::Worse, format!("costs {new}, but the old route of cost {old} is still legal"))
        }
        (Some(old), None) => (
            Change::Worse,
            format!("says no route, but the old route of cost {old} is still legal"),
        ),
    }
}
