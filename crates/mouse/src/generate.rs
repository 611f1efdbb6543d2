//! Square mazes from a seed. They stay square, since most programs read only `n`.
//!
//! Users store seeds, so each family must keep its draws from the `Rng`, in their order.

use puzzle_core::grid::{Cell, Edit, Grid, MAX_SQUARE_SIDE, mazes};
use puzzle_core::space::Terrain;
use puzzle_core::{Family, Generate, Rng};

use crate::{Header, MOVES, Maze, Mouse, Style};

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
        let Terrain { ref grid, start, goal, .. } = maze.terrain;
        let smaller = Edit::square_cuts(grid).map(|cut| maze.edited(&cut));
        let with_a_wall_fewer =
            grid.with_one_wall_fewer().map(move |grid| maze.with(grid, start, goal));
        smaller.chain(with_a_wall_fewer)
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
    // Cells whose row and column are both even are sure to be open.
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
    let top_right = Cell::new(0, last);
    let bottom_left = Cell::new(last, 0);
    let far = Cell::new(last, last);
    // A trap that does not fit the size falls through to a later one.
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
        3 if side >= 3 => (field(side, |cell| cell.is_beside(far)), TOP_LEFT, far),
        // Ends that touch only if rows run on into each other, or index -1 means the last.
        4 if side >= 3 => (field(side, |cell| cell.col == side / 2), Cell::new(1, 0), top_right),
        // An end on a wall.
        5 => {
            let wall = if rng.chance(50) { TOP_LEFT } else { far };
            (field(side, |cell| cell == wall), TOP_LEFT, far)
        }
        // No walls: a start that is the goal, or as many ties as there can be.
        _ => (field(side, |_| false), far, if rng.chance(50) { far } else { TOP_LEFT }),
    };
    oriented(rng, &grid, start, goal)
}

/// An open square, but for the cells where `is_wall` says so.
fn field(side: usize, is_wall: impl Fn(Cell) -> bool) -> Grid {
    Grid::from_fn(side, side, |cell| !is_wall(cell))
}

/// Two cells whose coordinates are multiples of `pitch`: opposite corners, or anywhere.
fn ends(rng: &mut Rng, side: usize, pitch: usize) -> [Cell; 2] {
    let last = (side - 1) / pitch;
    if rng.chance(50) {
        return [TOP_LEFT, Cell::new(last * pitch, last * pitch)];
    }
    let start = Cell::new(rng.within(0..=last) * pitch, rng.within(0..=last) * pitch);
    let goal = Cell::new(rng.within(0..=last) * pitch, rng.within(0..=last) * pitch);
    [start, goal]
}

/// One of the maze's eight mirror images, so that no direction is favoured.
fn oriented(rng: &mut Rng, grid: &Grid, start: Cell, goal: Cell) -> Maze {
    let side = grid.rows();
    let mirror = Mirror {
        last: side - 1,
        flips_rows: rng.chance(50),
        flips_cols: rng.chance(50),
        swaps_axes: rng.chance(50),
    };
    let image = Grid::from_fn(side, side, |cell| grid.is_open(mirror.original_of(cell)));
    let terrain = Terrain::new(image, mirror.image_of(start), mirror.image_of(goal), MOVES);
    Maze { terrain, style: Style::default(), header: Header::USUAL }
}

/// A symmetry of a square: the flips, and then the swap.
struct Mirror {
    /// The square's last row and column.
    last: usize,
    flips_rows: bool,
    flips_cols: bool,
    swaps_axes: bool,
}

impl Mirror {
    fn image_of(&self, cell: Cell) -> Cell {
        self.swap(self.flip(cell))
    }

    /// Each step undoes itself, so the way back is the same steps in reverse.
    fn original_of(&self, image: Cell) -> Cell {
        self.flip(self.swap(image))
    }

    fn flip(&self, Cell { row, col }: Cell) -> Cell {
        let row = if self.flips_rows { self.last - row } else { row };
        let col = if self.flips_cols { self.last - col } else { col };
        Cell::new(row, col)
    }

    fn swap(&self, cell: Cell) -> Cell {
        if self.swaps_axes { Cell::new(cell.col, cell.row) } else { cell }
    }
}
