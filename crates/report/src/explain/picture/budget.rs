//! Keeps the pictures of a long run within bounds.

use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use super::model::Picture;

/// How many pictures a report shows.
pub const MAX_PICTURES: usize = 200;

/// Lets the first pictures of a run stay, in whatever order the workers come by.
pub struct PictureBudget<Rank> {
    lowest_ranks: Mutex<BinaryHeap<Rank>>,
    most: usize,
}

impl<Rank: Ord + Copy> Default for PictureBudget<Rank> {
    fn default() -> Self {
        Self::of(MAX_PICTURES)
    }
}

impl<Rank: Ord + Copy> PictureBudget<Rank> {
    pub fn of(most: usize) -> Self {
        Self { lowest_ranks: Mutex::new(BinaryHeap::new()), most }
    }

    /// Gives `picture` back, unless enough others rank before it.
    pub fn keep(&self, rank: Rank, picture: Option<Picture>) -> Option<Picture> {
        let picture = picture?;
        let mut ranks = self.lowest_ranks.lock().unwrap_or_else(PoisonError::into_inner);
        ranks.push(rank);
        if ranks.len() > self.most && ranks.pop() == Some(rank) {
            return None;
        }
        Some(picture)
    }
}
