//! Moving cells about in a tile: 8×8 of them in a `u64`, a byte to a row.
//!
//! ```text
//!  0  1 ..  7      A step down is a shift by 8, and a step right a shift by 1.
//!  8  9 .. 15      A sideways shift also carries the end of one row into the next,
//!  :        :      so those bits are masked off with `COLUMN`.
//! 56 57 .. 63
//! ```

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
        Right => (cells << 1) & !COLUMN,
        Down => cells << 8,
        _ => (cells & !COLUMN) >> 1,
    }
}

/// Where those of `cells` on the tile's edge get with that step: the far edge of the next tile.
#[inline]
pub(super) fn across(cells: u64, way: Direction) -> u64 {
    match way {
        Up => cells << 56,
        Right => (cells >> 7) & COLUMN,
        Down => cells >> 56,
        _ => (cells & COLUMN) << 7,
    }
}

/// All of `open` that `cells` reach within their tile. `may_step` holds, by direction, the cells
/// that can be left that way.
#[inline(always)]
pub(super) fn spread(mut cells: u64, may_step: [u64; 4], open: u64) -> u64 {
    let entries = Entries {
        from_below: inside(may_step[Up as usize], Up) & open,
        from_left: inside(may_step[Right as usize], Right) & open,
        from_above: inside(may_step[Down as usize], Down) & open,
        from_right: inside(may_step[Left as usize], Left) & open,
    };
    // Several steps to a test, since the test is the branch that cannot be predicted.
    loop {
        let before = entries.grow(entries.grow(entries.grow(cells)));
        cells = entries.grow(before);
        if cells == before {
            return cells;
        }
    }
}

/// The cells of a tile that can be entered from each side. Walls and the tile's edges are already
/// masked off, so a step is one shift and one mask.
struct Entries {
    from_below: u64,
    from_left: u64,
    from_above: u64,
    from_right: u64,
}

impl Entries {
    /// Adds what `cells` reach with a step up or down, and then with a step sideways.
    #[inline]
    fn grow(&self, cells: u64) -> u64 {
        let cells = cells | ((cells >> 8) & self.from_below) | ((cells << 8) & self.from_above);
        cells | ((cells << 1) & self.from_left) | ((cells >> 1) & self.from_right)
    }
}

/// The open cells of eight tiles in a row: eight words of the grid with their bytes transposed.
#[inline]
pub(super) fn eight_tiles(grid: &Grid, corner: Cell) -> [u64; 8] {
    let mut words = std::array::from_fn(|offset| {
        let row = corner.row + offset;
        if row < grid.rows() { grid.word_at(Cell::new(row, corner.col)) } else { 0 }
    });
    // Swap the two 4×4 blocks off the diagonal, then the 2×2 blocks in each, then single bytes.
    swap_blocks(&mut words, 4, 0x0000_0000_ffff_ffff);
    swap_blocks(&mut words, 2, 0x0000_ffff_0000_ffff);
    swap_blocks(&mut words, 1, 0x00ff_00ff_00ff_00ff);
    words
}

/// In each square of twice `span` bytes a side, swaps the top right quarter with the bottom left.
/// `left_halves` masks the bytes of a word that are in the left half of their square.
#[inline]
fn swap_blocks(words: &mut [u64; 8], span: usize, left_halves: u64) {
    for row in 0..8 {
        let is_in_top_half = row & span == 0;
        if is_in_top_half {
            // Flipping the bits in which two blocks differ turns each into the other.
            let difference = ((words[row] >> (8 * span)) ^ words[row + span]) & left_halves;
            words[row] ^= difference << (8 * span);
            words[row + span] ^= difference;
        }
    }
}
