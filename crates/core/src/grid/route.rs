//! A way through a maze.

use std::iter;

use super::{Cell, Direction};

/// A start and the moves from it. It keeps no cells, so a step on a grid takes one byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<Move = Direction> {
    pub(crate) start: Cell,
    pub(crate) moves: Vec<Move>,
    pub(crate) cost: u64,
}

impl<Move> Route<Move> {
    /// Nothing is checked.
    pub fn new(start: Cell, moves: Vec<Move>, cost: u64) -> Self {
        Self { start, moves, cost }
    }

    /// Where it begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The sum of the moves' costs, and the start's if that is paid.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

impl Route {
    /// From the start on, where each move goes one cell. For other rules, ask the
    /// [`Space`](crate::space::Space::cells).
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut here = self.start;
        iter::once(here).chain(self.moves.iter().map(move |&direction| {
            here = here.step(direction);
            here
        }))
    }
}
