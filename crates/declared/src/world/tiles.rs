//! Breadth-first search of 8 by 8 cells at a time, for a world with no state and steps to the sides.
//!
//! It may have optional portals, and fires that spread as the mover does.

use std::ops::ControlFlow;

use puzzle_core::grid::{Cell, Direction, Grid};

use super::board::Spot;
use super::step::Node;
use super::whole::World;
use crate::expression::{Expr, Fact, Operator, Property, Side};
use crate::rules::{End, Offset, Portal, Reach, Rule};

/// A tile's bits go row by row, from the lowest.
const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

/// What spreads over the open cells. There is a margin of one tile.
#[derive(Clone)]
struct Wave {
    tiles_across: usize,
    /// By tile: the cells that it may still enter, and those that it enters next.
    tiles: Vec<[u64; 2]>,
    /// The tiles that have some of the latter.
    touched: Vec<u32>,
    /// The cells that it has just entered, by tile.
    front: Vec<(u32, u64)>,
}

impl Wave {
    fn over(grid: &Grid) -> Self {
        let tiles_across = grid.cols().div_ceil(8) + 2;
        let mut tiles = vec![[0; 2]; tiles_across * (grid.rows().div_ceil(8) + 2)];
        for row in 0..grid.rows() {
            let band = &mut tiles[(row / 8 + 1) * tiles_across + 1..][..tiles_across - 2];
            for (col, eight) in (0..).step_by(64).zip(band.chunks_mut(8)) {
                let word = grid.word_at(Cell::new(row, col))
                    & u64::MAX >> 64_usize.saturating_sub(grid.cols() - col);
                for (tile, cells) in eight.iter_mut().zip(word.to_le_bytes()) {
                    tile[0] |= u64::from(cells) << (row % 8 * 8);
                }
            }
        }
        Self { tiles_across, tiles, touched: Vec::new(), front: Vec::new() }
    }

    #[inline]
    fn place(&self, Cell { row, col }: Cell) -> (usize, u64) {
        ((row / 8 + 1) * self.tiles_across + col / 8 + 1, 1 << (row % 8 * 8 + col % 8))
    }

    /// Even a wall may be a source.
    fn begin_at(&mut self, cell: Cell) {
        let (tile, bit) = self.place(cell);
        self.tiles[tile][0] |= bit;
        self.offer(tile, bit);
    }

    #[inline(always)]
    fn offer(&mut self, tile: usize, cells: u64) {
        let [free, next] = &mut self.tiles[tile];
        let new = cells & *free;
        if new != 0 {
            if *next == 0 {
                self.touched.push(tile as u32);
            }
            (*free, *next) = (*free ^ new, *next | new);
        }
    }

    /// What has been offered becomes the front.
    fn settle(&mut self) {
        self.front.clear();
        let entered = |tile: u32| (tile, std::mem::take(&mut self.tiles[tile as usize][1]));
        self.front.extend(self.touched.drain(..).map(entered));
    }

    fn spread(&mut self) {
        for index in 0..self.front.len() {
            let (tile, cells) = (self.front[index].0 as usize, self.front[index].1);
            self.offer(
                tile,
                cells << 8 | cells >> 8 | (cells & !LAST_COL) << 1 | (cells & !FIRST_COL) >> 1,
            );
            self.offer(tile - 1, (cells & FIRST_COL) << 7);
            self.offer(tile + 1, (cells & LAST_COL) >> 7);
            self.offer(tile - self.tiles_across, cells << 56);
            self.offer(tile + self.tiles_across, cells >> 56);
        }
    }
}

impl World {
    /// Where tiles can be flooded: which of the distances the mover must keep ahead of. Every step is
    /// taken to cost the same.
    pub(super) fn fires_for_tiles(&self) -> Option<Vec<usize>> {
        let (rules, mechanics) = (&self.rules, &self.rules.mechanics);
        let are_sides = |offsets: &[Offset]| {
            offsets.len() == 4
                && Direction::FOUR.iter().all(|&it| offsets.contains(&Offset::of(it)))
        };
        let offsets = Vec::from_iter(
            mechanics.ways.iter().filter(|way| !way.is_portal).map(|way| way.offset),
        );
        let has_jumps = mechanics.ways.iter().any(|way| way.is_portal);
        let is_plain = self.layers.count == 1
            && self.board.levels == 1
            && are_sides(&offsets)
            && mechanics.cell_rules.is_empty()
            && mechanics
                .moves
                .iter()
                .all(|it| it.rule.is_empty() && matches!(it.reach, Reach::One | Reach::Portal))
            && rules.symbols().iter().all(|it| {
                it.portal.is_none() || (has_jumps && it.portal == Some(Portal::Optional))
            })
            && (rules.goal != End::Outside || mechanics.goal_rule.is_empty());
        let fire = |rule: &Rule| {
            let Expr::Binary(Operator::Less, sides) = rule.deadline()? else { return None };
            let [
                Expr::Fact(Fact::Time),
                Expr::Fact(Fact::Cell(Side::Entered, Property::Distance(index))),
            ] = **sides
            else {
                return None;
            };
            let distance = &mechanics.distances[index];
            let keeps_pace = rules.uniform_cost() == Some(1)
                && !rules.counts_start
                && are_sides(&distance.offsets);
            (keeps_pace && distance.blocked_by.is_none() && rule.effects.is_empty())
                .then_some(index)
        };
        is_plain.then(|| mechanics.step_rules.iter().map(fire).collect())?
    }

