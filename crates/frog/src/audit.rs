//! What a statement may promise, mazes within that, and the ways to get frog wrong.

use std::ops::RangeInclusive;

use puzzle_core::grid::edits::{self, Edit};
use puzzle_core::grid::mistakes::{Rules, Terrain, Walk};
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Bound, Bounded, Bounds, Mistake, Mistakes, Rng};

use crate::{COMPACT, Frog, Maze, NO_ESCAPE, Options, PRICES, START, goal, least_cost};

impl Bounded for Frog {
    // The usual ones are those under which the problem is published.
    const BOUNDS: &[Bound<Maze>] = &[
        Bound::range("rows", "the number of rows", rows).usually_within(3, 10),
        Bound::range("cols", "the number of columns", cols).usually_within(3, 10),
        Bound::range("stamina", "the stamina", |maze: &Maze| maze.stamina..=maze.stamina)
            .usually_within(1, 100),
        Bound::flag("open_ends", "the start and the goal are open", has_open_ends).usually_holds(),
        Bound::flag("connected", "a route exists, stamina aside", is_connected).usually_holds(),
        Bound::flag("distinct_ends", "the start is not the goal", |maze| maze.grid.cols() > 1),
    ];

    fn draw(like: &Maze, bounds: &Bounds, rng: &mut Rng, size: usize) -> Maze {
        let [rows, cols] = edits::sides(bounds, rng, size);
        let grid = edits::maze(rng, rows, cols, START, Cell::new(0, cols - 1));
        let stamina = bounds.nearest("stamina", telling_stamina(&grid, rng));
        Maze { grid, stamina, ..*like }
    }

    fn mutate(maze: &Maze, bounds: &Bounds, rng: &mut Rng) -> Maze {
        if rng.chance(10) {
            let stamina = bounds.nearest("stamina", telling_stamina(&maze.grid, rng));
            return Maze { grid: maze.grid.clone(), stamina, ..*maze };
        }
        let grid = Edit::random(rng, maze.grid.rows(), maze.grid.cols(), false).grid(&maze.grid);
        // A case tests the stamina by how far it is from the least cost, so that distance is kept.
        let stamina = match (least_cost(&maze.grid), least_cost(&grid)) {
            (Some(before), Some(after)) => {
                maze.stamina.saturating_add(after).saturating_sub(before)
            }
            _ => maze.stamina,
        };
        Maze { grid, stamina: bounds.nearest("stamina", stamina), ..*maze }
    }
}

fn rows(maze: &Maze) -> RangeInclusive<u64> {
    maze.grid.rows() as u64..=maze.grid.rows() as u64
}

fn cols(maze: &Maze) -> RangeInclusive<u64> {
    maze.grid.cols() as u64..=maze.grid.cols() as u64
}

fn has_open_ends(maze: &Maze) -> bool {
    maze.grid.is_open(START) && maze.grid.is_open(goal(&maze.grid))
}

fn is_connected(maze: &Maze) -> bool {
    least_cost(&maze.grid).is_some()
}

/// Just enough, one too little, a little to spare, plenty, or any.
fn telling_stamina(grid: &Grid, rng: &mut Rng) -> u64 {
    let plenty = 3 * grid.rows() * grid.cols();
    match (least_cost(grid), rng.below(8)) {
        (Some(cost), 0 | 1) => cost,
        (Some(cost), 2 | 3) => cost.saturating_sub(1),
        (Some(cost), 4) => cost + rng.within(1..=6) as u64,
        (_, 5) => rng.below(plenty) as u64,
        _ => plenty as u64,
    }
}

impl Mistakes for Frog {
    fn mistakes(_: &Options) -> Vec<Mistake<Maze>> {
        let moves = PRICES.map(|(direction, price)| (direction, price.into()));
        let on_any_grid = Rules::new(&moves).with_budget("stamina").mistakes();
        on_any_grid.into_iter().map(|mistake| mistake.on(terrain, write)).collect()
    }
}

fn terrain(maze: &Maze) -> Option<Terrain> {
    Some(Terrain::of(&maze.grid, START, goal(&maze.grid))?.with_budget(maze.stamina))
}

/// The checker takes either style.
fn write(_: &Maze, walk: Option<&Walk>) -> String {
    walk.map_or_else(|| NO_ESCAPE.to_owned(), |walk| COMPACT.join(&walk.cells))
}
