//! Keeps the pictures of a long run within bounds.

use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use super::Picture;

/// No report shows more pictures than this.
pub const MAX_PICTURES: usize = 200;

/// Lets the first pictures of a run stay, in whatever order the workers come by.
pub struct Gallery<Rank> {
    lowest_ranks: Mutex<BinaryHeap<Rank>>,
}

impl<Rank: Ord + Copy> Gallery<Rank> {
    pub fn new() -> Self {
        Self { lowest_ranks: Mutex::new(BinaryHeap::new()) }
    }

    /// Drops `picture` if enough others rank before it.
    pub fn admit(&self, rank: Rank, picture: &mut Option<Picture>) {
        picture.take_if(|_| {
            let mut ranks = self.lowest_ranks.lock().unwrap_or_else(PoisonError::into_inner);
            ranks.push(rank);
            ranks.len() > MAX_PICTURES && ranks.pop() == Some(rank)
        });
    }
}
