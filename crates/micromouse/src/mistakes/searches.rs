//! The searches of programs that are wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_core::search::{Move, cheapest_path};

use crate::{Effort, Maze, Pose, quarter_turns};

/// In how many orders a program may try its four moves.
pub const ORDERS: usize = 24;

/// A route, and what the program believes that it takes.
pub struct Found {
    pub moves: Vec<Direction>,
    pub effort: Effort,
}

/// How a program that searches over poses understands the rules.
#[derive(Clone, Copy)]
pub struct Beliefs {
    /// `None` if the first move is free, whichever way it goes.
    pub first_facing: Option<Direction>,
    pub turns_to_reverse: u32,
    /// The weights of a move and of a turn, in the sum that it makes least.
    pub weights: [u64; 2],
}

impl Beliefs {
    /// More than any count of moves or turns.
    pub const HEAVY: u64 = 1 << 32;
    pub const RIGHT: Self =
        Self { first_facing: Some(Direction::Up), turns_to_reverse: 2, weights: [Self::HEAVY, 1] };

    pub fn search(self, maze: &Maze) -> Option<Found> {
        let [per_move, per_turn] = self.weights;
        let moves_from = |&(cell, facing): &(Cell, Option<Direction>)| {
            let open = Direction::FOUR.into_iter().filter(move |&way| maze.is_open(cell, way));
            open.map(move |way| Move {
                label: way,
                to: (cell.step(way), Some(way)),
                cost: per_move + per_turn * u64::from(self.turns(facing, way)),
            })
        };
        let start = (maze.start, self.first_facing);
        // It gives up only on mazes far larger than those that mistakes are tried on.
        let path =
            cheapest_path(start, moves_from, |(cell, _)| maze.goals.contains(cell)).ok()??;
        Some(self.count(path.labels))
    }

    fn turns(self, facing: Option<Direction>, way: Direction) -> u32 {
        match facing {
            Some(facing) if facing == way.opposite() => self.turns_to_reverse,
            Some(facing) => quarter_turns(facing, way),
            None => 0,
        }
    }

    fn count(self, moves: Vec<Direction>) -> Found {
        let mut effort = Effort::default();
        let mut facing = self.first_facing;
        for &way in &moves {
            effort = effort + Effort { moves: 1, turns: self.turns(facing, way) };
            facing = Some(way);
        }
        Found { moves, effort }
    }
}

/// Order number `index`, from 0 to [`ORDERS`] - 1. The first is N, E, S, W.
pub fn order(index: usize) -> [Direction; 4] {
    let mut order = Direction::FOUR;
    let mut rest = index;
    for place in 0..3 {
        order.swap(place, place + rest % (4 - place));
        rest /= 4 - place;
    }
    order
}

/// One cell that a search has reached, and how.
struct Arrival {
    pose: Pose,
    effort: Effort,
    /// The index of the arrival before.
    from: usize,
}

/// Enters each cell once, by the first move that reaches it, and goes on from the cell of least
/// `rank`. Of equal ones it takes the oldest.
pub fn each_cell_once(
    maze: &Maze,
    order: [Direction; 4],
    rank: fn(Effort) -> Effort,
) -> Option<Found> {
    let mut unseen = all_but_start(maze);
    let pose = Pose { cell: maze.start, facing: Direction::Up };
    let mut arrivals = vec![Arrival { pose, effort: Effort::default(), from: 0 }];
    let mut waiting = BinaryHeap::from([Reverse((Effort::default(), 0))]);
    while let Some(Reverse((_, index))) = waiting.pop() {
        let Arrival { pose: Pose { cell, facing }, effort, .. } = arrivals[index];
        if maze.goals.contains(&cell) {
            return Some(Found { moves: moves_to(&arrivals, index), effort });
        }
        for way in order {
            let next = cell.step(way);
            if maze.is_open(cell, way) && unseen.is_open(next) {
                unseen.set(next, false);
                let effort = effort + Effort { moves: 1, turns: quarter_turns(facing, way) };
                waiting.push(Reverse((rank(effort), arrivals.len())));
                arrivals.push(Arrival {
                    pose: Pose { cell: next, facing: way },
                    effort,
                    from: index,
                });
            }
        }
    }
    None
}

fn moves_to(arrivals: &[Arrival], mut index: usize) -> Vec<Direction> {
    let mut moves = Vec::new();
    while index > 0 {
        moves.push(arrivals[index].pose.facing);
        index = arrivals[index].from;
    }
    moves.reverse();
    moves
}

/// The first route that a depth-first search comes upon.
pub fn depth_first(maze: &Maze, order: [Direction; 4]) -> Option<Found> {
    let mut unseen = all_but_start(maze);
    let mut here = maze.start;
    let mut moves = Vec::new();
    while !maze.goals.contains(&here) {
        let is_new = |&way: &Direction| maze.is_open(here, way) && unseen.is_open(here.step(way));
        match order.into_iter().find(is_new) {
            Some(way) => {
                here = here.step(way);
                unseen.set(here, false);
                moves.push(way);
            }
            None => here = here.step(moves.pop()?.opposite()),
        }
    }
    Some(Beliefs::RIGHT.count(moves))
}

fn all_but_start(maze: &Maze) -> Grid {
    Grid::from_fn(maze.height(), maze.width(), |cell| cell != maze.start)
}
