//! Answers that can be had before any memory is taken for a search.

use super::{Outcome, Query, steps_toward};
use crate::grid::{Cell, Direction, Grid, Route};

/// A pocket is found if it has no more cells than this.
const POCKET_CELLS: usize = 128;
/// In a maze with fewer cells, the search itself is quicker than looking for a pocket.
const WORTH_PROBING: usize = 1 << 16;

/// Always takes the first open move toward the goal. If that arrives, no route is cheaper, and no
/// route as cheap begins with an earlier move.
pub(super) fn straight(query: Query) -> Outcome {
    let Query { grid, start, goal, moves, .. } = query;
    let mut route = Route { start, moves: Vec::new(), cost: query.direct_cost() };
    let mut here = start;
    while here != goal {
        let Some(way) = moves
            .order
            .into_iter()
            .find(|&way| steps_toward(here, way, goal) > 0 && grid.is_open(here.step(way)))
        else {
            return Outcome::Declined;
        };
        route.moves.push(way);
        here = here.step(way);
    }
    Outcome::Solved(Some(route))
}

/// Says that there is no route if either end is walled in.
///
/// A search from the goal would flood the whole maze before it gave up on a sealed start.
pub(super) fn sealed_end(query: Query) -> Outcome {
    let is_large = query.grid.rows() * query.grid.cols() >= WORTH_PROBING;
    if is_large && has_sealed_end(query) { Outcome::Solved(None) } else { Outcome::Declined }
}

pub(super) fn has_sealed_end(Query { grid, start, goal, .. }: Query) -> bool {
    is_sealed(grid, start, goal) || is_sealed(grid, goal, start)
}

/// Whether `end` lies in a small pocket that does not hold `other`.
fn is_sealed(grid: &Grid, end: Cell, other: Cell) -> bool {
    // Both the queue and the set of cells seen: at this size a scan is quick enough.
    let mut pocket = vec![end];
    for next in 0..POCKET_CELLS {
        let Some(&cell) = pocket.get(next) else { return !pocket.contains(&other) };
        for way in Direction::FOUR {
            let neighbour = cell.step(way);
            if grid.is_open(neighbour) && !pocket.contains(&neighbour) {
                pocket.push(neighbour);
            }
        }
    }
    false
}
