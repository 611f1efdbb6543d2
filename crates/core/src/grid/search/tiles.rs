//! A search that counts detours, on tiles of 8×8 cells that each fit a `u64`.
//!
//! Every route makes the same net progress, so routes differ only in their detours: a step away
//! from where it is going, and the step back. Searching from the goal, a step toward the start is
//! therefore free, and a step away costs the two opposite moves together. A cell's *level* is the
//! sum of its detours, in units of their common divisor:
//!
//! ```text
//! S . # . .        2 2 # 0 0
//! . . # . G        2 2 # 0 0        levels for mouse, where each detour adds 1
//! . . . . .        1 1 1 1 1        (the start's row and column count as a turning point)
//! ```
//!
//! Open ground has few levels, and each is flooded with shifts and masks, a tile at a time.

use std::ops::ControlFlow::{Break, Continue};

use super::{Attempt, Query, Stack, steps_toward};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, Grid, Moves, Route};

/// Levels are kept modulo this, which tells neighbours apart if no detour adds as many.
const RING: usize = 4;
/// Bit `8 * row + col` is a tile's cell. These are its first column and its first row.
const COLUMN: u64 = 0x0101_0101_0101_0101;
const ROW: u64 = 0xff;

/// In corridors a level is a cell or two, and tiles only add work. That shows once this many
/// levels have each visited fewer tiles than this on average.
const TRIAL_LEVELS: u64 = 2048;
const MIN_VISITS_PER_LEVEL: u64 = 64;

pub(super) fn search_if_suited(query: Query) -> Attempt {
    // Thinner than a tile, most of each would be empty.
    if query.grid.rows().min(query.grid.cols()) < 8 {
        Continue(())
    } else {
        search(query, TRIAL_LEVELS)
    }
}

pub(super) fn search(query: Query, trial_levels: u64) -> Attempt {
    let Some(detours) = Detours::of(query.moves) else { return Continue(()) };
    let last_level = (query.budget - query.direct_cost()) / detours.unit;
    let mut flood = Flood::new(query, detours);
    for level in 0..=last_level {
        flood.fill(level as usize % RING);
        // Only now, with the level whole, do ties come out right.
        if flood.level_of(query.start).is_some() {
            return Break(flood.walk(query, query.direct_cost() + level * detours.unit));
        }
        if flood.buckets.iter().all(Stack::is_empty) {
            break;
        }
        if level >= trial_levels && flood.visits < level * MIN_VISITS_PER_LEVEL {
            return Continue(());
        }
    }
    Break(None)
}

#[derive(Clone, Copy)]
struct Detours {
    /// The cost of one level.
    unit: u64,
    /// The levels that a step away adds, by direction.
    levels: [usize; 4],
}

impl Detours {
    /// `None` if the costs do not fit the ring.
    fn of(moves: &Moves) -> Option<Self> {
        let costs =
            Direction::ALL.map(|way| usize::from(moves.cost(way) + moves.cost(way.opposite())));
        let unit = (1..=costs[0])
            .rev()
            .find(|&unit| costs.iter().all(|cost| cost.is_multiple_of(unit)))?;
        let levels = costs.map(|cost| cost / unit);
        levels.iter().all(|&levels| levels < RING).then_some(Self { unit: unit as u64, levels })
    }
}

/// Cells of one tile that a later level starts from.
#[derive(Clone, Copy, Default)]
struct Seeds {
    tile: u32,
    cells: u64,
}

/// Tiles are stored row by row, with empty ones all round.
struct Flood<'a> {
    grid: &'a Grid,
    stride: usize,
    detours: Detours,
    /// Open cells that have no level yet.
    unseen: Vec<u64>,
    /// The low and the high bit of each cell's level.
    level_bits: [Vec<u64>; 2],
    /// Cells that this level has reached but not yet spread from. Their tile is in the queue.
    pending: Vec<u64>,
    queue: Stack<u32>,
    spare_queue: Stack<u32>,
    buckets: [Stack<Seeds>; RING],
    /// For each row of tiles, the cells from which up, and those from which down, is toward the
    /// start. Likewise for each column, with left and right.
    toward_by_row: Vec<[u64; 2]>,
    toward_by_col: Vec<[u64; 2]>,
    visits: u64,
}

impl<'a> Flood<'a> {
    fn new(Query { grid, start, goal, .. }: Query<'a>, detours: Detours) -> Self {
        let stride = grid.cols().div_ceil(8) + 1;
        let height = grid.rows().div_ceil(8) + 2;
        let toward = |tiles: usize, start: usize, line: fn(usize) -> u64| {
            let lines = |tile: usize, side| {
                (0..8).filter(|i| (8 * tile + i).cmp(&start) == side).map(line).sum()
            };
            (0..tiles)
                .map(|tile| {
                    [
                        lines(tile, std::cmp::Ordering::Greater),
                        lines(tile, std::cmp::Ordering::Less),
                    ]
                })
                .collect()
        };
        let mut flood = Self {
            grid,
            stride,
            detours,
            unseen: tiles_of(grid, stride, height),
            level_bits: [vec![0; stride * height], vec![0; stride * height]],
            pending: vec![0; stride * height],
            queue: Stack::default(),
            spare_queue: Stack::default(),
            buckets: Default::default(),
            toward_by_row: toward(height, start.row + 8, |row| ROW << (8 * row)),
            toward_by_col: toward(stride, start.col, |col| COLUMN << col),
            visits: 0,
        };
        let (tile, bit) = flood.locate(goal);
        flood.buckets[0].push_if(true, Seeds { tile: tile as u32, cells: 1 << bit });
        flood
    }

    fn locate(&self, Cell { row, col }: Cell) -> (usize, usize) {
        ((row / 8 + 1) * self.stride + col / 8, row % 8 * 8 + col % 8)
    }

