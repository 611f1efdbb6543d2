//! Kinds of maze, for generators.
//!
//! Users store seeds, so each function gives the same maze in every release. [`any`] and [`sides`]
//! are for [`Bounded::draw`](crate::Bounded::draw), whose seeds are not stored.

use super::{Cell, Direction, Grid, MAX_SQUARE_SIDE};
use crate::{Bounds, Rng};

/// Each cell is a wall `wall_percent` times in a hundred.
pub fn random(rng: &mut Rng, rows: usize, cols: usize, wall_percent: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| !rng.chance(wall_percent))
}

/// Winding corridors with exactly one way between any two open cells.
///
/// Every cell whose row and column are both even is open, and so is the top right corner.
pub fn perfect(rng: &mut Rng, rows: usize, cols: usize) -> Grid {
    let mut maze = Grid::from_fn(rows, cols, |Cell { row, col }| {
        is_stub(row, col, cols) || is_stub(col, row, rows)
    });
    // A random walk, two cells at a time, to junctions that it has not yet opened. Where there is
    // none it backs up along its trail, and it is done when it is back at the start.
    let mut here = Cell::new(0, 0);
    maze.set(here, true);
    let mut trail = Vec::new();
    loop {
        let mut ways = Direction::FOUR.into_iter().filter(|&way| {
            let junction = here.step(way).step(way);
            maze.contains(junction) && !maze.is_open(junction)
        });
        // Drawn even at a dead end: leaving a draw out would change the maze of every seed.
        let choice = rng.below(ways.clone().count());
        let way = match ways.nth(choice) {
            Some(onward) => {
                trail.push(onward);
                onward
            }
            None => match trail.pop() {
                Some(came_by) => came_by.opposite(),
                None => return maze,
            },
        };
        for _ in 0..2 {
            here = here.step(way);
            maze.set(here, true);
        }
    }
}

/// An even `side` leaves a last line with no junctions on it, which gets short dead ends instead.
fn is_stub(along: usize, across: usize, side: usize) -> bool {
    side.is_multiple_of(2) && across == side - 1 && along.is_multiple_of(2)
}

/// Square rooms, with a wall every `pitch` cells and one door in each wall.
///
/// The outermost cells are never walled off, so all four corners are open.
pub fn rooms(rng: &mut Rng, rows: usize, cols: usize, pitch: usize) -> Grid {
    let pitch = pitch.max(2);
    let mut maze = Grid::from_fn(rows, cols, |cell| {
        !is_between_rooms(cell.row, rows, pitch) && !is_between_rooms(cell.col, cols, pitch)
    });
    for top in (0..rows).step_by(pitch) {
        for left in (0..cols).step_by(pitch) {
            let (bottom, right) = (top + pitch - 1, left + pitch - 1);
            // The last rooms' doors may fall outside the maze, where `set` ignores them.
            let door_row = rng.within(top..=bottom.min(rows) - 1);
            let door_col = rng.within(left..=right.min(cols) - 1);
            maze.set(Cell::new(door_row, right), true);
            maze.set(Cell::new(bottom, door_col), true);
        }
    }
    maze
}

fn is_between_rooms(line: usize, side: usize, pitch: usize) -> bool {
    line % pitch == pitch - 1 && line + 1 < side
}

/// One corridor that runs down and up through every other column, from the top left corner.
///
/// ```text
/// . # . . . # .
/// . # . # . # .
/// . . . # . . .
/// ```
pub fn serpentine(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |Cell { row, col }| match col % 4 {
        // The last column is never a wall, so that both corners on the right are open.
        _ if col + 1 == cols => true,
        1 => row + 1 == rows,
        3 => row == 0,
        _ => true,
    })
}

/// Solid wall, but for `corridors`. Each is a list of corners that straight lines join.
pub fn carved(rows: usize, cols: usize, corridors: &[&[Cell]]) -> Grid {
    let mut maze = Grid::from_fn(rows, cols, |_| false);
    for corners in corridors {
        for [from, to] in corners.array_windows() {
            for row in from.row.min(to.row)..=from.row.max(to.row) {
                for col in from.col.min(to.col)..=from.col.max(to.col) {
                    maze.set(Cell::new(row, col), true);
                }
            }
        }
    }
    maze
}

/// Rows and columns up to `size`, or as near to that as the bounds `rows` and `cols` allow.
pub fn sides(bounds: &Bounds, rng: &mut Rng, size: usize) -> [usize; 2] {
    let mut sides = [side(bounds, "rows", rng, size), side(bounds, "cols", rng, size)];
    // Else the largest size would be rare.
    let longer = rng.below(2);
    sides[longer] = nearest(bounds, ["rows", "cols"][longer], size);
    sides
}

fn side(bounds: &Bounds, name: &str, rng: &mut Rng, size: usize) -> usize {
    let most = nearest(bounds, name, size);
    rng.within(nearest(bounds, name, 1)..=most)
}

fn nearest(bounds: &Bounds, name: &str, side: usize) -> usize {
    bounds.nearest(name, side as u64).clamp(1, MAX_SQUARE_SIDE as u64) as usize
}

/// Scattered walls, a few straight corridors, or winding ones with loops. The ends are mostly open.
pub fn any(rng: &mut Rng, rows: usize, cols: usize, start: Cell, goal: Cell) -> Grid {
    match rng.below(5) {
        0 => {
            let wall_percent = rng.within(5..=45);
            let mut grid = random(rng, rows, cols, wall_percent);
            grid.set(start, !rng.chance(10));
            grid.set(goal, !rng.chance(10));
            grid
        }
        1 => {
            let mut corridors = Vec::new();
            for _ in 0..rng.within(1..=3) {
                corridors.push(corridor(rng, rows, cols, start, goal));
            }
            carved(rows, cols, &Vec::from_iter(corridors.iter().map(Vec::as_slice)))
        }
        _ => {
            let mut grid = winding(rng, rows, cols, start);
            grid.set(goal, true);
            for _ in 0..rng.within(0..=rows * cols / 8 + 1) {
                grid.set(Cell::new(rng.below(rows), rng.below(cols)), true);
            }
            grid
        }
    }
}

/// A random walk that never touches its own trail, and backs up when it is stuck.
fn winding(rng: &mut Rng, rows: usize, cols: usize, start: Cell) -> Grid {
    let mut grid = Grid::from_fn(rows, cols, |cell| cell == start);
    let mut trail = vec![start];
    while let Some(&here) = trail.last() {
        let mut onward = Direction::FOUR.map(|way| here.step(way)).to_vec();
        onward.retain(|&next| {
            let open_beside = Direction::FOUR.iter().filter(|&&way| grid.is_open(next.step(way)));
            grid.contains(next) && !grid.is_open(next) && open_beside.count() == 1
        });
        match onward.get(rng.below(onward.len())) {
            Some(&next) => {
                grid.set(next, true);
                trail.push(next);
            }
            None => trail.truncate(trail.len() - 1),
        }
    }
    grid
}

/// The corners of a way that passes a few random cells.
fn corridor(rng: &mut Rng, rows: usize, cols: usize, start: Cell, goal: Cell) -> Vec<Cell> {
    let mut stops = Vec::new();
    for _ in 0..rng.within(1..=3) {
        stops.push(Cell::new(rng.below(rows), rng.below(cols)));
    }
    stops.push(goal);

    let is_level_first = rng.chance(50);
    let mut corners = vec![start];
    let mut here = start;
    for stop in stops {
        let bend = if is_level_first {
            Cell::new(here.row, stop.col)
        } else {
            Cell::new(stop.row, here.col)
        };
        corners.extend([bend, stop]);
        here = stop;
    }
    corners
}
