//! The moves that the fastest searches can serve.

use crate::grid::{Direction, Moves};

/// The four straight moves, at small prices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Four {
    pub order: [Direction; 4],
    /// By direction.
    costs: [u8; 4],
}

impl Four {
    /// It lets a search keep a cell's distance in seven bits.
    pub const MAX_COST: u8 = 63;

    pub fn of(moves: &Moves) -> Option<Self> {
        let mut costs = [0; 4];
        for (cost, direction) in costs.iter_mut().zip(Direction::FOUR) {
            let price = u8::try_from(moves.price(direction)?).ok();
            *cost = price.filter(|&price| price <= Self::MAX_COST)?;
        }
        // With a free round trip, the walk along cheapest moves could go to and fro for ever.
        let [up, right, down, left] = costs;
        let order = moves.order().try_into().ok()?;
        (up + down > 0 && right + left > 0).then_some(Self { order, costs })
    }

    #[inline]
    pub fn cost(&self, direction: Direction) -> u8 {
        self.costs[direction as usize % 4]
    }
}
