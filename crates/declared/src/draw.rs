//! Pictures. They show the first test; the grader splits an input to show another.

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::space::Space;
use puzzle_core::space::mistakes::Walk;
use puzzle_core::{Check, Draw, Numbering, Scene, Several};

use crate::maze::Input;
use crate::problem::Declared;
use crate::{answer, check};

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
        let terrain = maze.terrain(&input.rules);
        let scene = terrain.scene(numbering);
        // A 1 in every cell would say nothing.
        if terrain.costs.is_some() { scene.with_costs(|cell| terrain.cost(cell)) } else { scene }
    }

    fn trace(input: &Input, output: &str) -> impl Iterator<Item = Cell> {
        match Self::split(input, output).first() {
            Some((first, part)) => trace_one(first, part).into_iter(),
            None => trace_one(input, output).into_iter(),
        }
    }

    fn why_no_route(input: &Input) -> String {
        match input.tests.first() {
            Some(maze) => maze.terrain(&input.rules).why_no_route(),
            None => "the input has no test".to_owned(),
        }
    }
}

fn trace_one(input: &Input, output: &str) -> Vec<Cell> {
    let Some(maze) = input.tests.first() else { return Vec::new() };
    let rules = &*input.rules;
    if rules.shows_route() {
        return check::trace(rules, maze, input.first_number, output);
    }
    // A bare number names no cells, but the right one stands for our route.
    let terrain = maze.terrain(rules);
    let Some(walk) = terrain.route().map(|route| Walk::along(&terrain, route)) else {
        return Vec::new();
    };
    let ours = answer::of_walk(rules, input.first_number, Some(&walk));
    if Declared::check(input, output) == Declared::check(input, &ours) {
        walk.cells
    } else {
        Vec::new()
    }
}
