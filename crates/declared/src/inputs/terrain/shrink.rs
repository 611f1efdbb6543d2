//! Mazes a step simpler: smaller, with a plainer cell, or with less budget.

use puzzle_core::grid::{Cell, Edit};

use super::sketch::{Frame, is_answerable, least_cost, value_at};
use crate::maze::Maze;
use crate::rules::{InputField, Rules};

pub fn simpler(rules: &Rules, maze: &Maze, cheapest: u32) -> impl Iterator<Item = Maze> {
    let cuts: Box<dyn Iterator<Item = Edit>> = match rules.has(InputField::Size) {
        true => Box::new(Edit::square_cuts(&maze.grid)),
        false => Box::new(Edit::cuts(&maze.grid)),
    };
    let smaller = cuts.filter_map(move |cut| after_cut(rules, maze, &cut, cheapest));
    let plainer =
        maze.grid.cells().filter_map(move |cell| with_plain_cell(rules, maze, cell, cheapest));
    let changed =
        smaller.chain(plainer).flat_map(|other| with_edge_budgets(rules, other, maze.budget));
    let poorer = with_edge_budgets(rules, maze.clone(), maze.budget)
        .filter(|other| other.budget < maze.budget);
    changed.chain(poorer).filter(|other| is_answerable(rules, other))
}

fn after_cut(rules: &Rules, maze: &Maze, cut: &Edit, cheapest: u32) -> Option<Maze> {
    let left = cut.grid(&maze.grid);
    let frame =
        Frame::new(rules, [left.rows(), left.cols()], cut.cell(maze.start), cut.cell(maze.goal));
    frame.fill(rules, |cell| value_at(rules, maze, cut.origin(cell), cheapest))
}

/// `None` if `plain` is of the cheapest kind already.
fn with_plain_cell(rules: &Rules, maze: &Maze, plain: Cell, cheapest: u32) -> Option<Maze> {
    if value_at(rules, maze, plain, cheapest) == cheapest {
        return None;
    }
    let value = |cell| if cell == plain { cheapest } else { value_at(rules, maze, cell, cheapest) };
    Frame::of(maze).fill(rules, value)
}

/// With just enough, one too little, and `original`. A failure that needs the budget on the edge
/// would not survive any cut without the first two.
fn with_edge_budgets(
    rules: &Rules,
    maze: Maze,
    original: u64,
) -> impl Iterator<Item = Maze> + use<> {
    let mut budgets = Vec::new();
    if rules.has(InputField::Budget)
        && let Some(cost) = least_cost(rules, &maze)
    {
        budgets.push(cost);
        budgets.extend(cost.checked_sub(1));
    }
    budgets.retain(|&budget| budget != original);
    budgets.push(original);
    budgets.into_iter().map(move |budget| Maze { budget, ..maze.clone() })
}
