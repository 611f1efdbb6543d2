//! Checks a whole output, test by test.

use std::sync::Arc;

use puzzle_core::host::quoted;
use puzzle_core::{Check, Claim, Reader, Rejection, Several};

use super::first::require_first;
use super::one::{self, Reading};
use super::shape::Shape;
use super::trace::find_route;
use super::worth::{Numbers, Worth, Worths};
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{Accept, AnswerField, Piece, Question, Rules};

impl Check for Declared {
    type Cost = Worths;

    fn check(input: &Input, output: &str) -> Result<Claim<Worths>, Rejection> {
        let rules = &input.rules;
        if input.tests.is_empty() {
            Reader::new(output).finish(Claim::SOLVED)?;
        }
        let mut worths = Vec::new();
        let tests = (input.first_number..).zip(&input.tests);
        for ((number, maze), part) in tests.zip(parts(input, output)) {
            match check_test(rules, maze, number, part) {
                Ok(worth) => worths.push(worth),
                Err(rejection) if input.tests.len() == 1 => return Err(rejection),
                Err(rejection) => return Err(in_test(number, &rejection)),
            }
        }
        Ok(match worths[..] {
            [Worth::NoRoute] => Claim::NoRoute,
            _ if rules.shows_route() => Claim::Route(Worths(worths)),
            _ => Claim::CostOnly(Worths(worths)),
        })
    }
}

impl Several for Declared {
    fn split<'a>(input: &Input, output: &'a str) -> Vec<(Input, &'a str)> {
        if input.tests.len() < 2 {
            return Vec::new();
        }
        let mut split = Vec::new();
        let tests = (input.first_number..).zip(&input.tests);
        for ((first_number, maze), part) in tests.zip(parts(input, output)) {
            let (rules, tests) = (Arc::clone(&input.rules), vec![Arc::clone(maze)]);
            split.push((Input { rules, tests, first_number }, part));
        }
        split
    }
}

/// One for each test. The last, or the first that is not legal, has all the rest.
fn parts<'a>(input: &Input, output: &'a str) -> Vec<&'a str> {
    let mut parts = Vec::with_capacity(input.tests.len());
    let mut rest = output;
    let Some((_, earlier)) = input.tests.split_last() else { return parts };
    for (number, maze) in (input.first_number..).zip(earlier) {
        let mut reader = Reader::new(rest);
        let shape = Shape { is_last: false, ..Shape::of(&input.rules, number) };
        if one::read(shape, (&input.rules, maze), &mut reader).is_err() {
            break;
        }
        let (part, later) = rest.split_at(rest.len() - reader.rest().len());
        parts.push(part);
        rest = later;
    }
    parts.push(rest);
    parts.resize(input.tests.len(), "");
    parts
}

fn check_test(
    rules: &Arc<Rules>,
    maze: &Maze,
    number: usize,
    part: &str,
) -> Result<Worth, Rejection> {
    let shape = Shape::of(rules, number);
    let mut reader = Reader::new(part);
    let reading = match one::read(shape, (rules, maze), &mut reader) {
        Ok(reading) if reader.at_end() || !reader.at_start() => reading,
        Err(rejection) if !reader.at_start() => return Err(rejection),
        // A first letter that is a bad step is still the beginning of an answer.
        Err(rejection) if rejection.step() > Some(0) => return Err(rejection),
        _ => return Err(no_answer(shape, part)),
    };
    reader.finish(Claim::SOLVED)?;
    match reading {
        Reading::Route(_) if rules.accept == Accept::Legal => Ok(Worth::Route(0)),
        Reading::Route(route) => {
            if rules.accept == Accept::First {
                require_first(rules, maze, &route)?;
            }
            Ok(Worth::Route(route.size()[0]))
        }
        Reading::Said(_) if rules.is_yes_or_no() => Ok(Worth::Words(opening(shape, &rules.answer))),
        Reading::Said(said) if said == Numbers::default() => {
            Ok(Worth::Words("all the numbers".to_owned()))
        }
        Reading::Said(numbers) => Ok(Worth::Said(numbers)),
        Reading::NoRoute if rules.question == Question::Route => Ok(Worth::NoRoute),
        Reading::NoRoute => {
            Ok(Worth::Words(opening(shape, rules.no_route.as_deref().unwrap_or_default())))
        }
    }
}

/// Rejects a part that does not begin as an answer.
fn no_answer(shape: Shape, part: &str) -> Rejection {
    let reader = Reader::new(part);
    if shape.number == 1 && reader.at_end() {
        return Rejection::unreadable("the output is empty");
    }
    let mut openings = vec![opening(shape, &shape.rules.answer)];
    openings.extend(shape.rules.no_route.iter().map(|template| opening(shape, template)));
    openings.dedup();
    let reason = format!("expected {}, found {}", openings.join(" or "), reader.found());
    // Before a route, it is wrong rather than unreadable.
    if find_route(shape, part).is_some() {
        Rejection::illegal(reason)
    } else {
        Rejection::unreadable(reason)
    }
}

/// How `template` begins, to complete "expected ...".
fn opening(shape: Shape, template: &[Piece<AnswerField>]) -> String {
    let mut words = String::new();
    for piece in template {
        match *piece {
            Piece::Text(ref text) => words += text,
            Piece::Field(AnswerField::Test) => words += &shape.number.to_string(),
            Piece::Field(_) if !words.trim().is_empty() => break,
            Piece::Field(AnswerField::Letters) if shape.rules.terrain_moves.is_none() => {
                return shape.spelling().any_letter();
            }
            Piece::Field(field) => return one::meaning(field).to_owned(),
        }
    }
    quoted(&words)
}

fn in_test(number: usize, rejection: &Rejection) -> Rejection {
    let reason = format!("test {number}: {rejection}");
    match (rejection.step(), rejection.cell()) {
        _ if number == 1 && rejection.is_unreadable() => Rejection::unreadable(reason),
        // The picture of a whole input is that of its first test.
        (Some(step), _) if number == 1 => Rejection::illegal(reason).at_step(step),
        (_, Some(cell)) if number == 1 => Rejection::illegal(reason).at_cell(cell),
        _ => Rejection::illegal(reason),
    }
}
