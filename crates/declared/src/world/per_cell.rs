//! A number for some of the cells of a board.

use super::board::{Board, Spot};

/// Each is kept one higher, so that zeroed memory holds none.
pub struct PerCell(Vec<u64>);

impl PerCell {
    pub fn new(board: &Board) -> Self {
        Self(vec![0; board.kinds.len()])
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> Option<u64> {
        self.0[spot].checked_sub(1)
    }

    #[inline]
    pub fn set(&mut self, spot: Spot, number: u64) {
        self.0[spot] = number + 1;
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Spot, u64)> {
        self.0.iter().enumerate().filter_map(|(spot, kept)| Some((spot, kept.checked_sub(1)?)))
    }
}
