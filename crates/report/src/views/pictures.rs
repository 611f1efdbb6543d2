//! Draws runs as they are judged, while the test and the whole run are at hand.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use puzzle_judge::{Event, Mode, Position};
use puzzle_submissions::Submission;

use super::class_page::Samples;
use crate::explain::faults;
use crate::explain::picture::{MAX_PICTURES, Picture, PictureBudget};

/// Every dialogue is worth a replay, so a small class may have more than the usual pictures.
const DIALOGUES_DRAWN: usize = 4000;

/// Failures come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    passes: bool,
    case: usize,
}

pub struct Pictures {
    /// One for each candidate of each submission, so that every student's first failures are drawn.
    budgets: Vec<Vec<PictureBudget<Priority>>>,
    pub(super) drawn: Mutex<HashMap<Position, Picture>>,
    pub(super) samples: Samples,
}

impl Pictures {
    pub fn new(submissions: &[Submission], mode: Mode) -> Self {
        let each = match mode {
            Mode::WholeInput => MAX_PICTURES,
            Mode::Interactive => MAX_PICTURES.max(DIALOGUES_DRAWN / submissions.len().max(1)),
        };
        let budgets = submissions
            .iter()
            .map(|one| one.candidates.iter().map(|_| PictureBudget::of(each)).collect())
            .collect();
        Self { budgets, drawn: Mutex::default(), samples: Samples::default() }
    }

    pub fn observe(&self, event: &Event) {
        let &Event::Judged { position, test, run, judgement } = event else { return };
        self.samples.keep(position.case, test);
        let picture = faults::picture(judgement, run, test);
        let priority = Priority { passes: judgement.passes(), case: position.case };
        if let Some(picture) =
            self.budgets[position.submission][position.candidate].keep(priority, picture)
        {
            self.drawn.lock().unwrap_or_else(PoisonError::into_inner).insert(position, picture);
        }
    }
}
