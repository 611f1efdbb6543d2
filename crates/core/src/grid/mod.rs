//! Mazes of open and walled cells: routes through them, and ways to make, print and check them.

mod bits;
mod direction;
mod edit;
pub mod mazes;
mod moves;
mod notation;
mod numerals;
mod route;
mod search;
mod stack;

use std::io::{self, Write};

pub use self::bits::Bits;
pub(crate) use self::bits::low_bits;
pub use self::direction::Direction;
pub use self::edit::Edit;
pub use self::moves::Moves;
pub use self::notation::{Missing, Notation};
pub use self::route::Route;
pub use self::search::CellCosts;
pub use self::stack::Stack;
use crate::OpenDigit;

/// The most cells that a maze may have.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// The side of the largest square maze.
pub const MAX_SQUARE_SIDE: usize = MAX_CELLS.isqrt();

/// A position, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows downward.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The neighbour in `direction`. Past the top or left edge it is a cell that no grid contains.
    #[inline]
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// Whether it lies above or left of every grid.
    pub fn is_negative(self) -> bool {
        (self.row | self.col).cast_signed() < 0
    }

    /// Whether the two share a side.
    pub fn is_beside(self, other: Self) -> bool {
        Direction::FOUR.into_iter().any(|direction| self.step(direction) == other)
    }
}

/// A rectangle of cells, each open or a wall, at one bit a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// Row after row with no padding, so that a thin maze costs no more than a square one.
    open: Bits,
}

impl Grid {
    /// A grid whose cells are open where `is_open` says so. It is asked row by row.
    ///
    /// # Panics
    /// If the grid would have no cells or more than 2^28.
    pub fn from_fn(rows: usize, cols: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        assert!(
            (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)),
            "no grid is {rows} by {cols}"
        );
        let mut open = Bits::default();
        for row in 0..rows {
            for col in 0..cols {
                open.push(is_open(Cell::new(row, col)).into(), 1);
            }
        }
        Self::from_bits(rows, cols, open)
    }

    /// A grid with a cell for each of `bytes`, row by row, that is open where `is_open` says so.
    ///
    /// # Panics
    /// Unless the bytes fill whole rows, and there are from 1 to 2^28 of them.
    pub fn from_bytes(bytes: &[u8], cols: usize, is_open: impl Fn(u8) -> bool) -> Self {
        let count = bytes.len();
        assert!(
            (1..=MAX_CELLS).contains(&count) && count.is_multiple_of(cols),
            "no grid has {count} cells in rows of {cols}"
        );
        let bit_of: [u8; 256] = std::array::from_fn(|byte| is_open(byte as u8).into());
        let mut open = Bits::default();
        for chunk in bytes.chunks(64) {
            let mut word = 0;
            for &byte in chunk.iter().rev() {
                word = word << 1 | u64::from(bit_of[usize::from(byte)]);
            }
            open.push(word, chunk.len());
        }
        Self::from_bits(count / cols, cols, open)
    }

    pub(crate) fn from_bits(rows: usize, cols: usize, open: Bits) -> Self {
        debug_assert_eq!(open.len(), rows * cols);
        Self { rows, cols, open }
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// How many cells are open.
    pub fn open_count(&self) -> usize {
        self.open.count_ones()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Whether `cell` is inside the grid and no wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self.open.get(cell.row * self.cols + cell.col)
    }

    /// Opens or walls `cell`. A cell outside the grid is ignored.
    pub fn set(&mut self, cell: Cell, open: bool) {
        if self.contains(cell) {
            self.open.set(cell.row * self.cols + cell.col, open);
        }
    }

    /// Copies of this grid, each with one wall taken out.
    pub fn with_one_wall_fewer(&self) -> impl Iterator<Item = Self> {
        self.cells().filter(|&cell| !self.is_open(cell)).map(|wall| {
            let mut simpler = self.clone();
            simpler.set(wall, true);
            simpler
        })
    }

    /// Writes the rows as digits with single spaces between them.
    pub fn write_digits(&self, open_digit: OpenDigit, out: &mut dyn Write) -> io::Result<()> {
        // The spaces and the line end are the same in every row, so only the digits are rewritten.
        let mut line = vec![b' '; 2 * self.cols];
        line[2 * self.cols - 1] = b'\n';
        for row in 0..self.rows {
            for (col, pair) in line.chunks_exact_mut(2).enumerate() {
                let is_one = self.is_open(Cell::new(row, col)) == (open_digit == OpenDigit::One);
                pair[0] = b'0' + u8::from(is_one);
            }
            out.write_all(&line)?;
        }
        Ok(())
    }

    /// Up to 64 cells of one row, from `first` rightward, as bits from the lowest.
    #[inline]
    pub fn word_at(&self, first: Cell) -> u64 {
        let count = (self.cols - first.col).min(64);
        self.open.word_at(first.row * self.cols + first.col) & low_bits(count)
    }
}
