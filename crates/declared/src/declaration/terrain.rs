//! `cells`, `start` and `goal`.

use puzzle_core::host;
use toml::{Spanned, Value};

use super::fault::Fault;
use super::keys::{CORNERS, CellKeys, Key, Keys, MAX_CELL_COST};
use super::template::{Field, Template};
use crate::rules::{Cells, End, InputField, Symbol};

const MAX_SYMBOLS: usize = 255;

pub fn cells(keys: &Keys) -> Result<Cells, Fault> {
    let table = match keys.cells.get_ref() {
        CellKeys::Word(word) if word == "costs" => return Ok(Cells::Costs),
        CellKeys::Word(word) => {
            return Err(Fault::at(&keys.cells, host::unknown("kind of cells", word, &["costs"])));
        }
        CellKeys::Table(table) => table,
    };
    let mut symbols = Vec::new();
    for (key, value) in table {
        let Some(character) = visible_character(key.get_ref()) else {
            let message = format!("a cell is one visible character, not {:?}", key.get_ref());
            return Err(Fault::at(key, message));
        };
        symbols.push(Symbol { character, cost: cost(value)? });
    }
    if symbols.len() > MAX_SYMBOLS {
        return Err(Fault::at(&keys.cells, format!("`cells` has over {MAX_SYMBOLS} characters")));
    }
    if symbols.iter().all(|symbol| symbol.cost.is_none()) {
        return Err(Fault::at(&keys.cells, r#"`cells` needs an open cell, such as "." = 1"#));
    }
    symbols.sort_by_key(|symbol| symbol.character);
    Ok(Cells::Symbols(symbols))
}

/// `None` for a wall.
fn cost(value: &Spanned<Value>) -> Result<Option<u32>, Fault> {
    match value.get_ref() {
        Value::String(word) if word == "wall" => Ok(None),
        &Value::Integer(cost) if (0..=MAX_CELL_COST.into()).contains(&cost) => {
            Ok(Some(cost as u32))
        }
        _ => Err(Fault::at(
            value,
            format!(r#"expected "wall" or a cost, a whole number from 0 to {MAX_CELL_COST}"#),
        )),
    }
}

fn visible_character(text: &str) -> Option<char> {
    let character: char = text.parse().ok()?;
    (!character.is_whitespace() && !character.is_control()).then_some(character)
}

/// The start and the goal.
pub fn ends(keys: &Keys, input: &Template<InputField>, cells: &Cells) -> Result<[End; 2], Fault> {
    let start = end("start", &keys.start, InputField::StartRow, input, cells)?;
    let goal = end("goal", &keys.goal, InputField::GoalRow, input, cells)?;
    let start = start.unwrap_or(End::Corner { is_bottom: false, is_right: false });
    let goal = goal.unwrap_or(End::Corner { is_bottom: true, is_right: true });
    match keys.goal.as_ref().or(keys.start.as_ref()) {
        Some(key) if start == goal => {
            let message = format!("the start and the goal are both `{}`", key.get_ref());
            Err(Fault::at(key, message + "; give `start` and `goal` different values"))
        }
        _ => Ok([start, goal]),
    }
}

/// `None` if nothing says where it is.
fn end(
    name: &str,
    key: &Key<String>,
    field: InputField,
    input: &Template<InputField>,
    cells: &Cells,
) -> Result<Option<End>, Fault> {
    let Some(key) = key else { return Ok(input.has(field).then_some(End::Given)) };
    let word = key.get_ref().as_str();
    let message = match (visible_character(word), cells) {
        _ if input.has(field) => {
            format!("`input` gives the {name} with {}; remove that or `{name}`", field.written())
        }
        (None, _) if CORNERS.contains(&word) => {
            let (is_bottom, is_right) = (word.starts_with("bottom"), word.ends_with("right"));
            return Ok(Some(End::Corner { is_bottom, is_right }));
        }
        (None, _) if word.chars().count() > 1 => host::unknown("corner", word, &CORNERS),
        (None, _) => format!("`{name}` is one visible character or a corner, not {word:?}"),
        (Some(_), Cells::Costs) => format!(
            "with `cells = \"costs\"` each cell is a number, so none can mark the {name}; name a \
             corner, or put {{{name}_row}} and {{{name}_col}} in `input`"
        ),
        (Some(mark), Cells::Symbols(symbols)) => {
            if symbols.iter().all(|symbol| symbol.character != mark) {
                return Ok(Some(End::Mark(mark)));
            }
            format!("`{mark}` marks the {name}, an open cell of cost 1; remove it from `cells`")
        }
    };
    Err(Fault::at(key, message))
}
