//! The search cell by cell, at one byte a cell: breadth first where all moves cost the same, and
//! else Dijkstra's with a bucket for each distance.

use std::array;
use std::hint::select_unpredictable;

use super::pages::Zeroed;
use super::{Four, Query, stride_of};
use crate::grid::stack::Stack;
use crate::grid::{Cell, Direction, Grid, Route};

/// A cell that the search has not settled yet. A wall is 0.
const OPEN: u8 = 1;

/// A settled cell: the top bit, then its distance from the goal modulo 128. That is enough to
/// compare neighbours, whose distances differ by at most the costliest move.
#[inline]
fn settled(distance: u64) -> u8 {
    0x80 | distance as u8
}

/// A wide maze is stored in upright strips of this many columns, each row by row. A cache line then
/// holds 8×8 cells, and a corridor stays in it for a while whichever way it runs.
///
/// ```text
///  0  1 ..  7 | 24 25 .. 31
///  8  9 .. 15 | 32 33 .. 39      the order of cells in memory, borders aside
/// 16 17 .. 23 | 40 41 .. 47
/// ```
const STRIP: usize = 8;

/// The maze with a wall all round, so that no step needs to look for the edge.
struct Board<'a> {
    cells: &'a mut [u8],
    row_bytes: usize,
    /// `None` for a narrow maze, which is simply stored row by row.
    strip_bytes: Option<usize>,
}

/// A change of index, for each column of a strip, since a step off its side jumps to the next.
#[derive(Clone, Copy)]
struct Offset([isize; STRIP]);

impl Offset {
    #[inline]
    fn apply(&self, at: usize) -> usize {
        at.wrapping_add_signed(self.0[at % STRIP])
    }
}

/// A move, as changes of index.
#[derive(Clone, Copy)]
struct TwoWayMove {
    way: Direction,
    forward: Offset,
    /// To the cell that the move comes from, since the search runs from the goal.
    back: Offset,
    cost: u64,
}

impl TwoWayMove {
    /// The mark of a cell that is nearer to the goal than one with `mark`, by this step's cost.
    #[inline]
    fn mark_after(&self, mark: u8) -> u8 {
        // The mark's top bit is worth more than any move, so this cannot go below zero.
        settled(u64::from(mark) - self.cost)
    }
}

pub(super) fn search(query: Query) -> Option<Route> {
    let mut memory = None;
    let mut board = Board::of(query.grid, &mut memory);
    let steps = &board.steps(query.moves);
    let (start, goal) = (board.index(query.start), board.index(query.goal));
    if steps.iter().all(|step| step.cost == steps[0].cost) {
        board.settle_in_order(start, goal, steps);
    } else {
        board.settle_by_buckets(start, goal, steps, query.budget);
    }

    let route = board.walk(query, steps)?;
    if route.cost <= query.budget { Some(route) } else { None }
}

