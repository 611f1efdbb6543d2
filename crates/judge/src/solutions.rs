//! Whether a teacher's own programs get the verdicts that they are meant to.

use std::time::Duration;

use puzzle_course::CaseId;

use super::cases::JudgeCase;
use super::judgement::{Judgement, Verdict};
use super::marks::SubmissionResults;
use super::run::Run;

/// What a folder of a Kattis package expects. Each must occur on some case, and nothing that comes
/// later in this order may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expected {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Expected {
    pub const FOLDERS: [(&str, Self); 4] = [
        (Self::Accepted.folder(), Self::Accepted),
        (Self::WrongAnswer.folder(), Self::WrongAnswer),
        (Self::TimeLimitExceeded.folder(), Self::TimeLimitExceeded),
        (Self::RunTimeError.folder(), Self::RunTimeError),
    ];

    pub const fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }

    /// `None` for a verdict that no folder allows.
    fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Self::Accepted),
            Verdict::WrongAnswer | Verdict::OutputLimit => Some(Self::WrongAnswer),
            Verdict::TimeLimit => Some(Self::TimeLimitExceeded),
            Verdict::RuntimeError | Verdict::MemoryLimit => Some(Self::RunTimeError),
            Verdict::CompileError | Verdict::Error => None,
        }
    }
}

pub struct CheckedSolution {
    pub name: String,
    pub expected: Expected,
    /// The first of its gravest results.
    pub judgement: Judgement,
    pub run: Run,
    /// Where it got that result. `None` if it passed every case, or could not be built.
    pub case: Option<CaseId>,
    /// For one that is meant to be accepted, and is.
    pub slowest: Option<Timing>,
}

/// The CPU time of one run.
pub struct Timing {
    pub case: CaseId,
    pub used: Duration,
    /// As it holds for the program's language.
    pub limit: Duration,
}

impl Timing {
    pub fn share_of_limit(&self) -> f64 {
        self.used.div_duration_f64(self.limit)
    }
}

impl CheckedSolution {
    /// `None` if there are no `cases`.
    pub fn new(
        expected: Expected,
        judged: &SubmissionResults,
        cases: &[JudgeCase],
    ) -> Option<Self> {
        let verdicts: Vec<_> = judged.results.iter().map(|one| one.judgement.verdict).collect();
        let index = gravest(&verdicts)?;
        let result = &judged.results[index];
        let is_of_a_case = judged.program().is_some() && !result.judgement.passes();
        let is_timed = expected == Expected::Accepted && result.judgement.passes();
        Some(Self {
            name: judged.submission.name.clone(),
            expected,
            judgement: result.judgement.clone(),
            run: result.run.clone(),
            case: is_of_a_case.then(|| cases[index].entry.id.clone()),
            slowest: if is_timed { slowest(judged, cases) } else { None },
        })
    }

    pub fn is_as_expected(&self) -> bool {
        Expected::of(self.judgement.verdict) == Some(self.expected)
    }
}

/// The index of the first verdict that decides in which folder a program belongs.
fn gravest(verdicts: &[Verdict]) -> Option<usize> {
    (0..verdicts.len()).rev().max_by_key(|&index| {
        let folder = Expected::of(verdicts[index]);
        (folder.is_none(), folder)
    })
}

/// The run that came closest to its limit.
fn slowest(judged: &SubmissionResults, cases: &[JudgeCase]) -> Option<Timing> {
    let program = judged.program()?;
    let mut timings = Vec::new();
    for (chosen, result) in cases.iter().zip(&judged.results) {
        let limit = program.cpu_limit(chosen.case.as_ref().ok()?.limits.cpu_time());
        timings.push(Timing { case: chosen.entry.id.clone(), used: result.run.usage.cpu, limit });
    }
    timings.into_iter().max_by(|a, b| a.share_of_limit().total_cmp(&b.share_of_limit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The table of the Kattis problem package format, row by row.
    fn fits(expected: Expected, verdicts: &[Verdict]) -> bool {
        let has = |wanted: &[Verdict]| verdicts.iter().any(|verdict| wanted.contains(verdict));
        let is_wrong = has(&[Verdict::WrongAnswer, Verdict::OutputLimit]);
        let is_slow = has(&[Verdict::TimeLimit]);
        let crashes = has(&[Verdict::RuntimeError, Verdict::MemoryLimit]);
        let as_named = match expected {
            Expected::Accepted => !is_wrong && !is_slow && !crashes,
            Expected::WrongAnswer => is_wrong && !is_slow && !crashes,
            Expected::TimeLimitExceeded => is_slow && !crashes,
            Expected::RunTimeError => crashes,
        };
        as_named && !has(&[Verdict::CompileError, Verdict::Error])
    }

    #[test]
    fn every_pair_of_verdicts_is_sorted_as_kattis_sorts_it() {
        for pair in Verdict::ALL.iter().flat_map(|&first| Verdict::ALL.map(|other| [first, other]))
        {
            let found = Expected::of(pair[gravest(&pair).unwrap()]);
            for (_, expected) in Expected::FOLDERS {
                assert_eq!(found == Some(expected), fits(expected, &pair), "{expected:?} {pair:?}");
            }
        }
    }
}
