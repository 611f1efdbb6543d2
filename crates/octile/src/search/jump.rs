//! Jump point search (Harabor and Grastien, 2011 and 2014).
//!
//! Of the shortest routes, one takes each diagonal step as early as it can. It leaves a straight
//! line only at a *jump point*, where a wall beside the line has just ended. So only those are queued:
//!
//! ```text
//! # # # ↑ ↗
//! → → → J →
//! ```

use super::landmarks::Guide;
use super::lines::{Stops, Stretch};
use super::point::{DIAGONALS, Diagonal, Point};
use super::query::Query;
use puzzle_core::grid::Direction::{self, Down, Left, Right, Up};
use puzzle_core::grid::Stack;
use puzzle_core::search::{Exits, Found, NumberedSearch};

pub(super) fn jump_points_in(stretch: &Stretch) -> u64 {
    (stretch.open(0, -1) & !stretch.open(-1, -1)) | (stretch.open(0, 1) & !stretch.open(-1, 1))
}

/// From each state of the way to the next, the diagonal steps come first.
pub(super) fn search<'s>(
    query: Query,
    stops: &Stops,
    guide: Option<&Guide>,
    search: &'s mut NumberedSearch<u64>,
) -> Option<Found<'s, u64>> {
    let mut jumps =
        Jumps { query, stops, origin: query.start, landings: Stack::default(), sees_goal: false };
    let mut gains = Stack::default();
    let exits_of = |state: usize, exits: &mut Exits<u64>| {
        if guide.is_some_and(|guide| guide.is_cut_off(state)) {
            return;
        }
        let origin = query.point_of(state);
        jumps.find(query.point_of(exits.came_from()), origin);
        if jumps.sees_goal {
            exits.add(query.goal_state(), origin.distance_to(query.goal));
        }
        // Sifted with no branch, so that the processor waits for all their records at once.
        gains.clear();
        for &landing in jumps.landings.items() {
            let (corner, length) =
                (query.corners.number_of(query.lines, landing), origin.distance_to(landing));
            gains.push_if(exits.improves(corner, length), (landing, corner, length));
        }
        for &(landing, corner, length) in gains.items() {
            exits.add_with(corner, length, |cost| {
                let direct = landing.distance_to(query.goal);
                cost + guide.map_or(direct, |guide| guide.estimate(corner).max(direct))
            });
        }
    };
    search.cheapest(query.start_state(), exits_of, |state| state == query.goal_state())
}

/// Finds the exits of one state. They are gathered first and queued later, since whether a scan
/// ends at a wall cannot be predicted.
struct Jumps<'a> {
    query: Query<'a>,
    stops: &'a Stops,
    origin: Point,
    landings: Stack<Point>,
    sees_goal: bool,
}

impl Jumps<'_> {
    fn find(&mut self, came_from: Point, origin: Point) {
        self.landings.clear();
        (self.origin, self.sees_goal) = (origin, false);
        // Each arm is compiled for its own directions.
        match last_step(came_from, origin) {
            Some(Up) => self.go_on(Up, [Left, Right]),
            Some(Right) => self.go_on(Right, [Up, Down]),
            Some(Down) => self.go_on(Down, [Left, Right]),
            Some(Left) => self.go_on(Left, [Up, Down]),
            _ => {
                for way in Direction::FOUR {
                    self.scan(origin, way);
                }
                for diagonal in DIAGONALS {
                    self.walk(diagonal);
                }
            }
        }
    }

    #[inline(always)]
    fn go_on(&mut self, ahead: Direction, [one_side, other_side]: [Direction; 2]) {
        self.scan(self.origin, ahead);
        self.turn_if_wall_ended(ahead, one_side);
        self.turn_if_wall_ended(ahead, other_side);
    }

    #[inline(always)]
    fn turn_if_wall_ended(&mut self, ahead: Direction, side: Direction) {
        let (beside, lines) = (self.origin.step(side), self.query.lines);
        if lines.is_open(beside) & !lines.is_open(beside.step(ahead.opposite())) {
            self.scan(self.origin, side);
            self.walk([ahead, side]);
        }
    }

    /// Scans both ways from each cell of the diagonal.
    #[inline(always)]
    fn walk(&mut self, diagonal: Diagonal) {
        let mut here = self.origin;
        while let Some(next) = self.query.lines.diagonal_step(here, diagonal) {
            here = next;
            self.scan(here, diagonal[0]);
            self.scan(here, diagonal[1]);
        }
    }

    #[inline(always)]
    fn scan(&mut self, from: Point, way: Direction) {
        let Query { lines, goal, .. } = self.query;
        let steps = lines.steps_to_stop(self.stops, from, way);
        let steps_to_goal = lines.position(way, goal).wrapping_sub(lines.position(way, from));
        self.sees_goal |= steps_to_goal <= steps as usize;
        let stop = from.moved(way, steps);
        self.landings.push_if(lines.is_open(stop), stop);
    }
}

/// Of a jump, which ends with a straight step. `None` at the start.
fn last_step(from: Point, to: Point) -> Option<Direction> {
    if from == to {
        None
    } else if from.row.abs_diff(to.row) > from.col.abs_diff(to.col) {
        Some(if to.row > from.row { Down } else { Up })
    } else {
        Some(if to.col > from.col { Right } else { Left })
    }
}
