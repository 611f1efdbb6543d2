//! `accept = "first"`: whether a best route is the one that the order of moves picks.
//!
//! No walk can tell that, so here the checker has a search of its own, as plain as can be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle_core::Rejection;
use puzzle_core::grid::{Cell, Direction};

use super::walk::judge_step;
use crate::maze::{Maze, Route};
use crate::rules::{Cells, Rules};

/// What is left from a cell to the goal. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    cost: u64,
    /// 0 unless the fewest moves come before the order of moves.
    moves: u64,
}

/// Moves that can make a circle can make one this short, such as up-left, up-right, down, down.
const LONGEST_CIRCLE: usize = 4;
const UNREACHED: Distance = Distance { cost: u64::MAX, moves: u64::MAX };

struct Distances<'a> {
    rules: &'a Rules,
    maze: &'a Maze,
    counts_moves: bool,
    to_goal: Vec<Distance>,
}

/// Lets a dearer route pass, for the grader to report as dearer.
pub fn require_first(rules: &Rules, maze: &Maze, route: &Route) -> Result<(), Rejection> {
    let distances = Distances::measure(rules, maze);
    let best = distances.of(maze.start);
    let paid_at_start = maze.toll(rules, maze.start).filter(|_| rules.counts_start).unwrap_or(0);
    if route.cost - u64::from(paid_at_start) > best.cost {
        return Ok(());
    }
    let moves = route.moves.len() as u64;
    if distances.counts_moves && moves > best.moves {
        return Err(Rejection::illegal(format!(
            "the route is a cheapest one, but has {moves} moves where {} are enough",
            best.moves
        )));
    }
    let mut here = maze.start;
    for (step, &taken) in (1..).zip(&route.moves) {
        if let Some(first) = distances.first_move(here).filter(|&first| first != taken) {
            let reason = format!(
                "the route is a best one, but not the first in the order of moves: step {step} \
                 goes {} where {} comes first",
                taken.name(),
                first.name()
            );
            return Err(Rejection::illegal(reason).at_step(step));
        }
        here = here.step(taken);
    }
    Ok(())
}

/// Where cells may cost nothing, and where free moves can lead in a circle.
fn prefers_fewest_moves(rules: &Rules, maze: &Maze) -> bool {
    let may_be_free = match &rules.cells {
        Cells::Symbols(symbols) => symbols.iter().any(|symbol| symbol.cost == Some(0)),
        Cells::Costs => rules.bounds.nearest("costs", 0) == 0,
    };
    may_be_free
        || has_free_circle(rules, (0, 0), LONGEST_CIRCLE)
        || maze.grid.cells().any(|cell| maze.toll(rules, cell) == Some(0))
}

/// Whether up to `moves_left` free moves lead from `(row, col)` to `(0, 0)`.
fn has_free_circle(rules: &Rules, (row, col): (isize, isize), moves_left: usize) -> bool {
    rules.moves.iter().filter(|&&(_, cost)| cost == 0).any(|(heading, _)| {
        let (down, right) = heading.offset();
        let next = (row + down, col + right);
        next == (0, 0) || (moves_left > 1 && has_free_circle(rules, next, moves_left - 1))
    })
}

impl<'a> Distances<'a> {
    /// Dijkstra's search, backward from the goal.
    fn measure(rules: &'a Rules, maze: &'a Maze) -> Self {
        let to_goal = vec![UNREACHED; maze.grid.rows() * maze.grid.cols()];
        let mut distances =
            Self { rules, maze, counts_moves: prefers_fewest_moves(rules, maze), to_goal };
        let mut queue = BinaryHeap::from([Reverse((Distance { cost: 0, moves: 0 }, maze.goal))]);
        while let Some(Reverse((distance, cell))) = queue.pop() {
            if distances.of(cell) != UNREACHED {
                continue;
            }
            distances.to_goal[cell.row * maze.grid.cols() + cell.col] = distance;
            for from in Direction::EIGHT.map(|heading| cell.step(heading)) {
                if maze.grid.is_open(from)
                    && distances.of(from) == UNREACHED
                    && let Some(through) = distances.through(from, cell)
                {
                    queue.push(Reverse((through, from)));
                }
            }
        }
        distances
    }

    fn of(&self, cell: Cell) -> Distance {
        self.to_goal[cell.row * self.maze.grid.cols() + cell.col]
    }

    /// From `from` to the goal with a first step to `to`, if that is legal and leads there.
    fn through(&self, from: Cell, to: Cell) -> Option<Distance> {
        let (_, price) = judge_step(self.rules, self.maze, from, Some(to)).ok()?;
        let Distance { cost, moves } = Some(self.of(to)).filter(|&left| left != UNREACHED)?;
        Some(Distance {
            cost: cost.saturating_add(price),
            moves: moves + u64::from(self.counts_moves),
        })
    }

    fn first_move(&self, from: Cell) -> Option<Direction> {
        let mut headings = self.rules.moves.iter().map(|&(heading, _)| heading);
        headings.find(|heading| self.through(from, from.step(*heading)) == Some(self.of(from)))
    }
}