    /// By tile, with the portals and the ways out. It is empty if it would be about all cells.
    fn watched_cells(&self, wave: &Wave, watched: Option<&[Spot]>) -> Vec<u64> {
        let board = &self.board;
        let count =
            |watched: &[Spot]| watched.len() + self.portals.iter().map(Vec::len).sum::<usize>();
        let Some(watched) = watched.filter(|it| count(it) < board.cell_count() / 16) else {
            return Vec::new();
        };
        let portals = self.portals.iter().flatten().map(|&spot| spot as usize);
        let cells = watched.iter().copied().chain(portals).map(|spot| board.cell(spot));
        let sides =
            (0..board.rows).flat_map(|row| [0, board.cols - 1].map(|col| Cell::new(row, col)));
        let ends =
            (0..board.cols).flat_map(|col| [0, board.rows - 1].map(|row| Cell::new(row, col)));
        let mut tiles = vec![0; wave.tiles.len()];
        for cell in cells.chain(sides.chain(ends).take_while(|_| self.rules.goal == End::Outside)) {
            let (tile, bit) = wave.place(cell);
            tiles[tile] |= bit;
        }
        tiles
    }

    /// `visit` gets states with their least costs, in order: at least those on the `watched` spots, and
    /// without those, all. `reached` counts them all.
    #[inline]
    pub(super) fn flood_tiles(
        &self,
        fires: &[usize],
        step_cost: u64,
        watched: Option<&[Spot]>,
        reached: &mut u64,
        mut visit: impl FnMut(Node, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (board, mut mover, mut cost) = (&self.board, Wave::over(&self.grid), 0);
        let mut fires = Vec::from_iter(fires.iter().map(|&index| {
            let mut fire = mover.clone();
            self.sources[index].iter().for_each(|&spot| fire.begin_at(board.cell(spot)));
            fire
        }));
        for (start, paid) in self.begun() {
            mover.begin_at(board.cell(start.spot));
            cost = paid;
        }
        let mut has_jumps: [bool; 256] =
            std::array::from_fn(|kind| self.portals.get(kind).is_some_and(|it| it.len() > 1));
        let may_leave = self.rules.goal == End::Outside;
        let is_watched = self.watched_cells(&mover, watched);
        for steps in 0_u64.. {
            mover.settle();
            if mover.front.is_empty() {
                break;
            }
            // A fire is a step ahead, since it wins a tie.
            for fire in &mut fires {
                for _ in 0..if steps == 0 { 2 } else { 1 } {
                    fire.settle();
                    fire.front
                        .iter()
                        .for_each(|&(tile, cells)| mover.tiles[tile as usize][0] &= !cells);
                    fire.spread();
                }
            }
            let (mut portals, mut exit) = (Vec::new(), None);
            for &(tile, mut cells) in &mover.front {
                *reached += u64::from(cells.count_ones());
                cells &= is_watched.get(tile as usize).unwrap_or(&u64::MAX);
                if cells == 0 {
                    continue;
                }
                let (top, left) = (
                    tile as usize / mover.tiles_across * 8 - 8,
                    tile as usize % mover.tiles_across * 8 - 8,
                );
                let (corner, down) = (board.spot(Cell::new(top, left)), board.row_length);
                while cells != 0 {
                    let (row, col) =
                        (cells.trailing_zeros() as usize / 8, cells.trailing_zeros() as usize % 8);
                    let spot = corner + row * down + col;
                    cells &= cells - 1;
                    visit(Node { spot, layer: 0 }, cost)?;
                    if !self.portals.is_empty() && has_jumps[usize::from(board.kinds[spot])] {
                        has_jumps[usize::from(board.kinds[spot])] = false;
                        portals.push(spot);
                    }
                    if may_leave
                        && ([0, board.rows - 1].contains(&(top + row))
                            || [0, board.cols - 1].contains(&(left + col)))
                    {
                        exit = Some(Node { spot, layer: self.outside_layer() });
                    }
                }
            }
            cost += step_cost;
            exit.map_or(ControlFlow::Continue(()), |exit| visit(exit, cost))?;
            mover.spread();
            for &twin in portals.into_iter().flat_map(|portal| self.optional_twins(portal)) {
                let (tile, bit) = mover.place(board.cell(twin as usize));
                mover.offer(tile, bit);
            }
        }
        ControlFlow::Continue(())
    }
}
