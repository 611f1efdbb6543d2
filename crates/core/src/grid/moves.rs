//! Directions, their costs and order, and routes made of them.

use super::{Cell, Direction};

/// The four moves with their costs, in the order that breaks ties.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub(super) order: [Direction; 4],
    /// By direction.
    costs: [u8; 4],
}

impl Moves {
    /// The dearest move. It lets the search keep a cell's distance in seven bits.
    pub(super) const MAX_COST: u8 = 63;

    /// Each direction with its cost, the preferred direction first.
    ///
    /// # Panics
    /// If a direction is missing, a cost is over 63, or two opposite moves are both free. In a
    /// `const`, these are compile errors.
    pub const fn new(moves: [(Direction, u8); 4]) -> Self {
        const UNLISTED: u8 = u8::MAX;
        let mut costs = [UNLISTED; 4];
        let mut index = 0;
        while index < 4 {
            let (direction, cost) = moves[index];
            assert!(costs[direction as usize] == UNLISTED, "a direction is listed twice");
            assert!(cost <= Self::MAX_COST, "a move costs over 63");
            costs[direction as usize] = cost;
            index += 1;
        }
        // With a free round trip, the walk along cheapest moves could go to and fro for ever.
        let [up, right, down, left] = costs;
        assert!(up + down > 0 && right + left > 0, "there and back is free");
        Self { order: [moves[0].0, moves[1].0, moves[2].0, moves[3].0], costs }
    }

    #[inline]
    pub(super) fn cost(&self, direction: Direction) -> u8 {
        self.costs[direction as usize]
    }
}

/// A way through a grid, at one byte a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) start: Cell,
    pub(super) moves: Vec<Direction>,
    pub(super) cost: u64,
}

impl Route {
    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}
