//! A declaration as TOML has it. The comments on the keys are the schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Value;

use super::shapes::{Amount, At, Key, Or, Table};

pub const MAX_CELL_COST: u32 = 1_000_000_000;

/// A maze problem, declared in variants/NAME.toml.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "grader declaration")]
pub struct Keys {
    /// One line that says what the problem asks for.
    pub summary: At<String>,
    /// One whole input.
    pub sample: At<String>,
    /// One test's layout, from {rows} {cols} {size} {levels} {grid} {budget}; {start_row} {start_col}
    /// {start_level} {start_heading} and the goal's likewise; and your own numbers and lists.
    pub input: At<String>,
    /// By mark or range of marks: the cost to enter, "wall", or a table. Or each cell is a number:
    /// its own cost with "costs", or only a value with "numbers".
    pub cells: Key<Or<NumberCells, Table<Or<Amount, CellKeys>>>>,
    /// Whether the plain form has spaces between cells. Packed numbers are single digits.
    #[serde(default)]
    pub spaced: bool,
    /// Whether the plain form has an empty line after each level.
    #[serde(default)]
    pub blank_after_level: bool,
    /// How the input writes "up", "right", "down" and "left". By default as those words.
    pub headings: Key<Table<Amount>>,
    /// Lists of coordinates in the input, by the name of their field.
    pub lists: Option<Table<ListKeys>>,
    /// How many tests an input has, and how their end is told. By default "one".
    pub tests: Key<TestsKey>,
    /// The number of the first row and column, in the input and in the answer. By default 0.
    #[schemars(range(min = 0, max = 1))]
    pub count_from: Key<i64>,

    /// Marks, a corner such as "top-right", a side such as "top", "border" or "anywhere". By default
    /// the input's fields, else "top-left".
    pub start: Key<String>,
    /// As `start`, or "outside" or "start". By default the input's fields, else "bottom-right".
    pub goal: Key<Or<String, GoalKeys>>,
    /// Which way the mover faces at first. By default any way that it likes.
    pub start_heading: Key<String>,
    /// Whether the start is entered, so that its cost is paid and its rule holds.
    #[serde(default)]
    pub count_start: bool,
    /// What the mover remembers, by name: a flag's first value, or a table.
    pub state: Option<Table<Or<VariableShort, VariableKeys>>>,
    /// By name, the steps to each cell from the nearest of these marks.
    pub distances: Option<Table<Or<String, DistanceKeys>>>,
    /// A condition on `cell`, `row` and `col` that makes a cell a wall.
    pub wall_if: Key<String>,
    /// The moves, in the order that breaks ties. By default down, left, right, up.
    pub moves: Key<Vec<At<Or<String, MoveKeys>>>>,
    /// By move. A step costs this times the cell that it enters. By default 1.
    pub move_costs: Option<Table<i64>>,
    /// Whether a diagonal may pass a wall.
    #[serde(default)]
    pub cut_corners: bool,
    /// What every step must obey, and what it changes.
    pub rules: Option<Vec<At<RuleKeys>>>,
    /// Whether a route may not come to a cell twice.
    pub once: Key<bool>,

    /// Text with fields, such as {cost}, {letters}, {route}, {distances}, {regions} or {routes}. A field
    /// may be a sum.
    pub answer: At<String>,
    /// How {route} writes a cell, from {row}, {col}, {level} and {move}. By default "({row},{col})".
    pub cell: Key<String>,
    /// What joins the cells of {route}, and the numbers of a list. By default a space.
    pub between: Key<String>,
    /// How {letters} and {move} write each move. Also `between`, and `end` for the last cell's {move}.
    pub letters: Key<Table<Amount>>,
    /// How distances are written.
    pub table: Key<TableKeys>,
    /// What routes are counted modulo.
    pub modulus: Key<Amount>,
    /// The answer when there is no route, or none within {budget}. It may hold {test}. Without it,
    /// every input must have a route.
    pub no_route: Key<String>,
    /// When the answer is `no_route`, for a question that is not about one route.
    pub no_route_if: Key<String>,
    /// "any" best route (the default), only the "first" in the order of moves, or any "legal" one.
    pub accept: Key<AcceptKey>,

