//! Square mazes from a seed.

use puzzle_core::grid::{Cell, Cut, Direction, mazes};
use puzzle_core::{Family, Generate, Rng};

use crate::maze::MAX_SIDE;
use crate::{Maze, Micromouse};

impl Generate for Micromouse {
    const FAMILIES: &[Family<Maze>] = &[
        Family::new("random", random),
        Family::new("perfect", |rng, side| with_gaps(rng, side, 0)),
        // Routes of equal length, which only their turns tell apart.
        Family::new("loops", |rng, side| with_gaps(rng, side, 30)),
    ];
    const MAX_SIZE: usize = MAX_SIDE;

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        let smaller = Cut::all(&maze.passages[0]).map(|cut| {
            let [east, south] = maze.passages.each_ref().map(|passages| cut.grid(passages));
            let is_open =
                |cell, way| if way == Direction::Right { &east } else { &south }.is_open(cell);
            Maze {
                start: cut.cell(maze.start),
                goals: maze.goals.iter().map(|&goal| cut.cell(goal)).collect(),
                ..Maze::new(east.rows(), east.cols(), is_open)
            }
        });
        let sides = maze.passages[0]
            .cells()
            .flat_map(|cell| [(cell, Direction::Right), (cell, Direction::Down)]);
        let with_a_wall_fewer = sides.map(|gap| {
            let is_open = |cell, way| (cell, way) == gap || maze.is_open(cell, way);
            Maze {
                passages: Maze::new(maze.height(), maze.width(), is_open).passages,
                ..maze.clone()
            }
        });
        smaller.chain(with_a_wall_fewer.filter(move |simpler| simpler != maze))
    }
}

/// Walls anywhere, and a start and a goal anywhere.
fn random(rng: &mut Rng, side: usize) -> Maze {
    let wall_percent = rng.within(10..=45);
    let [start, goal] = [(); 2].map(|()| Cell::new(rng.below(side), rng.below(side)));
    Maze { start, goals: [goal].into(), ..Maze::new(side, side, |_, _| !rng.chance(wall_percent)) }
}

/// A perfect maze with some of its walls taken out.
fn with_gaps(rng: &mut Rng, side: usize, gap_percent: usize) -> Maze {
    let blocks = mazes::perfect(rng, 2 * side - 1, 2 * side - 1);
    Maze::new(side, side, |cell, way| {
        blocks.is_open(Cell::new(2 * cell.row, 2 * cell.col).step(way)) || rng.chance(gap_percent)
    })
}
