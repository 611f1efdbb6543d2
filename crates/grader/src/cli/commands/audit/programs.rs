//! `--class` and `--solutions`: the real programs that a set is tried on.

use std::path::Path;

use puzzle_base::diagnostic::Result;
use puzzle_course::answer::Comparison;
use puzzle_course::{Destination, LimitChoices};
use puzzle_judge::class_audit::{ClassAudit, ClassStress};
use puzzle_judge::solutions::{CheckedSolution, Expected};
use puzzle_judge::{Batch, JudgeCase, JudgeResults, Mode};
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
        let comparison = setup.args.comparison();
        Ok(Self { builder, comparison, class, solutions, expected, unknown_folders: unknown })
    }

    /// Stresses it with inputs that would fit in `destination`.
    pub fn audit_class(
        &self,
        cases: &[JudgeCase],
        destination: &Destination,
        runs: u64,
    ) -> ClassAudit {
        let results = self.judge(&self.class, cases);
        let (runner, comparison) = (self.builder.runner(), self.comparison);
        let stress = ClassStress { runner, cases, destination, comparison, runs };
        let progress = Progress::new("stressing", self.class.len() as u64);
        stress.audit(&results, || progress.advance())
    }

    pub fn check_solutions(&self, cases: &[JudgeCase]) -> Vec<CheckedSolution> {
        let results = self.judge(&self.solutions, cases);
        let mut checked = Vec::new();
        for (judged, &expected) in results.submissions.iter().zip(&self.expected) {
            checked.extend(CheckedSolution::new(expected, judged, cases));
        }
        checked
    }

    fn judge<'a>(
        &'a self,
        submissions: &'a [Submission],
        cases: &'a [JudgeCase<'a>],
    ) -> JudgeResults<'a> {
        let (builder, comparison) = (&self.builder, self.comparison);
        let batch = Batch {
            mode: Mode::WholeInput,
            builder,
            cases,
            submissions,
            limits: LimitChoices::default(),
            comparison,
        };
        let progress = Progress::new("judging", (cases.len() * submissions.len()) as u64);
        batch.judge(|_| progress.advance())
    }
}
