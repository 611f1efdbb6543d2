//! The ways to misread how the answer is written.

use puzzle_core::grid::Moves;
use puzzle_core::space::mistakes::orders;

use super::misreading::Misreading;
use crate::rules::AnswerField::{Length, Route, Steps};
use crate::rules::{Accept, Piece, Rules};

const OFF_BY_ONE: &str = "Your count is off by one. A route has one cell more than it has moves.";

pub fn all(rules: &Rules) -> Vec<Misreading> {
    let mut all = Vec::new();
    for (asked, given, name, summary) in [
        (
            Length,
            Steps,
            "counts-moves-for-cells",
            "Counts the moves where the cells are asked for.",
        ),
        (
            Steps,
            Length,
            "counts-cells-for-moves",
            "Counts the cells where the moves are asked for.",
        ),
    ] {
        if rules.asks_for(asked) {
            all.push(Misreading::new(name, summary, OFF_BY_ONE).by(rules, |misread| {
                for piece in
                    misread.answer.iter_mut().filter(|piece| **piece == Piece::Field(asked))
                {
                    *piece = Piece::Field(given);
                }
            }));
        }
    }
    if rules.asks_for(Route) {
        let count_from = 1 - rules.count_from;
        let misreading = Misreading::new(
            format!("counts-from-{count_from}"),
            format!("Prints rows and columns from {count_from}."),
            format!("Rows and columns are counted from {}.", rules.count_from),
        );
        all.push(misreading.by(rules, |misread| misread.count_from = count_from));
    }
    if rules.accept == Accept::First {
        all.push(other_order(rules));
    }
    all
}

fn other_order(rules: &Rules) -> Misreading {
    let mut misreading = Misreading::new(
        "other-order-of-moves",
        "Gives a best route, but not the first in the order of moves.",
        "Of several best routes, the statement asks for one. In which order do you try the moves?",
    );
    let count = rules.terrain_moves.map_or(rules.mechanics.ways.len(), |moves| moves.order().len());
    for order in orders(&Vec::from_iter(0..count)).into_iter().skip(1) {
        misreading = misreading.by(rules, |misread| match &mut misread.terrain_moves {
            Some(moves) => {
                let priced =
                    Vec::from_iter(order.iter().filter_map(|&index| moves.priced().nth(index)));
                *moves = Moves::of(&priced).cutting_corners(moves.cuts_corners());
            }
            None => misread.reorder_ways(|ways| *ways = order),
        });
    }
    misreading
}
