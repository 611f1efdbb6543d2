//! What a statement may promise, mazes within that, and the ways to get frog wrong.

use puzzle_core::grid::{Cell, Edit, Grid, mazes};
use puzzle_core::space::Workload;
use puzzle_core::space::mistakes::{Features, MistakeList, Walk};
use puzzle_core::{Bound, Bounded, Bounds, Mistake, Mistakes, Rng};

use crate::{COMPACT, Frog, MOVES, Maze, NO_ESCAPE, Options, STAMINA, START, least_cost};

impl Bounded for Frog {
    // The usual ones are those under which the problem is published.
    const BOUNDS: &[Bound<Maze>] = &[
        Bound::number("rows", "the number of rows", |maze: &Maze| maze.grid().rows() as u64)
            .usually_within(3, 10),
        Bound::number("cols", "the number of columns", |maze: &Maze| maze.grid().cols() as u64)
            .usually_within(3, 10),
        Bound::number("stamina", "the stamina", Maze::stamina).usually_within(1, 100),
        Bound::flag("open_ends", "the start and the goal are open", |maze: &Maze| {
            maze.terrain.has_open_ends()
        })
        .usually_holds(),
        Bound::flag("connected", "a route exists, stamina aside", is_connected).usually_holds(),
        Bound::flag("distinct_ends", "the start is not the goal", |maze| maze.grid().cols() > 1),
    ];

    fn draw(like: &Maze, bounds: &Bounds, rng: &mut Rng, size: usize) -> Maze {
        let [rows, cols] = mazes::sides(bounds, rng, size);
        let grid = mazes::any(rng, rows, cols, START, Cell::new(0, cols - 1));
        let stamina = bounds.nearest("stamina", telling_stamina(&grid, rng));
        Maze::new(grid, stamina, like.style)
    }

    fn mutate(maze: &Maze, bounds: &Bounds, rng: &mut Rng) -> Maze {
        let enlarging = Edit::enlarging(maze.grid(), bounds, rng, false);
        if enlarging.is_none() && rng.chance(10) {
            let stamina = bounds.nearest("stamina", telling_stamina(maze.grid(), rng));
            return Maze::new(maze.grid().clone(), stamina, maze.style);
        }
        let any = || Edit::random(rng, maze.grid().rows(), maze.grid().cols(), false);
        let grid = enlarging.unwrap_or_else(any).grid(maze.grid());
        // A case tests the stamina by how far it is from the least cost, so that distance is kept.
        let stamina = match (least_cost(maze.grid()), least_cost(&grid)) {
            (Some(before), Some(after)) => {
                maze.stamina().saturating_add(after).saturating_sub(before)
            }
            _ => maze.stamina(),
        };
        Maze::new(grid, bounds.nearest("stamina", stamina), maze.style)
    }
}

fn is_connected(maze: &Maze) -> bool {
    least_cost(maze.grid()).is_some()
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
        let features = Features { budget: Some(STAMINA), ..Features::default() };
        MistakeList::of_terrain(&MOVES, features).on(|maze| &maze.terrain, write)
    }

    fn workload(maze: &Maze) -> Option<Workload> {
        Workload::of(&maze.terrain)
    }
}

/// The checker takes either style.
fn write(_: &Maze, walk: Option<&Walk>) -> String {
    walk.map_or_else(|| NO_ESCAPE.to_owned(), |walk| COMPACT.join(&walk.cells))
}
