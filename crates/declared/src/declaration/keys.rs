//! A declaration as TOML has it. The comments on the keys are the schema's descriptions.

use std::collections::BTreeMap;
use std::fmt;

use puzzle_core::grid::Direction;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Value};

pub const MAX_MOVE_COST: u32 = 1000;
pub const MAX_CELL_COST: u32 = 1_000_000_000;
pub const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

pub type Key<T> = Option<Spanned<T>>;
pub type Table<T> = BTreeMap<Spanned<String>, Spanned<T>>;

/// A maze problem, declared in variants/NAME.toml.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "grader declaration")]
pub struct Keys {
    /// One line that says what the problem asks for.
    #[schemars(with = "String")]
    pub summary: Spanned<String>,
    /// One whole input.
    #[schemars(with = "String")]
    pub sample: Spanned<String>,
    /// One test's layout, from {rows} {cols} {size} {start_row} {start_col} {goal_row} {goal_col}
    /// {budget} {grid}, in any order. With no size, the grid gives it.
    #[schemars(with = "String")]
    pub input: Spanned<String>,
    /// Each character's cost to enter, or "wall". Or "costs": each cell is a number, its own cost.
    #[schemars(schema_with = "cells_schema")]
    pub cells: Spanned<CellKeys>,
    /// Whether the plain form has spaces between cells. Packed "costs" are single digits.
    #[serde(default)]
    pub spaced: bool,
    /// A character that marks an open cell of cost 1, or a corner. By default the input's fields,
    /// else "top-left".
    #[serde(default)]
    #[schemars(schema_with = "end_schema", skip_serializing)]
    pub start: Key<String>,
    /// A character that marks an open cell of cost 1, or a corner. By default the input's fields,
    /// else "bottom-right".
    #[serde(default)]
    #[schemars(schema_with = "end_schema", skip_serializing)]
    pub goal: Key<String>,
    /// The number of the first row and column, in the input and in the answer. By default 0.
    #[schemars(with = "Option<u8>", range(max = 1))]
    pub count_from: Key<i64>,
    /// The moves, in the order that breaks ties. By default down, left, right, up.
    #[serde(default)]
    #[schemars(schema_with = "moves_schema", skip_serializing)]
    pub moves: Key<Vec<Spanned<String>>>,
    /// By move. A step costs this times the cell that it enters. By default 1.
    #[serde(default)]
    #[schemars(schema_with = "move_costs_schema", skip_serializing)]
    pub move_costs: Table<i64>,
    /// Whether a diagonal may pass a wall.
    #[serde(default)]
    pub cut_corners: bool,
    /// Whether the start cell's cost is paid.
    #[serde(default)]
    pub count_start: bool,
    /// From {cost}, {steps} (moves), {length} (cells), {letters} (UDLR), {route} and {test} (from 1).
    #[schemars(with = "String")]
    pub answer: Spanned<String>,
    /// How {route} writes a cell, from {row} and {col}. By default "({row},{col})".
    #[schemars(with = "Option<String>")]
    pub cell: Key<String>,
    /// What joins the cells of {route}. By default a space.
    #[schemars(with = "Option<String>")]
    pub between: Key<String>,
    /// The answer when there is no route, or none within {budget}. It may hold {test}. Without it,
    /// every input must have a route.
    #[schemars(with = "Option<String>")]
    pub no_route: Key<String>,
    /// "any" best route (the default), or only the "first" in the order of moves.
    #[schemars(with = "Option<AcceptKey>")]
    pub accept: Key<AcceptKey>,
    /// How many tests an input has, and how their end is told. By default "one".
    #[schemars(with = "Option<TestsKey>")]
    pub tests: Key<TestsKey>,
    /// What the statement promises about every input. A set may narrow it.
    #[serde(default)]
    pub bounds: BoundKeys,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AcceptKey {
    Any,
    First,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TestsKey {
    One,
    Counted,
    UntilZero,
    UntilEnd,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoundKeys {
    /// The number of rows, as [least, most].
    #[schemars(with = "Option<[u64; 2]>")]
    pub rows: Key<Value>,
    /// The number of columns, as [least, most].
    #[schemars(with = "Option<[u64; 2]>")]
    pub cols: Key<Value>,
    /// The input's {budget}, as [least, most].
    #[schemars(with = "Option<[u64; 2]>")]
    pub budget: Key<Value>,
    /// Each cell's cost, as [least, most].
    #[schemars(with = "Option<[u64; 2]>")]
    pub costs: Key<Value>,
    /// The number of tests in an input, as [least, most].
    #[schemars(with = "Option<[u64; 2]>")]
    pub tests: Key<Value>,
    /// The start and the goal are open.
    #[schemars(with = "Option<bool>")]
    pub open_ends: Key<bool>,
    /// A route exists, budget aside.
    #[schemars(with = "Option<bool>")]
    pub connected: Key<bool>,
    /// The start is not the goal.
    #[schemars(with = "Option<bool>")]
    pub distinct_ends: Key<bool>,
}

pub enum CellKeys {
    Word(String),
    Table(Table<Value>),
}

// By hand, since an untagged enum would lose the places.
impl<'de> Deserialize<'de> for CellKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellKeysVisitor)
    }
}

struct CellKeysVisitor;

impl<'de> Visitor<'de> for CellKeysVisitor {
    type Value = CellKeys;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r##"a table such as { "." = 1, "#" = "wall" }, or "costs""##)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<CellKeys, E> {
        Ok(CellKeys::Word(word.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<CellKeys, A::Error> {
        Table::deserialize(de::value::MapAccessDeserializer::new(map)).map(CellKeys::Table)
    }
}

/// The JSON Schema of a declaration, for editors.
pub fn schema() -> serde_json::Value {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    generator.into_root_schema_for::<Keys>().to_value()
}

fn cells_schema(_: &mut SchemaGenerator) -> Schema {
    let cost = json_schema!({ "type": "integer", "minimum": 0, "maximum": MAX_CELL_COST });
    json_schema!({ "anyOf": [{ "const": "costs" }, {
        "type": "object",
        "propertyNames": { "minLength": 1, "maxLength": 1 },
        "additionalProperties": { "anyOf": [cost, { "const": "wall" }] },
    }] })
}

fn end_schema(_: &mut SchemaGenerator) -> Schema {
    let mark = json_schema!({ "type": "string", "minLength": 1, "maxLength": 1 });
    json_schema!({ "anyOf": [{ "enum": CORNERS }, mark] })
}

fn moves_schema(_: &mut SchemaGenerator) -> Schema {
    let names = Direction::EIGHT.map(Direction::name);
    json_schema!({ "type": "array", "items": { "enum": names }, "minItems": 1, "uniqueItems": true })
}

fn move_costs_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "propertyNames": { "enum": Direction::EIGHT.map(Direction::name) },
        "additionalProperties": { "type": "integer", "minimum": 0, "maximum": MAX_MOVE_COST },
    })
}
