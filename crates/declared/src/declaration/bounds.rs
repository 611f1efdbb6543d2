//! `[bounds]`.

use std::ops::RangeInclusive;

use puzzle_core::Bounds;
use puzzle_core::grid::MAX_SQUARE_SIDE;
use toml::{Spanned, Value};

use super::fault::Fault;
use super::keys::{BoundKeys, MAX_CELL_COST};
use crate::rules::{Cells, InputField, Rules, Tests};

pub const MAX_CELLS: u64 = (MAX_SQUARE_SIDE * MAX_SQUARE_SIDE) as u64;

/// `rules` has all but its bounds.
pub fn bounds(keys: &BoundKeys, rules: &Rules) -> Result<Bounds, Fault> {
    let BoundKeys { rows, cols, budget, costs, tests, open_ends, connected, distinct_ends } = keys;
    let mut bounds = Bounds::default();
    let ranges =
        [("rows", rows), ("cols", cols), ("budget", budget), ("costs", costs), ("tests", tests)];
    for (name, key) in ranges {
        let Some(key) = key else { continue };
        let refuse = |why: &str| Fault::at(key, format!("bound `{name}`: {why}"));
        let range = range(key).map_err(refuse)?;
        let possible = possible(name, rules, &bounds).map_err(refuse)?;
        if range.start() > possible.end() || range.end() < possible.start() {
            let (least, most) = possible.into_inner();
            return Err(refuse(&format!(
                "no input can meet it; only {least} to {most} is possible"
            )));
        }
        bounds = bounds.with_range(name, range);
    }
    let flags =
        [("open_ends", open_ends), ("connected", connected), ("distinct_ends", distinct_ends)];
    for (name, key) in flags {
        if key.as_ref().is_some_and(|key| *key.get_ref()) {
            bounds = bounds.with_flag(name);
        }
    }
    Ok(bounds)
}

fn range(key: &Spanned<Value>) -> Result<RangeInclusive<u64>, &'static str> {
    let pair = key.get_ref().as_array().map(Vec::as_slice);
    let Some(&[Value::Integer(least), Value::Integer(most)]) = pair else {
        return Err("expected `[least, most]`, two whole numbers");
    };
    match (u64::try_from(least), u64::try_from(most)) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("expected `[least, most]`, with the least first"),
        _ => Err("expected `[least, most]`, neither of them negative"),
    }
}

/// What the quantity can be, given the `earlier` bounds, or why the variant has none such.
fn possible(
    name: &str,
    rules: &Rules,
    earlier: &Bounds,
) -> Result<RangeInclusive<u64>, &'static str> {
    match name {
        "rows" | "cols" if rules.has(InputField::Size) => {
            Ok(earlier.nearest("rows", 1)..=earlier.nearest("rows", MAX_SQUARE_SIDE as u64))
        }
        "rows" | "cols" => Ok(1..=MAX_CELLS / earlier.nearest("rows", 1).max(1)),
        "budget" if !rules.has(InputField::Budget) => Err("`input` has no {budget}"),
        "costs" if !matches!(rules.cells, Cells::Costs) => {
            Err("it is for `cells = \"costs\"`; here `cells` says what each cell costs")
        }
        "costs" => Ok(0..=if rules.is_spaced { MAX_CELL_COST.into() } else { 9 }),
        "tests" if rules.tests == Tests::One => Err("an input has one test, unless `tests` is set"),
        "tests" => Ok(1..=u64::MAX),
        _ => Ok(0..=u64::MAX),
    }
}
