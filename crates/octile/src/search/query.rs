//! One search over land. Its states are the corners, then the start, then the goal.

use super::corners::Corners;
use super::lines::Lines;
use super::point::Point;

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub lines: &'a Lines,
    pub corners: &'a Corners,
    pub start: Point,
    pub goal: Point,
}

impl Query<'_> {
    pub fn start_state(&self) -> usize {
        self.corners.len()
    }

    pub fn goal_state(&self) -> usize {
        self.corners.len() + 1
    }

    #[inline]
    pub fn point_of(&self, state: usize) -> Point {
        match self.corners.points.get(state) {
            Some(&corner) => corner,
            None if state == self.start_state() => self.start,
            None => self.goal,
        }
    }
}
