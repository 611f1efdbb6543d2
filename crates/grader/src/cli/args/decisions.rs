//! `--adjustments FILE`, and what else changes a mark after the judging.

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::{Marking, Selection};
use puzzle_exchange::gradebook::{Adjustments, Gradebook};
use puzzle_judge::decisions::Decisions;
use puzzle_judge::lateness::{Lateness, Timing};
use puzzle_judge::{JudgeCase, JudgeResults};
use puzzle_submissions::{Candidate, Submission};

use crate::cli::terminal::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Gradebook")]
pub struct AdjustmentArgs {
    /// A CSV file of changes to marks, with the columns id, change and reason
    #[arg(long, value_name = "FILE")]
    pub adjustments: Option<PathBuf>,
}

impl AdjustmentArgs {
    pub fn read(
        &self,
        selection: &Selection,
        cases: &[JudgeCase],
        class: &[Submission],
        gradebook: Option<&Gradebook>,
    ) -> Result<Adjustments> {
        match &self.adjustments {
            None => Ok(Adjustments::default()),
            Some(_) if selection.shard.is_some() => Err(Diagnostic::new(
                "a shard has only a part of each mark; give --adjustments in a last run without --shard",
            )),
            Some(path) => Adjustments::read(path, class, gradebook, JudgeCase::full_marks(cases)),
        }
    }
}

/// For one `program` of the submission at `index`.
pub fn decide(
    (index, submission): (usize, &Submission),
    program: &Candidate,
    marking: &Marking,
    adjustments: &Adjustments,
    gradebook: Option<&Gradebook>,
) -> Decisions {
    let of_download = submission.student.as_ref().map(|it| Timing::of_download(it, program));
    let timing = gradebook.and_then(|it| it.timing(index)).or(of_download).unwrap_or_default();
    Decisions {
        lateness: timing.lateness(marking.due.map(|due| due.0)),
        penalty: marking.late_penalty,
        adjustments: adjustments.of_submission(index).to_vec(),
    }
}

pub fn warn_of_idle_penalty(results: &JudgeResults, marking: &Marking) {
    let class = &results.submissions;
    if marking.late_penalty.is_some()
        && class.len() > 1
        && class.iter().all(|it| it.decisions.lateness == Lateness::Untold)
    {
        output::warn(&Diagnostic::new(
            "nothing says whose work is late, so `late_penalty` is taken from nobody. Blackboard and \
             Gradescope need `due`, and Moodle needs its worksheet as --gradebook",
        ));
    }
}