    /// What the statement promises about every input. A set may narrow it.
    #[serde(default)]
    #[schemars(schema_with = "super::bounds::schema", skip_serializing)]
    pub bounds: Table<Value>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NumberCells {
    Costs,
    Numbers,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CellKeys {
    /// The cost to enter, or "wall". By default 1.
    pub cost: Key<Amount>,
    /// What `cell` is here: a number, or the mark whose value it shares.
    pub value: Key<Amount>,
    /// How often each mark stands in a maze: a number, [least, most], "some", "any" or "pairs".
    pub count: Key<CountKey>,
    /// Whether to enter it is to be carried to its twin, or a move may jump to any cell of its mark.
    pub portal: Key<PortalKey>,
    /// What must hold to enter it.
    pub r#if: Key<String>,
    /// What entering it changes, as in "keys += cell".
    pub r#do: Key<String>,
    /// Completes "step 3 ..." if the condition is broken.
    pub says: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = r#"expected a number, [least, most], "some", "any" or "pairs""#)]
pub enum CountKey {
    Exactly(u64),
    Within([u64; 2]),
    Word(CountWord),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CountWord {
    Some,
    Any,
    Pairs,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PortalKey {
    Forced,
    Optional,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListKeys {
    /// The input's number that says how many there are.
    pub count: At<String>,
    /// One of them, from {row}, {col} and {level}. By default "{row} {col}".
    pub item: Key<String>,
    /// What its cells become. By default they stay as they are.
    pub mark: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalKeys {
    /// Where it is.
    pub at: Key<String>,
    /// What must hold there.
    pub r#if: Key<String>,
    /// Completes "ends at (2,2), but ..." if the condition is broken.
    pub says: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected `false`, `true`, or a table such as { most = 3 }")]
pub enum VariableShort {
    Flag(bool),
    #[schemars(skip)]
    Number(i64),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VariableKeys {
    /// A counter's largest value. No step may take it further.
    pub most: Key<Amount>,
    /// A counter's smallest value. By default 0.
    pub least: Key<Amount>,
    /// A counter's first value. By default the nearest to 0.
    pub start: Key<Amount>,
    /// Completes "step 3 ..." if that would take a counter too far.
    pub says: Key<String>,
    /// Makes it a set that can hold the values of these marks.
    pub marks: Key<String>,
    /// Makes it a set that can hold each cell with one of these marks.
    pub cells: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DistanceKeys {
    /// Marks, or a place such as "border".
    pub from: At<String>,
    /// The moves by which it spreads. By default to the sides, and between levels.
    pub by: Key<String>,
    /// The marks that stop it. By default the walls.
    pub blocked_by: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveKeys {
    /// Names of moves, such as "sides" or "knight wait"; or offsets, as [[rows, cols], ...].
    pub by: At<By>,
    /// For `letters`, `move` and messages.
    pub name: Key<String>,
    /// A step costs this times the cell where it ends. By default 1.
    pub cost: Key<Amount>,
    /// How many times its offset it goes, over anything: a number or [least, most].
    pub jump: Key<Lengths>,
    /// Likewise, but it enters each cell on the way.
    pub stride: Key<Lengths>,
    /// Whether it goes on as far as it can; or a condition, for as long as that holds.
    pub slide: Key<Slide>,
    /// What must hold for it.
    pub r#if: Key<String>,
    /// What it changes, as in "jumps += 1".
    pub r#do: Key<String>,
    /// Completes "step 3 ..." if the condition is broken.
    pub says: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected names of moves in quotes, or offsets such as [[1, 2]]")]
pub enum By {
    Names(String),
    Offset(Vec<i16>),
    Offsets(Vec<Vec<i16>>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, an expression in quotes, or [least, most]")]
pub enum Lengths {
    Exactly(Amount),
    Within([Amount; 2]),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected `true`, or a condition in quotes")]
pub enum Slide {
    Always(bool),
    While(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleKeys {
    /// What must hold for every step.
    pub r#if: Key<String>,
    /// What every step changes.
    pub r#do: Key<String>,
    /// Completes "step 3 ..." if the condition is broken.
    pub says: Key<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableKeys {
    /// For a cell that is out of reach. By default -1.
    pub unreached: Key<Amount>,
    /// For a wall. By default the same.
    pub wall: Key<Amount>,
    /// What joins the distances of a row. By default a space.
    pub between: Key<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AcceptKey {
    Any,
    First,
    Legal,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TestsKey {
    One,
    Counted,
    UntilZero,
    UntilEnd,
}

/// The JSON Schema of a declaration, for editors.
pub fn schema() -> serde_json::Value {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    generator.into_root_schema_for::<Keys>().to_value()
}
