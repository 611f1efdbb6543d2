//! What a move does. Turning costs, so a state is a cell and the way that the mouse faces.

use std::fmt::{self, Display};

use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_core::space::{Space, State};

use crate::maze::Maze;

/// What a route takes. Fewer moves always win.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    pub moves: u64,
    /// Quarter turns.
    pub turns: u64,
}

impl Effort {
    /// What a move costs where a turn costs 1: more than all the turns of any route.
    pub const MOVE: u64 = 1 << 32;

    pub fn of(cost: u64) -> Self {
        Self { moves: cost / Self::MOVE, turns: cost % Self::MOVE }
    }
}

impl Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { moves, turns } = *self;
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{moves} move{} with {turns} turn{}", plural(moves), plural(turns))
    }
}

/// A layer is an index into [`Direction::FOUR`], so the mouse begins facing north.
impl Space for Maze {
    type Move = Direction;
    type Refusal = &'static str;

    fn grid(&self) -> &Grid {
        &self.passages.floor
    }

    fn layers(&self) -> usize {
        4
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.start]
    }

    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.goals.iter().copied()
    }

    fn is_goal(&self, state: State) -> bool {
        self.goals.contains(&state.cell)
    }

    fn moves(&self) -> &[Direction] {
        &Direction::FOUR
    }

    fn target(&self, from: State, way: Direction) -> Cell {
        from.cell.step(way)
    }

    fn step(&self, from: State, way: Direction) -> Result<(State, u64), &'static str> {
        if !self.is_open(from.cell, way) {
            return Err("hits a wall");
        }
        let clockwise = (4 + way as u64 - from.layer as u64) % 4;
        let to = State { cell: from.cell.step(way), layer: way as usize };
        Ok((to, Effort::MOVE + clockwise.min(4 - clockwise)))
    }

    fn why_cut_off(&self) -> &'static str {
        "walls cut every goal off from the start"
    }
}
