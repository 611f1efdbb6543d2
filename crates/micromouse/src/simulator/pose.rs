//! Where the mouse stands, to half a cell, and what blocks it.
//!
//! ```text
//! +--- 1,2 ---+    A cell's middle is odd in x and y. The mouse also stops on the edges between
//! |           |    cells, and an edge counts as part of the cell to its north or east.
//! 0,1  1,1  2,1    A diagonal leads from edge to edge: from a middle it would meet a post.
//! |           |
//! +--- 1,0 ---+
//! ```

use puzzle_core::grid::{Cell, Direction};

use crate::Maze;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// In half cells from the south-west corner.
    pub x: usize,
    pub y: usize,
    pub heading: Direction,
}

impl Pose {
    pub fn start(maze: &Maze) -> Self {
        let Cell { row, col } = maze.start;
        Self { x: 2 * col + 1, y: 2 * (maze.height() - row) - 1, heading: Direction::Up }
    }

    pub fn cell(self, maze: &Maze) -> Cell {
        Cell::new(maze.height() - 1 - self.y / 2, self.x / 2)
    }

    /// Clockwise, by `eighths` of a full turn.
    pub fn turned(self, eighths: usize) -> Self {
        Self { heading: Direction::EIGHT[(self.heading.eighths() + eighths) % 8], ..self }
    }

    /// One half-step on, whatever stands there.
    pub fn ahead(self) -> Self {
        let (down, right) = self.heading.offset();
        Self { x: self.x.wrapping_add_signed(right), y: self.y.wrapping_add_signed(-down), ..self }
    }

    /// How many half-steps are free ahead, up to `most`.
    pub fn room(mut self, maze: &Maze, most: u64) -> u64 {
        let mut free = 0;
        while free < most && self.ahead().is_free(maze) {
            self = self.ahead();
            free += 1;
        }
        free
    }

    /// Whether neither a wall nor a post stands here. It must be in the maze, or on its rim.
    fn is_free(self, maze: &Maze) -> bool {
        if self.x == 2 * maze.width() || self.y == 2 * maze.height() {
            return false;
        }
        match (self.x % 2, self.y % 2) {
            (1, 1) => true,
            (1, _) => maze.is_open(self.cell(maze), Direction::Down),
            (_, 1) => maze.is_open(self.cell(maze), Direction::Left),
            _ => false,
        }
    }
}
