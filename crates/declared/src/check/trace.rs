//! The cells that an output names, legal or not, for pictures.

use std::sync::Arc;

use puzzle_core::Reader;
use puzzle_core::grid::{Cell, Direction};
use puzzle_core::host::Leg;
use puzzle_core::space::Space;

use super::follow::{Follower, Readings};
use super::shape::{Shape, Template, Token};
use super::spelling::Stop;
use crate::maze::Maze;
use crate::rules::{AnswerField, Piece, Rules};
use crate::world::{NOWHERE, World};

#[derive(Default)]
pub struct Trace {
    pub cells: Vec<Cell>,
    /// Up to the first bad step.
    pub legs: Vec<Leg>,
}

/// The route of one test's answer, for as long as it can be read.
pub fn trace(rules: &Arc<Rules>, maze: &Maze, number: usize, output: &str) -> Trace {
    let shape = Shape::of(rules, number);
    let mut reader = Reader::new(output);
    if rules.no_route.as_ref().is_some_and(|template| shape.can_end(template, reader)) {
        return Trace::default();
    }
    for (index, piece) in rules.answer.iter().enumerate() {
        match *piece {
            Piece::Field(field @ (AnswerField::Route | AnswerField::Letters)) => {
                let trace = follow(shape, (rules, maze), field, &rules.answer[index + 1..], reader);
                if !trace.cells.is_empty() {
                    return trace;
                }
                break;
            }
            Piece::Field(_) if reader.take_number::<i64>().is_some() => {}
            Piece::Text(ref text) if reader.take_whole(text) => {}
            _ => break,
        }
    }
    match find_route(shape, output) {
        Some(reader) => follow(shape, (rules, maze), AnswerField::Route, &[], reader),
        None => Trace::default(),
    }
}

/// The first whole cell anywhere in `output`, if the answer has cells.
pub fn find_route<'a>(shape: Shape, output: &'a str) -> Option<Reader<'a>> {
    shape.rules.asks_for(AnswerField::Route).then(|| shape.spelling().find_route(output))?
}

fn follow(
    shape: Shape,
    (rules, maze): (&Arc<Rules>, &Maze),
    field: AnswerField,
    rest: &Template,
    mut reader: Reader,
) -> Trace {
    let first = (field == AnswerField::Route).then(|| shape.spelling().read(&mut reader));
    let Ok(first) = first.transpose() else { return Trace::default() };
    let world = rules.terrain_moves.is_none().then(|| World::new(rules, maze).ok()).flatten();
    let mut trace = match &world {
        Some(world) => in_world(shape, world, maze, first, rest, reader),
        None => Trace::default(),
    };
    // Only a terrain's letters say where they lead after a bad step.
    if world.is_some() && first.is_none() {
        return trace;
    }
    trace.cells.clear();
    let mut next = Some(first.map_or(maze.start, |stop| stop.cell(maze)));
    while let Some(cell) = next.filter(|&cell| !cell.is_negative() && cell != NOWHERE) {
        trace.cells.push(cell);
        if shape.can_end(rest, reader) && (cell == maze.goal || first.is_some()) {
            break;
        }
        next = shape.step(field, trace.cells.len() == 1, &mut reader).map(|token| match token {
            Token::Stop(stop) => stop.cell(maze),
            Token::Letter(letter) => cell.step(Direction::FOUR[letter]),
        });
    }
    trace
}

/// Up to the first bad step, and where that would lead.
fn in_world(
    shape: Shape,
    world: &World,
    maze: &Maze,
    first: Option<Stop>,
    rest: &Template,
    mut reader: Reader,
) -> Trace {
    let field = if first.is_some() { AnswerField::Route } else { AnswerField::Letters };
    let Ok(mut readings) = Readings::new(world, maze, first) else { return Trace::default() };
    let (mut is_first, mut aim) = (true, None);
    while !(readings.is_at_goal() && shape.can_end(rest, reader))
        && let Some(token) = shape.step(field, std::mem::take(&mut is_first), &mut reader)
    {
        if readings.follow(token).is_err() {
            aim = readings.aim(token).filter(|&cell| !cell.is_negative() && cell != NOWHERE);
            break;
        }
    }
    let route = readings.route();
    let cells = world.cells(route.start(), route.moves().iter().copied()).chain(aim).collect();
    Trace { cells, legs: world.legs(&route) }
}
