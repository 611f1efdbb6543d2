//! Dijkstra's search with a bucket for each distance, at one byte a cell.

use std::array;

use super::{Query, Stack};
use crate::grid::{Cell, Direction, Grid, Moves, Route};

/// A wall is 0.
const OPEN: u8 = 1;

/// A settled cell: the top bit, then its distance from the goal modulo 128. That is enough to
/// compare neighbours, whose distances differ by at most the dearest move.
#[inline]
fn settled(distance: u64) -> u8 {
    0x80 | distance as u8
}

/// The maze with a wall all round, so that no step needs to look for the edge.
struct Board {
    cells: Vec<u8>,
    stride: usize,
}

/// A move, as a change of index.
#[derive(Clone, Copy)]
struct Step {
    way: Direction,
    offset: usize,
    cost: u64,
}

pub(super) fn search(query: Query) -> Option<Route> {
    let mut board = Board::of(query.grid);
    let steps = board.steps(query.moves);
    let (start, goal) = (board.index(query.start), board.index(query.goal));
    let cost = board.settle(start, goal, steps, query.budget)?;

    let mut route = Route { start: query.start, moves: Vec::new(), cost };
    let (mut here, mut distance) = (start, cost);
    while here != goal {
        let stays_cheapest = |step: &Step| {
            board.cells[here.wrapping_add(step.offset)] == settled(distance.wrapping_sub(step.cost))
        };
        let step = steps.into_iter().find(stays_cheapest)?;
        route.moves.push(step.way);
        (here, distance) = (here.wrapping_add(step.offset), distance - step.cost);
    }
    Some(route)
}

impl Board {
    fn of(grid: &Grid) -> Self {
        let stride = grid.cols() + 1;
        // The slack lets the last row be written in whole words.
        let mut board = Self { cells: vec![0; (grid.rows() + 2) * stride + 64], stride };
        for row in 0..grid.rows() {
            for col in (0..grid.cols()).step_by(64) {
                let (first, at) = (Cell::new(row, col), board.index(Cell::new(row, col)));
                let eights = board.cells[at..at + 64].as_chunks_mut().0;
                for (eight, bits) in eights.iter_mut().zip(grid.word_at(first).to_le_bytes()) {
                    *eight = BYTE_A_BIT[usize::from(bits)];
                }
            }
        }
        board
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.col
    }

    /// In the order that breaks ties.
    fn steps(&self, moves: &Moves) -> [Step; 4] {
        moves.order.map(|way| {
            let (down, right) = way.offset();
            Step {
                way,
                offset: (down * self.stride as isize + right) as usize,
                cost: moves.cost(way).into(),
            }
        })
    }

    /// Settles every cell that is no farther from the goal than the start is, and gives that distance.
    fn settle(&mut self, start: usize, goal: usize, steps: [Step; 4], budget: u64) -> Option<u64> {
        let dearest = steps.iter().map(|step| step.cost).max()?;
        let ring = (dearest + 1).next_power_of_two();
        let slot = |distance: u64| (distance & (ring - 1)) as usize;
        // A board has under 2^30 bytes, so an index fits 32 bits.
        let mut buckets = vec![Stack::<u32>::default(); ring as usize];
        buckets[0].push_if(true, goal as u32);
        let (mut distance, mut waiting) = (0, 1_usize);
        loop {
            while let Some(at) = buckets[slot(distance)].pop() {
                let mut at = at as usize;
                waiting -= 1;
                if self.cells[at] != OPEN {
                    continue;
                }
                if waiting == 0 && self.cells[start] == OPEN {
                    (at, distance) = self.follow_corridor(at, distance, start, steps);
                }
                self.cells[at] = settled(distance);
                for step in steps {
                    let from = at.wrapping_sub(step.offset);
                    let is_open = self.cells[from] == OPEN;
                    buckets[slot(distance + step.cost)].push_if(is_open, from as u32);
                    waiting += usize::from(is_open);
                }
            }
            if self.cells[start] != OPEN {
                return (distance <= budget).then_some(distance);
            }
            if waiting == 0 || distance >= budget {
                return None;
            }
            distance += 1;
        }
    }

    /// While the frontier is one cell with one way on, no bucket is needed. Gives the cell where
    /// that ends, not yet settled, and its distance.
    fn follow_corridor(
        &mut self,
        mut at: usize,
        mut distance: u64,
        start: usize,
        steps: [Step; 4],
    ) -> (usize, u64) {
        let ways_on = |cells: &[u8], at: usize| {
            let open: [_; 4] =
                array::from_fn(|i| u8::from(cells[at.wrapping_sub(steps[i].offset)] == OPEN) << i);
            if at == start { 0 } else { open.into_iter().sum::<u8>() }
        };
        let mut ways = ways_on(&self.cells, at);
        while ways.is_power_of_two() {
            // On a straight stretch the next cell is known without waiting for this one's load.
            let (heading, step) = (ways, steps[ways.trailing_zeros() as usize]);
            while ways == heading {
                self.cells[at] = settled(distance);
                (at, distance) = (at.wrapping_sub(step.offset), distance + step.cost);
                ways = ways_on(&self.cells, at);
            }
        }
        (at, distance)
    }
}

/// Eight bits as eight bytes.
const BYTE_A_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = (index / 8) as u8 >> (index % 8) & OPEN;
        index += 1;
    }
    table
};
