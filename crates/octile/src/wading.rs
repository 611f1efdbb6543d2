//! A* cell by cell, for a route that starts in water. Jumps would need moves that can be undone.

use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, Route};
use puzzle_core::search::{Exits, NumberedSearch};
use puzzle_core::space::{Space, State};

use crate::search::{Length, route_through};

pub fn search(space: &crate::Query) -> Result<Option<Route>, SolveError> {
    let (grid, goal) = (space.grid(), space.goal);
    if !grid.is_open(goal) {
        return Ok(None);
    }
    let state_of = |cell: Cell| cell.row * grid.cols() + cell.col;
    let cell_of = |state: usize| Cell::new(state / grid.cols(), state % grid.cols());
    let exits_of = |state: usize, exits: &mut Exits<u64>| {
        let from = State { cell: cell_of(state), layer: 0 };
        for &way in space.moves() {
            if let Some((to, cost)) = space.try_step(from, way, 0) {
                exits.add(state_of(to.cell), cost);
            }
        }
    };
    let mut search = NumberedSearch::new(grid.rows() * grid.cols())?;
    let found = search.cheapest_with_estimate(
        state_of(space.start),
        exits_of,
        |state| state == state_of(goal),
        |state| Length::between(cell_of(state), goal).0,
    );
    Ok(found.map(|found| route_through(&found, cell_of)))
}
