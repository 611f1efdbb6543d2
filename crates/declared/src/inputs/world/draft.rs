//! A maze in a form that is easy to change.

use puzzle_core::grid::{Cell, Direction, Grid};

use crate::maze::{Maze, Values};
use crate::rules::{Cells, InputField, Rules};

#[derive(Clone)]
pub struct Draft {
    pub levels: usize,
    /// Of one level.
    pub rows: usize,
    pub cols: usize,
    /// Each cell's kind, with what the lists mark; or its number.
    pub cells: Vec<u32>,
    /// The start and the goal, where the input gives them.
    pub ends: [Cell; 2],
    pub headings: [Option<Direction>; 2],
    pub numbers: Vec<u64>,
    pub budget: u64,
    /// Those with a mark are empty, since `cells` has them.
    pub lists: Vec<Vec<Cell>>,
}

impl Draft {
    pub fn of(rules: &Rules, maze: &Maze) -> Self {
        let mut draft = Self {
            levels: maze.levels,
            rows: maze.rows(),
            cols: maze.grid.cols(),
            cells: maze.grid.cells().map(|cell| maze.written(rules, cell)).collect(),
            ends: [maze.start, maze.goal],
            headings: maze.headings,
            numbers: maze.numbers.clone(),
            budget: maze.budget,
            lists: maze.lists.clone(),
        };
        for (index, list) in rules.lists.iter().enumerate() {
            let Some(mark) = list.mark else { continue };
            for cell in std::mem::take(&mut draft.lists[index]) {
                draft.set(cell, mark.into());
            }
        }
        draft
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    pub fn at(&self, cell: Cell) -> u32 {
        self.cells[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, value: u32) {
        let index = self.index(cell);
        self.cells[index] = value;
    }

    /// Of its level.
    pub fn is_on_border(&self, Cell { row, col }: Cell) -> bool {
        [0, self.rows - 1].contains(&(row % self.rows)) || [0, self.cols - 1].contains(&col)
    }

    /// Under a listed cell, the map has `floor`. `None` if lists that share a count differ in length.
    pub fn maze(&self, rules: &Rules, floor: u32) -> Option<Maze> {
        let (mut lists, mut numbers) = (self.lists.clone(), self.numbers.clone());
        let is_implied = rules.is_binary() || !rules.has(InputField::Grid);
        let mut values = if is_implied { Values::Implied } else { Values::Narrow(Vec::new()) };
        let grid = Grid::from_fn(self.levels * self.rows, self.cols, |cell| {
            let mut value = self.at(cell);
            if let Some(list) =
                rules.lists.iter().position(|it| it.mark.map(u32::from) == Some(value))
            {
                lists[list].push(cell);
                value = floor;
            }
            values.push(value);
            !matches!(&rules.cells, Cells::Symbols(symbols) if symbols[value as usize].cost.is_none())
        });
        for (list, cells) in rules.lists.iter().zip(&lists) {
            numbers[list.count] = cells.len() as u64;
        }
        if rules
            .lists
            .iter()
            .zip(&lists)
            .any(|(list, cells)| numbers[list.count] != cells.len() as u64)
        {
            return None;
        }
        let [start, goal] = [(rules.start, self.ends[0]), (rules.goal, self.ends[1])]
            .map(|(end, given)| end.corner(grid.rows(), grid.cols()).unwrap_or(given));
        let (levels, headings, budget) = (self.levels, self.headings, self.budget);
        Some(Maze {
            levels,
            headings,
            budget,
            numbers,
            lists,
            ..Maze::new(grid, values, start, goal)
        })
    }
}
