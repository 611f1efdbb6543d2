//! The grader's view of a dialogue.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Direction, Grid};

/// One program's dialogue.
pub trait Session {
    fn greeting(&self) -> String;
    fn reply(&mut self, line: &str) -> Reply;
    fn is_solved(&self) -> bool;
    fn tally(self: Box<Self>) -> Tally;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Line(Cow<'static, str>),
    None,
    End,
}

#[derive(Clone, Debug)]
pub struct Tally {
    pub score: f64,
    pub stats: Vec<Stat>,
    pub shortfall: Option<String>,
    pub track: Option<TrackRecord>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stat {
    pub name: &'static str,
    pub value: f64,
}

#[derive(Clone, Debug)]
pub struct TrackRecord {
    /// It begins there, facing up.
    pub start: Spot,
    pub steps: Vec<TrackStep>,
    /// Whether later steps are left out of `steps`. The rest is always whole.
    pub is_cut: bool,
    /// Open where it has been.
    pub visited: Grid,
    /// Empty if there is none.
    pub best_run: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackStep {
    Face(Direction),
    Ahead,
    Restart,
}

/// In half cells from the top left corner, so a cell's middle is odd in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub down: usize,
    pub right: usize,
}

impl Spot {
    pub fn middle_of(cell: Cell) -> Self {
        Self { down: 2 * cell.row + 1, right: 2 * cell.col + 1 }
    }

    #[must_use]
    pub fn next(self, heading: Direction) -> Self {
        let (down, right) = heading.offset();
        Self {
            down: self.down.saturating_add_signed(down),
            right: self.right.saturating_add_signed(right),
        }
    }

    /// The cell that a half-step between the two crosses.
    pub fn cell_towards(self, other: Self) -> Cell {
        Cell::new((self.down + other.down) / 4, (self.right + other.right) / 4)
    }
}
