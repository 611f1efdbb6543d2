//! Dijkstra's search with a bucket for each distance, at one byte a cell.

use super::Query;
use crate::grid::{Cell, Direction, Route};

const OPEN: u8 = 1;

/// A settled cell: the top bit, then its distance from the goal modulo 128. That is enough to
/// compare neighbours, whose distances differ by at most the dearest move.
fn settled(distance: u64) -> u8 {
    0x80 | distance as u8
}

pub(super) fn search(query: Query) -> Option<Route> {
    let Query { grid, moves, .. } = query;
    let stride = grid.cols() + 1;
    let index = |cell: Cell| (cell.row + 1) * stride + cell.col;
    let mut cells = vec![0; (grid.rows() + 2) * stride];
    for cell in grid.cells() {
        cells[index(cell)] = (grid.word_at(cell) & 1) as u8;
    }
    let step = |at: usize, direction: Direction| {
        let (down, right) = direction.offset();
        at.wrapping_add_signed(down * stride as isize + right)
    };
    let (start, goal) = (index(query.start), index(query.goal));

    let mut buckets = vec![Vec::new(); 64];
    buckets[0].push(goal);
    let mut distance = 0;
    loop {
        while let Some(at) = buckets[distance as usize % 64].pop() {
            if cells[at] == OPEN {
                cells[at] = settled(distance);
                for direction in Direction::ALL {
                    let from = step(at, direction.opposite());
                    if cells[from] == OPEN {
                        buckets[(distance as usize + usize::from(moves.cost(direction))) % 64]
                            .push(from);
                    }
                }
            }
        }
        if cells[start] != OPEN {
            break;
        }
        if distance == query.budget || buckets.iter().all(Vec::is_empty) {
            return None;
        }
        distance += 1;
    }

    let mut route = Route { start: query.start, moves: Vec::new(), cost: distance };
    let mut at = start;
    while at != goal {
        let left = |direction| distance.wrapping_sub(moves.cost(direction).into());
        let direction =
            moves.order.into_iter().find(|&d| cells[step(at, d)] == settled(left(d)))?;
        (at, distance) = (step(at, direction), left(direction));
        route.moves.push(direction);
    }
    Some(route)
}
