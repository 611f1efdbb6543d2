//! The map as rows of bits, so that a straight line is scanned 64 cells at a time.

use super::point::{Diagonal, Point};
use puzzle_core::grid::{Bits, Cell, Direction, Grid};

/// The open cells, laid out once for each direction so that a step that way is the next bit.
#[derive(Debug)]
pub(super) struct Lines {
    /// With the wall all round.
    height: usize,
    width: usize,
    /// By direction.
    open: [Bits; 4],
}

/// For each direction, the walls and those open cells at which a scan ends.
#[derive(Debug)]
pub(super) struct Stops([Bits; 4]);

/// 64 cells of a line, and the cells around them.
pub(super) struct Stretch<'a> {
    open: &'a Bits,
    first: usize,
    line_length: usize,
}

impl Lines {
    pub fn of(grid: &Grid) -> Self {
        let (right, down) = (by_rows(grid), by_columns(grid));
        let (left, up) = (right.reversed(), down.reversed());
        Self { height: grid.rows() + 2, width: grid.cols() + 2, open: [up, right, down, left] }
    }

    /// Which bit is the point's, in the layout for that `way`.
    #[inline]
    pub fn position(&self, way: Direction, point: Point) -> usize {
        let (row, col) = (point.row as usize, point.col as usize);
        let last = self.height * self.width - 1;
        match way {
            Direction::Right => row * self.width + col,
            Direction::Left => last - (row * self.width + col),
            Direction::Down => col * self.height + row,
            _ => last - (col * self.height + row),
        }
    }

    /// The point at a position in the layout for going right.
    pub fn point_at(&self, position: usize) -> Point {
        Point { row: (position / self.width) as u32, col: (position % self.width) as u32 }
    }

    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.open[Direction::Right as usize].get(self.position(Direction::Right, point))
    }

    /// Where a diagonal step leads, if that and both cells beside the step are open.
    #[inline(always)]
    pub fn diagonal_step(&self, from: Point, [first, second]: Diagonal) -> Option<Point> {
        let to = from.step(first).step(second);
        let is_free =
            self.is_open(from.step(first)) & self.is_open(from.step(second)) & self.is_open(to);
        is_free.then_some(to)
    }

    /// The cells that `choose` picks from each stretch, in the layout for that `way`.
    pub fn cells(&self, way: Direction, choose: impl Fn(&Stretch) -> u64) -> Bits {
        let open = &self.open[way as usize];
        let line_length = match way {
            Direction::Right | Direction::Left => self.width,
            _ => self.height,
        };
        let mut chosen = Bits::default();
        for first in (0..open.len()).step_by(64) {
            chosen.push(choose(&Stretch { open, first, line_length }), 64);
        }
        chosen
    }

    pub fn stops(&self, choose: fn(&Stretch) -> u64) -> Stops {
        Stops(Direction::FOUR.map(|way| self.cells(way, |at| !at.open(0, 0) | choose(at))))
    }

    /// How many steps that `way` lead to the first stop. The wall all round makes sure of one.
    #[inline(always)]
    pub fn steps_to_stop(&self, stops: &Stops, from: Point, way: Direction) -> u32 {
        let (stops, position) = (&stops.0[way as usize], self.position(way, from));
        let mut steps = 1;
        loop {
            let ahead = stops.word_at(position + steps as usize);
            if ahead != 0 {
                return steps + ahead.trailing_zeros();
            }
            steps += 64;
        }
    }

    /// Of the four layouts, which is as much as a [`Stops`] takes.
    pub fn memory_bytes(&self) -> usize {
        self.height * self.width / 2
    }
}

impl Stretch<'_> {
    /// For each cell, whether the one so many steps `ahead` and lines `aside` is open.
    #[inline]
    pub fn open(&self, ahead: isize, aside: isize) -> u64 {
        let first = self.first as isize + ahead + aside * self.line_length as isize;
        match usize::try_from(first) {
            Ok(first) => self.open.word_at(first),
            Err(_) => self.open.word_at(0).unbounded_shl(first.unsigned_abs() as u32),
        }
    }
}

fn by_rows(grid: &Grid) -> Bits {
    bordered(grid.rows(), grid.cols(), |row, col| grid.word_at(Cell::new(row, col)))
}

fn by_columns(grid: &Grid) -> Bits {
    bordered(grid.cols(), grid.rows(), |col, first_row| {
        let mut word = 0;
        for (bit, row) in (first_row..grid.rows()).take(64).enumerate() {
            word |= u64::from(grid.is_open(Cell::new(row, col))) << bit;
        }
        word
    })
}

/// `word_at` gives up to 64 cells of a line, from the line's number and the first cell's.
fn bordered(lines: usize, length: usize, word_at: impl Fn(usize, usize) -> u64) -> Bits {
    let mut bits = Bits::default();
    for line in 0..lines + 2 {
        let is_border = line == 0 || line > lines;
        bits.push(0, 1);
        for first in (0..length).step_by(64) {
            let word = if is_border { 0 } else { word_at(line - 1, first) };
            bits.push(word, (length - first).min(64));
        }
        bits.push(0, 1);
    }
    bits
}
