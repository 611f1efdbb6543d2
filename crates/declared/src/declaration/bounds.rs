//! `[bounds]`.

use std::ops::RangeInclusive;

use puzzle_core::grid::MAX_SQUARE_SIDE;
use puzzle_core::host;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::json;
use toml::Value;

use super::cells;
use super::fault::Fault;
use super::keys::{Keys, MAX_CELL_COST};
use super::names::Place;
use super::scope::Scope;
use super::shapes::At;
use crate::rules::{Cells, InputField, Question, Rules, Tests};

pub const MAX_CELLS: u64 = (MAX_SQUARE_SIDE * MAX_SQUARE_SIDE) as u64;

#[derive(Clone, Copy)]
enum Form {
    Range,
    Flag,
    Marks,
    Conditions,
}

/// In the order in which they are read. Any other is the range of one of the input's own numbers.
const BUILT_IN: [(&str, Form, &str); 13] = [
    ("rows", Form::Range, "The number of rows, as [least, most]."),
    ("cols", Form::Range, "The number of columns, as [least, most]."),
    ("levels", Form::Range, "The number of levels, as [least, most]."),
    ("budget", Form::Range, "The input's {budget}, as [least, most]."),
    ("costs", Form::Range, "Each cell's cost, as [least, most]."),
    ("values", Form::Range, "Each cell's number, as [least, most]."),
    ("tests", Form::Range, "The number of tests in an input, as [least, most]."),
    ("open_ends", Form::Flag, "The start and the goal are open, and have no rule."),
    ("open_start", Form::Flag, "The start is open, and has no rule."),
    ("connected", Form::Flag, "A route exists, budget aside."),
    ("distinct_ends", Form::Flag, "The start is not the goal."),
    ("border", Form::Marks, "The only marks on the border."),
    ("holds", Form::Conditions, "A condition on the input's numbers and counts of marks."),
];

pub fn is_built_in(name: &str) -> bool {
    BUILT_IN.iter().any(|(known, ..)| *known == name)
}

/// For a bound that is not built in, and not in the input.
pub fn unknown(name: &str) -> String {
    match host::nearest(name, BUILT_IN.map(|it| it.0)) {
        _ if name == "size" => {
            "unknown bound `size`; bound `rows` or `cols`, which are the same".to_owned()
        }
        Some(_) => host::unknown("bound", name, &BUILT_IN.map(|it| it.0)),
        None => format!("unknown bound `{name}`; a number of your own needs {{{name}}} in `input`"),
    }
}

pub fn add(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    let own = rules.numbers.clone().into_iter().map(|name| (name, Form::Range));
    for (name, form) in BUILT_IN.iter().map(|&(name, form, _)| (name.to_owned(), form)).chain(own) {
        let Some((_, key)) = keys.bounds.iter().find(|(known, _)| ***known == name) else {
            continue;
        };
        let refuse = |why: &str| Fault::at(key, format!("bound `{name}`: {why}"));
        if let Some(why) = why_unfit(&name, rules) {
            return Err(refuse(why));
        }
        let bounds = rules.bounds.clone();
        match (form, &**key) {
            (Form::Range, _) => {
                let (range, possible) = (range(key).map_err(refuse)?, possible(&name, rules));
                if range.start() > possible.end() || range.end() < possible.start() {
                    let (least, most) = possible.into_inner();
                    return Err(refuse(&format!(
                        "no input can meet it; only {least} to {most} is possible"
                    )));
                }
                rules.bounds = bounds.with_range(&name, range);
                continue;
            }
            (Form::Flag, Value::Boolean(false)) => continue,
            (Form::Flag, Value::Boolean(true)) => {}
            (Form::Flag, _) => return Err(refuse("expected `true` or `false`")),
            (Form::Marks, Value::String(marks)) => {
                rules.border = Some(cells::kinds_at(rules, &key.with(marks.clone()))?);
            }
            (Form::Conditions, Value::String(text)) => {
                let scope = Scope { file, rules, place: Place::Input };
                rules.promise = Some(scope.condition(&key.with(text.clone()), false)?.expr);
            }
            (Form::Marks | Form::Conditions, _) => return Err(refuse("expected text in quotes")),
        }
        rules.bounds = bounds.with_flag(&name);
    }
    Ok(())
}

fn range(key: &At<Value>) -> Result<RangeInclusive<u64>, &'static str> {
    let Some(&[Value::Integer(least), Value::Integer(most)]) = key.as_array().map(Vec::as_slice)
    else {
        return Err("expected `[least, most]`, two whole numbers");
    };
    match (u64::try_from(least), u64::try_from(most)) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("expected `[least, most]`, with the least first"),
        _ => Err("expected `[least, most]`, neither of them negative"),
    }
}

/// Why the variant has no such bound, if it has none.
pub fn why_unfit(name: &str, rules: &Rules) -> Option<&'static str> {
    let has_goal = matches!(rules.question, Question::Route | Question::Count);
    Some(match name {
        "levels" if !rules.has(InputField::Levels) => "`input` has no {levels}",
        "budget" if !rules.has(InputField::Budget) => "`input` has no {budget}",
        "costs" if !matches!(rules.cells, Cells::Costs) => "it is for `cells = \"costs\"`",
        "values" if !matches!(rules.cells, Cells::Numbers) => "it is for `cells = \"numbers\"`",
        "tests" if rules.tests == Tests::One => "an input has one test, unless `tests` is set",
        "open_ends" | "connected" | "distinct_ends" if !has_goal => "this question has no goal",
        "open_start" if rules.question == Question::Regions => "this question has no start",
        _ => return None,
    })
}

/// What the quantity can be, given the earlier bounds.
fn possible(name: &str, rules: &Rules) -> RangeInclusive<u64> {
    let earlier = &rules.bounds;
    match name {
        "rows" | "cols" if rules.has(InputField::Size) => {
            earlier.nearest("rows", 1)..=earlier.nearest("rows", MAX_SQUARE_SIDE as u64)
        }
        "rows" | "cols" => 1..=MAX_CELLS / earlier.nearest("rows", 1).max(1),
        "costs" | "values" => 0..=if rules.is_spaced { MAX_CELL_COST.into() } else { 9 },
        "tests" | "levels" => 1..=u64::MAX,
        _ => 0..=u64::MAX,
    }
}

pub fn schema(generator: &mut SchemaGenerator) -> Schema {
    let range = generator.subschema_for::<[u64; 2]>();
    let mut properties = serde_json::Map::new();
    for (name, form, description) in BUILT_IN {
        let mut schema = match form {
            Form::Range => range.clone().to_value(),
            Form::Flag => json!({ "type": "boolean" }),
            Form::Marks | Form::Conditions => json!({ "type": "string" }),
        };
        schema["description"] = description.into();
        properties.insert(name.to_owned(), schema);
    }
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": range })
}
