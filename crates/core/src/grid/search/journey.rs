//! The cheapest route where cells have costs of their own, or the moves are not the usual four.

use super::tolls::Tolls;
use crate::grid::{Cell, Direction, Grid};

/// A route that is wanted, and the rules of the way.
#[derive(Clone, Copy, Debug)]
pub struct Journey<'a> {
    /// Its own toll is not paid.
    pub start: Cell,
    /// Where the route ends.
    pub goal: Cell,
    /// In the order that breaks ties. A step costs its number times the toll of the cell entered.
    pub moves: &'a [(Direction, u32)],
    /// Whether a diagonal step may have a wall on either side.
    pub cuts_corners: bool,
    /// Whether the fewest moves win a tie, before the order of moves does. They always do where
    /// a route could go round in a circle for nothing, since no route would come first there.
    pub prefers_fewest_moves: bool,
    /// The most that the route may cost.
    pub budget: u64,
}

impl Journey<'_> {
    /// Whether moves that cost nothing can lead back to where they began.
    pub fn has_free_round_trip(&self) -> bool {
        // They cannot if all lead to one side of some line. These slopes are enough for eight.
        for down in -2..=2 {
            for right in -2..=2 {
                let mut free = self.moves.iter().filter(|(_, cost)| *cost == 0);
                if free.all(|(way, _)| way.offset().0 * down + way.offset().1 * right > 0) {
                    return false;
                }
            }
        }
        true
    }
}

impl Grid {
    /// The moves and the cost of the cheapest route, where entering an open cell has a `toll`.
    ///
    /// Of several, it is the one whose moves come first in dictionary order, after
    /// [`Journey::prefers_fewest_moves`]. An end on a wall or outside the grid means no route, and
    /// so does a cost that a `u64` cannot hold.
    ///
    /// ```
    /// use puzzle_core::grid::{Cell, Grid, Direction::*, Journey};
    ///
    /// let journey = Journey {
    ///     start: Cell::new(0, 0),
    ///     goal: Cell::new(1, 1),
    ///     moves: &[(Down, 1), (Right, 1)],
    ///     cuts_corners: false,
    ///     prefers_fewest_moves: false,
    ///     budget: u64::MAX,
    /// };
    /// let toll = |cell: Cell| [[1, 2], [9, 3]][cell.row][cell.col];
    /// let route = Grid::from_fn(2, 2, |_| true).route_with_tolls(&journey, toll);
    /// assert_eq!(route, Some((vec![Right, Down], 5)));
    /// ```
    pub fn route_with_tolls(
        &self,
        journey: &Journey,
        toll: impl Fn(Cell) -> u32,
    ) -> Option<(Vec<Direction>, u64)> {
        if !self.is_open(journey.start) || !self.is_open(journey.goal) {
            return None;
        }
        match Tolls::<u8>::of(self, &toll) {
            Some(narrow) => narrow.search(self, journey),
            None => Tolls::<u32>::of(self, &toll)?.search(self, journey),
        }
    }
}
