//! `answer`, `cell`, `between`, `no_route` and `accept`.

use puzzle_core::grid::Moves;
use toml::Spanned;

use super::fault::Fault;
use super::keys::{AcceptKey, Keys};
use super::template::{Field, Template, digit_edges};
use crate::rules::AnswerField::{self, Cost, Length, Letters, Route, Steps, Test};
use crate::rules::{Accept, CellField, Piece};

/// The fields that say something of the route.
const TELLING: [AnswerField; 5] = [Cost, Steps, Length, Letters, Route];

pub fn cell(file: &str, keys: &Keys) -> Result<Vec<Piece<CellField>>, Fault> {
    let usual = Spanned::new(0..0, "({row},{col})".to_owned());
    let cell = Template::new(file, "cell", keys.cell.as_ref().unwrap_or(&usual))?;
    let fields = [CellField::Row, CellField::Col];
    if !fields.iter().all(|&field| cell.has(field)) {
        return Err(cell.fault("`cell` needs both {row} and {col}"));
    }
    cell.refuse_repeats(fields)?;
    cell.refuse_joined_digits(|_| Some([true; 2]))?;
    Ok(cell.pieces)
}

/// Whether a cell begins, and whether it ends, with a digit.
fn cell_edges(cell: &[Piece<CellField>]) -> [bool; 2] {
    let edges = |piece: Option<&Piece<CellField>>| match piece {
        Some(Piece::Text(text)) => digit_edges(text),
        _ => [true; 2],
    };
    [edges(cell.first())[0], edges(cell.last())[1]]
}

pub fn between(keys: &Keys, cell: &[Piece<CellField>]) -> Result<String, Fault> {
    let Some(key) = &keys.between else { return Ok(" ".to_owned()) };
    let between = key.get_ref().replace("\r\n", "\n");
    let [cell_begins, cell_ends] = cell_edges(cell);
    let [begins, ends] =
        if between.is_empty() { [cell_begins, cell_ends] } else { digit_edges(&between) };
    if (cell_ends && begins) || (ends && cell_begins) {
        let message = "with this `between`, one cell's digits run into the next's; use a space or \
                       a sign";
        return Err(Fault::at(key, message));
    }
    Ok(between)
}

pub fn answer<'a>(
    file: &'a str,
    keys: &'a Keys,
    cell: &[Piece<CellField>],
    moves: &Moves,
) -> Result<Template<'a, AnswerField>, Fault> {
    let answer = Template::of_lines(file, "answer", &keys.answer)?;
    if !TELLING.iter().any(|&field| answer.has(field)) {
        let message = "`answer` needs one of {cost}, {steps}, {length}, {letters} and {route}";
        return Err(answer.fault(message));
    }
    answer.refuse_repeats([Letters, Route])?;
    answer.refuse_joined_digits(|field| match field {
        Letters => None,
        Route => Some(cell_edges(cell)),
        Cost | Steps | Length | Test => Some([true; 2]),
    })?;
    if answer.has(Letters)
        && let Some(diagonal) = moves.order().iter().find(|way| way.is_diagonal())
    {
        let message = format!("{{letters}} has no letter for `{}`; use {{route}}", diagonal.name());
        return Err(answer.fault_at(Letters, message));
    }
    Ok(answer)
}

pub fn no_route(file: &str, keys: &Keys) -> Result<Option<Vec<Piece<AnswerField>>>, Fault> {
    let Some(key) = &keys.no_route else { return Ok(None) };
    let no_route = Template::of_lines(file, "no_route", key)?;
    if key.get_ref().trim().is_empty() {
        return Err(
            no_route.fault("`no_route` is blank, so a program that prints nothing would pass")
        );
    }
    if let Some(field) = TELLING.into_iter().find(|&field| no_route.has(field)) {
        let message = format!(
            "with no route there is no {}; `no_route` may hold only {{test}}",
            field.written()
        );
        return Err(no_route.fault_at(field, message));
    }
    no_route.refuse_joined_digits(|_| Some([true; 2]))?;
    Ok(Some(no_route.pieces))
}

pub fn accept(keys: &Keys, answer: &Template<AnswerField>) -> Result<Accept, Fault> {
    let Some(key) = &keys.accept else { return Ok(Accept::Any) };
    match key.get_ref() {
        AcceptKey::Any => Ok(Accept::Any),
        AcceptKey::First if answer.has(Route) || answer.has(Letters) => Ok(Accept::First),
        AcceptKey::First => Err(Fault::at(
            key,
            "`accept = \"first\"` picks among routes, but `answer` has no {route} or {letters}",
        )),
    }
}
