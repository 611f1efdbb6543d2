//! Each mistake, submission and solution of an audit, explained.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_course::{CaseId, some_of};
use puzzle_judge::audit::{AuditedMistake, Standing};
use puzzle_judge::class_audit::{ClassAudit, Member, Outcome};
use puzzle_judge::solutions::{CheckedSolution, Timing};
use puzzle_judge::{Run, Verdict};

use crate::explain::{Explanation, faults};
use crate::views::report::{Item, Level};

const GETS_THROUGH: &str = "gets-through";
const IDS_SHOWN: usize = 20;

pub struct Row {
    pub name: String,
    pub level: Level,
    pub label: &'static str,
    pub explanation: Explanation,
}

impl Row {
    fn new(name: &str, level: Level, label: &'static str, why: impl Into<Explanation>) -> Self {
        Self { name: name.to_owned(), level, label, explanation: why.into() }
    }

    /// `None` for one that is harmless or allowed.
    pub fn of_mistake(name: &str, mistake: &AuditedMistake) -> Option<Self> {
        let summary = &mistake.info.summary;
        match &mistake.standing {
            Standing::Caught { by } => {
                let listing = format!("Caught by {}", some_of(by, IDS_SHOWN));
                let why = Diagnostic::new(summary).with_listing(&listing);
                Some(Self::new(name, Level::Pass, "caught", why))
            }
            Standing::GetsThrough { witness, .. } => {
                let why = faults::counterexample(
                    summary,
                    &witness.test,
                    &witness.run,
                    &witness.judgement,
                );
                Some(Self::new(name, Level::Failure, GETS_THROUGH, why))
            }
            Standing::Unknown(why) => {
                let why = Diagnostic::new(format!(
                    "{summary} Whether the set catches it is unknown: {why}."
                ));
                Some(Self::new(name, Level::Error, "unknown", why))
            }
            Standing::Harmless | Standing::Allowed => None,
        }
    }

    /// `None` unless it shows a gap or an error. `added` has a case for each test, or none.
    pub fn of_member(member: &Member, class: &ClassAudit, added: &[CaseId]) -> Option<Self> {
        let failure = match &member.outcome {
            Outcome::FailsTheSet | Outcome::NoFailureFound => return None,
            Outcome::Undecided(judgement) => {
                let why = faults::words(judgement, &Run::default())?;
                return Some(Self::new(&member.name, Level::Error, "error", why));
            }
            Outcome::GetsThrough(failure) => failure,
        };
        if let Some(id) = added.get(failure.test) {
            let verdict = failure.judgement.verdict.name();
            let why = Diagnostic::new(format!("passed every case, and gets {verdict} on {id}"));
            return Some(Self::new(&member.name, Level::Notice, "now-caught", why));
        }
        let (headline, test) = ("passes every case, and is wrong", &class.tests[failure.test]);
        let why = faults::counterexample(headline, test, &failure.run, &failure.judgement);
        Some(Self::new(&member.name, Level::Failure, GETS_THROUGH, why))
    }

    pub fn of_solution(solution: &CheckedSolution) -> Self {
        let CheckedSolution { name, judgement, run, case, slowest, .. } = solution;
        let verdict = judgement.verdict.name();
        let mut sentence = match case {
            Some(id) => format!("gets {verdict} on {id}"),
            None if judgement.passes() => "passes every case".to_owned(),
            None => format!("gets {verdict}"),
        };
        if let Some(timing) = slowest {
            sentence += &format!(", and {}", time_used(timing));
        }
        let mut why = Diagnostic::new(&sentence);
        if let Some(fault) = faults::words(judgement, run) {
            why = Diagnostic::new(format!("{sentence}: {}", fault.headline()));
            why.listing = fault.listing;
        }
        match judgement.verdict {
            Verdict::Error => Self::new(name, Level::Error, "error", why),
            _ if solution.is_as_expected() => Self::new(name, Level::Pass, "as-expected", why),
            _ => Self::new(name, Level::Failure, "unexpected", why),
        }
    }

    pub fn item(&self) -> Item<'_> {
        let item = Item::new(self.level, self.label, Some(&self.explanation));
        Item { submission: Some(&self.name), ..item }
    }
}

/// Completes "the program ...".
pub fn time_used(timing: &Timing) -> String {
    format!(
        "uses {:.0}% of the time limit: {:.2} of {} s, on {}",
        (100.0 * timing.share_of_limit()).ceil(),
        timing.used.as_secs_f64(),
        timing.limit.as_secs_f64(),
        timing.case
    )
}
