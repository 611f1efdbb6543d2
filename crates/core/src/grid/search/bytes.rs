//! The search cell by cell, at one byte a cell: breadth first where all moves cost the same, and
//! else Dijkstra's with a bucket for each distance.

use std::array;
use std::hint::select_unpredictable;

use super::stack::Stack;
use super::{Query, stride_of};
use crate::grid::{Cell, Direction, Grid, Moves, Route};

/// A wall is 0.
const OPEN: u8 = 1;

/// A settled cell: the top bit, then its distance from the goal modulo 128. That is enough to
/// compare neighbours, whose distances differ by at most the dearest move.
#[inline]
fn settled(distance: u64) -> u8 {
    0x80 | distance as u8
}

/// A wide maze is stored in upright strips of this many columns, each row by row. A cache line then
/// holds 8×8 cells, and a corridor stays in it for a while whichever way it runs.
const STRIP: usize = 8;

/// The maze with a wall all round, so that no step needs to look for the edge.
struct Board {
    cells: Vec<u8>,
    row_bytes: usize,
    /// `None` for a narrow maze, which is simply stored row by row.
    strip_bytes: Option<usize>,
}

/// A change of index, for each column of a strip.
#[derive(Clone, Copy)]
struct Offset([isize; STRIP]);

impl Offset {
    #[inline]
    fn apply(&self, at: usize) -> usize {
        at.wrapping_add_signed(self.0[at % STRIP])
    }
}

#[derive(Clone, Copy)]
struct Step {
    way: Direction,
    forward: Offset,
    back: Offset,
    cost: u64,
}

pub(super) fn search(query: Query) -> Option<Route> {
    let mut board = Board::of(query.grid);
    let steps = &board.steps(query.moves);
    let (start, goal) = (board.index(query.start), board.index(query.goal));
    if steps.iter().all(|step| step.cost == steps[0].cost) {
        board.settle_in_order(start, goal, steps);
    } else {
        board.settle_by_buckets(start, goal, steps, query.budget);
    }

    let mut route = Route { start: query.start, moves: Vec::new(), cost: 0 };
    let mut here = start;
    let mut mark = Some(board.cells[start]).filter(|&mark| mark != OPEN)?;
    while here != goal {
        let mark_after = |step: &Step| settled(u64::from(mark) - step.cost);
        let stays_cheapest =
            |step: &Step| board.cells[step.forward.apply(here)] == mark_after(step);
        let step = steps.iter().find(|step| stays_cheapest(step))?;
        (here, mark) = (step.forward.apply(here), mark_after(step));
        route.moves.push(step.way);
        route.cost += step.cost;
    }
    (route.cost <= query.budget).then_some(route)
}