    /// Modulo the ring. `None` for a wall, or a cell that has not been reached.
    fn level_of(&self, cell: Cell) -> Option<usize> {
        self.grid.is_open(cell).then(|| self.locate(cell)).and_then(|(tile, bit)| {
            let read = |plane: &[u64]| (plane[tile] >> bit & 1) as usize;
            (read(&self.unseen) == 0)
                .then(|| read(&self.level_bits[0]) + 2 * read(&self.level_bits[1]))
        })
    }

    /// Gives `level` to all that its seeds reach for free.
    fn fill(&mut self, level: usize) {
        let mut seeds = std::mem::take(&mut self.buckets[level]);
        for &Seeds { tile, cells } in seeds.drain() {
            self.reach(tile as usize, cells);
        }
        self.buckets[level] = seeds;

        // In waves, so that what comes into a tile from two sides is mostly spread in one visit.
        while !self.queue.is_empty() {
            let mut wave =
                std::mem::replace(&mut self.queue, std::mem::take(&mut self.spare_queue));
            self.visits += wave.len as u64;
            for &tile in wave.drain() {
                self.visit(tile as usize, level);
            }
            self.spare_queue = wave;
        }
    }

    #[inline]
    fn reach(&mut self, tile: usize, cells: u64) {
        let (fresh, pending) = (cells & self.unseen[tile], self.pending[tile]);
        self.pending[tile] = pending | fresh;
        self.queue.push_if((fresh != 0) & (pending == 0), tile as u32);
    }

    #[inline]
    fn visit(&mut self, tile: usize, level: usize) {
        let [up, down] = self.toward_by_row[(tile as u32 / self.stride as u32) as usize];
        let [left, right] = self.toward_by_col[(tile as u32 % self.stride as u32) as usize];
        let toward = [up, right, down, left];

        let mut unseen = self.unseen[tile];
        let mut reached = std::mem::take(&mut self.pending[tile]);
        loop {
            let before = reached;
            for way in [Up, Right, Down, Left] {
                reached |= inside(reached & toward[way as usize], way) & unseen;
            }
            if reached == before {
                break;
            }
        }
        unseen &= !reached;
        self.unseen[tile] = unseen;
        for (bit, plane) in self.level_bits.iter_mut().enumerate() {
            // Level 0 writes nothing, so the pages of its tiles are never touched.
            if level >> bit & 1 == 1 {
                plane[tile] |= reached;
            }
        }

        let neighbours = [tile - self.stride, tile + 1, tile + self.stride, tile - 1];
        let mut own_seeds = [0; 2];
        for way in [Up, Right, Down, Left] {
            let (free, neighbour) = (toward[way as usize], neighbours[way as usize]);
            if free != 0 {
                self.reach(neighbour, across(reached & free, way));
            }
            if free != u64::MAX {
                own_seeds[way as usize % 2] |= inside(reached & !free, way);
                self.sow(level, way, neighbour, across(reached & !free, way));
            }
        }
        self.sow(level, Up, tile, own_seeds[0]);
        self.sow(level, Right, tile, own_seeds[1]);
    }

    /// Keeps `cells`, which a detour that `way` reaches from `level`, for their own level.
    #[inline]
    fn sow(&mut self, level: usize, way: Direction, tile: usize, cells: u64) {
        let cells = cells & self.unseen[tile];
        let bucket = &mut self.buckets[(level + self.detours.levels[way as usize]) % RING];
        bucket.push_if(cells != 0, Seeds { tile: tile as u32, cells });
    }

    fn walk(&self, Query { start, goal, moves, .. }: Query, cost: u64) -> Option<Route> {
        let mut route = Route { start, moves: Vec::new(), cost };
        let mut here = start;
        while here != goal {
            let level = self.level_of(here)?;
            let way = moves.order.into_iter().find(|&way| {
                let is_detour = steps_toward(here, way, start) > 0;
                let detour = if is_detour { self.detours.levels[way as usize] } else { 0 };
                self.level_of(here.step(way)).is_some_and(|next| (next + detour) % RING == level)
            })?;
            route.moves.push(way);
            here = here.step(way);
        }
        Some(route)
    }
}

/// Where `cells` get with one step that `way`, within their tile.
#[inline]
fn inside(cells: u64, way: Direction) -> u64 {
    match way {
        Up => cells >> 8,
        Right => cells << 1 & !COLUMN,
        Down => cells << 8,
        Left => (cells & !COLUMN) >> 1,
    }
}

/// Where they get in the next tile.
#[inline]
fn across(cells: u64, way: Direction) -> u64 {
    match way {
        Up => cells << 56,
        Right => cells >> 7 & COLUMN,
        Down => cells >> 56,
        Left => (cells & COLUMN) << 7,
    }
}

/// Eight rows of 64 cells become eight tiles by transposing their bytes.
fn tiles_of(grid: &Grid, stride: usize, height: usize) -> Vec<u64> {
    let mut tiles = vec![0; stride * height];
    for (top, band) in (0..grid.rows()).step_by(8).zip(tiles[stride..].chunks_mut(stride)) {
        for (col, eight) in (0..grid.cols()).step_by(64).zip(band.chunks_mut(8)) {
            let word = |row| if row < grid.rows() { grid.word_at(Cell::new(row, col)) } else { 0 };
            let mut words: [u64; 8] = std::array::from_fn(|row| word(top + row));
            for (span, mask) in
                [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
            {
                for row in (0..8).filter(|row| row & span == 0) {
                    let swapped = (words[row] >> (8 * span) ^ words[row + span]) & mask;
                    words[row] ^= swapped << (8 * span);
                    words[row + span] ^= swapped;
                }
            }
            eight.copy_from_slice(&words[..eight.len()]);
        }
    }
    tiles
}
