//! Square mazes from a seed.
//!
//! Users store seeds, so each family must keep its draws from the `Rng`, in their order.

use puzzle_core::grid::{Cell, Direction, Edit, mazes};
use puzzle_core::{Family, Generate, Rng};

use crate::maze::{MAX_SIDE, Passages};
use crate::{Maze, Micromouse};

impl Generate for Micromouse {
    const FAMILIES: &[Family<Maze>] = &[
        Family::new("random", random),
        Family::new("perfect", |rng, side| with_gaps(rng, side, side, 0)),
        // Routes of equal length, which only their turns tell apart.
        Family::new("loops", |rng, side| with_gaps(rng, side, side, 30)),
    ];
    const MAX_SIZE: usize = MAX_SIDE;

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        let grid = &maze.passages.east;
        let smaller = Edit::cuts(grid).map(|cut| after_cut(maze, &cut));
        let sides =
            grid.cells().flat_map(|cell| [(cell, Direction::Right), (cell, Direction::Down)]);
        smaller.chain(sides.filter_map(|(cell, way)| without_wall(maze, cell, way)))
    }
}

fn after_cut(maze: &Maze, cut: &Edit) -> Maze {
    let Passages { floor, east, south } = &maze.passages;
    let left_over =
        Passages { floor: cut.grid(floor), east: cut.grid(east), south: cut.grid(south) };
    let (height, width) = (left_over.east.rows(), left_over.east.cols());
    Maze {
        // Built anew, since the cut may have left a gap on the outer edge.
        passages: Passages::new(height, width, |cell, way| left_over.is_open(cell, way)),
        start: cut.cell(maze.start),
        goals: maze.goals.iter().map(|&goal| cut.cell(goal)).collect(),
        ..*maze
    }
}

/// `None` if that `side` of `at` is open already, or is on the outer edge.
fn without_wall(maze: &Maze, at: Cell, side: Direction) -> Option<Maze> {
    let passages = Passages::new(maze.height(), maze.width(), |cell, way| {
        (cell == at && way == side) || maze.is_open(cell, way)
    });
    if passages == maze.passages {
        return None;
    }
    Some(Maze { passages, goals: maze.goals.clone(), ..*maze })
}

/// Walls anywhere, and a start and a goal anywhere.
fn random(rng: &mut Rng, side: usize) -> Maze {
    let wall_percent = rng.within(10..=45);
    let start = Cell::new(rng.below(side), rng.below(side));
    let goal = Cell::new(rng.below(side), rng.below(side));
    let passages = Passages::new(side, side, |_, _| !rng.chance(wall_percent));
    Maze { passages, start, goals: [goal].into(), is_goal_fixed: false }
}

/// A perfect maze with some of its walls taken out.
pub fn with_gaps(rng: &mut Rng, height: usize, width: usize, gap_percent: usize) -> Maze {
    // In a maze of blocks twice the size, the even blocks are our cells and those between, walls.
    let blocks = mazes::perfect(rng, 2 * height - 1, 2 * width - 1);
    Maze::unmarked(Passages::new(height, width, |cell, way| {
        let between = Cell::new(2 * cell.row, 2 * cell.col).step(way);
        blocks.is_open(between) || rng.chance(gap_percent)
    }))
}
