//! The searches that ours is measured against. Each builds its route, and gives the cost.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;

use crate::mazes::{Maze, Puzzle};

/// A byte a cell, with a wall all round. Building it is not timed.
pub struct Flat {
    puzzle: Puzzle,
    open: Vec<bool>,
    width: u32,
    start: u32,
    goal: u32,
}

const UNSEEN: u32 = u32::MAX;

impl Flat {
    pub fn of(Maze { puzzle, grid, goal }: &Maze) -> Self {
        let width = grid.cols() + 2;
        let index = |cell: puzzle_core::grid::Cell| (cell.row + 1) * width + cell.col + 1;
        let mut open = vec![false; (grid.rows() + 2) * width];
        grid.cells().for_each(|cell| open[index(cell)] = grid.is_open(cell));
        Self {
            puzzle: *puzzle,
            open,
            width: width as u32,
            start: width as u32 + 1,
            goal: index(*goal) as u32,
        }
    }

    /// Open neighbours, with the cost of moving there.
    fn moves(&self, at: u32) -> impl Iterator<Item = (u32, u32)> {
        let [down, up] = self.vertical_costs();
        let all = [(at + self.width, down), (at - 1, 1), (at - self.width, up), (at + 1, 1)];
        all.into_iter().filter(|&(to, _)| self.open[to as usize])
    }

    fn vertical_costs(&self) -> [u32; 2] {
        if self.puzzle == Puzzle::Mouse { [1, 1] } else { [0, 3] }
    }

    /// The cost to the goal if there were no walls.
    fn estimate(&self, at: u32) -> u32 {
        let [down, up] = self.vertical_costs();
        let (row, goal_row) = (at / self.width, self.goal / self.width);
        let across = (at % self.width).abs_diff(self.goal % self.width);
        across + down * goal_row.saturating_sub(row) + up * row.saturating_sub(goal_row)
    }

    fn route(&self, parent: &[u32]) -> Option<Vec<u32>> {
        let back = |&at: &u32| (at != self.start).then(|| parent[at as usize]);
        (parent[self.goal as usize] != UNSEEN).then(|| {
            let mut route: Vec<_> = std::iter::successors(Some(self.goal), back).collect();
            route.reverse();
            black_box(route)
        })
    }
}

/// A FIFO queue for mouse, a binary heap for frog. Both stop at the goal.
pub fn textbook(maze: &Flat) -> Option<u32> {
    let mut parent = vec![UNSEEN; maze.open.len()];
    parent[maze.start as usize] = maze.start;
    if maze.puzzle == Puzzle::Mouse {
        let mut queue = VecDeque::from([maze.start]);
        while let Some(at) = queue.pop_front().filter(|&at| at != maze.goal) {
            maze.moves(at).for_each(|(to, _)| {
                if parent[to as usize] == UNSEEN {
                    parent[to as usize] = at;
                    queue.push_back(to);
                }
            });
        }
        return maze.route(&parent).map(|route| route.len() as u32 - 1);
    }

    let mut cost = vec![UNSEEN; maze.open.len()];
    cost[maze.start as usize] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, maze.start))]);
    while let Some(Reverse((spent, at))) = heap.pop().filter(|next| next.0.1 != maze.goal) {
        if spent > cost[at as usize] {
            continue;
        }
        maze.moves(at).for_each(|(to, price)| {
            if spent + price < cost[to as usize] {
                (cost[to as usize], parent[to as usize]) = (spent + price, at);
                heap.push(Reverse((spent + price, to)));
            }
        });
    }
    maze.route(&parent).map(|_| cost[maze.goal as usize])
}

/// The `pathfinding` crate's breadth-first search for mouse, and its Dijkstra for frog.
pub fn crate_uninformed(maze: &Flat) -> Option<u32> {
    let is_goal = |&at: &u32| at == maze.goal;
    match maze.puzzle {
        Puzzle::Mouse => {
            let route = pathfinding::prelude::bfs(
                &maze.start,
                |&at| maze.moves(at).map(|(to, _)| to),
                is_goal,
            );
            route.map(|route| route.len() as u32 - 1)
        }
        Puzzle::Frog => pathfinding::prelude::dijkstra(&maze.start, |&at| maze.moves(at), is_goal)
            .map(|found| found.1),
    }
}

pub fn crate_a_star(maze: &Flat) -> Option<u32> {
    let (moves, estimate) = (|&at: &u32| maze.moves(at), |&at: &u32| maze.estimate(at));
    pathfinding::prelude::astar(&maze.start, moves, estimate, |&at| at == maze.goal)
        .map(|found| found.1)
}
