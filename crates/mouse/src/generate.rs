//! Square mazes from a seed. They stay square, since most programs read only `n`.

use puzzle_core::grid::{Cell, Cut, Grid, MAX_SQUARE_SIDE, mazes};
use puzzle_core::{Family, Generate, Rng};

use crate::{Maze, Mouse, Style};

const TOP_LEFT: Cell = Cell::new(0, 0);

impl Generate for Mouse {
    const FAMILIES: &[Family<Maze>] = &[
        Family::new("random", random),
        Family::new("perfect", perfect),
        Family::new("rooms", rooms),
        Family::new("serpentine", serpentine),
        Family::new("traps", traps),
    ];
    const MAX_SIZE: usize = MAX_SQUARE_SIDE;

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        let smaller = Cut::square(&maze.grid).map(|cut| Maze {
            grid: cut.grid(&maze.grid),
            start: cut.cell(maze.start),
            goal: cut.cell(maze.goal),
            ..*maze
        });
        smaller.chain(maze.grid.with_one_wall_fewer().map(|grid| Maze { grid, ..*maze }))
    }
}

fn random(rng: &mut Rng, side: usize) -> Maze {
    let wall_percent = rng.within(10..=35);
    let mut grid = mazes::random(rng, side, side, wall_percent);
    let [start, goal] = ends(rng, side, 1);
    grid.set(start, true);
    grid.set(goal, true);
    oriented(rng, &grid, start, goal)
}

fn perfect(rng: &mut Rng, side: usize) -> Maze {
    let grid = mazes::perfect(rng, side, side);
    let [start, goal] = ends(rng, side, 2);
    oriented(rng, &grid, start, goal)
}

fn rooms(rng: &mut Rng, side: usize) -> Maze {
    let pitch = (side / 3).clamp(3, 32);
    let grid = mazes::rooms(rng, side, side, pitch);
    let [start, goal] = ends(rng, side, pitch);
    oriented(rng, &grid, start, goal)
}

fn serpentine(rng: &mut Rng, side: usize) -> Maze {
    oriented(rng, &mazes::serpentine(side, side), TOP_LEFT, Cell::new(side - 1, side - 1))
}

/// Mazes that each defeat one common mistake.
fn traps(rng: &mut Rng, side: usize) -> Maze {
    let last = side - 1;
    let [top_right, far, bottom_left] =
        [Cell::new(0, last), Cell::new(last, last), Cell::new(last, 0)];
    let field = |is_wall: &dyn Fn(Cell) -> bool| Grid::from_fn(side, side, |cell| !is_wall(cell));
    let (grid, start, goal) = match rng.below(7) {
        // A hook that takes all four directions.
        0 | 1 if side >= 5 => {
            let goal = Cell::new(rng.within(2..=last - 2), rng.within(2..=last - 2));
            let hook = [TOP_LEFT, bottom_left, far, top_right, Cell::new(0, goal.col), goal];
            (mazes::carved(side, side, &[&hook]), TOP_LEFT, goal)
        }
        // A ring whose two ways differ by two moves: the first route found may be the longer.
        0..=2 if side >= 3 => {
            let ring = [TOP_LEFT, bottom_left, far, top_right, TOP_LEFT];
            (mazes::carved(side, side, &[&ring]), TOP_LEFT, Cell::new(last - 1, last))
        }
        // A sealed goal in an open field: trying every route takes for ever.
        3 if side >= 3 => (field(&|cell| cell.direction_to(far).is_some()), TOP_LEFT, far),
        // Ends that touch only if rows run on into each other, or index -1 means the last.
        4 if side >= 3 => (field(&|cell| cell.col == side / 2), Cell::new(1, 0), top_right),
        5 => {
            let wall = if rng.chance(50) { TOP_LEFT } else { far };
            (field(&|cell| cell == wall), TOP_LEFT, far)
        }
        _ => (field(&|_| false), far, if rng.chance(50) { far } else { TOP_LEFT }),
    };
    oriented(rng, &grid, start, goal)
}

/// Two cells whose coordinates are multiples of `pitch`: opposite corners, or anywhere.
fn ends(rng: &mut Rng, side: usize, pitch: usize) -> [Cell; 2] {
    let last = (side - 1) / pitch;
    if rng.chance(50) {
        return [TOP_LEFT, Cell::new(last * pitch, last * pitch)];
    }
    [(); 2].map(|()| Cell::new(rng.within(0..=last) * pitch, rng.within(0..=last) * pitch))
}

/// One of the maze's eight mirror images, so that no direction is favoured.
fn oriented(rng: &mut Rng, grid: &Grid, start: Cell, goal: Cell) -> Maze {
    let side = grid.rows();
    let [flip_rows, flip_cols, swap_axes] = [(); 3].map(|()| rng.chance(50));
    let flip = |Cell { row, col }| {
        let flipped = |index, flip| if flip { side - 1 - index } else { index };
        Cell::new(flipped(row, flip_rows), flipped(col, flip_cols))
    };
    let swap = |cell: Cell| if swap_axes { Cell::new(cell.col, cell.row) } else { cell };
    Maze {
        grid: Grid::from_fn(side, side, |cell| grid.is_open(flip(swap(cell)))),
        start: swap(flip(start)),
        goal: swap(flip(goal)),
        style: Style::default(),
    }
}
