//! The cheapest route through a grid. Four methods give the same route, each where it is fastest:
//!
//! 1. [`probe`] looks for an answer that needs no search.
//! 2. [`tiles`] floods 64 cells at a time, which suits open ground.
//! 3. [`lattice`] goes from junction to junction, where the walls stand as in a carved maze.
//! 4. [`bytes`] goes cell by cell, and takes over in other corridors and in thin mazes.
//!
//! The searches run from the goal and leave a mark on each cell that tells how far it is. Walking
//! from the start and always taking the first move that stays on a cheapest route then gives the
//! route that wins the tie, with no array of parents.
//!
//! [`weighted`] is the slower search for what these cannot do: cells with costs, and other moves.

mod bytes;
mod cell_costs;
mod four;
mod frontier;
mod lattice;
mod pages;
mod probe;
mod steps;
#[cfg(test)]
mod tests;
mod tile_bits;
mod tiles;
mod weighted;

use std::borrow::Cow;

pub use self::cell_costs::CellCosts;
use self::four::Four;
use super::{Cell, Direction, Grid, Moves, Route};

/// One search. Both ends are open.
#[derive(Clone, Copy, Debug)]
struct Query<'a, M = Four> {
    grid: &'a Grid,
    start: Cell,
    goal: Cell,
    moves: &'a M,
    budget: u64,
}

/// What a method that suits only some mazes makes of a query.
#[derive(Debug, PartialEq)]
enum Outcome {
    /// The best route, or `None` if there is none within the budget.
    Solved(Option<Route>),
    /// Left to the next method.
    Declined,
}

impl Grid {
    /// The cheapest route from `start` to `goal`, if one costs at most `budget`.
    ///
    /// Of several, it is the one whose moves come first in dictionary order, in the order of
    /// `moves`; where free moves can lead in a circle, the fewest moves come before that. An end on a wall or outside the grid means no route.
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
        let Some(four) = Four::of(moves) else {
            return self.weighted_route(
                [start, goal],
                moves,
                None,
                budget,
                moves.has_free_round_trip(),
            );
        };
        let query = Query { grid: self, start, goal, moves: &four, budget };
        if !self.is_open(start) || !self.is_open(goal) || query.direct_cost() > budget {
            return None;
        }
        let methods = [
            probe::straight,
            probe::sealed_end,
            tiles::search_if_suited,
            lattice::search_if_suited,
        ];
        for method in methods {
            if let Outcome::Solved(answer) = method(query) {
                return answer;
            }
        }
        bytes::search(query)
    }

    /// With no `costs`, each cell costs 1. Where a route could go round in a circle for nothing, the
    /// fewest moves must be preferred. A cost that a `u64` cannot hold means no route.
    pub(crate) fn weighted_route(
        &self,
        [start, goal]: [Cell; 2],
        moves: &Moves,
        costs: Option<&CellCosts>,
        budget: u64,
        prefers_fewest_moves: bool,
    ) -> Option<Route> {
        if !self.is_open(start) || !self.is_open(goal) {
            return None;
        }
        let costs = costs.map_or_else(|| Cow::Owned(CellCosts::of(self, |_| 1)), Cow::Borrowed);
        weighted::search(
            Query { grid: self, start, goal, moves, budget },
            &costs,
            prefers_fewest_moves,
        )
    }
}

impl Query<'_> {
    /// What the route would cost with no wall in the way.
    fn direct_cost(&self) -> u64 {
        let mut cost = 0;
        for way in Direction::FOUR {
            let steps = steps_toward(self.start, way, self.goal) as u64;
            cost += steps * u64::from(self.moves.cost(way));
        }
        cost
    }
}

/// How many steps that `way` bring `from` closer to `to`.
#[inline]
fn steps_toward(from: Cell, way: Direction, to: Cell) -> usize {
    match way {
        Direction::Up => from.row.saturating_sub(to.row),
        Direction::Right => to.col.saturating_sub(from.col),
        Direction::Down => to.row.saturating_sub(from.row),
        _ => from.col.saturating_sub(to.col),
    }
}

/// The length of a row of `count` items with at least one more as a border.
///
/// A long one is an odd number of cache lines. If it were a whole number of pages, or nearly,
/// neighbours across rows would keep evicting each other from the cache.
fn stride_of<T>(count: usize) -> usize {
    const CACHE_LINE_BYTES: usize = 64;
    let per_line = CACHE_LINE_BYTES / size_of::<T>();
    if count < 8 * per_line {
        return count + 1;
    }
    // `per_line` is a power of two, so setting its bit makes the number of lines odd.
    (count + 1).next_multiple_of(per_line) | per_line
}
