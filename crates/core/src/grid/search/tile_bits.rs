//! Moving cells about in a tile: 8×8 of them in a `u64`, with cell `(row, col)` at bit `8 * row +
//! col`.

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, Grid};

/// A tile's first column and its first row.
pub(super) const COLUMN: u64 = 0x0101_0101_0101_0101;
pub(super) const ROW: u64 = 0xff;

/// Where `cells` get with one step that `way`, within their tile.
#[inline]
pub(super) fn inside(cells: u64, way: Direction) -> u64 {
    match way {
        Up => cells >> 8,
        Right => cells << 1 & !COLUMN,
        Down => cells << 8,
        Left => (cells & !COLUMN) >> 1,
    }
}

/// Where they get in the next tile.
#[inline]
pub(super) fn across(cells: u64, way: Direction) -> u64 {
    match way {
        Up => cells << 56,
        Right => cells >> 7 & COLUMN,
        Down => cells >> 56,
        Left => (cells & COLUMN) << 7,
    }
}

/// All of `open` that `cells` reach within their tile. `may_step` holds, by direction, the cells
/// that can be left that way.
#[inline]
pub(super) fn spread(mut cells: u64, may_step: [u64; 4], open: u64) -> u64 {
    let [from_below, from_left, from_above, from_right] =
        Direction::ALL.map(|way| inside(may_step[way as usize], way) & open);
    let step = |cells: u64| {
        let cells = cells | cells >> 8 & from_below | cells << 8 & from_above;
        cells | cells << 1 & from_left | cells >> 1 & from_right
    };
    // Several steps to a test, since the test is the branch that cannot be predicted.
    loop {
        let before = step(step(step(cells)));
        cells = step(before);
        if cells == before {
            return cells;
        }
    }
}

/// The open cells of eight tiles in a row: eight words of the grid with their bytes transposed.
#[inline]
pub(super) fn eight_tiles(grid: &Grid, corner: Cell) -> [u64; 8] {
    let word = |row| if row < grid.rows() { grid.word_at(Cell::new(row, corner.col)) } else { 0 };
    let mut words: [u64; 8] = std::array::from_fn(|row| word(corner.row + row));
    for (span, mask) in
        [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for row in (0..8).filter(|row| row & span == 0) {
            let swapped = (words[row] >> (8 * span) ^ words[row + span]) & mask;
            words[row] ^= swapped << (8 * span);
            words[row + span] ^= swapped;
        }
    }
    words
}
