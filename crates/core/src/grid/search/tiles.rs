//! A search that counts detours, on tiles of 8×8 cells that each fit a `u64`.
//!
//! Every route makes the same net progress, so routes differ only in their detours: a step away
//! from where it is going, and the step back. Searching from the goal, a step toward the start is
//! therefore free, and a step away costs the two opposite moves together. A cell's *level* is the
//! sum of its detours, in units of their common divisor:
//!
//! ```text
//! S . # . G        2 2 # 0 0
//! . . # . .        2 2 # 1 1        levels for mouse, where each detour adds 1
//! . . . . .        2 2 2 2 2
//! ```
//!
//! Open ground has few levels, and each is flooded with shifts and masks, a tile at a time.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};

use super::pages::Zeroed;
use super::tile_bits::{COLUMN, ROW, across, eight_tiles, inside, spread};
use super::{Four, Outcome, Query, steps_toward, stride_of};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::stack::Stack;
use crate::grid::{Cell, Grid, Route};

/// The current level, and those that one detour can lead to.
const RING: usize = 4;

/// In corridors a level is a cell or two, and tiles only add work. That shows once this many
/// levels have each visited fewer tiles than this on average.
const TRIAL_LEVELS: u64 = 2048;
const MIN_VISITS_PER_LEVEL: u64 = 64;

pub(super) fn search_if_suited(query: Query) -> Outcome {
    // Thinner than a tile, most of each would be empty.
    if query.grid.rows().min(query.grid.cols()) < 8 {
        return Outcome::Declined;
    }
    search(query, TRIAL_LEVELS)
}

pub(super) fn search(query: Query, trial_levels: u64) -> Outcome {
    let Some(detours) = Detours::of(query.moves) else { return Outcome::Declined };
    let last_level = (query.budget - query.direct_cost()) / detours.unit;
    let mut memory = None;
    let mut flood = Flood::new(query, detours, &mut memory);
    let mut visits = 0;
    for level in 0..=last_level {
        visits += flood.fill(level as usize % RING);
        // Only now, with the level whole, do ties come out right.
        if flood.level_of(query.start).is_some() {
            let cost = query.direct_cost() + level * detours.unit;
            return Outcome::Solved(flood.walk(query, cost));
        }
        // One empty level is not the end, since a detour may skip levels.
        if flood.landings.iter().all(Stack::is_empty) {
            break;
        }
        if level >= trial_levels && visits < level * MIN_VISITS_PER_LEVEL {
            return Outcome::Declined;
        }
    }
    Outcome::Solved(None)
}

/// What a step away from the start costs, with the step back that it makes necessary.
#[derive(Clone, Copy)]
struct Detours {
    /// The cost of one level.
    unit: u64,
    /// The levels that a step away adds, by direction.
    levels: [usize; 4],
}

impl Detours {
    /// `None` if the costs do not fit the ring.
    fn of(moves: &Four) -> Option<Self> {
        let costs =
            Direction::FOUR.map(|way| usize::from(moves.cost(way) + moves.cost(way.opposite())));
        // Their greatest common divisor. They are small enough to try each.
        let unit = (1..=costs[0])
            .rev()
            .find(|&unit| costs.iter().all(|cost| cost.is_multiple_of(unit)))?;
        let levels = costs.map(|cost| cost / unit);
        if levels.iter().any(|&added| added >= RING) {
            return None;
        }
        Some(Self { unit: unit as u64, levels })
    }

    /// Levels are kept modulo this. It tells neighbours apart, since no detour adds as many.
    fn modulus(self) -> usize {
        if self.levels == [1; 4] { 2 } else { RING }
    }
}

/// As small as can be, since the search waits for memory more than for anything else.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    /// Open cells that have no level yet.
    unseen: u64,
    /// For a cell with a level, its low bit. For an unseen cell, whether it is *pending*: this
    /// level has come to it but not yet spread from it.
    marks: u64,
}

impl Tile {
    /// While there are any, a visit to the tile is waiting.
    #[inline]
    fn pending(self) -> u64 {
        self.marks & self.unseen
    }
}

/// Cells of one tile that a detour lands on.
#[derive(Clone, Copy, Default)]
struct Landing {
    tile: u32,
    cells: u64,
}

/// For a row or a column of tiles, the cells from which a step is toward the start.
#[derive(Clone, Copy)]
struct Toward {
    /// A step up, or left.
    backward: u64,
    /// A step down, or right.
    forward: u64,
}

impl Toward {
    /// One for each of `tiles` along an axis on which the start is at line `start`. `cells_of`
    /// gives the cells of one of a tile's eight lines.
    fn along(tiles: usize, start: usize, cells_of: fn(usize) -> u64) -> Vec<Self> {
        let mut all = vec![Self { backward: 0, forward: 0 }; tiles];
        for (tile, toward) in all.iter_mut().enumerate() {
            for line in 0..8 {
                match (8 * tile + line).cmp(&start) {
                    Ordering::Greater => toward.backward |= cells_of(line),
                    Ordering::Less => toward.forward |= cells_of(line),
                    Ordering::Equal => {}
                }
            }
        }
        all
    }
}

