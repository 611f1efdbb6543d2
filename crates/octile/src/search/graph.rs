//! The corners of a map, each joined to those that it sees directly: a subgoal graph (Uras, Koenig
//! and Hernández, 2013). A shortest route runs along its edges, but for its first and last stretch.

use super::corners::Corners;
use super::lines::{Lines, Stops};
use super::point::{DIAGONALS, Point};
use puzzle_core::grid::Direction;

pub(super) struct Graph {
    /// Where each corner's neighbours begin, and then where the last one's end.
    firsts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// `stops` are at the corners.
    pub fn of(lines: &Lines, corners: &Corners, stops: &Stops) -> Self {
        let (mut firsts, mut neighbours) = (vec![0], Vec::new());
        for &corner in &corners.points {
            add_seen_from(corner, lines, corners, stops, &mut neighbours);
            firsts.push(neighbours.len());
        }
        Self { firsts, neighbours }
    }

    #[inline]
    pub fn neighbours(&self, corner: usize) -> &[u32] {
        &self.neighbours[self.firsts[corner]..self.firsts[corner + 1]]
    }
}

/// The corners by which a route from `point` enters the graph.
pub(super) fn entrances(point: Point, lines: &Lines, corners: &Corners, stops: &Stops) -> Vec<u32> {
    if let Some(corner) = corners.number(lines, point) {
        return vec![corner as u32];
    }
    let mut seen = Vec::with_capacity(32);
    add_seen_from(point, lines, corners, stops, &mut seen);
    seen
}

/// A corner is seen directly if no wall and no other corner is on any shortest way to it. Those
/// ways fill a parallelogram, so each scan from the diagonal may reach no farther than the last.
fn add_seen_from(
    origin: Point,
    lines: &Lines,
    corners: &Corners,
    stops: &Stops,
    seen: &mut Vec<u32>,
) {
    // Gives how many cells are free that way, up to `reach`.
    let scan = |from: Point, way: Direction, reach: u32, seen: &mut Vec<u32>| {
        let steps = lines.steps_to_stop(stops, from, way);
        if steps > reach {
            return reach;
        }
        seen.extend(corners.number(lines, from.moved(way, steps)).map(|corner| corner as u32));
        steps - 1
    };
    let straight = Direction::FOUR.map(|way| scan(origin, way, u32::MAX, seen));
    for diagonal in DIAGONALS {
        let mut reach = diagonal.map(|way| straight[way as usize]);
        let mut here = origin;
        while let Some(next) = lines.diagonal_step(here, diagonal) {
            here = next;
            if let Some(corner) = corners.number(lines, here) {
                seen.push(corner as u32);
                break;
            }
            reach = [0, 1].map(|side| scan(here, diagonal[side], reach[side], seen));
        }
    }
}
