//! What came of one dialogue.

use std::collections::BTreeMap;
use std::time::Duration;

use puzzle_core::grid::Cell;
use puzzle_core::host::{Spot, TrackRecord, TrackStep};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Account {
    /// In real time. `None` if it never was.
    pub solved_after: Option<Duration>,
    /// Lower is better.
    pub score: f64,
    /// Or why no program can be blamed for failing.
    pub best_score: Result<f64, String>,
    /// The variant's own figures.
    pub stats: BTreeMap<String, f64>,
    pub replies: u64,
    pub is_out_of_replies: bool,
    /// What it has failed to do, in the variant's words.
    pub shortfall: Option<String>,
    /// The start of its last line, if that got no reply.
    pub unanswered: Option<String>,
    pub exploration: Option<Exploration>,
}

/// Where a program went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exploration {
    cols: usize,
    /// Numbered row by row.
    visited: Vec<usize>,
    pub best_run: Vec<Spot>,
    pub start: Spot,
    /// A character for each step, since a class has millions: `0` to `7` turn to that many eighths
    /// clockwise from up, `f` goes half a cell forward, and `r` goes back to the start.
    pub steps: String,
    /// Whether the last steps are left out of `steps`.
    pub is_cut: bool,
}

impl Exploration {
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        self.visited.iter().map(|number| Cell::new(number / self.cols, number % self.cols))
    }
}

impl From<TrackRecord> for Exploration {
    fn from(TrackRecord { start, steps, is_cut, visited, best_run }: TrackRecord) -> Self {
        let cols = visited.cols();
        let cells = visited.cells().filter(|&cell| visited.is_open(cell));
        Self {
            cols,
            visited: cells.map(|cell| cell.row * cols + cell.col).collect(),
            best_run,
            start,
            steps: steps.into_iter().map(character).collect(),
            is_cut,
        }
    }
}

fn character(step: TrackStep) -> char {
    match step {
        TrackStep::Face(heading) => char::from(b'0' + heading.eighths() as u8),
        TrackStep::Ahead => 'f',
        TrackStep::Restart => 'r',
    }
}