/// Where a cell is kept.
struct Location {
    tile: usize,
    bit: usize,
}

/// Tiles are stored row by row, with empty ones all round.
struct Flood<'a> {
    grid: &'a Grid,
    stride: usize,
    detours: Detours,
    tiles: &'a mut [Tile],
    /// The high bit of each cell's level. Empty if the low bit is enough.
    high_bits: Vec<u64>,
    /// The tiles that the current level has come to.
    queue: Stack<u32>,
    /// Where this level and the next three begin.
    landings: [Stack<Landing>; RING],
    /// In tiles, with the border.
    start_tile: Cell,
    toward_by_row: Vec<Toward>,
    toward_by_col: Vec<Toward>,
}

impl<'a> Flood<'a> {
    fn new(
        Query { grid, start, goal, .. }: Query<'a>,
        detours: Detours,
        memory: &'a mut Option<Zeroed<Tile>>,
    ) -> Self {
        let stride = stride_of::<Tile>(grid.cols().div_ceil(8));
        let height = grid.rows().div_ceil(8) + 2;
        let tiles = memory.insert(Zeroed::new(stride * height)).items();
        fill_tiles(tiles, grid, stride);
        let mut flood = Self {
            grid,
            stride,
            detours,
            tiles,
            high_bits: vec![0; if detours.modulus() > 2 { stride * height } else { 0 }],
            queue: Stack::default(),
            landings: Default::default(),
            // The border above moves every row down by a tile.
            start_tile: Cell::new(start.row / 8 + 1, start.col / 8),
            toward_by_row: Toward::along(height, start.row + 8, |row| ROW << (8 * row)),
            toward_by_col: Toward::along(stride, start.col, |col| COLUMN << col),
        };
        let Location { tile, bit } = flood.locate(goal);
        flood.landings[0].push_if(true, Landing { tile: tile as u32, cells: 1 << bit });
        flood
    }

    fn locate(&self, Cell { row, col }: Cell) -> Location {
        Location { tile: (row / 8 + 1) * self.stride + col / 8, bit: row % 8 * 8 + col % 8 }
    }

    /// Up to the modulus. `None` for a wall, or a cell that has not been reached.
    fn level_of(&self, cell: Cell) -> Option<usize> {
        if !self.grid.is_open(cell) {
            return None;
        }
        let Location { tile, bit } = self.locate(cell);
        let Tile { unseen, marks } = self.tiles[tile];
        if (unseen >> bit) & 1 == 1 {
            return None;
        }
        let low = (marks >> bit) & 1;
        let high = match self.high_bits.get(tile) {
            Some(high_bits) => (high_bits >> bit) & 1,
            None => 0,
        };
        Some((low + 2 * high) as usize)
    }

    /// Gives `work`, by direction, the tile's cells from which that step is toward the start.
    ///
    /// Most tiles lie wholly in one quadrant around the start. `work` is compiled for each, and then
    /// has only two directions to try.
    #[inline(always)]
    fn with_toward<T>(&mut self, tile: u32, work: impl FnOnce(&mut Self, [u64; 4]) -> T) -> T {
        const ALL: u64 = u64::MAX;
        // `tile` stays 32 bits wide for these, since a narrow division is quicker.
        let (row, col) =
            ((tile / self.stride as u32) as usize, (tile % self.stride as u32) as usize);
        if row == self.start_tile.row || col == self.start_tile.col {
            let (vertical, sideways) = (self.toward_by_row[row], self.toward_by_col[col]);
            return work(
                self,
                [vertical.backward, sideways.forward, vertical.forward, sideways.backward],
            );
        }
        match (row > self.start_tile.row, col > self.start_tile.col) {
            (true, true) => work(self, [ALL, 0, 0, ALL]),
            (true, false) => work(self, [ALL, ALL, 0, 0]),
            (false, true) => work(self, [0, 0, ALL, ALL]),
            (false, false) => work(self, [0, ALL, ALL, 0]),
        }
    }

    /// Finds all the cells of `level`, and says how many visits to tiles that took.
    fn fill(&mut self, level: usize) -> u64 {
        // A level begins where detours from earlier ones land, and spreads from there for free.
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        for &Landing { tile, cells } in self.landings[level].items() {
            reach(self.tiles, &mut queue, tile as usize, cells);
        }
        self.landings[level].clear();
        // First in, first out: what enters a tile from two sides is then mostly spread in one
        // visit.
        let mut made = 0;
        while let Some(&tile) = queue.items().get(made) {
            self.with_toward(
                tile,
                #[inline(always)]
                |flood, toward| {
                    let reached = flood.visit(tile as usize, toward, level, &mut queue);
                    flood.note_detours(tile as usize, reached, toward, level);
                },
            );
            made += 1;
        }
        self.queue = queue;
        made as u64
    }

