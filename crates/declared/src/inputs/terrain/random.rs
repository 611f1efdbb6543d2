//! Mazes within bounds, and small changes to them.

use puzzle_core::grid::{Cell, Edit, mazes};
use puzzle_core::{Bounds, Rng};

use super::palette::Palette;
use super::sketch::{Frame, is_answerable, least_cost, value_at, with_a_way_through, with_budget};
use crate::inputs::bounds::fitted;
use crate::maze::Maze;
use crate::rules::{InputField, Rules};

const MAX_TRIES: usize = 30;

pub fn draw(
    rules: &Rules,
    bounds: &Bounds,
    palette: &Palette,
    rng: &mut Rng,
    size: usize,
) -> Option<Maze> {
    (0..MAX_TRIES).find_map(|tries| draw_maze(rules, bounds, palette, rng, size + tries / 10))
}

pub fn mutate(
    rules: &Rules,
    bounds: &Bounds,
    palette: &Palette,
    maze: &Maze,
    rng: &mut Rng,
) -> Option<Maze> {
    mutate_maze(rules, bounds, palette, maze, rng).filter(|maze| is_answerable(rules, maze))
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
    let breaks_a_flag = (bounds.holds("open_ends")
        && ![maze.start, maze.goal].iter().all(|&end| maze.grid.is_open(end)))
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
    let is_square = rules.has(InputField::Size);
    let enlarging = Edit::enlarging(&maze.grid, bounds, rng, is_square);
    let mut mutated = match if enlarging.is_some() { usize::MAX } else { rng.below(12) } {
        0 => return with_budget(rules, bounds, maze.clone(), rng),
        1 if rng.chance(50) => Frame::new(rules, [rows, cols], spot, goal).fill(rules, old)?,
        1 => Frame::new(rules, [rows, cols], start, spot).fill(rules, old)?,
        2..=4 if !rules.is_binary() => {
            let value = palette.any_open(rng);
            Frame::of(maze).fill(rules, |cell| if cell == spot { value } else { old(cell) })?
        }
        _ => {
            let edit = enlarging.unwrap_or_else(|| Edit::random(rng, rows, cols, is_square));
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
