//! Rules for the tests of reading, writing and solving.

use puzzle_core::grid::Direction::{Down, Left, Right, Up};
use puzzle_core::grid::Moves;

use crate::rules::{Cells, End, InputField, Piece, Rules, Symbol};

/// From corner to corner. `cells` is `costs`, or characters of which `#` and `1` are walls.
pub fn rules(template: &str, cells: &str) -> Rules {
    let symbol = |mark: char| Symbol::new(&mark.to_string(), (!"#1".contains(mark)).then_some(1));
    let cells = match cells {
        "costs" => Cells::Costs,
        _ => Cells::Symbols(cells.chars().map(symbol).collect()),
    };
    let end = |field, is_far| {
        let corner = End::Corner { is_bottom: is_far, is_right: is_far };
        if template.contains(field) { End::Given } else { corner }
    };
    Rules {
        input: template.split(['{', '}']).filter(|part| !part.is_empty()).map(piece).collect(),
        cells,
        is_spaced: true,
        start: end("start_row", false),
        goal: end("goal_row", true),
        terrain_moves: Some(Moves::new([Down, Left, Right, Up].map(|way| (way, 1)))),
        ..Rules::default()
    }
}

fn piece(part: &str) -> Piece<InputField> {
    Piece::Field(match part {
        "rows" => InputField::Rows,
        "cols" => InputField::Cols,
        "size" => InputField::Size,
        "start_row" => InputField::StartRow,
        "start_col" => InputField::StartCol,
        "goal_row" => InputField::GoalRow,
        "goal_col" => InputField::GoalCol,
        "budget" => InputField::Budget,
        "grid" => InputField::Grid,
        text => return Piece::Text(text.to_owned()),
    })
}
