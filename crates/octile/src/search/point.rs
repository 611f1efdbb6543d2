//! Positions on a map that has a wall all round, so that no step needs to look for the edge.

use super::Length;
use puzzle_core::grid::{Cell, Direction};

/// The map's cell (0, 0) is the point (1, 1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub row: u32,
    pub col: u32,
}

/// A diagonal step, as the two straight steps that it combines.
pub(super) type Diagonal = [Direction; 2];

pub(super) const DIAGONALS: [Diagonal; 4] = {
    use Direction::{Down, Left, Right, Up};
    [[Up, Right], [Down, Right], [Down, Left], [Up, Left]]
};

impl Point {
    pub fn of(cell: Cell) -> Self {
        Self { row: cell.row as u32 + 1, col: cell.col as u32 + 1 }
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize - 1, self.col as usize - 1)
    }

    #[inline]
    pub fn moved(self, way: Direction, steps: u32) -> Self {
        let (down, right) = way.offset();
        Self {
            row: self.row.wrapping_add((down as u32).wrapping_mul(steps)),
            col: self.col.wrapping_add((right as u32).wrapping_mul(steps)),
        }
    }

    #[inline]
    pub fn step(self, way: Direction) -> Self {
        self.moved(way, 1)
    }

    /// With no wall in the way, as the integer inside a [`Length`].
    #[inline]
    pub fn distance_to(self, other: Self) -> u64 {
        Length::spanning(self.row.abs_diff(other.row), self.col.abs_diff(other.col)).0
    }
}
