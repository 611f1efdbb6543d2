//! A maze with walls between its cells.

use std::collections::BTreeSet;

use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_core::search::MAX_STATES;

/// The search has four states for each cell.
pub const MAX_SIDE: usize = (MAX_STATES / 4).isqrt();

/// Cells are counted from the top, as in the rest of the grader; users count `y` from the bottom.
#[derive(Clone, PartialEq)]
pub struct Maze {
    /// The cells that are open to the east, and those open to the south. None is open to the
    /// outside.
    pub passages: [Grid; 2],
    pub start: Cell,
    pub goals: BTreeSet<Cell>,
}

impl Maze {
    /// With the start in the south-west corner, and the goals in the centre.
    ///
    /// `is_open` is asked only about the east and south sides, and not about the outer edge.
    pub fn new(
        height: usize,
        width: usize,
        mut is_open: impl FnMut(Cell, Direction) -> bool,
    ) -> Self {
        let passages = [Direction::Right, Direction::Down].map(|way| {
            Grid::from_fn(height, width, |cell| {
                let next = cell.step(way);
                next.row < height && next.col < width && is_open(cell, way)
            })
        });
        let middle = |side: usize| [(side - 1) / 2, side / 2];
        let centre =
            middle(height).into_iter().flat_map(|row| middle(width).map(|col| Cell::new(row, col)));
        Self { passages, start: Cell::new(height - 1, 0), goals: centre.collect() }
    }

    pub fn height(&self) -> usize {
        self.passages[0].rows()
    }

    pub fn width(&self) -> usize {
        self.passages[0].cols()
    }

    /// Whether the mouse can leave `cell` that `way`.
    pub fn is_open(&self, cell: Cell, way: Direction) -> bool {
        let [east, south] = &self.passages;
        match way {
            Direction::Right => east.is_open(cell),
            Direction::Down => south.is_open(cell),
            Direction::Left => east.is_open(cell.step(way)),
            Direction::Up => south.is_open(cell.step(way)),
        }
    }

    /// `(x, y)`.
    pub fn name(&self, cell: Cell) -> String {
        format!("({}, {})", cell.col, self.height() - 1 - cell.row)
    }
}
