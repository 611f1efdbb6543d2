//! The closing lines of an audit.

use puzzle_base::text::{Inert, counted};
use puzzle_course::some_of;
use puzzle_judge::Findings;
use puzzle_judge::audit::{Audit, Standing};
use puzzle_judge::class_audit::{ClassAudit, Outcome};

use super::rows::time_used;
use crate::views::report::tally;

const IDS_SHOWN: usize = 5;

pub fn summary(findings: &Findings) -> String {
    let mut parts = Vec::new();
    for audit in &findings.audits {
        parts.push(match findings.audits.len() {
            1 => of_mistakes(audit),
            _ => format!("{}: {}", audit.variant, of_mistakes(audit)),
        });
    }
    if let Some(class) = &findings.class {
        parts.push(of_class(class, findings.class_has_gap()));
    }
    if !findings.solutions.is_empty() {
        let right = findings.solutions.iter().filter(|one| one.is_as_expected()).count();
        let all = counted(findings.solutions.len(), "solution");
        parts.push(format!("{right} of {all} as expected"));
    }
    if !findings.broken.is_empty() {
        parts.push(counted(findings.broken.len(), "broken case"));
    }
    parts.join("; ")
}

fn of_mistakes(audit: &Audit) -> String {
    let (mut caught, mut missed) = (0, 0);
    for mistake in &audit.mistakes {
        match mistake.standing {
            Standing::Caught { .. } => caught += 1,
            Standing::GetsThrough { .. } => missed += 1,
            Standing::Harmless => {}
        }
    }
    let (cases, all) = (counted(audit.cases, "case"), counted(caught + missed, "mistake"));
    let verb = if audit.cases == 1 { "catches" } else { "catch" };
    match missed {
        0 => format!("{cases} {verb} {caught} of {all}"),
        1 => format!("{cases} {verb} {caught} of {all}, and 1 gets through"),
        _ => format!("{cases} {verb} {caught} of {all}, and {missed} get through"),
    }
}

fn of_class(class: &ClassAudit, has_gap: bool) -> String {
    let (mut failing, mut sound, mut wrong, mut undecided) = (0, 0, 0, 0);
    for member in &class.members {
        match member.outcome {
            Outcome::FailsTheSet => failing += 1,
            Outcome::NoFailureFound => sound += 1,
            Outcome::GetsThrough(_) => wrong += 1,
            Outcome::Undecided(_) => undecided += 1,
        }
    }
    let counts = tally([
        (wrong, if has_gap { "wrongly passed" } else { "now caught" }),
        (failing, "failed by the cases"),
        (sound, "with no failure found"),
        (undecided, "with an error"),
    ]);
    format!("{}: {counts}", counted(class.members.len(), "submission"))
}

pub fn notes(findings: &Findings) -> Vec<Inert> {
    let mut notes = Vec::new();
    for audit in &findings.audits {
        add_notes_of(audit, findings.audits.len() > 1, &mut notes);
    }
    for variant in &findings.skipped {
        notes.push(format!("Skipped {variant}, which lists no mistakes."));
    }
    if !findings.unknown_folders.is_empty() {
        let names = findings.unknown_folders.join(", ");
        notes.push(format!("Skipped among the solutions, as naming no verdict: {names}."));
    }
    for solution in &findings.solutions {
        if let Some(timing) = &solution.slowest {
            notes.push(format!("{} {}.", solution.name, time_used(timing)));
        }
    }
    if !findings.added.is_empty() {
        let (count, ids) = (counted(findings.added.len(), "case"), &findings.added);
        notes.push(format!("Added {count}: {}.", some_of(ids, ids.len())));
    }
    notes.into_iter().map(Inert::line).collect()
}

fn add_notes_of(audit: &Audit, names_variant: bool, notes: &mut Vec<String>) {
    let mut harmless = Vec::new();
    for mistake in &audit.mistakes {
        if matches!(mistake.standing, Standing::Harmless) {
            harmless.push(mistake.info.name.as_str());
        }
    }
    if !harmless.is_empty() {
        let of = if names_variant { format!(" of {}", audit.variant) } else { String::new() };
        notes.push(format!(
            "No failing input found within the bounds{of}: {}.",
            harmless.join(", ")
        ));
    }
    if !audit.idle.is_empty() {
        notes.push(format!("Catching no listed mistake: {}.", some_of(&audit.idle, IDS_SHOWN)));
    }
    if !audit.too_large.is_empty() {
        notes.push(format!("Too large to audit: {}.", some_of(&audit.too_large, IDS_SHOWN)));
    }
}
