//! The closing lines of an audit.

use puzzle_base::text::{Inert, counted};
use puzzle_core::host::quoted;
use puzzle_course::some_of;
use puzzle_judge::Findings;
use puzzle_judge::audit::{Audit, Constant, Standing};
use puzzle_judge::class_audit::{ClassAudit, Outcome};
use puzzle_judge::proposal::Proposal;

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
    if findings.proposal.as_ref().is_some_and(|proposal| !proposal.too_close.is_empty()) {
        parts.push("no time limit is safe".to_owned());
    }
    if !findings.broken.is_empty() {
        parts.push(counted(findings.broken.len(), "broken case"));
    }
    parts.join("; ")
}

fn of_mistakes(audit: &Audit) -> String {
    let (mut caught, mut missed, mut unknown) = (0, 0, 0);
    for mistake in &audit.mistakes {
        match mistake.standing {
            Standing::Caught { .. } => caught += 1,
            Standing::GetsThrough { .. } => missed += 1,
            Standing::Unknown(_) => unknown += 1,
            Standing::Harmless | Standing::Allowed => {}
        }
    }
    let (cases, all) =
        (counted(audit.cases, "case"), counted(caught + missed + unknown, "mistake"));
    let verb = if audit.cases == 1 { "catches" } else { "catch" };
    let mut words = format!("{cases} {verb} {caught} of {all}");
    for (count, one, more) in
        [(missed, "gets through", "get through"), (unknown, "is unknown", "are unknown")]
    {
        if count > 0 {
            words += &format!(", and {count} {}", if count == 1 { one } else { more });
        }
    }
    words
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
    if let Some(proposal) = &findings.proposal {
        add_proposal(proposal, &mut notes);
    }
    if !findings.added.is_empty() {
        let (count, ids) = (counted(findings.added.len(), "case"), &findings.added);
        notes.push(format!("Added {count}: {}.", some_of(ids, ids.len())));
    }
    notes.into_iter().map(Inert::line).collect()
}

fn add_proposal(Proposal { time_limit, factors, too_close }: &Proposal, notes: &mut Vec<String>) {
    for [slow, fast] in too_close {
        let [slow, fast] =
            [slow, fast].map(|it| format!("{} ({:.2} s)", it.name, it.time.as_secs_f64()));
        notes.push(format!(
            "No time limit parts {slow} from {fast} by a factor of two; add a harder case."
        ));
    }
    if too_close.is_empty() {
        let factor = |(language, factor)| format!(", `time_factor = {factor}` for {language}");
        let factors = String::from_iter(factors.iter().map(factor));
        notes.push(format!("Proposed: `time_limit = {}`{factors}.", time_limit.as_secs_f64()));
    }
}

fn add_notes_of(audit: &Audit, names_variant: bool, notes: &mut Vec<String>) {
    let of = if names_variant { format!(" of {}", audit.variant) } else { String::new() };
    let names = |is_wanted: fn(&Standing) -> bool| {
        let wanted = audit.mistakes.iter().filter(|mistake| is_wanted(&mistake.standing));
        Some(Vec::from_iter(wanted.map(|mistake| mistake.info.name.as_str())).join(", "))
            .filter(|it| !it.is_empty())
    };
    if let Some(names) = names(|it| matches!(it, Standing::Harmless)) {
        notes.push(format!("No failing input found within the bounds{of}: {names}."));
    }
    if let Some(names) = names(|it| matches!(it, Standing::Allowed)) {
        notes.push(format!("Allowed by the set{of}: {names}."));
    }
    if audit.lacks_size_bound {
        notes.push(format!("No bound{of} limits `rows` or `cols`, so no large input was tried."));
    }
    if let Some(Constant { text, score, max_score }) = &audit.constant {
        let (text, [score, most]) =
            (quoted(text), [score, max_score].map(|it| (it * 100.0).round() / 100.0));
        notes.push(format!(
            "A program that always prints {text} scores {score} of {most}{}.",
            of.replace(" of ", " in ")
        ));
    }
    if !audit.worthless.is_empty() {
        notes.push(format!(
            "Worth no points, so catching nothing: {}.",
            some_of(&audit.worthless, IDS_SHOWN)
        ));
    }
    if !audit.idle.is_empty() {
        notes.push(format!("Catching no listed mistake: {}.", some_of(&audit.idle, IDS_SHOWN)));
    }
    if !audit.too_large.is_empty() {
        notes.push(format!(
            "Too large for most mistakes to be tried on: {}.",
            some_of(&audit.too_large, IDS_SHOWN)
        ));
    }
}
