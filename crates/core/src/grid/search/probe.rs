//! Answers that can be had before any memory is taken for a search.

use std::ops::ControlFlow::{Break, Continue};

use super::{Attempt, Query, steps_toward};
use crate::grid::{Cell, Direction, Route};

/// A pocket is found if it has no more cells than this.
const POCKET_CELLS: usize = 128;
/// In a maze with fewer cells, the search itself is quicker than looking for a pocket.
const WORTH_PROBING: usize = 1 << 16;

/// Always takes the first open move toward the goal. If that arrives, no route is cheaper, and no
/// route as cheap begins with an earlier move.
pub(super) fn straight(query: Query) -> Attempt {
    let Query { grid, start, goal, moves, .. } = query;
    let mut route = Route { start, moves: Vec::new(), cost: query.direct_cost() };
    let mut here = start;
    while here != goal {
        let leads_on =
            |&way: &Direction| steps_toward(here, way, goal) > 0 && grid.is_open(here.step(way));
        let Some(way) = moves.order.into_iter().find(leads_on) else { return Continue(()) };
        route.moves.push(way);
        here = here.step(way);
    }
    Break(Some(route))
}

/// Says that there is no route if either end is walled in.
pub(super) fn sealed_end(query: Query) -> Attempt {
    let is_large = query.grid.rows() * query.grid.cols() >= WORTH_PROBING;
    if is_large && has_sealed_end(query) { Break(None) } else { Continue(()) }
}

pub(super) fn has_sealed_end(Query { grid, start, goal, .. }: Query) -> bool {
    let is_sealed = |end: Cell, other: Cell| {
        let mut pocket = vec![end];
        for next in 0..POCKET_CELLS {
            let Some(&cell) = pocket.get(next) else { return !pocket.contains(&other) };
            for neighbour in Direction::ALL.map(|way| cell.step(way)) {
                if grid.is_open(neighbour) && !pocket.contains(&neighbour) {
                    pocket.push(neighbour);
                }
            }
        }
        false
    };
    is_sealed(start, goal) || is_sealed(goal, start)
}