impl Board {
    fn of(grid: &Grid) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let mut board = if cols < 64 {
            // The slack lets the last row be written eight cells at a time.
            Self {
                cells: vec![0; (rows + 2) * (cols + 1) + STRIP],
                row_bytes: cols + 1,
                strip_bytes: None,
            }
        } else {
            let strip_bytes = STRIP * stride_of::<[u8; STRIP]>(rows + 1);
            let cells = vec![0; (cols.div_ceil(STRIP) + 2) * strip_bytes];
            Self { cells, row_bytes: STRIP, strip_bytes: Some(strip_bytes) }
        };
        for first in (0..cols).step_by(64) {
            for row in 0..rows {
                let word = grid.word_at(Cell::new(row, first));
                for (col, bits) in (first..cols).step_by(STRIP).zip(word.to_le_bytes()) {
                    let at = board.index(Cell::new(row, col));
                    board.cells[at..at + STRIP].copy_from_slice(&BYTE_A_BIT[usize::from(bits)]);
                }
            }
        }
        board
    }

    #[inline]
    fn index(&self, Cell { row, col }: Cell) -> usize {
        let across = self.strip_bytes.map_or(col, |strip| (col / STRIP + 1) * strip + col % STRIP);
        (row + 1) * self.row_bytes + across
    }

    /// In the order that breaks ties.
    fn steps(&self, moves: &Moves) -> [Step; 4] {
        let offset = |way| {
            Offset(array::from_fn(|col| {
                let cell = Cell::new(1, STRIP + col);
                self.index(cell.step(way)) as isize - self.index(cell) as isize
            }))
        };
        moves.order.map(|way| Step {
            way,
            forward: offset(way),
            back: offset(way.opposite()),
            cost: moves.cost(way).into(),
        })
    }

    /// Settles the start, if it can be reached, and all that is nearer to the goal.
    ///
    /// One queue does, with no pause between distances, so the processor can work on several cells
    /// at once even where the frontier is only a few wide.
    fn settle_in_order(&mut self, start: usize, goal: usize, steps: &[Step; 4]) {
        const BATCH: usize = 1024;
        self.cells[goal] = settled(0);
        // A board has under 2^30 bytes, so an index fits 32 bits.
        let mut queue = vec![goal as u32];
        while !queue.is_empty() && self.cells[start] == OPEN {
            let batch = queue.len().max(BATCH);
            let (mut head, mut tail) = (0, queue.len());
            queue.resize(tail + 4 * batch, 0);
            while head < tail.min(batch) {
                let mut at = queue[head] as usize;
                let mut distance = u64::from(self.cells[at]);
                head += 1;
                if head == tail {
                    (at, distance) = self.follow_corridor(at, distance, start, steps);
                    self.cells[at] = settled(distance);
                }
                let next = settled(distance + steps[0].cost);
                for step in steps {
                    let from = step.back.apply(at);
                    let is_open = self.cells[from] == OPEN;
                    self.cells[from] = select_unpredictable(is_open, next, self.cells[from]);
                    queue[tail] = from as u32;
                    tail += usize::from(is_open);
                }
            }
            queue.truncate(tail);
            queue.drain(..head);
        }
    }

    /// Settles the start, if it is within `budget`, and all that is no farther from the goal.
    fn settle_by_buckets(&mut self, start: usize, goal: usize, steps: &[Step; 4], budget: u64) {
        let ring = steps.iter().fold(1, |ring, step| (step.cost + 1).next_power_of_two().max(ring));
        let slot = |distance: u64| (distance & (ring - 1)) as usize;
        let mut buckets = vec![Stack::<u32>::default(); ring as usize];
        buckets[0].push_if(true, goal as u32);
        let mut wave = Stack::default();
        let mut distance = 0;
        while distance <= budget {
            std::mem::swap(&mut wave, &mut buckets[slot(distance)]);
            if let [only] = wave.items_mut()
                && self.cells[*only as usize] == OPEN
                && self.cells[start] == OPEN
                && buckets.iter().all(Stack::is_empty)
            {
                let end;
                (end, distance) = self.follow_corridor(*only as usize, distance, start, steps);
                *only = end as u32;
            }
            for at in wave.items().iter().map(|&at| at as usize) {
                if self.cells[at] == OPEN {
                    self.cells[at] = settled(distance);
                    for step in steps {
                        let from = step.back.apply(at);
                        buckets[slot(distance + step.cost)]
                            .push_if(self.cells[from] == OPEN, from as u32);
                    }
                }
            }
            wave.clear();
            // Free moves refill the bucket, so one distance may take several waves.
            if buckets[slot(distance)].is_empty() {
                if self.cells[start] != OPEN || buckets.iter().all(Stack::is_empty) {
                    return;
                }
                distance += 1;
            }
        }
    }

    /// While the frontier is one cell with one way on, no queue is needed. Gives the cell where
    /// that ends, not yet settled, and its distance.
    fn follow_corridor(
        &mut self,
        mut at: usize,
        mut distance: u64,
        start: usize,
        steps: &[Step; 4],
    ) -> (usize, u64) {
        let ways_on = |cells: &[u8], at: usize| {
            let open: [_; 4] =
                array::from_fn(|i| u8::from(cells[steps[i].back.apply(at)] == OPEN) << i);
            if at == start { 0 } else { open.into_iter().sum::<u8>() }
        };
        let mut ways = ways_on(&self.cells, at);
        while ways.is_power_of_two() {
            // On a straight stretch the next cell is known without waiting for this one's load.
            let (heading, step) = (ways, &steps[ways.trailing_zeros() as usize]);
            while ways == heading {
                self.cells[at] = settled(distance);
                (at, distance) = (step.back.apply(at), distance + step.cost);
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
