//! The orders in which a program may try its moves.

use crate::Rng;

/// Eight moves have 40,320 orders, of which this many are tried.
const SAMPLED_ORDERS: usize = 24;

/// All of up to four moves, and a sample for more. The first is that of `moves`.
pub fn orders<Move: Copy>(moves: &[Move]) -> Vec<Vec<Move>> {
    if moves.len() > 4 {
        return sampled_orders(moves);
    }
    let mut orders = vec![Vec::new()];
    for (count, &next) in moves.iter().enumerate() {
        let mut longer = Vec::new();
        for order in &orders {
            for place in (0..=count).rev() {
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
fn sampled_orders<Move: Copy>(moves: &[Move]) -> Vec<Vec<Move>> {
    let count = moves.len();
    let mut rng = Rng::new(0);
    let mut orders = Vec::new();
    for number in 0..SAMPLED_ORDERS {
        let mut order = moves.to_vec();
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
