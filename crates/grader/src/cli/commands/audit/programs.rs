//! `--class` and `--solutions`: the real programs that a set is tried on.

use std::path::Path;
use std::slice;
use std::time::Duration;

use puzzle_base::diagnostic::Result;
use puzzle_course::answer::Comparison;
use puzzle_course::{Destination, LimitChoices};
use puzzle_judge::class_audit::{ClassAudit, ClassStress};
use puzzle_judge::proposal::{MARGIN, Proposal, Timed, rival};
use puzzle_judge::solutions::{CheckedSolution, Expected};
use puzzle_judge::{Batch, JudgeCase, JudgeResults, Mode, SubmissionResults, Verdict};
use puzzle_submissions::{Builder, Layout, Solutions, Submission, read_class, read_solutions};

use crate::cli::args::program::BuildSetup;
use crate::cli::terminal::progress::Progress;

pub struct Programs<'r> {
    builder: Builder<'r>,
    comparison: Comparison,
    class: Vec<Submission>,
    solutions: Vec<Submission>,
    /// For each of the solutions.
    expected: Vec<Expected>,
    pub unknown_folders: Vec<String>,
}

impl<'r> Programs<'r> {
    pub fn build(
        setup: &BuildSetup<'r>,
        class: Option<&Path>,
        layout: Option<Layout>,
        solutions: Option<&Path>,
    ) -> Result<Self> {
        let mut hand_ins = match class {
            Some(class) => read_class(class, layout, &setup.staging())?,
            None => Vec::new(),
        };
        let class_size = hand_ins.len();
        let Solutions { sorted, unknown } = match solutions {
            Some(folder) => read_solutions(folder, &Expected::FOLDERS, &setup.staging())?,
            None => Solutions { sorted: Vec::new(), unknown: Vec::new() },
        };
        let mut expected = Vec::new();
        for (folder, hand_in) in sorted {
            expected.push(folder);
            hand_ins.push(hand_in);
        }

        let places: Vec<_> = class.into_iter().chain(solutions).collect();
        let mut class = setup.find_programs(&hand_ins);
        let (builder, _) = setup.build(&places, None, &class)?;
        let solutions = class.split_off(class_size);
        let comparison = setup.comparison();
        Ok(Self { builder, comparison, class, solutions, expected, unknown_folders: unknown })
    }

    /// Stresses it with inputs that would fit in `destination`.
    pub fn audit_class(
        &self,
        cases: &[JudgeCase],
        destination: &Destination,
        runs: u64,
    ) -> ClassAudit {
        let results = self.judge(&self.class, cases, LimitChoices::default());
        let (runner, comparison) = (self.builder.runner(), self.comparison);
        let stress = ClassStress { runner, cases, destination, comparison, runs };
        let progress = Progress::new("stressing", self.class.len() as u64);
        stress.audit(&results, || progress.advance())
    }

    pub fn check_solutions(&self, cases: &[JudgeCase]) -> (Vec<CheckedSolution>, Option<Proposal>) {
        let results = self.judge(&self.solutions, cases, LimitChoices::default());
        let (mut checked, mut accepted, mut slow) = (Vec::new(), Vec::new(), Vec::new());
        for (judged, &expected) in results.submissions.iter().zip(&self.expected) {
            checked.extend(CheckedSolution::new(expected, judged, cases));
            match expected {
                Expected::Accepted if judged.passes_all() => accepted.extend(timed(judged)),
                Expected::TimeLimitExceeded => slow.push(judged),
                _ => {}
            }
        }
        let slow = slow
            .into_iter()
            .filter_map(|judged| self.time_of_slow(judged, cases, &accepted))
            .collect();
        (checked, Proposal::new(&accepted, slow))
    }

    /// One that was stopped too soon to tell is run again, with more time.
    fn time_of_slow(
        &self,
        judged: &SubmissionResults,
        cases: &[JudgeCase],
        accepted: &[Timed],
    ) -> Option<Timed> {
        let first = timed(judged)?;
        let needed = MARGIN * rival(accepted, &first.language)?.time;
        if first.time >= needed || judged.count(Verdict::TimeLimit) == 0 {
            return Some(first);
        }
        let seconds = needed.div_duration_f64(judged.program()?.cpu_limit(Duration::from_secs(1)));
        let limits = LimitChoices {
            time_limit: Some((seconds * 1.01).try_into().ok()?),
            ..LimitChoices::default()
        };
        timed(self.judge(slice::from_ref(judged.submission), cases, limits).submissions.first()?)
    }

    fn judge<'a>(
        &'a self,
        submissions: &'a [Submission],
        cases: &'a [JudgeCase<'a>],
        limits: LimitChoices,
    ) -> JudgeResults<'a> {
        let (builder, comparison) = (&self.builder, self.comparison);
        let batch =
            Batch { mode: Mode::WholeInput, builder, cases, submissions, limits, comparison };
        let progress = Progress::new("judging", (cases.len() * submissions.len()) as u64);
        batch.judge(|_| progress.advance())
    }
}

/// `None` if it could not be built.
fn timed(judged: &SubmissionResults) -> Option<Timed> {
    let time = judged.results.iter().map(|result| result.run.usage.cpu).max()?;
    Some(Timed {
        name: judged.submission.name.clone(),
        language: judged.program()?.language.clone(),
        time,
    })
}
