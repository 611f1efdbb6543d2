//! The cells that Dijkstra's search has reached and not yet left, by distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) trait Frontier {
    /// Adds the first `count` of `cells`. `distance` is no less than the last that was taken.
    fn push(&mut self, distance: u64, cells: [u32; 4], count: usize);

    /// Replaces `cells` with some that are nearest, and gives their distance.
    fn take_nearest(&mut self, cells: &mut Vec<u32>) -> Option<u64>;
}

/// A ring with a bucket for each distance that one step can reach.
pub(super) struct Buckets {
    /// A power of two of them.
    ring: Vec<Vec<u32>>,
    nearest: u64,
}

impl Buckets {
    /// Past this, passing over empty buckets could cost more than a heap does.
    const COSTLIEST_STEP: u64 = 1000;

    pub fn for_steps_up_to(costliest_step: u64) -> Option<Self> {
        if costliest_step > Self::COSTLIEST_STEP {
            return None;
        }
        let count = (costliest_step as usize + 1).next_power_of_two();
        // The search counts from 1.
        Some(Self { ring: vec![Vec::new(); count], nearest: 1 })
    }

    #[inline]
    fn bucket(&mut self, distance: u64) -> &mut Vec<u32> {
        let mask = self.ring.len() - 1;
        &mut self.ring[distance as usize & mask]
    }
}

impl Frontier for Buckets {
    #[inline]
    fn push(&mut self, distance: u64, cells: [u32; 4], count: usize) {
        // Copying a fixed number takes no branch on `count`.
        let bucket = self.bucket(distance);
        let length = bucket.len() + count;
        bucket.extend_from_slice(&cells);
        bucket.truncate(length);
    }

    #[inline]
    fn take_nearest(&mut self, cells: &mut Vec<u32>) -> Option<u64> {
        cells.clear();
        for _ in 0..self.ring.len() {
            let bucket = self.bucket(self.nearest);
            if !bucket.is_empty() {
                std::mem::swap(bucket, cells);
                return Some(self.nearest);
            }
            self.nearest += 1;
        }
        None
    }
}

/// For steps of any cost.
#[derive(Default)]
pub(super) struct Heap(BinaryHeap<Reverse<(u64, u32)>>);

impl Frontier for Heap {
    #[inline]
    fn push(&mut self, distance: u64, cells: [u32; 4], count: usize) {
        for &cell in &cells[..count] {
            self.0.push(Reverse((distance, cell)));
        }
    }

    #[inline]
    fn take_nearest(&mut self, cells: &mut Vec<u32>) -> Option<u64> {
        let Reverse((distance, cell)) = self.0.pop()?;
        cells.clear();
        cells.push(cell);
        Some(distance)
    }
}
