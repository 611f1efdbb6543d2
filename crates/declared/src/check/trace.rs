//! The cells that an output names, legal or not, for pictures.

use puzzle_core::Reader;
use puzzle_core::grid::Cell;

use super::shape::{Shape, Template};
use crate::maze::Maze;
use crate::rules::{AnswerField, Piece, Rules};

/// The cells of one test's answer, for as long as they can be read.
pub fn trace(rules: &Rules, maze: &Maze, number: usize, output: &str) -> Vec<Cell> {
    let shape = Shape::of(rules, number);
    let mut reader = Reader::new(output);
    if rules.no_route.as_ref().is_some_and(|template| shape.can_end(template, reader)) {
        return Vec::new();
    }
    for (index, piece) in rules.answer.iter().enumerate() {
        match *piece {
            Piece::Field(field @ (AnswerField::Route | AnswerField::Letters)) => {
                let cells = follow(shape, maze, field, &rules.answer[index + 1..], reader);
                if !cells.is_empty() {
                    return cells;
                }
                break;
            }
            Piece::Field(_) if reader.take_number::<i64>().is_some() => {}
            Piece::Text(ref text) if reader.take_whole(text) => {}
            _ => break,
        }
    }
    match find_route(shape, output) {
        Some(reader) => follow(shape, maze, AnswerField::Route, &[], reader),
        None => Vec::new(),
    }
}

/// The first whole cell anywhere in `output`, if the answer has cells.
pub fn find_route<'a>(shape: Shape, output: &'a str) -> Option<Reader<'a>> {
    shape.rules.asks_for(AnswerField::Route).then(|| shape.notation.find_route(output))?
}

fn follow(
    shape: Shape,
    maze: &Maze,
    field: AnswerField,
    rest: &Template,
    mut reader: Reader,
) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut next = match field {
        AnswerField::Route => shape.notation.read(&mut reader).ok(),
        _ => Some(maze.start),
    };
    while let Some(cell) = next.filter(|cell| !cell.is_negative()) {
        cells.push(cell);
        if shape.can_end(rest, reader) && (cell == maze.goal || field == AnswerField::Route) {
            break;
        }
        next = shape.step(field, cell, &mut reader);
    }
    cells
}
