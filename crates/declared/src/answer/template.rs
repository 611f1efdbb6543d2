//! Fills in `answer` or `no_route`.

use std::io::{self, Write};

use puzzle_core::grid::{Cell, Direction};

use super::cells;
use crate::maze::{Input, Route};
use crate::rules::{AnswerField, Piece, Rules};

/// Letters written at a time.
const BATCH: usize = 8192;

#[derive(Clone, Copy)]
enum Way<'a> {
    Moves(Cell, &'a [Direction]),
    /// They need not touch.
    Cells(&'a [Cell]),
}

/// Each test's answer, ending with a newline.
pub fn write(input: &Input, routes: &[Option<Route>], out: &mut dyn Write) -> io::Result<()> {
    for ((number, maze), route) in (input.first_number..).zip(&input.tests).zip(routes) {
        let found = route.as_ref().map(|route| (Way::Moves(maze.start, &route.moves), route.cost));
        write_test(&input.rules, number, found, out)?;
    }
    Ok(())
}

/// One test's answer for any cells and what they are believed to cost, as a wrong solver gives it.
/// With no walk and no `no_route`, it is an empty line.
pub fn of_walk(rules: &Rules, number: usize, walk: Option<(&[Cell], u64)>) -> String {
    let mut bytes = Vec::new();
    let found = walk.map(|(cells, cost)| (Way::Cells(cells), cost));
    write_test(rules, number, found, &mut bytes).expect("a vector takes every byte");
    String::from_utf8(bytes).expect("only text was written")
}

fn write_test(
    rules: &Rules,
    number: usize,
    found: Option<(Way, u64)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (template, (way, cost)) = match found {
        Some(found) => (&rules.answer[..], found),
        None => (rules.no_route.as_deref().unwrap_or_default(), (Way::Cells(&[]), 0)),
    };
    for piece in template {
        match piece {
            Piece::Text(text) => out.write_all(text.as_bytes())?,
            Piece::Field(AnswerField::Test) => write!(out, "{number}")?,
            Piece::Field(AnswerField::Cost) => write!(out, "{cost}")?,
            Piece::Field(AnswerField::Steps) => write!(out, "{}", way.length().saturating_sub(1))?,
            Piece::Field(AnswerField::Length) => write!(out, "{}", way.length())?,
            Piece::Field(AnswerField::Letters) => way.write_letters(out)?,
            Piece::Field(AnswerField::Route) => match way {
                Way::Moves(start, moves) => cells::write_route(rules, start, moves, out)?,
                Way::Cells(cells) => cells::write_each(rules, cells.iter().copied(), out)?,
            },
        }
    }
    out.write_all(b"\n")
}

impl Way<'_> {
    fn length(self) -> usize {
        match self {
            Self::Moves(_, moves) => moves.len() + 1,
            Self::Cells(cells) => cells.len(),
        }
    }

    fn write_letters(self, out: &mut dyn Write) -> io::Result<()> {
        let mut letters = Vec::new();
        match self {
            Self::Moves(_, moves) => {
                for batch in moves.chunks(BATCH) {
                    letters.clear();
                    letters.extend(batch.iter().map(|&heading| letter(heading)));
                    out.write_all(&letters)?;
                }
                Ok(())
            }
            Self::Cells(cells) => {
                for pair in cells.windows(2) {
                    letters.push(Direction::between(pair[0], pair[1]).map_or(b'?', letter));
                }
                out.write_all(&letters)
            }
        }
    }
}

/// A diagonal has none.
fn letter(heading: Direction) -> u8 {
    b"URDL????"[heading as usize]
}
