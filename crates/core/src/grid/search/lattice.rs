//! Breadth-first search from junction to junction, in a maze that has a post in every 2×2 block.
//!
//! ```text
//! J . J # J      That is how a maze with thin walls is drawn in cells, and how most generators
//! . # # # .      carve one. A cell between two junctions leads nowhere else, so only the
//! J . J . J      junctions need searching: half the steps, in a quarter of the memory.
//! ```

use std::hint::select_unpredictable;

use super::pages::Zeroed;
use super::{Outcome, Query, stride_of};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, Grid, Route};

// A junction is one byte. A wall has neither of the top two bits.
/// A bit for each direction in which the next cell is open.
const EXITS: u8 = 0x0f;
/// Two bits of the distance from the goal are enough, since neighbours differ by exactly 1.
const DISTANCE_SHIFT: u32 = 4;
const UNSETTLED: u8 = 0x40;
const SETTLED: u8 = 0x80;

/// A step that waits in the queue: two bits of distance, the junction that it comes to, and two
/// bits of direction. So one addition makes a step of the one before it.
#[derive(Clone, Copy, Default)]
struct Arrival(u32);

impl Arrival {
    const MAX_JUNCTIONS: usize = 1 << 28;
    const ONE_FARTHER: u32 = 1 << 30;

    #[inline]
    fn junction(self) -> usize {
        (self.0 >> 2) as usize % Self::MAX_JUNCTIONS
    }

    /// The bit of the exit that leads back.
    #[inline]
    fn way_back(self) -> u8 {
        1 << ((self.0 & 3) ^ 2)
    }

    /// What the junction gets in place of [`UNSETTLED`].
    #[inline]
    fn mark(self) -> u8 {
        SETTLED | ((self.0 >> 30) as u8) << DISTANCE_SHIFT
    }

    #[inline]
    fn then(self, change: u32) -> Self {
        Self((self.0 & !3).wrapping_add(change))
    }
}

/// The steps out of a junction, as changes to an [`Arrival`]. Only the first `count` are real.
#[derive(Clone, Copy, Default)]
struct Departures {
    changes: [u32; 4],
    count: usize,
}

/// Junctions row by row, with walls all round.
struct Lattice<'a> {
    junctions: &'a mut [u8],
    stride: usize,
}

pub(super) fn search_if_suited(query: Query) -> Outcome {
    let Query { grid, start, goal, moves, .. } = query;
    let first = Cell::new(start.row % 2, start.col % 2);
    // The slack lets a row be written a word of the grid at a time.
    let stride = stride_of::<u8>(grid.cols().div_ceil(64) * 32);
    let size = stride * (grid.rows().div_ceil(2) + 2);
    let is_suited = Direction::FOUR.iter().all(|&way| moves.cost(way) == moves.cost(Up))
        && first == Cell::new(goal.row % 2, goal.col % 2)
        && size <= Arrival::MAX_JUNCTIONS.min(grid.rows() * grid.cols())
        && has_all_posts(grid, first);
    if !is_suited {
        return Outcome::Declined;
    }
    let mut memory = Zeroed::new(size);
    let mut lattice = Lattice { junctions: memory.items(), stride };
    lattice.fill(grid, first);
    lattice.settle(lattice.index(start), lattice.index(goal));
    Outcome::Solved(lattice.walk(query).filter(|route| route.cost <= query.budget))
}

/// Whether each cell that is diagonally next to a junction is a wall.
fn has_all_posts(grid: &Grid, first_junction: Cell) -> bool {
    let posts = 0xaaaa_aaaa_aaaa_aaaa_u64 >> first_junction.col;
    for row in (1 - first_junction.row..grid.rows()).step_by(2) {
        for col in (0..grid.cols()).step_by(64) {
            if grid.word_at(Cell::new(row, col)) & posts != 0 {
                return false;
            }
        }
    }
    true
}

