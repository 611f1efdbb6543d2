//! `answer`, and the keys that say how it is written.

use super::fault::Fault;
use super::keys::Keys;
use super::names::{Place, is_name};
use super::scope::Scope;
use super::shapes::At;
use super::template::{Template, digit_edges};
use crate::rules::AnswerField::{self, Cost, Length, Letters, Route, Steps, Test};
use crate::rules::{CellField, InputField, Piece, Rules, Series, Table};

const FIELDS: [(&str, AnswerField); 9] = [
    ("cost", Cost),
    ("steps", Steps),
    ("length", Length),
    ("letters", Letters),
    ("route", Route),
    ("test", Test),
    ("distances", AnswerField::Series(Series::Distances)),
    ("sizes", AnswerField::Series(Series::Sizes { largest_first: false })),
    ("sizes_largest_first", AnswerField::Series(Series::Sizes { largest_first: true })),
];
const CELL_FIELDS: [(&str, CellField); 4] = [
    ("row", CellField::Row),
    ("col", CellField::Col),
    ("level", CellField::Level),
    ("move", CellField::Move),
];

pub fn add<'a>(
    file: &'a str,
    keys: &'a Keys,
    rules: &mut Rules,
) -> Result<Template<'a, AnswerField>, Fault> {
    let usual =
        if rules.has(InputField::Levels) { "({level},{row},{col})" } else { "({row},{col})" };
    let usual = At::new(0..0, usual.to_owned());
    rules.cell = place(file, "cell", keys.cell.as_ref().unwrap_or(&usual), rules)?.pieces;
    let answer = answer(file, keys, rules)?;
    rules.answer = answer.pieces.clone();
    rules.between = between(keys, rules)?;
    rules.table = table(keys)?;
    rules.no_route = no_route(file, keys)?;
    Ok(answer)
}

/// A template for one cell.
pub fn place<'a>(
    file: &'a str,
    name: &'static str,
    key: &'a At<String>,
    rules: &Rules,
) -> Result<Template<'a, CellField>, Fault> {
    let place =
        Template::new(file, name, key)?.resolve(|it, name| it.look_up(name, &CELL_FIELDS))?;
    if !place.has(CellField::Row) || !place.has(CellField::Col) {
        return Err(place.fault(format!("`{name}` needs both {{row}} and {{col}}")));
    }
    if place.has(CellField::Level) != rules.has(InputField::Levels) {
        return Err(
            place.fault(format!("`{name}` has {{level}} if, and only if, `input` has {{levels}}"))
        );
    }
    place.refuse_repeats(place.fields())?;
    place.refuse_joined_digits(|_| Some([true; 2]))?;
    Ok(place)
}

/// Whether a cell begins, and whether it ends, with a digit.
fn cell_edges(cell: &[Piece<CellField>]) -> [bool; 2] {
    let edges = |piece: Option<&Piece<CellField>>| match piece {
        Some(Piece::Text(text)) => digit_edges(text),
        _ => [true; 2],
    };
    [edges(cell.first())[0], edges(cell.last())[1]]
}

fn between(keys: &Keys, rules: &Rules) -> Result<String, Fault> {
    let edges = if rules.has_series() { [true; 2] } else { cell_edges(&rules.cell) };
    keys.between.as_ref().map_or(Ok(" ".to_owned()), |key| joint(key, edges))
}

/// What stands between items that have these digit `edges`.
pub fn joint(key: &At<String>, [item_begins, item_ends]: [bool; 2]) -> Result<String, Fault> {
    let between = key.replace("\r\n", "\n");
    let [begins, ends] =
        if between.is_empty() { [item_begins, item_ends] } else { digit_edges(&between) };
    if (item_ends && begins) || (ends && item_begins) {
        let message =
            "with this `between`, one item's digits run into the next's; use a space or a sign";
        return Err(Fault::at(key, message));
    }
    Ok(between)
}

fn answer<'a>(
    file: &'a str,
    keys: &'a Keys,
    rules: &mut Rules,
) -> Result<Template<'a, AnswerField>, Fault> {
    let (scope, mut formulas) = (Scope { file, rules, place: Place::Answer }, Vec::new());
    let mut known = Vec::from(FIELDS.map(|(name, field)| (name.to_owned(), field)));
    for (index, list) in rules.lists.iter().enumerate() {
        known.push((
            format!("distances({})", list.name),
            AnswerField::Series(Series::ListedDistances(index)),
        ));
        known.push((
            format!("sizes({})", list.name),
            AnswerField::Series(Series::ListedSizes(index)),
        ));
    }
    let answer = Template::of_lines(file, "answer", &keys.answer)?.resolve(|answer, text| {
        if let Some((_, field)) = known.iter().find(|(name, _)| name == text) {
            return Ok(*field);
        }
        let numbers = scope.names();
        let names =
            Vec::from_iter(known.iter().map(|it| &*it.0).chain(numbers.iter().map(|it| &*it.0)));
        let is_series = text.starts_with("distances(") || text.starts_with("sizes(");
        if is_series || (is_name(text) && !names.contains(&text)) {
            return Err(answer.unknown(text, &names));
        }
        formulas.push(scope.formula(&keys.answer, text)?);
        Ok(AnswerField::Formula(formulas.len() - 1))
    })?;
    rules.formulas = formulas;
    if keys.answer.trim().is_empty() {
        return Err(answer.fault("`answer` is blank, so a program that prints nothing would pass"));
    }
    answer.refuse_repeats([Letters, Route])?;
    Ok(answer)
}

/// Once the letters are known.
pub fn refuse_joined_digits(answer: &Template<AnswerField>, rules: &Rules) -> Result<(), Fault> {
    let has_digits = rules.letters.texts.iter().any(|text| digit_edges(text) != [false; 2]);
    answer.refuse_joined_digits(|field| match field {
        Letters if !has_digits => None,
        Route => Some(cell_edges(&rules.cell)),
        _ => Some([true; 2]),
    })
}

fn table(keys: &Keys) -> Result<Table, Fault> {
    let mut table =
        Table { unreached: "-1".to_owned(), wall: "-1".to_owned(), between: " ".to_owned() };
    let Some(key) = &keys.table else { return Ok(table) };
    if let Some(blank) =
        key.unreached.iter().chain(&key.wall).find(|it| it.to_string().trim().is_empty())
    {
        return Err(Fault::at(blank, "a blank in a table could not be read"));
    }
    table.unreached = key.unreached.as_ref().map_or(table.unreached, At::to_string);
    table.wall = key.wall.as_ref().map_or(table.unreached.clone(), At::to_string);
    table.between = key.between.as_ref().map_or(Ok(table.between), |key| joint(key, [true; 2]))?;
    Ok(table)
}

fn no_route(file: &str, keys: &Keys) -> Result<Option<Vec<Piece<AnswerField>>>, Fault> {
    let Some(key) = &keys.no_route else { return Ok(None) };
    let no_route =
        Template::of_lines(file, "no_route", key)?.resolve(|it, name| it.look_up(name, &FIELDS))?;
    if key.trim().is_empty() {
        return Err(
            no_route.fault("`no_route` is blank, so a program that prints nothing would pass")
        );
    }
    if let Some(field) = no_route.fields().find(|&field| field != Test) {
        let written = no_route.written(field);
        let message =
            format!("with no route there is no {written}; `no_route` may hold only {{test}}");
        return Err(no_route.fault_at(field, message));
    }
    no_route.refuse_joined_digits(|_| Some([true; 2]))?;
    Ok(Some(no_route.pieces))
}
