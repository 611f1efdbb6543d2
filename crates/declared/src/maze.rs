//! One input, and each of its tests.

use std::sync::Arc;

pub use puzzle_core::Values;
use puzzle_core::grid::{Cell, CellCosts, Grid};
use puzzle_core::space::{Budget, Terrain};

use crate::rules::{Cells, End, Rules};

#[derive(Clone)]
pub struct Input {
    pub rules: Arc<Rules>,
    pub tests: Vec<Arc<Maze>>,
    /// What `{test}` is for the first: 1, unless this is a part of a larger input.
    pub first_number: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    /// A marked end is open.
    pub grid: Grid,
    /// An index into the symbols, or a cost. It is 0 at a marked end.
    pub values: Values,
    pub start: Cell,
    pub goal: Cell,
    /// `u64::MAX` where the input has none.
    pub budget: u64,
}

impl Maze {
    /// The maze under `rules`, to solve, check and draw.
    pub fn terrain(&self, rules: &Rules) -> Terrain {
        let cost = |cell| self.cost(rules, cell).unwrap_or(0);
        Terrain {
            costs: rules.has_cell_costs().then(|| CellCosts::of(&self.grid, cost)),
            pays_start: rules.counts_start,
            budget: (self.budget < u64::MAX)
                .then_some(Budget { name: "budget", most: self.budget }),
            prefers_fewest_moves: rules.may_have_free_cells(),
            ..Terrain::new(self.grid.clone(), self.start, self.goal, rules.moves)
        }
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
            (Cells::Symbols(symbols), Some(index)) => symbols[index as usize].cost,
            (Cells::Symbols(symbols), None) => symbols.iter().find_map(|symbol| symbol.cost),
        }
    }
}

#[cfg(test)]
mod tests;
