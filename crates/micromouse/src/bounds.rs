//! What a statement may promise about its mazes, and mazes that keep to it.

use std::ops::RangeInclusive;

use puzzle_core::grid::{Cell, Direction};
use puzzle_core::space::Space;
use puzzle_core::{Bound, Bounded, Bounds, Rng};

use crate::generate::with_gaps;
use crate::maze::{MAX_SIDE, Passages};
use crate::{Maze, Micromouse};

impl Bounded for Micromouse {
    // A contest maze has 16 cells a side, or 32 at half size.
    const BOUNDS: &[Bound<Maze>] = &[
        Bound::number("rows", "the number of rows", |maze: &Maze| maze.height() as u64)
            .usually_within(4, 32),
        Bound::number("cols", "the number of columns", |maze: &Maze| maze.width() as u64)
            .usually_within(4, 32),
        Bound::flag("connected", "a route exists", is_connected).usually_holds(),
        Bound::flag("distinct_ends", "the start is no goal", |maze: &Maze| {
            !maze.goals.contains(&maze.start)
        })
        .usually_holds(),
    ];

    fn draw(like: &Maze, bounds: &Bounds, rng: &mut Rng, size: usize) -> Maze {
        let [x, y] = like.fixed_goal().unwrap_or_default();
        let height = side(bounds.range("rows"), y + 1, size, rng);
        let width = side(bounds.range("cols"), x + 1, size, rng);
        let mut maze = if rng.chance(50) {
            let gap_percent = rng.within(0..=60);
            with_gaps(rng, height, width, gap_percent)
        } else {
            let wall_percent = rng.within(5..=45);
            Maze::unmarked(Passages::new(height, width, |_, _| !rng.chance(wall_percent)))
        };
        if rng.chance(50) {
            maze.start = any_cell(&maze, rng);
            maze.goals = [any_cell(&maze, rng)].into();
        }
        if let Some(goal) = like.fixed_goal() {
            maze.fix_goal(goal);
        }
        maze
    }

    fn mutate(maze: &Maze, _: &Bounds, rng: &mut Rng) -> Maze {
        let mut mutant = maze.clone();
        let at = any_cell(maze, rng);
        match rng.below(10) {
            0 => mutant.start = at,
            1 if !maze.is_goal_fixed => mutant.goals = [at].into(),
            _ => {
                let side = if rng.chance(50) { Direction::Right } else { Direction::Down };
                mutant.passages = Passages::new(maze.height(), maze.width(), |cell, way| {
                    maze.is_open(cell, way) != (cell == at && way == side)
                });
            }
        }
        mutant
    }
}

/// A length of at least `needed`, and up to `size` if that and `range` allow.
fn side(range: Option<RangeInclusive<u64>>, needed: usize, size: usize, rng: &mut Rng) -> usize {
    let (least, most) = range.unwrap_or(1..=u64::MAX).into_inner();
    let [least, most] = [least, most].map(|length| length.min(MAX_SIDE as u64) as usize);
    rng.within(least.max(needed)..=most.min(size))
}

fn any_cell(maze: &Maze, rng: &mut Rng) -> Cell {
    Cell::new(rng.below(maze.height()), rng.below(maze.width()))
}

pub fn is_connected(maze: &Maze) -> bool {
    matches!(maze.best_route(), Ok(Some(_)))
}
