//! What a finding of `diff` means, and what to do about it.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::text::{Inert, counted};
use puzzle_course::some_of;
use puzzle_judge::audit::Loss;
use puzzle_judge::diff::{Class, Defect, Fact, Finding, KeyChange, Mismatch, Subject};

use super::edits;
use super::explanation::Explanation;
use super::faults::counterexample;
use super::picture::{MazeChange, Picture};
use super::snapshots::{changed, or_panic};
use super::text_diff::TextDiff;

const CASES_NAMED: usize = 5;
const MEND_THE_SOLVER: &str = "Restore the old snapshot; if the solver gives this one, mend that.";

/// Writes out a command for the user to run, from its words.
pub type Command<'a> = &'a (dyn Fn(&[&str]) -> Inert + Sync);

pub fn finding(Finding { subject, fact }: &Finding, command: Command) -> Explanation {
    let mut explanation = or_panic(|| what_it_means(subject, fact));
    if !subject.cases.is_empty() {
        let (count, ids) = (subject.cases.len(), some_of(&subject.cases, CASES_NAMED));
        let label = if matches!(fact, Fact::Broken(_)) { "Breaks" } else { "Applies to" };
        explanation.remark(label, format_args!("{}: {ids}", counted(count, "case")));
    }
    describe_case(&mut explanation, subject);
    explanation.remark("Next", next_step(subject, fact, command));
    explanation
}

/// Adds to the explanation of a snapshot's difference what only a reviewer needs.
pub fn advise(explanation: &mut Explanation, subject: &Subject, class: Class, command: Command) {
    describe_case(explanation, subject);
    if class == Class::Invalid {
        let accept = accept(subject, command);
        explanation
            .remark("Next", format_args!("Delete the snapshot, and record it with {accept}."));
    } else if class.is_failure() {
        explanation.remark("Next", MEND_THE_SOLVER);
    }
}

fn describe_case(explanation: &mut Explanation, subject: &Subject) {
    if let Some(former) = &subject.renamed_from {
        let message = &mut explanation.diagnostic.message;
        *message = Inert::line(format_args!("renamed from {former}; {message}"));
    }
    if let Some(description) = &subject.description {
        let words: Vec<_> = description.split_whitespace().collect();
        explanation.remark("Description", words.join(" "));
    }
}

fn what_it_means(subject: &Subject, fact: &Fact) -> Explanation {
    let sentence = match fact {
        Fact::Broken(error) => return error.clone().into(),
        Fact::Mismatch(found) => return mismatch(found),
        Fact::Worse { today, snapshots, change } => {
            return changed(change, today.puzzle(), &snapshots.old, &snapshots.new);
        }
        Fact::NoCases { deleted } => {
            &format!("no case is left, so `grade` fails; the base has {deleted}")
        }
        Fact::Uncaught { set, variant, loss } => return uncaught(set, variant, loss),
        Fact::Edited(edit) => return edits::edit(edit),
        Fact::Unguarded { had_snapshot: false } => "the case is unguarded: it has no snapshot",
        Fact::Unguarded { .. } if subject.renamed_from.is_some() => {
            "the case is unguarded: its snapshot has not moved with it"
        }
        Fact::Unguarded { .. } => "the case is unguarded: its snapshot is deleted",
        Fact::Orphan => "the snapshot has no case",
    };
    Diagnostic::new(sentence).into()
}

fn mismatch(
    Mismatch { today, snapshot, is_untouched, defect, old_puzzle }: &Mismatch,
) -> Explanation {
    let which = if *is_untouched { "the untouched snapshot" } else { "the new snapshot" };
    let sentence = match defect {
        Some(Defect::NotBest(flaw)) => format!("{which} is not the best: {flaw}"),
        Some(Defect::Illegal(flaw)) => format!("{which} is no legal answer now: {flaw}"),
        Some(Defect::InputRefused) => {
            format!("{which} is no legal answer now: the input is {}", today.text().trim_end())
        }
        None => format!("{which} is not what the solver prints, so `grade` fails"),
    };
    let mut picture = None;
    if let Some(puzzle) = today.puzzle() {
        picture = Picture::of_mistake(puzzle, "snapshot", snapshot, today.text());
        if let (Some(picture), Some(old)) = (&mut picture, old_puzzle) {
            for maze in MazeChange::all(old, puzzle) {
                maze.mark(picture);
            }
        }
    }
    let diff = TextDiff::between(snapshot, today.text()).of_sides("the snapshot", "our answer");
    Explanation::new(Diagnostic::new(sentence), Some(diff), picture)
}

fn uncaught(
    set: &str,
    variant: &str,
    Loss { mistake, was_caught_by, witness }: &Loss,
) -> Explanation {
    let cases =
        if set.is_empty() { format!("the {variant} cases") } else { format!("the set {set}") };
    let ids = some_of(was_caught_by, CASES_NAMED);
    let headline = format!("`{}` now gets through {cases}; it was caught by {ids}", mistake.name);
    let mut explanation =
        counterexample(&headline, &witness.test, &witness.run, &witness.judgement);
    explanation.remark("Mistake", &mistake.summary);
    explanation
}

fn next_step(subject: &Subject, fact: &Fact, command: Command) -> String {
    let accept = accept(subject, command);
    match fact {
        Fact::Broken(_) if subject.question.is_none() => "Mend the file.".to_owned(),
        Fact::Broken(_) => {
            format!("Mend the case, and check it with {}.", command(&["grade", filter(subject)]))
        }
        Fact::Mismatch(found) if found.is_untouched => {
            format!("If the edit is meant, record the new answer with {accept}.")
        }
        Fact::Mismatch(_) => format!("Record the solver's answer with {accept}."),
        Fact::Worse { .. } => MEND_THE_SOLVER.to_owned(),
        Fact::Unguarded { had_snapshot: true } if subject.renamed_from.is_some() => {
            format!("Run {accept}, and then {}.", command(&["prune"]))
        }
        Fact::Unguarded { had_snapshot: true } => {
            format!("Restore the snapshot, or record it with {accept}.")
        }
        Fact::Unguarded { .. } => format!("Record a snapshot with {accept}."),
        Fact::Orphan => {
            format!("Restore the case, or delete the snapshot with {}.", command(&["prune"]))
        }
        Fact::NoCases { .. } => "Restore a case, or add one.".to_owned(),
        Fact::Uncaught { set, variant, .. } => {
            let found = format!("{set}/found");
            let audit = match set.as_str() {
                "" => command(&["audit", "--variant", variant, "--complete", "found"]),
                _ => command(&["audit", set, "--variant", variant, "--complete", &found]),
            };
            format!("Restore the case, or add one with {audit}.")
        }
        Fact::Edited(edit)
            if !subject.cases.is_empty() && edit.keys.iter().any(KeyChange::may_widen_bounds) =>
        {
            format!("Wider bounds can allow more mistakes: check with {}.", command(&["audit"]))
        }
        Fact::Edited(edit)
            if edit.inputs.is_some() && !edit.is_new_file && subject.description.is_some() =>
        {
            "Check that the description still holds.".to_owned()
        }
        Fact::Edited(_) => "Check that this is meant.".to_owned(),
    }
}

fn accept(subject: &Subject, command: Command) -> Inert {
    command(&["grade", "--accept", filter(subject)])
}

/// An id that looks like a flag is named by its file.
fn filter(subject: &Subject) -> &str {
    if subject.id.as_str().starts_with('-') { &subject.file } else { subject.id.as_str() }
}
