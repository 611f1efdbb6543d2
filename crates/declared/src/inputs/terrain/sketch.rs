//! Puts a maze together so that it obeys its declaration.

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Bounds, Rng};

use crate::maze::{Maze, Values};
use crate::rules::{Cells, End, InputField, Rules};

/// A maze's size and ends, before it has cells.
#[derive(Clone, Copy)]
pub struct Frame {
    pub rows: usize,
    pub cols: usize,
    pub start: Cell,
    pub goal: Cell,
}

impl Frame {
    /// An end that the rules put in a corner is there, wherever it was asked for.
    pub fn new(rules: &Rules, [rows, cols]: [usize; 2], start: Cell, goal: Cell) -> Self {
        let start = rules.start.corner(rows, cols).unwrap_or(start);
        Self { rows, cols, start, goal: rules.goal.corner(rows, cols).unwrap_or(goal) }
    }

    pub fn of(maze: &Maze) -> Self {
        Self { rows: maze.grid.rows(), cols: maze.grid.cols(), start: maze.start, goal: maze.goal }
    }

    /// With ends whose rows and columns are multiples of `pitch`.
    pub fn with_random_ends(rules: &Rules, sides: [usize; 2], pitch: usize, rng: &mut Rng) -> Self {
        let mut any_cell = || {
            let [row, col] = sides.map(|side| rng.below(side.div_ceil(pitch)) * pitch);
            Cell::new(row, col)
        };
        Self::new(rules, sides, any_cell(), any_cell())
    }

    /// With no budget. `value` is asked about every cell, row by row. `None` if two marks would be
    /// on one cell.
    pub fn fill(self, rules: &Rules, mut value: impl FnMut(Cell) -> u32) -> Option<Maze> {
        let Self { rows, cols, start, goal } = self;
        let is_marked = [rules.start, rules.goal].map(|end| matches!(end, End::Mark(_)));
        if is_marked == [true, true] && start == goal {
            return None;
        }
        let mut values =
            if rules.is_binary() { Values::Implied } else { Values::Narrow(Vec::new()) };
        let grid = Grid::from_fn(rows, cols, |cell| {
            let value = value(cell);
            let is_mark = (is_marked[0] && cell == start) || (is_marked[1] && cell == goal);
            values.push(if is_mark { 0 } else { value });
            is_mark
                || match &rules.cells {
                    Cells::Symbols(symbols) => symbols[value as usize].cost.is_some(),
                    Cells::Costs | Cells::Numbers => true,
                }
        });
        Some(Maze::new(grid, values, start, goal))
    }
}

/// What [`Frame::fill`] would need for `cell`. Under a mark, that is `cheapest`.
pub fn value_at(rules: &Rules, maze: &Maze, cell: Cell, cheapest: u32) -> u32 {
    match maze.value(cell) {
        _ if maze.mark(rules, cell).is_some() => cheapest,
        Some(value) => value,
        // Of two symbols, the wall is the other one.
        None if maze.grid.is_open(cell) => cheapest,
        None => 1 - cheapest,
    }
}

/// What the best route costs, the budget aside.
pub fn least_cost(rules: &Rules, maze: &Maze) -> Option<u64> {
    maze.terrain(rules)?.least_cost()
}

/// Whether `maze` is an input of the declaration at all.
pub fn is_answerable(rules: &Rules, maze: &Maze) -> bool {
    rules.no_route.is_some() || least_cost(rules, maze).is_some_and(|cost| cost <= maze.budget)
}

/// Where the input has a budget: often just enough or one too little. `None` if a route is
/// needed, and the bounds allow no budget for one.
pub fn with_budget(rules: &Rules, bounds: &Bounds, mut maze: Maze, rng: &mut Rng) -> Option<Maze> {
    if rules.has(InputField::Budget) {
        let cells = (maze.grid.rows() * maze.grid.cols()) as u64;
        let budget = match (least_cost(rules, &maze), rng.below(5)) {
            (Some(cost), 0 | 1) => cost,
            (Some(cost), 2) if rules.no_route.is_some() => cost.saturating_sub(1),
            (cost, _) => cost.unwrap_or(0).saturating_mul(2).saturating_add(3 * cells),
        };
        maze.budget = bounds.nearest("budget", budget);
        if !is_answerable(rules, &maze) {
            return None;
        }
    }
    Some(maze)
}

/// Opens the way that a route would take if there were no walls. `None` if the moves allow none.
pub fn with_a_way_through(rules: &Rules, maze: &Maze, cheapest: u32) -> Option<Maze> {
    let frame = Frame::of(maze);
    let route = frame.fill(rules, |_| cheapest)?.terrain(rules)?.route()?;
    let mut open = maze.grid.clone();
    let mut here = maze.start;
    open.set(here, true);
    for &way in route.moves() {
        let next = here.step(way);
        // For a diagonal, the cells beside it too.
        for cell in [next, Cell::new(here.row, next.col), Cell::new(next.row, here.col)] {
            open.set(cell, true);
        }
        here = next;
    }
    frame.fill(rules, |cell| match open.is_open(cell) && !maze.grid.is_open(cell) {
        true => cheapest,
        false => value_at(rules, maze, cell, cheapest),
    })
}
