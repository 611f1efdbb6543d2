//! Reads one test's answer, with a route or without.

use std::sync::Arc;

use puzzle_core::host::quoted;
use puzzle_core::{Reader, Rejection};

use super::series;
use super::shape::{Shape, Template};
use super::walk::{Walked, walk};
use super::worth::Numbers;
use crate::finding::numbers_of_route;
use crate::maze::Maze;
use crate::rules::{AnswerField, Piece, Rules};

/// What a legal answer says.
pub enum Reading {
    Route(Walked),
    Said(Numbers),
    NoRoute,
}

/// One test of an input.
pub type Test<'a> = (&'a Arc<Rules>, &'a Maze);

/// Leaves `reader` after the answer, or at its fault.
pub fn read(shape: Shape, test: Test, reader: &mut Reader) -> Result<Reading, Rejection> {
    let mut after_answer = *reader;
    let answer = read_as(&shape.rules.answer, shape, test, &mut after_answer);
    if let Some(no_route) = &shape.rules.no_route
        && read_as(no_route, shape, test, reader).is_ok()
    {
        // Either may begin like the other. A legal route or a right table proves itself, but numbers
        // yield to `no_route`, as with `0` for a length.
        let is_proven = (shape.rules.shows_route() || shape.rules.has_series())
            && answer.is_ok()
            && shape.can_end(&[], after_answer);
        let fits_better = shape.can_end(&[], *reader) || reader.offset() > after_answer.offset();
        if fits_better && !is_proven {
            return Ok(Reading::NoRoute);
        }
    }
    *reader = after_answer;
    answer
}

fn read_as(
    template: &Template,
    shape: Shape,
    test: Test,
    reader: &mut Reader,
) -> Result<Reading, Rejection> {
    let mut numbers = Numbers::default();
    let mut walked: Option<Walked> = None;
    for (index, piece) in template.iter().enumerate() {
        match *piece {
            Piece::Text(ref text) if reader.take_whole(text) => {}
            Piece::Text(ref text) => return Err(reader.expected(&quoted(text))),
            Piece::Field(AnswerField::Test) => {
                let before = *reader;
                if reader.take_number() != Some(shape.number as u64) {
                    return Err(before.expected(&format!("the test's number, {}", shape.number)));
                }
            }
            Piece::Field(field @ AnswerField::Cost) => note(field, &mut numbers.cost, reader)?,
            Piece::Field(field @ AnswerField::Steps) => note(field, &mut numbers.steps, reader)?,
            Piece::Field(field @ AnswerField::Length) => note(field, &mut numbers.length, reader)?,
            Piece::Field(field @ AnswerField::Formula(_)) => {
                let said = reader.take_number().ok_or_else(|| reader.expected(meaning(field)))?;
                numbers.formulas.push(said);
            }
            Piece::Field(AnswerField::Series(series)) => {
                series::read(test.0, test.1, series, reader)?
            }
            Piece::Field(field @ (AnswerField::Route | AnswerField::Letters)) => {
                let route = walk(shape, test, field, &template[index + 1..], reader)?;
                if walked.as_ref().is_some_and(|earlier| !earlier.has_cells_of(&route)) {
                    return Err(Rejection::illegal(
                        "its letters and its cells are different routes",
                    ));
                }
                // Letters say more of the moves than cells do.
                if walked.is_none() || field == AnswerField::Letters {
                    walked = Some(route);
                }
            }
        }
    }
    match walked {
        Some(route) => agree(test, &numbers, route.size()).map(|()| Reading::Route(route)),
        None => Ok(Reading::Said(numbers)),
    }
}

/// Completes "expected ...".
pub fn meaning(field: AnswerField) -> &'static str {
    match field {
        AnswerField::Cost => "the cost",
        AnswerField::Steps => "the number of moves",
        AnswerField::Length => "the number of cells",
        AnswerField::Letters => "moves like `DDRU`",
        AnswerField::Route => "a route",
        AnswerField::Test => "the test's number",
        AnswerField::Formula(_) | AnswerField::Series(_) => "a number",
    }
}

/// Reads a number, which the answer may have had before.
fn note(field: AnswerField, slot: &mut Option<u64>, reader: &mut Reader) -> Result<(), Rejection> {
    let meaning = meaning(field);
    let said = reader.take_number().ok_or_else(|| reader.expected(meaning))?;
    match slot.replace(said) {
        Some(earlier) if earlier != said => {
            Err(Rejection::illegal(format!("gives {meaning} as {earlier}, and then as {said}")))
        }
        _ => Ok(()),
    }
}

fn agree((rules, maze): Test, numbers: &Numbers, [cost, steps]: [u64; 2]) -> Result<(), Rejection> {
    let mut formulas = numbers.formulas.iter().zip(numbers_of_route(rules, maze, [cost, steps]));
    let reason = if let Some(said) = numbers.cost.filter(|&said| said != cost) {
        format!("gives the cost as {said}, but its route costs {cost}")
    } else if let Some(said) = numbers.steps.filter(|&said| said != steps) {
        format!("counts {said} moves, but its route has {steps}")
    } else if let Some(said) = numbers.length.filter(|&said| said != steps + 1) {
        format!("counts {said} cells, but its route has {}", steps + 1)
    } else if let Some((said, right)) = formulas.find(|(said, right)| *said != right) {
        format!("gives {said}, but its route makes that {right}")
    } else {
        return Ok(());
    };
    Err(Rejection::illegal(reason))
}
