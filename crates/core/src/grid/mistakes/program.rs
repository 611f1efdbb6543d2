//! How one program moves about a maze, whatever its method of search.

use super::rules::{Move, Rules};
use super::terrain::{Terrain, Walk};
use crate::grid::Cell;

pub struct Program<'a> {
    pub terrain: &'a Terrain,
    /// In the order in which it tries them.
    pub moves: Vec<Move>,
    pub budget: u64,
    pub edges: Edges,
    pub open_sides: OpenSides,
    pub pays_start: bool,
    /// Whether a step costs the toll of the cell that it leaves.
    pub pays_on_leaving: bool,
}

/// What lies beyond the edge.
#[derive(Clone, Copy, Debug)]
pub enum Edges {
    Walls,
    /// Index -1 is the last, as in Python.
    WrapBelowZero,
    Wrap,
    /// A row's end touches the next row's start, as in a flat array.
    Spill,
}

/// How many of the two cells beside a diagonal step must be open.
#[derive(Clone, Copy)]
pub enum OpenSides {
    Both,
    One,
    Neither,
}

/// A step that the program takes for legal. Cells are indices.
#[derive(Clone, Copy)]
pub struct Step {
    pub to: usize,
    pub cost: u64,
}

impl<'a> Program<'a> {
    /// One that follows the rules.
    pub fn new(rules: &Rules, terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            moves: rules.moves.clone(),
            budget: terrain.budget,
            edges: Edges::Walls,
            open_sides: if rules.cuts_corners { OpenSides::Neither } else { OpenSides::Both },
            pays_start: rules.pays_start,
            pays_on_leaving: false,
        }
    }

    #[must_use]
    pub fn in_order(mut self, order: &[usize]) -> Self {
        self.moves = order.iter().map(|&index| self.moves[index]).collect();
        self
    }

    /// The start with what it costs to be there, and the goal. `None` if either is no open cell.
    pub fn ends(&self) -> Option<(Step, usize)> {
        let Terrain { start, goal, .. } = *self.terrain;
        let toll = self.terrain.toll(start)?;
        self.terrain.toll(goal)?;
        let cost = if self.pays_start { toll.into() } else { 0 };
        Some((Step { to: self.terrain.index(start), cost }, self.terrain.index(goal)))
    }

    pub fn step(&self, from: Cell, Move { heading, price }: Move) -> Option<Step> {
        let terrain = self.terrain;
        let to = self.over_edge(from.step(heading));
        let mut toll = terrain.toll(to)?;
        if heading.is_diagonal() && !self.can_pass_corners(from, to) {
            return None;
        }
        if self.pays_on_leaving {
            toll = terrain.toll(from)?;
        }
        Some(Step { to: terrain.index(to), cost: price.saturating_mul(toll.into()) })
    }

    fn can_pass_corners(&self, from: Cell, to: Cell) -> bool {
        let is_open = |row, col| self.terrain.toll(Cell::new(row, col)).is_some();
        match self.open_sides {
            OpenSides::Both => is_open(from.row, to.col) && is_open(to.row, from.col),
            OpenSides::One => is_open(from.row, to.col) || is_open(to.row, from.col),
            OpenSides::Neither => true,
        }
    }

    /// To the goal by straight steps, with no wall in the way.
    pub fn manhattan_cost(&self, from: usize) -> u64 {
        let (from, goal) = (self.terrain.cell(from), self.terrain.goal);
        let price = self.moves.iter().map(|way| way.price).min().unwrap_or(0);
        price * (from.row.abs_diff(goal.row) + from.col.abs_diff(goal.col)) as u64
    }

    /// Where the program takes `cell` to be. One before 0 is `usize::MAX`.
    fn over_edge(&self, Cell { row, col }: Cell) -> Cell {
        let Terrain { rows, cols, .. } = *self.terrain;
        match self.edges {
            Edges::Walls => Cell::new(row, col),
            Edges::WrapBelowZero => Cell::new(from_end(row, rows), from_end(col, cols)),
            Edges::Wrap => Cell::new(from_end(row, rows) % rows, from_end(col, cols) % cols),
            Edges::Spill if col == cols => Cell::new(row.wrapping_add(1), 0),
            Edges::Spill if col == usize::MAX => Cell::new(row.wrapping_sub(1), cols - 1),
            Edges::Spill => Cell::new(row, col),
        }
    }

    pub fn walk(&self, indices: impl IntoIterator<Item = usize>, cost: u64) -> Walk {
        Walk { cells: indices.into_iter().map(|index| self.terrain.cell(index)).collect(), cost }
    }
}

fn from_end(line: usize, side: usize) -> usize {
    if line == usize::MAX { side - 1 } else { line }
}
