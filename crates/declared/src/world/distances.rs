//! `[distances]`: how soon something that spreads comes to each cell.

use super::board::{Board, Spot};
use crate::kinds::Kinds;
use crate::rules::Offset;

pub const UNREACHED: u32 = u32::MAX;

/// By spot.
pub fn from_sources(
    board: &Board,
    sources: &[Spot],
    offsets: &[Offset],
    blocked: Kinds,
) -> Vec<u32> {
    let deltas = Vec::from_iter(offsets.iter().filter_map(|&by| board.delta(by)));
    let is_free = |kind| kind != board.outside && !blocked.has(kind);
    let is_free: [bool; 256] = std::array::from_fn(|kind| is_free(kind as u8));
    let mut is_waiting = Vec::from_iter(board.kinds.iter().map(|&it| is_free[usize::from(it)]));
    let mut steps = vec![UNREACHED; board.kinds.len()];
    let mut level = Vec::from_iter(sources.iter().map(|&spot| spot as u32));
    let mut next = Vec::new();
    for &source in sources {
        is_waiting[source] = false;
    }
    for count in 0.. {
        if level.is_empty() {
            break;
        }
        // Each neighbour is written, and kept only if it is new: a branch could not be predicted.
        next.resize(level.len() * deltas.len(), 0);
        let mut kept = 0;
        for &spot in &level {
            steps[spot as usize] = count;
            for &delta in &deltas {
                let there = (spot as usize).wrapping_add_signed(delta);
                next[kept] = there as u32;
                kept += usize::from(std::mem::take(&mut is_waiting[there]));
            }
        }
        next.truncate(kept);
        std::mem::swap(&mut level, &mut next);
    }
    steps
}