impl<'a> Board<'a> {
    fn of(grid: &Grid, memory: &'a mut Option<Zeroed<u8>>) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let board = if cols < 64 {
            // One wall between two rows is the border of both.
            // The slack lets the last row be written eight cells at a time.
            Self {
                cells: memory.insert(Zeroed::new((rows + 2) * (cols + 1) + STRIP)).items(),
                row_bytes: cols + 1,
                strip_bytes: None,
            }
        } else {
            let strip_bytes = STRIP * stride_of::<[u8; STRIP]>(rows + 1);
            let cells =
                memory.insert(Zeroed::new((cols.div_ceil(STRIP) + 2) * strip_bytes)).items();
            Self { cells, row_bytes: STRIP, strip_bytes: Some(strip_bytes) }
        };
        // A word of the grid holds one row of eight strips.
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
        // The first strip and the first row are the border.
        let across = match self.strip_bytes {
            Some(strip_bytes) => (col / STRIP + 1) * strip_bytes + col % STRIP,
            None => col,
        };
        (row + 1) * self.row_bytes + across
    }

    /// In the order that breaks ties.
    fn steps(&self, moves: &Four) -> [TwoWayMove; 4] {
        moves.order.map(|way| TwoWayMove {
            way,
            forward: self.offset(way),
            back: self.offset(way.opposite()),
            cost: moves.cost(way).into(),
        })
    }

    fn offset(&self, way: Direction) -> Offset {
        Offset(array::from_fn(|col| {
            // Any cell in that column of a strip will do, if no step from it goes below zero.
            let cell = Cell::new(1, STRIP + col);
            self.index(cell.step(way)) as isize - self.index(cell) as isize
        }))
    }

    /// Settles the start, if it can be reached, and all that is nearer to the goal.
    ///
    /// One queue does, with no pause between distances, so the processor can work on several cells
    /// at once even where the frontier is only a few wide.
    fn settle_in_order(&mut self, start: usize, goal: usize, steps: &[TwoWayMove; 4]) {
        const BATCH: usize = 1024;
        self.cells[goal] = settled(0);
        // A board has under 2^30 bytes, so an index fits 32 bits.
        let mut queue = vec![goal as u32];
        while !queue.is_empty() && self.cells[start] == OPEN {
            // Room for all that a batch can add is made first, so the loop below never grows it.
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
                // No branch on `is_open`, which cannot be predicted: each neighbour is written to
                // the queue, and the tail moves past only those that count.
                // All four are read before any is written, so that no read waits for a write.
                let around = steps.each_ref().map(|step| step.back.apply(at));
                let marks = around.map(|from| self.cells[from]);
                for (from, mark) in around.into_iter().zip(marks) {
                    let is_open = mark == OPEN;
                    self.cells[from] = select_unpredictable(is_open, next, mark);
                    queue[tail] = from as u32;
                    tail += usize::from(is_open);
                }
            }
            queue.truncate(tail);
            queue.drain(..head);
        }
    }

    /// Settles the start, if it is within `budget`, and all that is no farther from the goal.
    fn settle_by_buckets(
        &mut self,
        start: usize,
        goal: usize,
        steps: &[TwoWayMove; 4],
        budget: u64,
    ) {
        // No waiting cell is more than one move ahead, so a ring of buckets is enough.
        let mut ring = 1;
        for step in steps {
            ring = (step.cost + 1).next_power_of_two().max(ring);
        }
        let mut buckets = vec![Stack::<u32>::default(); ring as usize];
        buckets[0].push_if(true, goal as u32);
        let mut wave = Stack::default();
        let mut distance = 0;
        while distance <= budget {
            std::mem::swap(&mut wave, &mut buckets[slot(distance, ring)]);
            // With one cell waiting in all, nothing can overtake it along a corridor.
            if let [only] = wave.items_mut()
                && self.cells[*only as usize] == OPEN
                && self.cells[start] == OPEN
                && buckets.iter().all(Stack::is_empty)
            {
                let end;
                (end, distance) = self.follow_corridor(*only as usize, distance, start, steps);
                *only = end as u32;
            }
            for &at in wave.items() {
                let at = at as usize;
                // A cell may wait in several buckets. The first to come up settles it.
                if self.cells[at] == OPEN {
                    self.cells[at] = settled(distance);
                    for step in steps {
                        let from = step.back.apply(at);
                        buckets[slot(distance + step.cost, ring)]
                            .push_if(self.cells[from] == OPEN, from as u32);
                    }
                }
            }
            wave.clear();
            // Free moves refill the bucket, so one distance may take several waves.
            if buckets[slot(distance, ring)].is_empty() {
                if self.cells[start] != OPEN || buckets.iter().all(Stack::is_empty) {
                    return;
                }
                distance += 1;
            }
        }
    }

    /// From the start, takes the first step that gets nearer to the goal by all that it costs.
    /// `None` if the search never came to the start.
    fn walk(&self, query: Query, steps: &[TwoWayMove; 4]) -> Option<Route> {
        let goal = self.index(query.goal);
        let mut here = self.index(query.start);
        let mut mark = self.cells[here];
        if mark == OPEN {
            return None;
        }
        let mut moves = Vec::new();
        let mut cost = 0;
        while here != goal {
            let step = steps
                .iter()
                .find(|step| self.cells[step.forward.apply(here)] == step.mark_after(mark))?;
            here = step.forward.apply(here);
            mark = self.cells[here];
            moves.push(step.way);
            cost += step.cost;
        }
        Some(Route { start: query.start, moves, cost })
    }

    /// While the frontier is one cell with one way on, no queue is needed. Gives the cell where
    /// that ends, not yet settled, and its distance.
    fn follow_corridor(
        &mut self,
        mut at: usize,
        mut distance: u64,
        start: usize,
        steps: &[TwoWayMove; 4],
    ) -> (usize, u64) {
        let mut ways = self.ways_on(at, start, steps);
        // Exactly one bit is exactly one way on.
        while ways.is_power_of_two() {
            // On a straight stretch the next cell is known without waiting for this one's load.
            let (heading, step) = (ways, &steps[ways.trailing_zeros() as usize]);
            while ways == heading {
                self.cells[at] = settled(distance);
                at = step.back.apply(at);
                distance += step.cost;
                ways = self.ways_on(at, start, steps);
            }
        }
        (at, distance)
    }

    /// A bit for each of `steps` that leads back to an unsettled cell. The start has none, so that
    /// a corridor ends there.
    #[inline]
    fn ways_on(&self, at: usize, start: usize, steps: &[TwoWayMove; 4]) -> u8 {
        if at == start {
            return 0;
        }
        let bits: [u8; 4] =
            array::from_fn(|i| u8::from(self.cells[steps[i].back.apply(at)] == OPEN) << i);
        bits.into_iter().sum()
    }
}

/// The bucket for `distance` in a ring whose size is a power of two.
#[inline]
fn slot(distance: u64, ring: u64) -> usize {
    (distance & (ring - 1)) as usize
}

/// Eight bits of a grid as eight cells of a board, the lowest bit first.
const BYTE_A_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit] = (byte as u8 >> bit) & OPEN;
        index += 1;
    }
    table
};