    /// Spreads a tile's pending cells by free steps, and gives all that they reach within it.
    #[inline(always)]
    fn visit(
        &mut self,
        tile: usize,
        toward: [u64; 4],
        level: usize,
        queue: &mut Stack<u32>,
    ) -> u64 {
        let Tile { unseen, marks } = self.tiles[tile];
        let reached = spread(self.tiles[tile].pending(), toward, unseen);
        // The marks of these cells stop meaning "pending", and become the level's low bit.
        let marks = if level & 1 == 1 { marks | reached } else { marks & !reached };
        self.tiles[tile] = Tile { unseen: unseen & !reached, marks };
        if level & 2 == 2
            && let Some(high) = self.high_bits.get_mut(tile)
        {
            *high |= reached;
        }
        for way in Direction::FOUR {
            if toward[way as usize] != 0 {
                let spill = across(reached & toward[way as usize], way);
                reach(self.tiles, queue, beside(tile, way, self.stride), spill);
            }
        }
        reached
    }

    /// Steps away from the start, from the cells `reached`. It is done now, while the tiles around
    /// are in the cache.
    #[inline(always)]
    fn note_detours(&mut self, tile: usize, reached: u64, toward: [u64; 4], level: usize) {
        let [vertical, sideways] =
            [Up, Right].map(|way| (level + self.detours.levels[way as usize]) % RING);
        if vertical == sideways {
            self.step_away(tile, reached, toward, Direction::FOUR, vertical);
        } else {
            self.step_away(tile, reached, toward, [Up, Down], vertical);
            self.step_away(tile, reached, toward, [Left, Right], sideways);
        }
    }

    #[inline(always)]
    fn step_away<const N: usize>(
        &mut self,
        tile: usize,
        reached: u64,
        toward: [u64; 4],
        ways: [Direction; N],
        later_level: usize,
    ) {
        let landings = &mut self.landings[later_level];
        let mut own = 0;
        for way in ways {
            if toward[way as usize] != u64::MAX {
                let cells = reached & !toward[way as usize];
                own |= inside(cells, way);
                land(self.tiles, landings, beside(tile, way, self.stride), across(cells, way));
            }
        }
        land(self.tiles, landings, tile, own);
    }

    /// From the start, takes the first move that drops by exactly the levels that it adds.
    fn walk(&self, Query { start, goal, moves, .. }: Query, cost: u64) -> Option<Route> {
        let mut route = Route { start, moves: Vec::new(), cost };
        let mut here = start;
        while here != goal {
            let level = self.level_of(here)?;
            let way = moves.order.into_iter().find(|&way| {
                // The flood made this step in reverse, so it is a detour if it nears the start.
                let is_detour = steps_toward(here, way, start) > 0;
                let detour = if is_detour { self.detours.levels[way as usize] } else { 0 };
                self.level_of(here.step(way))
                    .is_some_and(|next| (next + detour) % self.detours.modulus() == level)
            })?;
            route.moves.push(way);
            here = here.step(way);
        }
        Some(route)
    }
}

/// Notes that the current level has come to `cells`, and queues their tile unless it is waiting.
#[inline]
fn reach(tiles: &mut [Tile], queue: &mut Stack<u32>, tile: usize, cells: u64) {
    let (fresh, pending) = (cells & tiles[tile].unseen, tiles[tile].pending());
    tiles[tile].marks |= fresh;
    // `&` and not `&&`, which would be a branch.
    queue.push_if((fresh != 0) & (pending == 0), tile as u32);
}

/// Notes that a later level will come to `cells`, unless they all have a level already.
#[inline]
fn land(tiles: &[Tile], landings: &mut Stack<Landing>, tile: usize, cells: u64) {
    let cells = cells & tiles[tile].unseen;
    landings.push_if(cells != 0, Landing { tile: tile as u32, cells });
}

#[inline]
fn beside(tile: usize, way: Direction, stride: usize) -> usize {
    match way {
        Up => tile - stride,
        Right => tile + 1,
        Down => tile + stride,
        _ => tile - 1,
    }
}

fn fill_tiles(tiles: &mut [Tile], grid: &Grid, stride: usize) {
    let bands = tiles[stride..].chunks_mut(stride);
    for (row, band) in (0..grid.rows()).step_by(8).zip(bands) {
        for (col, eight) in (0..grid.cols()).step_by(64).zip(band.chunks_mut(8)) {
            let words = eight_tiles(grid, Cell::new(row, col));
            for (tile, open) in eight.iter_mut().zip(words) {
                tile.unseen = open;
            }
        }
    }
}
