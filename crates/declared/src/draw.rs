//! Pictures. They show the first test; the grader splits an input to show another.

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Check, Draw, Numbering, Scene, Several};

use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{Cells, Rules};
use crate::{answer, check, solve};

impl Draw for Declared {
    fn scene(input: &Input) -> Scene {
        let numbering = match input.rules.count_from {
            0 => Numbering::FromZero,
            _ => Numbering::FromOne,
        };
        let Some(maze) = input.tests.first() else {
            let only = Cell::new(0, 0);
            return Scene::new(Grid::from_fn(1, 1, |_| false), only, Vec::new(), numbering);
        };
        let scene = Scene::new(maze.grid.clone(), maze.start, vec![maze.goal], numbering);
        if !has_costs_to_show(&input.rules) {
            return scene;
        }
        scene.with_costs(|cell| maze.toll(&input.rules, cell).unwrap_or_default())
    }

    fn trace(input: &Input, output: &str) -> impl Iterator<Item = Cell> {
        match Self::split(input, output).first() {
            Some((first, part)) => trace_one(first, part).into_iter(),
            None => trace_one(input, output).into_iter(),
        }
    }

    fn why_no_route(input: &Input) -> String {
        match input.tests.first() {
            Some(maze) => why_no_route(&input.rules, maze),
            None => "the input has no test".to_owned(),
        }
    }
}

/// A 1 in every cell would say nothing.
fn has_costs_to_show(rules: &Rules) -> bool {
    match &rules.cells {
        Cells::Costs => true,
        Cells::Symbols(symbols) => symbols.iter().any(|symbol| symbol.cost.unwrap_or(1) != 1),
    }
}

fn trace_one(input: &Input, output: &str) -> Vec<Cell> {
    let Some(maze) = input.tests.first() else { return Vec::new() };
    let rules = &*input.rules;
    if rules.shows_route() {
        return check::trace(rules, maze, input.first_number, output);
    }
    // A bare number names no cells, but the right one stands for our route.
    let Some(route) = solve::best_route(rules, maze) else { return Vec::new() };
    let mut cells = vec![maze.start];
    for heading in &route.moves {
        cells.push(cells[cells.len() - 1].step(*heading));
    }
    let ours = answer::of_walk(rules, input.first_number, Some((&cells, route.cost)));
    if Declared::check(input, output) == Declared::check(input, &ours) { cells } else { Vec::new() }
}

/// Given that `maze` has no route within its budget.
pub fn why_no_route(rules: &Rules, maze: &Maze) -> String {
    if maze.budget < u64::MAX
        && let Some(route) = solve::best_route(rules, &Maze { budget: u64::MAX, ..maze.clone() })
    {
        return format!(
            "the cheapest route costs {}, but the budget is {}",
            route.cost, maze.budget
        );
    }
    let straight_moves = rules.moves.iter().filter(|(heading, _)| !heading.is_diagonal()).count();
    if straight_moves < 4 && maze.grid.is_open(maze.start) && maze.grid.is_open(maze.goal) {
        return "the allowed moves do not lead from the start to the goal".to_owned();
    }
    maze.grid.why_apart(maze.start, maze.goal).to_owned()
}