impl Lattice<'_> {
    #[inline]
    fn index(&self, Cell { row, col }: Cell) -> usize {
        (row / 2 + 1) * self.stride + col / 2
    }

    #[inline]
    fn offset(&self, way: Direction) -> isize {
        let stride = self.stride as isize;
        [-stride, 1, stride, -1][way as usize]
    }

    fn fill(&mut self, grid: &Grid, first: Cell) {
        let word = |row: usize, col| {
            if row < grid.rows() { grid.word_at(Cell::new(row, col)) } else { 0 }
        };
        for row in (first.row..grid.rows()).step_by(2) {
            let mut before = 0;
            for col in (first.col..grid.cols()).step_by(64) {
                let here = word(row, col);
                // In each, a junction's own bit says whether it gets that flag.
                let flags = [
                    (here, UNSETTLED),
                    (word(row.wrapping_sub(1), col), 1 << Up as u8),
                    (here >> 1, 1 << Right as u8),
                    (word(row + 1, col), 1 << Down as u8),
                    (here << 1 | before >> 63, 1 << Left as u8),
                ];
                let at = self.index(Cell::new(row, col));
                let (eights, _) = self.junctions[at..at + 32].as_chunks_mut::<8>();
                for (part, eight) in eights.iter_mut().enumerate() {
                    let mut bytes = 0;
                    for (bits, flag) in flags {
                        bytes |= even_bits_as_bytes((bits >> (16 * part)) as u16) * u64::from(flag);
                    }
                    *eight = bytes.to_le_bytes();
                }
                before = here;
            }
        }
    }

    /// By a junction's exits.
    fn departures(&self) -> [Departures; 16] {
        let mut table = [Departures::default(); 16];
        for (exits, departures) in table.iter_mut().enumerate() {
            for way in Direction::FOUR.into_iter().filter(|&way| exits >> way as usize & 1 == 1) {
                let moved = (Arrival::ONE_FARTHER + way as u32)
                    .wrapping_add_signed(4 * self.offset(way) as i32);
                departures.changes[departures.count] = moved;
                departures.count += 1;
            }
        }
        table
    }

    /// Settles the start, if it can be reached, and all that is nearer to the goal.
    fn settle(&mut self, start: usize, goal: usize) {
        const BATCH: usize = 1024;
        let table = self.departures();
        let exits = self.junctions[goal] & EXITS;
        self.junctions[goal] = SETTLED | exits;
        let Departures { changes, count } = table[usize::from(exits)];
        let at_goal = Arrival(4 * goal as u32);
        let mut queue = changes.map(|change| at_goal.then(change)).to_vec();
        let mut tail = count;
        while tail > 0 && self.junctions[start] & UNSETTLED != 0 {
            // Room for all that a batch can add is made first, so the loop below never grows it.
            let batch = tail.max(BATCH);
            queue.resize(queue.len().max(tail + 4 * batch), Arrival::default());
            let mut head = 0;
            while head < tail.min(batch) {
                let mut arrival = queue[head];
                head += 1;
                if head == tail {
                    arrival = self.follow_straight(arrival, &table);
                }
                // No branch on the junction, which cannot be predicted. Four steps are written to
                // the queue, and the tail moves past only those that count.
                let junction = &mut self.junctions[arrival.junction()];
                let (is_new, exits) = (*junction & UNSETTLED != 0, *junction & EXITS);
                *junction = select_unpredictable(is_new, exits | arrival.mark(), *junction);
                let onward = select_unpredictable(is_new, exits & !arrival.way_back(), 0);
                let Departures { changes, count } = table[usize::from(onward & EXITS)];
                queue[tail..tail + 4].copy_from_slice(&changes.map(|change| arrival.then(change)));
                tail += count;
            }
            queue.copy_within(head..tail, 0);
            tail -= head;
        }
    }

    /// While the frontier is one step along a straight corridor, no queue is needed, and the next
    /// junction is known without waiting for this one's load. Gives the step at which that ends.
    #[inline]
    fn follow_straight(&mut self, mut arrival: Arrival, table: &[Departures; 16]) -> Arrival {
        let ahead = 1 << (arrival.0 & 3);
        let (exits, change) = (ahead | arrival.way_back(), table[usize::from(ahead)].changes[0]);
        while self.junctions[arrival.junction()] == UNSETTLED | exits {
            self.junctions[arrival.junction()] = exits | arrival.mark();
            arrival = arrival.then(change);
        }
        arrival
    }

    /// From the start, takes the first way that gets nearer to the goal. `None` if the search never
    /// came to the start.
    fn walk(&self, Query { start, goal, moves, .. }: Query) -> Option<Route> {
        let (mut here, goal) = (self.index(start), self.index(goal));
        if self.junctions[here] & SETTLED == 0 {
            return None;
        }
        let offsets = moves.order.map(|way| self.offset(way));
        let mut ways = Vec::new();
        while here != goal {
            let junction = self.junctions[here];
            let distance = (junction >> DISTANCE_SHIFT).wrapping_sub(1) & 3;
            let nearer = SETTLED | distance << DISTANCE_SHIFT;
            // A bit for each way that will do, so that choosing takes no branch.
            let mut choices = 0_u32;
            for (rank, way) in moves.order.into_iter().enumerate() {
                let next = self.junctions[here.wrapping_add_signed(offsets[rank])];
                let will_do = (junction >> way as u8 & 1 == 1) & (next & !EXITS == nearer);
                choices |= u32::from(will_do) << rank;
            }
            let rank = choices.trailing_zeros() as usize;
            let way = *moves.order.get(rank)?;
            let straight = 1 << way as u8 | 1 << way.opposite() as u8;
            loop {
                ways.extend([way; 2]);
                here = here.wrapping_add_signed(offsets[rank]);
                if here == goal || self.junctions[here] & EXITS != straight {
                    break;
                }
            }
        }
        let cost = ways.len() as u64 * u64::from(moves.cost(Up));
        Some(Route { start, moves: ways, cost })
    }
}

/// Bits 0, 2, .. 14 as the lowest bits of eight bytes.
#[inline]
fn even_bits_as_bytes(bits: u16) -> u64 {
    let bits = u64::from(bits & 0x5555);
    let bits = (bits | bits << 24) & 0x0000_0055_0000_0055;
    let bits = (bits | bits << 12) & 0x0005_0005_0005_0005;
    (bits | bits << 6) & 0x0101_0101_0101_0101
}
