//! Inputs a step simpler: with a test fewer, a smaller maze, a plainer cell, or less budget.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Edit};

use super::palette::Palette;
use super::sketch::{Frame, is_answerable, least_cost, value_at};
use crate::maze::{Input, Maze};
use crate::rules::{InputField, Rules};

pub fn simpler_inputs(input: &Input) -> impl Iterator<Item = Input> {
    let count = input.tests.len();
    let with_a_test_fewer = (0..count).filter(move |_| count > 1).map(|index| {
        let mut fewer = input.clone();
        fewer.tests.remove(index);
        fewer
    });
    let cheapest = Palette::new(input, &input.rules.bounds).cheapest();
    let with_a_simpler_test = (0..count).flat_map(move |index| {
        simpler_mazes(&input.rules, &input.tests[index], cheapest).map(move |maze| {
            let mut simpler = input.clone();
            simpler.tests[index] = Arc::new(maze);
            simpler
        })
    });
    with_a_test_fewer.chain(with_a_simpler_test)
}

fn simpler_mazes(rules: &Rules, maze: &Maze, cheapest: u32) -> impl Iterator<Item = Maze> {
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
