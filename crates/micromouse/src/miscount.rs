//! The rules as a program has them that counts turns wrongly.

use puzzle_core::grid::{Cell, Direction, Grid, Route};
use puzzle_core::space::{Space, State};

use crate::maze::Maze;
use crate::rules::Effort;

/// The layer of a mouse whose first move is free, whichever way it goes.
pub const FACING_ANYWHERE: usize = 4;

#[derive(Clone, Copy)]
pub struct Miscount<'a> {
    pub maze: &'a Maze,
    pub first_layer: usize,
    pub turns_to_reverse: u64,
    /// The weights of a move and of a turn, in the sum that it makes least.
    pub weights: [u64; 2],
}

impl<'a> Miscount<'a> {
    /// With nothing wrong yet.
    pub fn of(maze: &'a Maze) -> Self {
        Self { maze, first_layer: 0, turns_to_reverse: 2, weights: [Effort::MOVE, 1] }
    }

    /// Its best route, at the cost of the moves and turns that it counts.
    pub fn route(self) -> Option<Route> {
        // The search gives up only on mazes far larger than those that mistakes are tried on.
        let route = self.best_route().ok()??;
        let counter = Self { weights: [Effort::MOVE, 1], ..self };
        let cost = counter.cost_of(route.start(), route.moves())?;
        Some(Route::new(route.start(), route.moves().to_vec(), cost))
    }
}

impl Space for Miscount<'_> {
    type Move = Direction;
    type Refusal = &'static str;

    fn grid(&self) -> &Grid {
        self.maze.grid()
    }

    fn layers(&self) -> usize {
        FACING_ANYWHERE + 1
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.maze.starts()
    }

    fn begin(&self, cell: Cell) -> Option<(State, u64)> {
        Some((State { cell, layer: self.first_layer }, 0))
    }

    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.maze.goals()
    }

    fn moves(&self) -> &[Direction] {
        self.maze.moves()
    }

    fn target(&self, from: State, way: Direction) -> Cell {
        self.maze.target(from, way)
    }

    fn step(&self, from: State, way: Direction) -> Result<(State, u64), &'static str> {
        let layer = if from.layer == FACING_ANYWHERE { way as usize } else { from.layer };
        let (to, cost) = self.maze.step(State { layer, ..from }, way)?;
        let turns = match Effort::of(cost).turns {
            2 => self.turns_to_reverse,
            fewer => fewer,
        };
        Ok((to, self.weights[0] + self.weights[1] * turns))
    }
}
