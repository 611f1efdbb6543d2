//! Mazes from a seed, with the stamina often at the least cost or one below it.
//!
//! Users store seeds, so each family must keep its draws from the `Rng`, in their order.

use puzzle_core::grid::{Cell, Edit, Grid, MAX_SQUARE_SIDE, mazes};
use puzzle_core::{Family, Generate, Rng};

use crate::{Frog, Maze, START, Style, goal, least_cost};

impl Generate for Frog {
    const FAMILIES: &[Family<Maze>] = &[
        Family::new("random", random),
        Family::new("perfect", perfect),
        Family::new("rooms", rooms),
        Family::new("serpentine", serpentine),
        Family::new("traps", traps),
    ];
    const MAX_SIZE: usize = MAX_SQUARE_SIDE;

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        let smaller = Edit::cuts(maze.grid()).map(|cut| cut.grid(maze.grid()));
        let grids = smaller.chain(maze.grid().with_one_wall_fewer());
        let simpler = grids.flat_map(|grid| with_edge_staminas(maze, grid));
        let weaker = with_edge_staminas(maze, maze.grid().clone())
            .filter(|other| other.stamina() < maze.stamina());
        simpler.chain(weaker)
    }
}

/// `grid` with just enough stamina, with one too little, and with that of `original`.
///
/// A failure that needs the stamina on the edge would not survive any cut without the first two.
fn with_edge_staminas(original: &Maze, grid: Grid) -> impl Iterator<Item = Maze> {
    let mut staminas = Vec::new();
    if let Some(cost) = least_cost(&grid) {
        staminas.push(cost);
        if cost > 0 {
            staminas.push(cost - 1);
        }
    }
    staminas.retain(|&stamina| stamina != original.stamina());
    staminas.push(original.stamina());
    staminas.into_iter().map(move |stamina| Maze::new(grid.clone(), stamina, original.style))
}

fn random(rng: &mut Rng, size: usize) -> Maze {
    let [rows, cols] = sides(rng, size);
    let wall_percent = rng.within(10..=35);
    let mut grid = mazes::random(rng, rows, cols, wall_percent);
    grid.set(START, true);
    grid.set(goal(&grid), true);
    with_stamina(rng, grid)
}

fn perfect(rng: &mut Rng, size: usize) -> Maze {
    let [rows, cols] = sides(rng, size);
    let grid = mazes::perfect(rng, rows, cols);
    with_stamina(rng, grid)
}

fn rooms(rng: &mut Rng, size: usize) -> Maze {
    let [rows, cols] = sides(rng, size);
    let grid = mazes::rooms(rng, rows, cols, (size / 3).clamp(3, 32));
    with_stamina(rng, grid)
}

fn serpentine(rng: &mut Rng, size: usize) -> Maze {
    let [rows, cols] = sides(rng, size);
    with_stamina(rng, mazes::serpentine(rows, cols))
}

/// Mazes that each defeat one common mistake.
fn traps(rng: &mut Rng, size: usize) -> Maze {
    let last = size - 1;
    let exit = Cell::new(0, last);
    // A trap that does not fit the size falls through to a later one.
    let grid = match rng.below(7) {
        // The cheapest route is not the shortest. Going `back` left adds 2 per column to both cost
        // and steps; going `deeper` adds 3 per row to the cost, but only 2 to the steps.
        0 | 1 if size >= 9 => {
            let back = rng.within(4..=size - 5);
            let deeper = rng.within(2 * back / 3 + 1..=back - 1);
            mazes::carved(5 + deeper, size, &[&zigzag(2, back, exit), &deep_way(4 + deeper, exit)])
        }
        // The only route goes left for a while.
        0..=2 if size >= 5 => mazes::carved(5, size, &[&zigzag(0, rng.within(2..=size - 3), exit)]),
        // A deep way and a shallow one join, so cells marked on the first block the second.
        0..=3 if size >= 4 => {
            let shallow = rng.within(1..=last - 2);
            mazes::carved(size, size, &[&deep_way(shallow, exit), &deep_way(last, exit)])
        }
        // A sealed exit in an open field: trying every route takes for ever.
        4 if size >= 3 => field(size, |cell| cell.is_beside(exit)),
        // An end on a wall.
        5 => {
            let wall = if rng.chance(50) { START } else { exit };
            field(size, |cell| cell == wall)
        }
        // Ends that touch only if index -1 means the last column.
        _ => field(size, |cell| size >= 3 && cell.col == size / 2 && cell.row < last),
    };
    with_stamina(rng, grid)
}

/// An open square, but for the cells where `is_wall` says so.
fn field(side: usize, is_wall: impl Fn(Cell) -> bool) -> Grid {
    Grid::from_fn(side, side, |cell| !is_wall(cell))
}

/// Down to row `depth`, right along it, and up.
fn deep_way(depth: usize, exit: Cell) -> [Cell; 4] {
    [START, Cell::new(depth, 0), Cell::new(depth, exit.col), exit]
}

/// Right along the top, `back` columns left to column `turn`, then right along row 4 and up.
///
/// ```text
/// S → → → ↓ # G
/// # # # # ↓ # ↑
/// # # ↓ ← ← # ↑      `turn` and `back` are both 2
/// # # ↓ # # # ↑
/// # # → → → → ↑
/// ```
fn zigzag(turn: usize, back: usize, exit: Cell) -> [Cell; 7] {
    let far = turn + back;
    [
        START,
        Cell::new(0, far),
        Cell::new(2, far),
        Cell::new(2, turn),
        Cell::new(4, turn),
        Cell::new(4, exit.col),
        exit,
    ]
}

/// Rows and columns. Half the mazes are not square, to catch programs that mix the two up.
fn sides(rng: &mut Rng, size: usize) -> [usize; 2] {
    let shorter = rng.within(size.div_ceil(2)..=size);
    match rng.below(4) {
        0 => [shorter, size],
        1 => [size, shorter],
        _ => [size, size],
    }
}

/// Often just enough or one too little, to catch a program that is off by one.
fn with_stamina(rng: &mut Rng, grid: Grid) -> Maze {
    let enough_for_any_route = 3 * (grid.rows() * grid.cols()) as u64;
    let stamina = match (least_cost(&grid), rng.below(5)) {
        (Some(cost), 0 | 1) => cost,
        (Some(cost), 2) => cost.saturating_sub(1),
        _ => enough_for_any_route,
    };
    Maze::new(grid, stamina, Style::default())
}
