//! The moves that a maze allows, with their prices and their order.

use super::Direction;

/// Steps to neighbouring cells, in the order that breaks ties. A step costs its price times the
/// cost of the cell that it enters.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    order: [Direction; 8],
    count: usize,
    /// By direction.
    prices: [Option<u64>; 8],
    cuts_corners: bool,
}

impl Moves {
    /// Each direction with its price, the preferred direction first. A diagonal needs both cells
    /// beside it open.
    ///
    /// # Panics
    /// If a direction is listed twice. In a `const`, that is a compile error.
    pub const fn new<const N: usize>(priced: [(Direction, u64); N]) -> Self {
        Self::of(&priced)
    }

    /// Like [`Self::new`], for a list that is known only at run time.
    pub const fn of(priced: &[(Direction, u64)]) -> Self {
        let mut moves =
            Self { order: Direction::EIGHT, count: 0, prices: [None; 8], cuts_corners: false };
        while moves.count < priced.len() {
            let (direction, price) = priced[moves.count];
            assert!(moves.prices[direction as usize].is_none(), "a direction is listed twice");
            moves.prices[direction as usize] = Some(price);
            moves.order[moves.count] = direction;
            moves.count += 1;
        }
        moves
    }

    /// Says whether a diagonal may pass a wall.
    #[must_use]
    pub const fn cutting_corners(self, cuts_corners: bool) -> Self {
        Self { cuts_corners, ..self }
    }

    /// The same moves, with a new `price` for those that it `applies` to.
    #[must_use]
    pub fn repriced(mut self, applies: impl Fn(Direction) -> bool, price: u64) -> Self {
        for direction in Direction::EIGHT.into_iter().filter(|&direction| applies(direction)) {
            self.prices[direction as usize] = self.price(direction).and(Some(price));
        }
        self
    }

    /// The directions, the preferred one first.
    #[inline]
    pub fn order(&self) -> &[Direction] {
        &self.order[..self.count]
    }

    /// `None` if there is no such move.
    #[inline]
    pub fn price(&self, direction: Direction) -> Option<u64> {
        self.prices[direction as usize]
    }

    /// What it was made of.
    pub fn priced(&self) -> impl Iterator<Item = (Direction, u64)> + Clone {
        self.order().iter().filter_map(|&direction| Some((direction, self.price(direction)?)))
    }

    /// Whether a diagonal may pass a wall.
    #[inline]
    pub fn cuts_corners(&self) -> bool {
        self.cuts_corners
    }

    /// Whether moves that cost nothing can lead back to where they began.
    pub fn has_free_round_trip(&self) -> bool {
        // They cannot if all lead to one side of some line. These slopes are enough for eight.
        for down in -2..=2 {
            for right in -2..=2 {
                let mut free = self.priced().filter(|&(_, price)| price == 0);
                if free.all(|(way, _)| way.offset().0 * down + way.offset().1 * right > 0) {
                    return false;
                }
            }
        }
        true
    }
}
