//! Small changes to a maze: cuts to shrink a failing input, and random ones to search for one.

use std::iter;

use super::{Cell, Grid, MAX_SQUARE_SIDE};
use crate::{Bounds, Rng};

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
    /// The line, and how many more of it there are.
    Repeat(usize, usize),
    /// The first line to go, and how many do.
    Drop(usize, usize),
}

impl Edit {
    /// Cuts of rows alone and of columns alone, the widest first. They come lazily: a large maze has
    /// millions, and only the first few may be tried.
    pub fn cuts(grid: &Grid) -> impl Iterator<Item = Self> + use<> {
        let (rows, cols) = (grid.rows(), grid.cols());
        widths(rows.max(cols)).flat_map(move |width| {
            let of_rows = bands(rows, width).map(|rows| Self::of(rows, Stretch::Keep));
            of_rows.chain(bands(cols, width).map(|cols| Self::of(Stretch::Keep, cols)))
        })
    }

    /// Cuts of as many rows as columns, which keep a square square, the widest first.
    pub fn square_cuts(grid: &Grid) -> impl Iterator<Item = Self> + use<> {
        let (rows, cols) = (grid.rows(), grid.cols());
        widths(rows.min(cols)).flat_map(move |width| {
            bands(rows, width)
                .flat_map(move |rows| bands(cols, width).map(move |cols| Self::of(rows, cols)))
        })
    }

    fn of(rows: Stretch, cols: Stretch) -> Self {
        Self { rows, cols, stroke: None }
    }

    /// A change to a maze of `rows` and `cols`, which changes both sides alike if `keeps_shape`.
    pub fn random(rng: &mut Rng, rows: usize, cols: usize, keeps_shape: bool) -> Self {
        let mut edit = Self::of(Stretch::Keep, Stretch::Keep);
        let cell = Cell::new(rng.below(rows), rng.below(cols));
        let (on_rows, on_cols) = match rng.chance(50) {
            _ if keeps_shape => (true, true),
            is_on_rows => (is_on_rows, !is_on_rows),
        };
        let stretch: fn(usize) -> Stretch = match rng.below(10) {
            0 | 1 if rows.max(cols) < MAX_SQUARE_SIDE => |line| Stretch::Repeat(line, 1),
            2 | 3 if (rows > 1 || !on_rows) && (cols > 1 || !on_cols) => {
                |line| Stretch::Drop(line, 1)
            }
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

    /// For a maze that is smaller than the bounds `rows` and `cols` allow: repeats a row and a column
    /// until it is large enough. They cross at a wall if there is one, so that few cells are open.
    pub fn enlarging(
        grid: &Grid,
        bounds: &Bounds,
        rng: &mut Rng,
        keeps_shape: bool,
    ) -> Option<Self> {
        let lack = |name, side: usize| {
            (bounds.nearest(name, side as u64).min(MAX_SQUARE_SIDE as u64) as usize)
                .saturating_sub(side)
        };
        let (mut rows, mut cols) = (lack("rows", grid.rows()), lack("cols", grid.cols()));
        if rows + cols == 0 {
            return None;
        }
        if keeps_shape {
            (rows, cols) = (rows.max(cols), rows.max(cols));
        }
        let walls = Vec::from_iter(grid.cells().filter(|&cell| !grid.is_open(cell)));
        let crossing = match walls.len() {
            0 => Cell::new(rng.below(grid.rows()), rng.below(grid.cols())),
            count => walls[rng.below(count)],
        };
        Some(Self::of(Stretch::Repeat(crossing.row, rows), Stretch::Repeat(crossing.col, cols)))
    }

    /// `grid` after the change.
    pub fn grid(&self, grid: &Grid) -> Grid {
        let (rows, cols) = (self.rows.side(grid.rows()), self.cols.side(grid.cols()));
        Grid::from_fn(rows, cols, |cell| match self.stroke {
            Some([first, last]) if is_between(cell, first, last) => !grid.is_open(first),
            _ => grid.is_open(self.origin(cell)),
        })
    }

    /// Where `cell` is after the change. If it is cut away, a cell beside the gap.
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
            Self::Repeat(_, count) => side + count,
            Self::Drop(_, count) => side - count,
        }
    }

    fn after(self, line: usize) -> usize {
        match self {
            Self::Repeat(at, count) if line > at => line + count,
            Self::Drop(at, count) if line >= at + count => line - count,
            Self::Drop(at, _) if line >= at => at.saturating_sub(1),
            _ => line,
        }
    }

    fn before(self, line: usize) -> usize {
        match self {
            Self::Repeat(at, count) if line > at => line.saturating_sub(count).max(at),
            Self::Drop(at, count) if line >= at => line + count,
            _ => line,
        }
    }
}

/// Powers of two below `side`, falling to 1.
fn widths(side: usize) -> impl Iterator<Item = usize> {
    let widest = side.next_power_of_two() / 2;
    iter::successors(Some(widest), |width| Some(width / 2)).take_while(|&width| width > 0)
}

/// Bands of `width` lines that leave at least one. Pairs overlap, as a corridor and its wall can
/// start on any line.
fn bands(side: usize, width: usize) -> impl Iterator<Item = Stretch> {
    let starts = if width < side { 0..side - width + 1 } else { 0..0 };
    starts.rev().step_by(width.div_ceil(2)).map(move |start| Stretch::Drop(start, width))
}
