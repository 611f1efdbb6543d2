//! Random mazes and small random changes to them, for [`Bounded`](crate::Bounded).
//!
//! No seed of these is stored, so they may change between releases.

use super::{Cell, Direction, Grid, MAX_SQUARE_SIDE, mazes};
use crate::{Bounds, Rng};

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
pub fn maze(rng: &mut Rng, rows: usize, cols: usize, start: Cell, goal: Cell) -> Grid {
    match rng.below(5) {
        0 => {
            let wall_percent = rng.within(5..=45);
            let mut grid = mazes::random(rng, rows, cols, wall_percent);
            grid.set(start, !rng.chance(10));
            grid.set(goal, !rng.chance(10));
            grid
        }
        1 => {
            let mut corridors = Vec::new();
            for _ in 0..rng.within(1..=3) {
                corridors.push(corridor(rng, rows, cols, start, goal));
            }
            mazes::carved(rows, cols, &Vec::from_iter(corridors.iter().map(Vec::as_slice)))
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

/// One small change to a maze.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    rows: Stretch,
    cols: Stretch,
    /// The two ends of a line of cells that all become what the first is not.
    stroke: Option<[Cell; 2]>,
}

/// What happens to the rows, or to the columns. Stretching keeps a maze's shape and changes what
/// its routes cost.
#[derive(Clone, Copy, Debug)]
enum Stretch {
    Keep,
    Repeat(usize),
    Drop(usize),
}

impl Edit {
    /// A change to a maze of `rows` and `cols`, which changes both sides alike if `keeps_shape`.
    pub fn random(rng: &mut Rng, rows: usize, cols: usize, keeps_shape: bool) -> Self {
        let mut edit = Self { rows: Stretch::Keep, cols: Stretch::Keep, stroke: None };
        let cell = Cell::new(rng.below(rows), rng.below(cols));
        let (on_rows, on_cols) = match rng.chance(50) {
            _ if keeps_shape => (true, true),
            is_on_rows => (is_on_rows, !is_on_rows),
        };
        let stretch: fn(usize) -> Stretch = match rng.below(10) {
            0 | 1 if rows.max(cols) < MAX_SQUARE_SIDE => Stretch::Repeat,
            2 | 3 if (rows > 1 || !on_rows) && (cols > 1 || !on_cols) => Stretch::Drop,
            4 => {
                return Self { stroke: Some([cell, Cell::new(cell.row, rng.below(cols))]), ..edit };
            }
            5 => {
                return Self { stroke: Some([cell, Cell::new(rng.below(rows), cell.col)]), ..edit };
            }
            _ => return Self { stroke: Some([cell, cell]), ..edit },
        };
        if on_rows {
            edit.rows = stretch(cell.row);
        }
        if on_cols {
            edit.cols = stretch(cell.col);
        }
        edit
    }

    /// `grid` after the change.
    pub fn grid(&self, grid: &Grid) -> Grid {
        let (rows, cols) = (self.rows.side(grid.rows()), self.cols.side(grid.cols()));
        Grid::from_fn(rows, cols, |cell| match self.stroke {
            Some([first, last]) if is_between(cell, first, last) => !grid.is_open(first),
            _ => grid.is_open(self.origin(cell)),
        })
    }

    /// Where `cell` is after the change.
    pub fn cell(&self, cell: Cell) -> Cell {
        Cell::new(self.rows.after(cell.row), self.cols.after(cell.col))
    }

    /// Where `cell` was before the change.
    pub fn origin(&self, cell: Cell) -> Cell {
        Cell::new(self.rows.before(cell.row), self.cols.before(cell.col))
    }
}

fn is_between(cell: Cell, one: Cell, other: Cell) -> bool {
    (one.row.min(other.row)..=one.row.max(other.row)).contains(&cell.row)
        && (one.col.min(other.col)..=one.col.max(other.col)).contains(&cell.col)
}

impl Stretch {
    fn side(self, side: usize) -> usize {
        match self {
            Self::Keep => side,
            Self::Repeat(_) => side + 1,
            Self::Drop(_) => side - 1,
        }
    }

    fn after(self, line: usize) -> usize {
        match self {
            Self::Repeat(at) if line > at => line + 1,
            Self::Drop(at) if line >= at => line.saturating_sub(1),
            _ => line,
        }
    }

    fn before(self, line: usize) -> usize {
        match self {
            Self::Repeat(at) if line > at => line - 1,
            Self::Drop(at) if line >= at => line + 1,
            _ => line,
        }
    }
}
