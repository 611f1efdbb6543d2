//! The cheapest route through a grid.

mod bytes;

use super::{Cell, Grid, Moves, Route};

/// One search.
#[derive(Clone, Copy, Debug)]
struct Query<'a> {
    grid: &'a Grid,
    start: Cell,
    goal: Cell,
    moves: &'a Moves,
    budget: u64,
}

impl Grid {
    /// The cheapest route from `start` to `goal`, if one costs at most `budget`.
    ///
    /// Of several, it is the one whose moves come first in dictionary order, in the order of
    /// `moves`. An end on a wall or outside the grid means no route.
    ///
    /// ```
    /// use puzzle_core::grid::{Cell, Direction::*, Grid, Moves};
    ///
    /// const MOVES: Moves = Moves::new([(Down, 1), (Left, 1), (Up, 1), (Right, 1)]);
    /// let field = Grid::from_fn(2, 2, |_| true);
    /// let route = field.cheapest_route(Cell::new(0, 0), Cell::new(1, 1), &MOVES, u64::MAX);
    /// assert_eq!(route.unwrap().moves(), [Down, Right]);
    /// ```
    pub fn cheapest_route(
        &self,
        start: Cell,
        goal: Cell,
        moves: &Moves,
        budget: u64,
    ) -> Option<Route> {
        if !self.is_open(start) || !self.is_open(goal) {
            return None;
        }
        bytes::search(Query { grid: self, start, goal, moves, budget })
    }
}
