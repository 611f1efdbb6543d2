//! What the names in an expression mean, and where each may stand.

use super::fault::Fault;
use super::shapes::At;
use crate::expression::syntax::KEYWORDS;
use crate::expression::{Expr, Fact, Given, Measure, Operator, Property, Side};
use crate::kinds::Kinds;
use crate::rules::{Domain, InputField, Rules};

/// Names that are not looked up here, or not in every declaration.
const RESERVED: [&str; 24] = [
    "abs",
    "all",
    "budget",
    "count",
    "distances",
    "from",
    "grid",
    "heading",
    "letters",
    "level",
    "levels",
    "max",
    "min",
    "move",
    "route",
    "size",
    "sizes",
    "test",
    "time",
    "tests",
    "costs",
    "values",
    "border",
    "holds",
];

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Place {
    /// It sees the input's numbers.
    Input,
    /// Also one cell.
    Cell,
    /// Also the mover, at rest on that cell.
    State,
    /// Also the step that enters it.
    Step,
    /// It sees the input's numbers, and what a search finds.
    Answer,
}

#[derive(Clone)]
pub enum Meaning {
    Number(Expr),
    Truth(Expr),
    /// An index into the variables.
    Set(usize),
}

impl Place {
    pub const ALL: [Self; 5] = [Self::Input, Self::Cell, Self::State, Self::Step, Self::Answer];

    pub fn sees(self, other: Self) -> bool {
        other == Self::Input || other == self || (other < self && self != Self::Answer)
    }

    /// Completes "`name` is known only ...".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Input | Self::Cell => "where there is a cell: in a rule, a goal or `wall_if`",
            Self::State => "where there is a mover: in a rule, a move or a goal",
            Self::Step => "during a step: in the rule of a cell or a move, or in `rules`",
            Self::Answer => "in `answer` and `no_route_if`",
        }
    }
}

/// Those that `place` adds.
pub fn of_place(rules: &Rules, place: Place) -> Vec<(String, Meaning)> {
    let mut names = Vec::new();
    let mut number =
        |name: &str, fact| names.push((name.to_owned(), Meaning::Number(Expr::Fact(fact))));
    let has_levels = rules.has(InputField::Levels);
    match place {
        Place::Input => {
            number("rows", Fact::Given(Given::Rows));
            number("cols", Fact::Given(Given::Cols));
            for (name, field, given) in [
                ("size", InputField::Size, Given::Rows),
                ("levels", InputField::Levels, Given::Levels),
                ("budget", InputField::Budget, Given::Budget),
            ] {
                if rules.has(field) {
                    number(name, Fact::Given(given));
                }
            }
            for (index, name) in rules.numbers.iter().enumerate() {
                number(name, Fact::Given(Given::Number(index)));
            }
            let truth =
                |value: bool| (value.to_string(), Meaning::Truth(Expr::Number(value.into())));
            names.extend([false, true].map(truth));
        }
        Place::Cell | Place::State => {
            let (side, cell, prefix) = match place {
                Place::Cell => (Side::Entered, "cell", ""),
                _ => (Side::Left, "from", "from."),
            };
            number(cell, Fact::Cell(side, Property::Value));
            let axes = [("row", Property::Row), ("col", Property::Col), ("level", Property::Level)];
            for (name, axis) in axes.into_iter().take(if has_levels { 3 } else { 2 }) {
                number(&format!("{prefix}{name}"), Fact::Cell(side, axis));
            }
            if place == Place::State {
                names.extend(of_mover(rules));
            }
        }
        Place::Step => {
            number("turns", Fact::Turns);
            number("length", Fact::Length);
        }
        Place::Answer => {
            for (name, measure) in MEASURES {
                number(name, Fact::Measure(measure, Kinds::ALL));
            }
            let steps = Expr::Fact(Fact::Measure(Measure::Steps, Kinds::ALL));
            let length = Expr::binary(Operator::Add, steps, Expr::Number(1));
            names.push(("length".to_owned(), Meaning::Number(length)));
        }
    }
    names
}

const MEASURES: [(&str, Measure); 10] = [
    ("cost", Measure::Cost),
    ("steps", Measure::Steps),
    ("reached", Measure::Reached),
    ("unreached", Measure::Unreached),
    ("farthest", Measure::Farthest),
    ("regions", Measure::Regions),
    ("largest", Measure::Largest),
    ("smallest", Measure::Smallest),
    ("routes", Measure::Routes),
    ("best_routes", Measure::BestRoutes),
];

fn of_mover(rules: &Rules) -> Vec<(String, Meaning)> {
    let mut names = Vec::new();
    for (index, distance) in rules.mechanics.distances.iter().enumerate() {
        for (side, prefix) in [(Side::Entered, ""), (Side::Left, "from.")] {
            let expr = Expr::Fact(Fact::Cell(side, Property::Distance(index)));
            names.push((format!("{prefix}{}", distance.name), Meaning::Number(expr)));
        }
    }
    for (index, variable) in rules.mechanics.variables.iter().enumerate() {
        let meaning = match variable.domain {
            Domain::Counter { .. } => Meaning::Number(Expr::Fact(Fact::Variable(index))),
            Domain::Flag { .. } => Meaning::Truth(Expr::Fact(Fact::Variable(index))),
            Domain::Marks(_) | Domain::Cells(_) => Meaning::Set(index),
        };
        names.push((variable.name.clone(), meaning));
    }
    names
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Refuses a name for a number, a list, a variable or a distance, unless it is new.
pub fn require_new(name: &At<String>, rules: &Rules) -> Result<(), Fault> {
    if !is_name(name) {
        return Err(Fault::at(name, "a name is a letter, and then letters, digits or `_`"));
    }
    let mut known = Place::ALL.into_iter().flat_map(|place| of_place(rules, place));
    let is_taken = RESERVED.iter().chain(&KEYWORDS).any(|word| *word == **name)
        || known.any(|(known, _)| known == **name)
        || rules.lists.iter().any(|list| list.name == **name);
    if is_taken {
        return Err(Fault::at(
            name,
            format!("`{name}` has a meaning already; choose another name"),
        ));
    }
    Ok(())
}
