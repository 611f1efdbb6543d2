//! What it means that an answer is not its snapshot, or that a snapshot is not what it was.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_core::host::Puzzle;
use puzzle_course::answer::{Change, ChangeClass, Flaw, Wording, side_by_side};
use puzzle_course::snapshots::grade::{Compared, Snapshot};
use puzzle_judge::diff::{Checked, Defect, Evidence};

use super::explanation::Explanation;
use super::picture::{Picture, parting_step};
use super::text_diff::TextDiff;

/// `None` for a case that passes.
pub fn graded(outcome: &Result<Compared>) -> Option<Explanation> {
    match outcome {
        Ok(sound) => compared(sound),
        Err(error) => Some(error.clone().into()),
    }
}

/// `None` if the answer is its snapshot.
pub fn compared(Compared { today, snapshot, renamed_from, .. }: &Compared) -> Option<Explanation> {
    let (puzzle, new) = (today.puzzle(), today.text());
    let explanation = match snapshot {
        Snapshot::Same => None,
        Snapshot::Missing => Some(or_panic(|| added("no snapshot to compare with", puzzle, new))),
        Snapshot::Differs { old, change } => Some(or_panic(|| changed(change, puzzle, old, new))),
    };
    let Some(former) = renamed_from else { return explanation };
    Some(match explanation {
        None => Diagnostic::new(format!("it was {former}; the answer is the same")).into(),
        Some(why) => {
            let sentence = format!("renamed from {former}; {}", why.diagnostic.message);
            Explanation { diagnostic: Diagnostic::new(sentence), ..why }
        }
    })
}

pub(crate) fn difference(evidence: &Evidence) -> Explanation {
    match evidence {
        Evidence::Damaged(damage) => damage.clone().into(),
        Evidence::Removed { has_case: true } => {
            Diagnostic::new("the snapshot is gone; the case is still there").into()
        }
        Evidence::Removed { has_case: false } => {
            Diagnostic::new("the snapshot is gone; so is its case").into()
        }
        Evidence::Unchecked { obstacle, old, new } => Explanation::new(
            Diagnostic::new(format!("not checked: {}", obstacle.headline())),
            Some(TextDiff::between(old.as_deref().unwrap_or_default(), new)),
            None,
        ),
        Evidence::Moved => Diagnostic::new("the answer is the same").into(),
        Evidence::Checked(checked) => or_panic(|| checked_difference(checked)),
    }
}

/// Drawing runs a variant's code, and a panic there must not end the whole run.
pub(super) fn or_panic(explain: impl FnOnce() -> Explanation) -> Explanation {
    guarded(|| Ok(explain())).unwrap_or_else(Explanation::from)
}

fn checked_difference(Checked { today, before, new, defect }: &Checked) -> Explanation {
    let puzzle = today.puzzle();
    let mut explanation = match before {
        Some(before) => changed(&before.change, puzzle, &before.text, new),
        None => added("a new snapshot", puzzle, new),
    };
    let sentence = match defect {
        None => return explanation,
        Some(Defect::NotBest(Flaw::InTest { number, flaw })) => {
            format!("{}; test {number} is {flaw}", explanation.diagnostic.message)
        }
        Some(Defect::NotBest(flaw)) => format!("{}; it is {flaw}", explanation.diagnostic.message),
        Some(Defect::Illegal(flaw)) => {
            explanation.picture =
                puzzle.and_then(|puzzle| Picture::of_mistake(puzzle, "answer", new, today.text()));
            format!("the snapshot is no legal answer: {flaw}")
        }
        Some(Defect::InputRefused) => {
            format!("the snapshot is no legal answer: the input is {}", today.text().trim_end())
        }
    };
    Explanation { diagnostic: Diagnostic::new(sentence), ..explanation }
}

/// Shows an answer that has no predecessor.
fn added(message: &str, puzzle: Option<&Puzzle>, new: &str) -> Explanation {
    Explanation::new(
        Diagnostic::new(message),
        Some(TextDiff::between("", new)),
        puzzle.and_then(|puzzle| Picture::of_answer(puzzle, new, Picture::IN_REPORTS)),
    )
}

