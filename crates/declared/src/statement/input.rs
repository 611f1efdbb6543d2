//! The layout of an input.

use puzzle_core::grid::Direction;
use puzzle_core::host::markdown::{block, code, listed};

use super::terms::{Terms, italic};
use super::{bullets, joined};
use crate::outline::Outline;
use crate::plain::{last_line, needs_blank_line};
use crate::rules::{CellField, Cells, InputField, Piece, Rules, Tests};

pub fn layout(terms: &Terms) -> String {
    let rules = terms.rules;
    let (mut pattern, mut items) = (String::new(), Vec::new());
    for piece in &rules.input {
        match piece {
            Piece::Text(text) => pattern += text,
            Piece::Field(field) => {
                pattern += &terms.of_field(*field);
                items.extend(meaning(terms, *field));
            }
        }
    }
    let outline = Outline::of(rules);
    let mut opening = match rules.tests {
        Tests::One => String::new(),
        Tests::Counted => format!(
            "The first line has {0}, the number of tests. Then come {0} tests.",
            terms.tests()
        ),
        Tests::UntilZero if let Some(zeros) = last_line(&outline) => format!(
            "The input has one or more tests. After the last comes the line {}, which is no test.",
            code(&zeros.replace('\n', " "))
        ),
        Tests::UntilZero | Tests::UntilEnd => {
            "The input has one or more tests, up to its end.".to_owned()
        }
    };
    if rules.tests != Tests::One && needs_blank_line(rules, &outline) {
        opening += " An empty line stands between two tests.";
    }
    let subject = if rules.tests == Tests::One { "The input" } else { "Each test" };
    let form = match &rules.input[..] {
        [Piece::Field(InputField::Grid)] => format!("{subject} is {}", grid(terms)),
        _ => format!("{subject} has this form:\n\n{}\n{}", block(&pattern), bullets(items)),
    };
    joined([opening, form], " ")
}

/// `None` for a field that is explained with another.
fn meaning(terms: &Terms, field: InputField) -> Option<String> {
    use InputField::{GoalCol, GoalLevel, StartCol, StartLevel};
    let (rules, term) = (terms.rules, terms.term(field));
    let end = |level, col, name| match rules.has(level) {
        true => format!(
            "{}, {term} and {} are the level, row and column of the {name}.",
            terms.term(level),
            terms.term(col)
        ),
        false => format!("{term} and {} are the row and column of the {name}.", terms.term(col)),
    };
    Some(match field {
        InputField::Levels => format!("{term} is the number of levels."),
        InputField::Rows => format!("{term} is the number of rows."),
        InputField::Cols => format!("{term} is the number of columns."),
        InputField::Size => format!("{term} is the number of rows, and of columns."),
        InputField::Budget => format!("{term} is the limit on the route."),
        InputField::StartRow => end(StartLevel, StartCol, "start"),
        InputField::GoalRow => end(GoalLevel, GoalCol, "goal"),
        StartLevel | StartCol | GoalLevel | GoalCol => return None,
        InputField::StartHeading => {
            format!("{term} is the way that you face at first: {}.", headings(rules))
        }
        InputField::GoalHeading => {
            format!("{term} is the way to face at the end: {}.", headings(rules))
        }
        InputField::Number(index) => match rules.lists.iter().find(|list| list.count == index) {
            Some(list) => format!("{term} is the number of lines in {}.", italic(&list.name)),
            None => format!("{term} is the whole number named in the rules above."),
        },
        InputField::Grid => format!("{term} is {}", grid(terms)),
        InputField::List(index) => {
            let list = &rules.lists[index];
            let mark = list.mark.map(|kind| code(&rules.symbols()[usize::from(kind)].mark));
            let becomes =
                mark.map(|mark| format!(" Each of these cells is {mark}.")).unwrap_or_default();
            let item = code(&cell_pattern(&list.item));
            format!(
                "{term} is {} lines, each with a cell as {item}.{becomes}",
                terms.number(list.count)
            )
        }
    })
}

fn headings(rules: &Rules) -> String {
    let mut all = Direction::FOUR
        .map(|way| format!("{} for {}", code(&rules.headings[way as usize]), way.name()));
    all.sort();
    listed(&all, "or")
}

fn grid(terms: &Terms) -> String {
    let (rules, rows, cols) = (terms.rules, terms.rows(), terms.cols());
    let between = if rules.is_spaced { "spaces" } else { "nothing" };
    let cells = match &rules.cells {
        Cells::Symbols(_) => "cells",
        _ if rules.is_spaced => "numbers",
        _ => "digits",
    };
    let lines = match rules.has(InputField::Levels) {
        true => format!("the {} levels in order, each as {rows} lines", terms.levels()),
        false => format!("{rows} lines"),
    };
    let mut text = format!(
        "{lines}, one for each row from the top. A line has {cols} {cells}, with {between} between them."
    );
    if rules.has_blank_after_level {
        text += " An empty line follows each level.";
    }
    if !Outline::of(rules).gives_size() {
        text += " No number gives the size, so take it from the lines.";
    }
    text
}

/// With a word for each field.
pub fn cell_pattern(template: &[Piece<CellField>]) -> String {
    let words = template.iter().map(|piece| match piece {
        Piece::Text(text) => text,
        Piece::Field(CellField::Level) => "level",
        Piece::Field(CellField::Row) => "row",
        Piece::Field(CellField::Col) => "column",
        Piece::Field(CellField::Move) => "move",
    });
    words.collect::<String>().replace('\n', " ")
}
