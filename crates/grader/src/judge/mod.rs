//! Runs other people's programs over the cases.

pub mod build;
pub mod stress;
mod trial;

use rayon::prelude::*;

use self::build::{BuildFailure, Program};
pub use self::trial::{Examiner, Trial, Verdict};
use crate::cases::{Case, Entry, LimitChoices, Points};
use crate::diagnostic::Result;
use crate::guard::guarded;
use crate::picture::Gallery;

pub struct Submission {
    pub name: String,
    pub program: std::result::Result<Program, BuildFailure>,
}

/// A case to judge on. One that cannot be loaded is an `error` for everyone.
pub struct Task<'a> {
    pub entry: &'a Entry,
    pub case: Result<Case<'a>>,
}

impl Task<'_> {
    pub fn points(&self) -> f64 {
        self.case.as_ref().map_or(Points::DEFAULT, |case| case.points).get()
    }
}

pub struct JudgeRun<'a> {
    pub tasks: &'a [Task<'a>],
    pub submissions: &'a [Submission],
    /// By task, then by submission.
    pub trials: Vec<Vec<Trial>>,
    pub is_class: bool,
}

/// One submission's results.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub submission: &'a Submission,
    run: &'a JudgeRun<'a>,
    index: usize,
}

impl JudgeRun<'_> {
    pub fn sheets(&self) -> impl Iterator<Item = Sheet<'_>> {
        let sheet = |(index, submission)| Sheet { submission, run: self, index };
        self.submissions.iter().enumerate().map(sheet)
    }

    pub fn max_score(&self) -> f64 {
        total(self.tasks.iter().map(Task::points))
    }
}

impl<'a> Sheet<'a> {
    pub fn results(self) -> impl Iterator<Item = (&'a Task<'a>, &'a Trial)> {
        self.run.tasks.iter().zip(self.run.trials.iter().map(move |trials| &trials[self.index]))
    }

    pub fn count(self, verdict: Verdict) -> usize {
        self.results().filter(|(_, trial)| trial.verdict == verdict).count()
    }

    pub fn score(self) -> f64 {
        total(self.results().map(|(task, trial)| trial.score(task.points())))
    }
}

/// Rounded, so that ten cases of 0.1 make 1.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e9).round() / 1e9
}

/// Tries every submission on each task that it is given.
pub struct Panel<'a> {
    examiner: Examiner<'a>,
    overrides: LimitChoices,
    submissions: &'a [Submission],
    galleries: Vec<Gallery<usize>>,
}

impl<'a> Panel<'a> {
    pub fn new(
        examiner: Examiner<'a>,
        overrides: LimitChoices,
        submissions: &'a [Submission],
    ) -> Self {
        let galleries = submissions.iter().map(|_| Gallery::new()).collect();
        Self { examiner, overrides, submissions, galleries }
    }

    /// A trial for each submission. The reference is solved once, however many they are.
    pub fn judge(&self, rank: usize, task: &Task) -> Vec<Trial> {
        let prepared = task.case.as_ref().map_err(Clone::clone).and_then(|case| {
            guarded(|| {
                let reference = case.solve()?;
                Ok((case.stdin(&reference)?, reference, self.overrides.or(case.limits)))
            })
        });
        let entrants = self.submissions.par_iter().zip(&self.galleries).with_max_len(1);
        let trials = entrants.map(|(submission, gallery)| match (&prepared, &submission.program) {
            (Err(broken), _) => Trial::of_our_fault(broken.clone()),
            (_, Err(failure)) => Trial::of_failed_build(failure),
            (Ok((stdin, reference, limits)), Ok(program)) => {
                let attempt = self.examiner.examine(program, stdin, reference, *limits);
                let mut trial = attempt.map_or_else(Trial::of_our_fault, |attempt| attempt.trial);
                if let Some(explanation) =
                    trial.explanation.as_mut().and_then(std::sync::Arc::get_mut)
                {
                    gallery.admit(rank, &mut explanation.picture);
                }
                trial
            }
        });
        trials.collect()
    }
}
