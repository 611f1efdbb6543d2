//! One query on a prepared map, against two crates.

use std::time::Duration;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_octile::{Length, Map};

use super::scenario::Scenario;
use crate::Result;
use crate::timing::{cpu_time, least_times};

/// Spread evenly over the scenario. The slowest rival takes a twentieth of a second for some.
const SAMPLE: usize = 100;

/// The mean of a query.
pub struct Searching {
    pub route: Duration,
    pub length: Duration,
    pub pathfinding: Duration,
    pub grid_pathfinding: Duration,
}

pub fn measure(Scenario { land, queries, .. }: &Scenario) -> Result<Searching> {
    let map = Map::new(land.clone());
    // As grading the scenario would leave it.
    let mut sample = Vec::new();
    for &[start, goal] in queries {
        sample.push((start, goal, map.shortest_length(start, goal)?));
    }
    let sample: Vec<_> = sample.into_iter().step_by(queries.len().div_ceil(SAMPLE)).collect();
    let mean = |search: &dyn Fn(Cell, Cell, Option<Length>) -> bool| {
        let (time, agrees) =
            cpu_time(|| sample.iter().all(|&(from, to, ours)| search(from, to, ours)))?;
        if agrees { Ok(time) } else { Err("the searches disagree".into()) }
    };

    let (flat, pathing) = (FlatMap::of(land), pathing_grid(land));
    let times = least_times([
        &|| {
            mean(&|start, goal, length| {
                map.shortest_route(start, goal)
                    .is_ok_and(|route| route.as_ref().map(Length::of) == length)
            })
        },
        &|| {
            mean(&|start, goal, length| {
                map.shortest_length(start, goal).is_ok_and(|found| found == length)
            })
        },
        &|| mean(&|start, goal, length| flat.a_star(start, goal) == length.map(scaled)),
        // It cuts corners and cannot be told not to, so its lengths are others.
        &|| {
            mean(&|start, goal, length| {
                pathing.get_waypoints_single_goal(point(start), point(goal), false).is_some()
                    || length.is_none()
            })
        },
    ])?;
    let [route, length, pathfinding, grid_pathfinding] =
        times.map(|time| time / sample.len() as u32);
    Ok(Searching { route, length, pathfinding, grid_pathfinding })
}

fn point(cell: Cell) -> Point {
    Point::new(cell.col as i32, cell.row as i32)
}

/// Set up as that crate's own benchmark does it.
fn pathing_grid(land: &Grid) -> PathingGrid {
    let mut pathing = PathingGrid::new(land.cols(), land.rows(), true);
    for cell in land.cells() {
        pathing.grid.set_point(point(cell), !land.is_open(cell));
    }
    pathing.allow_diagonal_move = true;
    pathing.improved_pruning = false;
    pathing.initialize();
    pathing.generate_components();
    pathing
}

/// Their ratio is √2 to twelve digits.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

fn scaled(length: Length) -> u64 {
    length.straight() * STRAIGHT + length.diagonal() * DIAGONAL
}

/// With a wall all round.
struct FlatMap {
    is_open: Vec<bool>,
    stride: usize,
}

impl FlatMap {
    fn of(land: &Grid) -> Self {
        let stride = land.cols() + 2;
        let mut flat = Self { is_open: vec![false; (land.rows() + 2) * stride], stride };
        for cell in land.cells() {
            let index = flat.index(cell);
            flat.is_open[index] = land.is_open(cell);
        }
        flat
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.col + 1
    }

    fn a_star(&self, start: Cell, goal: Cell) -> Option<u64> {
        let (start, goal) = (self.index(start), self.index(goal));
        let (goal_row, goal_col) = (goal / self.stride, goal % self.stride);
        let estimate = |&at: &usize| {
            let (rows, cols) =
                (goal_row.abs_diff(at / self.stride), goal_col.abs_diff(at % self.stride));
            rows.abs_diff(cols) as u64 * STRAIGHT + rows.min(cols) as u64 * DIAGONAL
        };
        let moves =
            |&at: &usize| Direction::EIGHT.into_iter().filter_map(move |way| self.step(at, way));
        let (_, cost) = pathfinding::prelude::astar(&start, moves, estimate, |&at| at == goal)?;
        Some(cost)
    }

    fn step(&self, from: usize, way: Direction) -> Option<(usize, u64)> {
        let (down, right) = way.offset();
        let down = down * self.stride as isize;
        let is_open = |offset| self.is_open[from.wrapping_add_signed(offset)];
        let cost = if way.is_diagonal() { DIAGONAL } else { STRAIGHT };
        (is_open(down + right) && is_open(down) && is_open(right))
            .then_some((from.wrapping_add_signed(down + right), cost))
    }
}
