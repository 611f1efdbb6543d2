//! What holds for all the mazes of one problem.

use std::f64::consts::SQRT_2;

use crate::Rng;
use crate::grid::Direction;

/// Eight moves have 40,320 orders, of which this many are tried.
const SAMPLED_ORDERS: usize = 24;

/// The moves of a problem, and what else decides which mistakes can be made in it.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) moves: Vec<Move>,
    /// The statement's word for it.
    pub(super) budget: Option<&'static str>,
    pub(super) has_tolls: bool,
    pub(super) pays_start: bool,
    pub(super) cuts_corners: bool,
    pub(super) has_given_ends: bool,
    pub(super) is_octile: bool,
    /// Each lists indices into `moves`.
    pub(super) orders: Vec<Vec<usize>>,
}

/// It costs its price times the toll of the cell that it enters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub heading: Direction,
    pub price: u64,
}

impl Rules {
    /// The moves with their prices. A diagonal needs both cells beside it open.
    pub fn new(moves: &[(Direction, u64)]) -> Self {
        Self {
            moves: moves.iter().map(|&(heading, price)| Move { heading, price }).collect(),
            budget: None,
            has_tolls: false,
            pays_start: false,
            cuts_corners: false,
            has_given_ends: false,
            is_octile: false,
            orders: orders(moves.len()),
        }
    }

    /// What a straight step costs in [`Self::octile`]. It is so fine that sums are right to the eight
    /// decimals that a program prints.
    pub const OCTILE_STEP: u64 = 10_u64.pow(13);

    /// Those of [`octile`](crate::grid::octile), with the ends given as x and y.
    pub fn octile() -> Self {
        let diagonal = (SQRT_2 * Self::OCTILE_STEP as f64).round() as u64;
        let moves = Direction::EIGHT
            .map(|way| (way, if way.is_diagonal() { diagonal } else { Self::OCTILE_STEP }));
        Self { is_octile: true, ..Self::new(&moves).with_given_ends() }
    }

    /// Routes have a budget, which the statement calls `word`, such as "stamina".
    #[must_use]
    pub fn with_budget(self, word: &'static str) -> Self {
        Self { budget: Some(word), ..self }
    }

    /// Cells differ in what they cost to enter.
    #[must_use]
    pub fn with_tolls(self) -> Self {
        Self { has_tolls: true, ..self }
    }

    /// The start cell's toll is paid too.
    #[must_use]
    pub fn paying_for_start(self) -> Self {
        Self { pays_start: true, ..self }
    }

    /// A diagonal may pass a wall.
    #[must_use]
    pub fn cutting_corners(self) -> Self {
        Self { cuts_corners: true, ..self }
    }

    /// The input gives the ends as coordinates.
    #[must_use]
    pub fn with_given_ends(self) -> Self {
        Self { has_given_ends: true, ..self }
    }

    pub(super) fn has_prices(&self) -> bool {
        self.moves.iter().any(|step| step.price != self.moves[0].price)
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.moves.iter().any(|step| step.heading.is_diagonal())
    }
}

fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > 4 {
        return sampled_orders(count);
    }
    let mut orders = vec![Vec::new()];
    for next in 0..count {
        let mut longer = Vec::new();
        for order in &orders {
            for place in (0..=next).rev() {
                let mut order = order.clone();
                order.insert(place, next);
                longer.push(order);
            }
        }
        orders = longer;
    }
    orders
}

/// Each move comes first in some.
fn sampled_orders(count: usize) -> Vec<Vec<usize>> {
    let mut rng = Rng::new(0);
    let mut orders = Vec::new();
    for number in 0..SAMPLED_ORDERS {
        let mut order: Vec<_> = (0..count).collect();
        order.rotate_left(number % count);
        if number >= count {
            for place in 1..count {
                order.swap(place, rng.within(place..=count - 1));
            }
        }
        orders.push(order);
    }
    orders
}
