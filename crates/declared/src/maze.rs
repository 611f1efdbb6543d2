//! One input, and each of its tests.

use std::sync::Arc;

pub use puzzle_core::Values;
use puzzle_core::grid::{Cell, CellCosts, Direction, Grid};
use puzzle_core::space::{Budget, Terrain};

use crate::kinds::Kind;
use crate::rules::{Cells, End, Rules};

/// What every cell is in an input with no map.
pub const FLOOR: &str = ".";

#[derive(Clone)]
pub struct Input {
    pub rules: Arc<Rules>,
    pub tests: Vec<Arc<Maze>>,
    /// What `{test}` is for the first: 1, unless this is a part of a larger input.
    pub first_number: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    /// A marked end is open. Levels stand one below another.
    pub grid: Grid,
    /// An index into the symbols, or a cost. It is 0 at a marked end.
    pub values: Values,
    /// Unless it is a mark of a terrain, a corner or given, it means nothing. So too for the goal.
    pub start: Cell,
    pub goal: Cell,
    /// `u64::MAX` where the input has none.
    pub budget: u64,
    pub levels: usize,
    /// Those that the input gives for the start and the goal.
    pub headings: [Option<Direction>; 2],
    /// As the rules list them.
    pub numbers: Vec<u64>,
    pub lists: Vec<Vec<Cell>>,
}

impl Maze {
    /// Of one level, with nothing else.
    pub fn new(grid: Grid, values: Values, start: Cell, goal: Cell) -> Self {
        let (headings, numbers, lists) = Default::default();
        Self { grid, values, start, goal, budget: u64::MAX, levels: 1, headings, numbers, lists }
    }

    /// The maze under `rules`, to solve, check and draw, unless they need a `World`.
    pub fn terrain(&self, rules: &Rules) -> Option<Terrain> {
        let (moves, cost) = (rules.terrain_moves?, |cell| self.cost(rules, cell).unwrap_or(0));
        Some(Terrain {
            costs: rules.has_cell_costs().then(|| CellCosts::of(&self.grid, cost)),
            pays_start: rules.counts_start,
            budget: (self.budget < u64::MAX)
                .then_some(Budget { name: "budget", most: self.budget }),
            prefers_fewest_moves: rules.may_have_free_cells(),
            ..Terrain::new(self.grid.clone(), self.start, self.goal, moves)
        })
    }

    /// Of one level.
    pub fn rows(&self) -> usize {
        self.grid.rows() / self.levels
    }

    /// The level, the row and the column, from 0.
    pub fn place(&self, Cell { row, col }: Cell) -> [usize; 3] {
        if self.levels == 1 { [0, row, col] } else { [row / self.rows(), row % self.rows(), col] }
    }

    /// Where the values are implied: the kind of a wall, and then of an open cell.
    pub fn implied_kinds(rules: &Rules) -> [Kind; 2] {
        let symbols = rules.symbols();
        let first = |is_open| symbols.iter().position(|symbol| symbol.cost.is_some() == is_open);
        let floor = symbols.iter().position(|symbol| symbol.mark == FLOOR && symbol.cost.is_some());
        [first(false), floor.or(first(true))].map(|kind| kind.unwrap_or(0) as Kind)
    }

    /// The kind that the input has in `cell`, or its number. Lists may mark it otherwise.
    pub fn written(&self, rules: &Rules, cell: Cell) -> u32 {
        let implied = || Self::implied_kinds(rules)[usize::from(self.grid.is_open(cell))].into();
        self.value(cell).unwrap_or_else(implied)
    }

    /// `None` where the values are implied.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        let index = cell.row * self.grid.cols() + cell.col;
        match &self.values {
            Values::Implied => None,
            Values::Narrow(values) => Some(values[index].into()),
            Values::Wide(values) => Some(values[index]),
        }
    }

    /// The character that marks `cell` as an end, if one does.
    pub fn mark(&self, rules: &Rules, cell: Cell) -> Option<char> {
        match (rules.start, rules.goal) {
            (End::Mark(mark), _) if cell == self.start => Some(mark),
            (_, End::Mark(mark)) if cell == self.goal => Some(mark),
            _ => None,
        }
    }

    /// What it costs to enter `cell`. `None` for a wall, and outside.
    pub fn cost(&self, rules: &Rules, cell: Cell) -> Option<u32> {
        if !self.grid.is_open(cell) {
            return None;
        }
        if self.mark(rules, cell).is_some() {
            return Some(1);
        }
        match (&rules.cells, self.value(cell)) {
            (Cells::Costs, value) => value,
            (Cells::Numbers, _) => Some(1),
            (Cells::Symbols(symbols), Some(index)) => symbols[index as usize].cost,
            (Cells::Symbols(symbols), None) => symbols.iter().find_map(|symbol| symbol.cost),
        }
    }
}

#[cfg(test)]
mod tests;