pub(super) fn changed(
    change: &Change,
    puzzle: Option<&Puzzle>,
    old: &str,
    new: &str,
) -> Explanation {
    let diff = Some(TextDiff::between(old, new));
    let mut tests = puzzle.map(|puzzle| side_by_side(puzzle, old, new)).unwrap_or_default();
    // If the old answer is rejected as a whole, the first test that differs is the one to look at.
    let index = match change {
        Change::InTest { number, .. } => Some(number - 1),
        _ => tests.iter().position(|test| test.first.trim() != test.second.trim()),
    };
    if tests.is_empty() {
        let picture = puzzle.and_then(|puzzle| Picture::of_change(puzzle, old, new));
        return Explanation::new(words(change, puzzle, old, new), diff, picture);
    }
    let test = tests.swap_remove(index.unwrap_or(0));
    let picture = Picture::of_change(&test.puzzle, test.first, test.second);
    Explanation::new(
        words(change, Some(&test.puzzle), test.first, test.second),
        diff,
        picture.map(|picture| picture.of_test(test.number)),
    )
}

fn words(change: &Change, puzzle: Option<&Puzzle>, old: &str, new: &str) -> Diagnostic {
    let mut sentence = sentence(change, &puzzle.map(Wording::of).unwrap_or_default());
    let are_both_legal =
        !matches!(change, Change::OldRejected(_) | Change::NewRejected(_) | Change::NoChecker);
    if are_both_legal && let Some(puzzle) = puzzle {
        match parting_step(puzzle, old, new) {
            Some(step) => sentence += &format!(", parts ways at step {step}"),
            None if change.class() == ChangeClass::Equivalent
                && is_same_answer(puzzle, old, new) =>
            {
                sentence += ", written differently";
            }
            None => {}
        }
    }
    Diagnostic::new(sentence)
}

/// Of two equivalent answers that do not part ways. With nothing to trace, they may still differ.
fn is_same_answer(puzzle: &Puzzle, old: &str, new: &str) -> bool {
    let has_steps = puzzle.trace(old).next().is_some();
    has_steps || Wording::of(puzzle).is_route() || old.split_whitespace().eq(new.split_whitespace())
}

fn sentence(change: &Change, wording: &Wording) -> String {
    let name = &wording.name;
    match change {
        Change::StillNoRoute => format!("still no {name}"),
        Change::SameCost(cost) if wording.has_cost => format!("same cost {cost}"),
        Change::SameCost(_) => format!("still a legal {name}"),
        Change::FoundRoute { new } => {
            format!("finds a legal {name}{} where there was none", wording.of_cost(new))
        }
        Change::Cheaper { old, new } => format!("costs {new}, down from {old}"),
        Change::Costlier { old, new: Some(new) } => {
            format!("costs {new}, but the old {name} of cost {old} is still legal")
        }
        Change::Costlier { old, new: None } => {
            format!("says no {name}, but the old {name}{} is still legal", wording.of_cost(old))
        }
        Change::OtherCount { old, new: Some(new) } => format!("{new}, where it was {old}"),
        Change::OtherCount { old, new: None } => format!("no {name}, where it was {old}"),
        Change::GrownCount { old, new, is_known_same } => {
            let new = new.clone().unwrap_or_else(|| format!("no {name}"));
            let input = match is_known_same {
                true => " on the same input",
                false => ", and the snapshot has no digest to show that the input has changed",
            };
            format!("{new}, where it was {old}{input}")
        }
        Change::OldRejected(flaw) if flaw.is_unreadable() => {
            format!("the checker cannot read the old answer: {flaw}")
        }
        Change::OldRejected(flaw) => format!("the old answer is not legal on this input: {flaw}"),
        Change::NewRejected(flaw) => format!("the new answer: {flaw}"),
        Change::NoChecker => "the variant has no checker to compare the two".to_owned(),
        Change::NoPuzzle => "there is no puzzle to check the two against".to_owned(),
        Change::InTest { number, change } => {
            format!("test {number}: {}", sentence(change, wording))
        }
    }
}
