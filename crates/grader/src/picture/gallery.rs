//! Keeps the pictures of a long run within bounds.

use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use super::Picture;

/// No report shows more pictures than this.
pub const MAX_PICTURES: usize = 200;

/// Lets the first pictures of a run stay, in whatever order the workers come by.
#[derive(Default)]
pub struct Gallery {
    lowest_ranks: Mutex<BinaryHeap<usize>>,
}

impl Gallery {
    /// Drops `picture` if enough others rank before it.
    pub fn admit(&self, rank: usize, picture: &mut Option<Picture>) {
        picture.take_if(|_| {
            let mut ranks = self.lowest_ranks.lock().unwrap_or_else(PoisonError::into_inner);
            ranks.push(rank);
            ranks.len() > MAX_PICTURES && ranks.pop() == Some(rank)
        });
    }
}
