//! A* cell by cell, for a route that starts in water. Jumps would need moves that can be undone.

use super::{Length, Route, Terrain};
use crate::SolveError;
use crate::grid::{Cell, Direction};
use crate::search::{Exits, NumberedSearch};

pub(super) fn search(
    terrain: &Terrain,
    start: Cell,
    goal: Cell,
) -> Result<Option<Route>, SolveError> {
    if !terrain.land.is_open(goal) && !terrain.is_water(goal) {
        return Ok(None);
    }
    let cols = terrain.land.cols();
    let state_of = |cell: Cell| cell.row * cols + cell.col;
    let cell_of = |state: usize| Cell::new(state / cols, state % cols);
    let exits_of = |state: usize, exits: &mut Exits<u64>| {
        let cell = cell_of(state);
        for heading in Direction::EIGHT {
            if terrain.allows(cell, heading) {
                exits.add(state_of(cell.step(heading)), Length::of_step(heading).0);
            }
        }
    };
    let mut search = NumberedSearch::new(terrain.land.rows() * cols)?;
    let found = search.cheapest_with_estimate(
        state_of(start),
        exits_of,
        |state| state == state_of(goal),
        |state| Length::between(cell_of(state), goal).0,
    );
    let Some(found) = found else { return Ok(None) };
    let turns = found.states().into_iter().map(cell_of).collect();
    Ok(Some(Route { turns, length: Length(found.cost()) }))
}
