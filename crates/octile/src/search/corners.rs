//! The cells at which a shortest route may have to turn: those diagonally next to a wall's corner.
//!
//! ```text
//! c . c
//! . # .
//! c . c
//! ```

use super::lines::{Lines, Stretch};
use super::point::Point;
use puzzle_core::grid::Direction;

/// Numbered row by row, so that a search needs memory for them alone.
#[derive(Debug)]
pub(super) struct Corners {
    pub points: Vec<Point>,
    blocks: Vec<Block>,
}

/// 64 cells.
#[derive(Debug)]
struct Block {
    corners: u64,
    corners_before: usize,
}

pub(super) fn corners_in(stretch: &Stretch) -> u64 {
    let mut corners = 0;
    for (ahead, aside) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        corners |= !stretch.open(ahead, aside) & stretch.open(ahead, 0) & stretch.open(0, aside);
    }
    corners & stretch.open(0, 0)
}

impl Corners {
    pub fn of(lines: &Lines) -> Self {
        let bits = lines.cells(Direction::Right, corners_in);
        let (mut points, mut blocks) = (Vec::new(), Vec::new());
        for first in (0..bits.len()).step_by(64) {
            let mut corners = bits.word_at(first);
            blocks.push(Block { corners, corners_before: points.len() });
            while corners != 0 {
                points.push(lines.point_at(first + corners.trailing_zeros() as usize));
                corners &= corners - 1;
            }
        }
        Self { points, blocks }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// `None` if the point is no corner.
    #[inline]
    pub fn number(&self, lines: &Lines, point: Point) -> Option<usize> {
        let position = lines.position(Direction::Right, point);
        let is_corner = (self.blocks[position / 64].corners >> (position % 64)) & 1 == 1;
        is_corner.then(|| self.number_of(lines, point))
    }

    /// Of a point that is a corner.
    #[inline]
    pub fn number_of(&self, lines: &Lines, corner: Point) -> usize {
        let position = lines.position(Direction::Right, corner);
        let block = &self.blocks[position / 64];
        block.corners_before + (block.corners & ((1 << (position % 64)) - 1)).count_ones() as usize
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.points) + size_of_val(&*self.blocks)
    }
}
