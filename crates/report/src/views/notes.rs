//! What a teacher should know about submissions, beside their verdicts.

use std::cmp::Reverse;

use puzzle_base::order::grouped;
use puzzle_base::text::{Inert, clip, counted};
use puzzle_core::host::MistakeInfo;
use puzzle_judge::decisions::Mark;
use puzzle_judge::{JudgeResults, SubmissionResults};

use crate::explain::faults;

const GUESSES_SHOWN: usize = 3;
const GUESS_CHARS: usize = 200;

/// For the class table.
pub fn remarks(judged: &SubmissionResults) -> String {
    let mut remarks = Vec::new();
    if judged.decisions.lateness.is_late() {
        remarks.push("late".to_owned());
    }
    if !judged.is_complete() {
        remarks.push("mark is open".to_owned());
    } else if !judged.decisions.reasons().is_empty() {
        remarks.push(format!("final mark {}", judged.final_mark()));
    }
    if !judged.other_programs().is_empty() {
        remarks.push(format!("{} counted", judged.candidate().name));
    }
    if let Some(mistake) = &judged.likely {
        remarks.push(format!("likely {}", mistake.name));
    }
    remarks.join(", ")
}

/// The judged mark, the final one, and why they differ. `None` if nothing has changed it.
pub fn change(judged: &SubmissionResults) -> Option<String> {
    let reasons = Some(judged.decisions.reasons()).filter(|reasons| !reasons.is_empty())?;
    let first = judged.judged_mark().map_or(Mark::Open, Mark::Points);
    Some(format!(
        "judged mark {first}, final mark {} ({})",
        judged.final_mark(),
        reasons.join("; ")
    ))
}

pub fn changes(results: &JudgeResults) -> impl Iterator<Item = Inert> {
    results.submissions.iter().filter_map(|judged| {
        Some(Inert::line(format_args!("For {}: {}.", judged.submission.name, change(judged)?)))
    })
}

pub fn copies(results: &JudgeResults) -> impl Iterator<Item = Inert> {
    results.copies().into_iter().map(|names| {
        Inert::line(format_args!(
            "The same but for white space and file names: {}.",
            names.join(", ")
        ))
    })
}

/// A sentence for each group of cases that pays all or nothing.
pub fn groups(results: &JudgeResults) -> Vec<Inert> {
    let mut notes = Vec::new();
    for group in results.groups.iter() {
        let outcome = match &results.submissions[..] {
            [only] => format!("it paid {}", only.earned_by_group(group)),
            class => {
                let paid = class.iter().filter(|judged| judged.passes_group(group)).count();
                format!("it paid {paid} of {}", counted(class.len(), "submission"))
            }
        };
        let (name, points, cases) =
            (group.name(), group.max_score, counted(group.cases.len(), "case"));
        notes.push(Inert::line(format_args!(
            "The group {name} ({cases}, {points} points) pays all or nothing; {outcome}."
        )));
    }
    notes
}

/// Which program counted, where there were several.
pub fn choice(judged: &SubmissionResults) -> Option<String> {
    let others = judged.other_programs();
    let counted = &judged.candidate().name;
    (!others.is_empty()).then(|| {
        format!("the best program counts, which is {counted}, and not {}", others.join(" or "))
    })
}

/// For each submission, which program counted and why the mark is open, where verdicts do not say.
pub fn programs(results: &JudgeResults) -> Vec<Inert> {
    let mut notes = Vec::new();
    for judged in &results.submissions {
        let name = &judged.submission.name;
        notes.extend(
            choice(judged).map(|choice| Inert::line(format_args!("For {name}, {choice}."))),
        );
        if let Some(doubt) = &judged.doubt {
            let why = faults::build_failure(doubt).headline();
            notes.push(Inert::line(format_args!("The mark of {name} is open: {why}.")));
        }
    }
    notes
}

pub fn cached_runs(results: &JudgeResults) -> Option<Inert> {
    let all = results.submissions.iter().flat_map(|judged| &judged.results);
    let count = all.filter(|result| result.run.is_cached).count();
    (count > 0).then(|| Inert::line(format_args!("{} came from the cache.", counted(count, "run"))))
}

/// A sentence for each submission that a wrong guess may have cost points.
pub fn guesses(results: &JudgeResults) -> Vec<Inert> {
    let mut notes = Vec::new();
    for judged in &results.submissions {
        let guesses = &judged.submission.guesses;
        if guesses.is_empty() || judged.passes_all() {
            continue;
        }
        let mut clauses: Vec<_> =
            guesses.iter().take(GUESSES_SHOWN).map(|guess| clip(guess, GUESS_CHARS)).collect();
        if guesses.len() > GUESSES_SHOWN {
            clauses.push(format!("and {} more", guesses.len() - GUESSES_SHOWN).into());
        }
        let name = &judged.submission.name;
        notes.push(Inert::line(format_args!("Guessed for {name}: {}.", clauses.join("; "))));
    }
    notes
}

/// For the author of a lone submission.
pub fn likely_hint(results: &JudgeResults) -> Option<Inert> {
    let [only] = &results.submissions[..] else { return None };
    only.likely.as_ref().map(hint)
}

pub fn hint(MistakeInfo { name, hint, .. }: &MistakeInfo) -> Inert {
    Inert::line(format_args!("Likely mistake: `{name}`. {hint}"))
}

/// For a class: each likely mistake with its count, the most common first.
pub fn likely_counts(results: &JudgeResults) -> Vec<Inert> {
    let likely = results.submissions.iter().filter_map(|judged| judged.likely.as_ref());
    let mut groups = grouped(likely, |mistake| &mistake.name);
    groups.sort_by_key(|alike| (Reverse(alike.len()), &alike[0].name));
    let mut notes = Vec::new();
    for alike in groups {
        let (MistakeInfo { name, hint, .. }, count) =
            (alike[0], counted(alike.len(), "submission"));
        notes.push(Inert::line(format_args!("Likely mistake in {count}: `{name}`. {hint}")));
    }
    notes
}

/// A class's table shows no reasons, so this one would go unseen.
pub fn extra_text_hint(results: &JudgeResults) -> Option<Inert> {
    let count = results.submissions.iter().filter(|judged| has_extra_text(judged)).count();
    if count == 0 {
        return None;
    }
    Some(Inert::line(format_args!(
        "{} printed a right answer with extra text around it; `--ignore-extra-text` accepts that.",
        counted(count, "submission")
    )))
}

fn has_extra_text(judged: &SubmissionResults) -> bool {
    judged.results.iter().any(|result| result.judgement.is_format_only())
}
