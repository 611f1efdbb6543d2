//! Writes answers as the declaration words them.

use std::io::{self, Write};

use puzzle_core::grid::{Cell, Route};
use puzzle_core::space::mistakes::Walk;

use crate::maze::Input;
use crate::rules::{AnswerField, LETTERS, Piece, Rules};

/// Letters written at a time.
const BATCH: usize = 8192;

/// Each test's answer, ending with a newline.
pub fn write(input: &Input, routes: &[Option<Route>], out: &mut dyn Write) -> io::Result<()> {
    for (number, route) in (input.first_number..).zip(routes) {
        write_test(&input.rules, number, route.as_ref().map(|route| (route, route.cells())), out)?;
    }
    Ok(())
}

/// One test's answer, as a wrong solver gives it. With no walk and no `no_route`, it is an empty line.
pub fn of_walk(rules: &Rules, number: usize, walk: Option<&Walk>) -> String {
    let mut bytes = Vec::new();
    let found = walk.map(|walk| (&walk.route, walk.cells.iter().copied()));
    write_test(rules, number, found, &mut bytes).expect("a vector takes every byte");
    String::from_utf8(bytes).expect("only text was written")
}

fn write_test(
    rules: &Rules,
    number: usize,
    found: Option<(&Route, impl Iterator<Item = Cell>)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (route, mut cells) = found.unzip();
    let (template, moves, cost) = match route {
        Some(route) => (&rules.answer[..], route.moves(), route.cost()),
        None => (rules.no_route.as_deref().unwrap_or_default(), &[][..], 0),
    };
    for piece in template {
        match piece {
            Piece::Text(text) => out.write_all(text.as_bytes())?,
            Piece::Field(AnswerField::Test) => write!(out, "{number}")?,
            Piece::Field(AnswerField::Cost) => write!(out, "{cost}")?,
            Piece::Field(AnswerField::Steps) => write!(out, "{}", moves.len())?,
            Piece::Field(AnswerField::Length) => write!(out, "{}", moves.len() + 1)?,
            Piece::Field(AnswerField::Letters) => {
                for batch in moves.chunks(BATCH) {
                    // Only a wrong solver takes a diagonal, which has no letter.
                    let letter =
                        |&way| LETTERS.as_bytes()[..4].get(way as usize).map_or(b'?', |&it| it);
                    out.write_all(&Vec::from_iter(batch.iter().map(letter)))?;
                }
            }
            Piece::Field(AnswerField::Route) => {
                cells.take().map_or(Ok(()), |cells| rules.notation().write(cells, out))?;
            }
        }
    }
    out.write_all(b"\n")
}
