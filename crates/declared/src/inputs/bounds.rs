//! What a statement may promise, and inputs within that.

use std::ops::RangeInclusive;
use std::sync::Arc;

use puzzle_core::grid::{Cell, Edit, mazes};
use puzzle_core::{Bound, Bounded, Bounds, Rng};

use super::palette::{Palette, cost_range};
use super::sketch::{
    Frame, fitted, is_answerable, least_cost, value_at, with_a_way_through, with_budget,
};
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{InputField, Rules, Tests};

const MAX_TRIES: usize = 30;
/// A range with nothing in it, which is within any bounds.
const NOTHING: RangeInclusive<u64> = RangeInclusive::new(1, 0);

impl Bounded for Declared {
    const BOUNDS: &[Bound<Input>] = &[
        Bound::range("rows", "the number of rows", |input| {
            span(input, |maze| maze.grid.rows() as u64)
        }),
        Bound::range("cols", "the number of columns", |input| {
            span(input, |maze| maze.grid.cols() as u64)
        }),
        Bound::range("budget", "the budget", |input| span(input, |maze| maze.budget)),
        Bound::range("costs", "a cell's cost", |input| {
            cost_range(input).map_or(NOTHING, |(least, most)| least..=most)
        }),
        Bound::number("tests", "the number of tests", |input| input.tests.len() as u64),
        Bound::flag("open_ends", "the start and the goal are open", |input| {
            input.tests.iter().all(|maze| has_open_ends(maze))
        }),
        Bound::flag("connected", "a route exists, any budget aside", is_connected),
        Bound::flag("distinct_ends", "the start is not the goal", |input| {
            input.tests.iter().all(|maze| maze.start != maze.goal)
        }),
    ];

    fn draw(like: &Input, bounds: &Bounds, rng: &mut Rng, size: usize) -> Input {
        let rules = &like.rules;
        let count = match rules.tests {
            Tests::One => 1,
            _ => bounds.nearest("tests", [1, 1, 2, 2, 3][rng.below(5)]).max(1),
        };
        // By the bounds alone, so that all inputs of a declaration are of one kind.
        let palette = Palette::new(&Input { tests: Vec::new(), ..like.clone() }, bounds);
        let mut tests = Vec::new();
        for number in 0..count {
            let size = if number == 0 { size } else { rng.within(1..=size) };
            let drawn = (0..MAX_TRIES)
                .find_map(|tries| draw_maze(rules, bounds, &palette, rng, size + tries / 10));
            tests.push(drawn.map_or_else(|| Arc::clone(&like.tests[0]), Arc::new));
        }
        let turn = rng.below(tests.len());
        tests.rotate_left(turn);
        Input { rules: Arc::clone(rules), tests, first_number: 1 }
    }

    fn mutate(input: &Input, bounds: &Bounds, rng: &mut Rng) -> Input {
        let mut mutated = input.clone();
        let test = &mut mutated.tests[rng.below(input.tests.len())];
        let palette = Palette::new(&Input { tests: Vec::new(), ..input.clone() }, bounds);
        if let Some(maze) = mutate_maze(&input.rules, bounds, &palette, test, rng)
            && is_answerable(&input.rules, &maze)
        {
            *test = Arc::new(maze);
        }
        mutated
    }
}

fn span(input: &Input, measure: fn(&Maze) -> u64) -> RangeInclusive<u64> {
    let values = input.tests.iter().map(|maze| measure(maze));
    match (values.clone().min(), values.max()) {
        (Some(least), Some(most)) => least..=most,
        _ => NOTHING,
    }
}

fn has_open_ends(maze: &Maze) -> bool {
    maze.grid.is_open(maze.start) && maze.grid.is_open(maze.goal)
}

fn is_connected(input: &Input) -> bool {
    input.tests.iter().all(|maze| least_cost(&input.rules, maze).is_some())
}

fn draw_maze(
    rules: &Rules,
    bounds: &Bounds,
    palette: &Palette,
    rng: &mut Rng,
    size: usize,
) -> Option<Maze> {
    let sides = fitted(rules, bounds, mazes::sides(bounds, rng, size));
    let frame = Frame::with_random_ends(rules, sides, 1, rng);
    let grid = mazes::any(rng, frame.rows, frame.cols, frame.start, frame.goal);
    let rough_percent = [0, 20, 60, 100][rng.below(4)];
    let mut maze =
        frame.fill(rules, |cell| palette.cell(grid.is_open(cell), rough_percent, rng))?;
    let needs_route = rules.no_route.is_none() || bounds.holds("connected");
    if needs_route && least_cost(rules, &maze).is_none() {
        maze = with_a_way_through(rules, &maze, palette.cheapest())?;
    }
    let breaks_a_flag = (bounds.holds("open_ends") && !has_open_ends(&maze))
        || (bounds.holds("distinct_ends") && maze.start == maze.goal);
    if breaks_a_flag { None } else { with_budget(rules, bounds, maze, rng) }
}

fn mutate_maze(
    rules: &Rules,
    bounds: &Bounds,
    palette: &Palette,
    maze: &Maze,
    rng: &mut Rng,
) -> Option<Maze> {
    let Frame { rows, cols, start, goal } = Frame::of(maze);
    let cheapest = palette.cheapest();
    let old = |cell| value_at(rules, maze, cell, cheapest);
    let spot = Cell::new(rng.below(rows), rng.below(cols));
    let mut mutated = match rng.below(12) {
        0 => return with_budget(rules, bounds, maze.clone(), rng),
        1 if rng.chance(50) => Frame::new(rules, [rows, cols], spot, goal).fill(rules, old)?,
        1 => Frame::new(rules, [rows, cols], start, spot).fill(rules, old)?,
        2..=4 if !rules.is_binary() => {
            let value = palette.any_open(rng);
            Frame::of(maze).fill(rules, |cell| if cell == spot { value } else { old(cell) })?
        }
        _ => {
            let edit = Edit::random(rng, rows, cols, rules.has(InputField::Size));
            let grid = edit.grid(&maze.grid);
            let frame =
                Frame::new(rules, [grid.rows(), grid.cols()], edit.cell(start), edit.cell(goal));
            frame.fill(rules, |cell| match edit.origin(cell) {
                origin if maze.grid.is_open(origin) == grid.is_open(cell) => old(origin),
                _ => palette.cell(grid.is_open(cell), 0, rng),
            })?
        }
    };
    if rules.has(InputField::Budget) {
        // A case tests the budget by how far it is from the least cost, so that distance is kept.
        let budget = match (least_cost(rules, maze), least_cost(rules, &mutated)) {
            (Some(before), Some(after)) => maze.budget.saturating_add(after).saturating_sub(before),
            _ => maze.budget,
        };
        mutated.budget = bounds.nearest("budget", budget);
    }
    Some(mutated)
}
