//! What an answer looks like, whatever the maze.
//!
//! With spacing ignored, only what follows can tell where a route or a test ends: `2 3` may be one
//! more cell, or a cost and a length. So the checker looks ahead.

use puzzle_core::Rejection;
use puzzle_core::grid::{Cell, Direction};

use super::cursor::{Cursor, quoted};
use crate::rules::{AnswerField, CellField, Piece, Rules};

/// After this many steps, text is taken for a route with no look at what follows it.
const MAX_STEPS_AHEAD: usize = 16;

pub type Template = [Piece<AnswerField>];

/// A cell as someone wrote it, which may be outside any grid.
#[derive(Clone, Copy, PartialEq)]
pub struct Written {
    row: i64,
    col: i64,
}

/// What a cell lacks. Most are only looked at, so the message is not made yet.
pub enum Missing<'a> {
    Text(&'a str),
    Field(CellField),
}

/// The wording of one test's answer.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub rules: &'a Rules,
    /// What `{test}` is.
    pub number: usize,
    pub is_last: bool,
}

impl<'a> Shape<'a> {
    /// On a fault, `cursor` stands at it.
    pub fn cell(self, cursor: &mut Cursor) -> Result<Written, Missing<'a>> {
        let mut written = Written { row: 0, col: 0 };
        for piece in &self.rules.cell {
            match piece {
                Piece::Text(text) if cursor.take(text) => {}
                Piece::Text(text) => return Err(Missing::Text(text)),
                &Piece::Field(field) => {
                    let number = cursor.coordinate().ok_or(Missing::Field(field))?;
                    match field {
                        CellField::Row => written.row = number,
                        CellField::Col => written.col = number,
                    }
                }
            }
        }
        Ok(written)
    }

    /// Takes the next step of `{route}` or `{letters}`, if it has one, and says where it leads.
    pub fn step(self, field: AnswerField, from: Written, cursor: &mut Cursor) -> Option<Written> {
        let mut ahead = *cursor;
        let to = if field == AnswerField::Letters {
            let heading = match ahead.character()?.to_ascii_uppercase() {
                'U' => Direction::Up,
                'D' => Direction::Down,
                'L' => Direction::Left,
                'R' => Direction::Right,
                _ => return None,
            };
            let (down, right) = heading.offset();
            Written { row: from.row + down as i64, col: from.col + right as i64 }
        } else if ahead.take(&self.rules.between) {
            self.cell(&mut ahead).ok()?
        } else {
            return None;
        };
        *cursor = ahead;
        Some(to)
    }

    pub fn written(self, cell: Cell) -> Written {
        let first = self.rules.count_from;
        Written { row: (cell.row + first) as i64, col: (cell.col + first) as i64 }
    }

    /// `None` if it is above or left of every grid.
    pub fn place(self, written: Written) -> Option<Cell> {
        let index = |number| usize::try_from(number).ok()?.checked_sub(self.rules.count_from);
        Some(Cell::new(index(written.row)?, index(written.col)?))
    }

    /// For a message: as the answer writes it, unless that would not read as one thing.
    pub fn name(self, Written { row, col }: Written) -> String {
        let mut name = String::new();
        for piece in &self.rules.cell {
            match piece {
                Piece::Text(text) => name += text,
                Piece::Field(CellField::Row) => name += &row.to_string(),
                Piece::Field(CellField::Col) => name += &col.to_string(),
            }
        }
        let is_bare = matches!(self.rules.cell.first(), Some(Piece::Field(_)));
        if is_bare || name.contains('\n') { quoted(&name) } else { name.trim().to_owned() }
    }

    /// Whether `rest` comes next, and then the end of the output or another test's answer.
    pub fn can_end(self, rest: &Template, cursor: Cursor) -> bool {
        let next = Self { number: self.number + 1, ..self };
        let begins = |template: &Template, cursor: Cursor| {
            next.skim(template, cursor, &|_, _| true, &|_| true)
        };
        self.skim(rest, cursor, &|_, _| true, &|cursor| {
            if cursor.at_end() || self.is_last || cursor.is_inside_word() {
                return cursor.at_end();
            }
            begins(&self.rules.answer, cursor)
                || self.rules.no_route.as_ref().is_some_and(|template| begins(template, cursor))
        })
    }

    /// Whether the text has the form of `template`, with numbers that `allows`, up to a place where
    /// `then` holds.
    fn skim(
        self,
        template: &Template,
        mut cursor: Cursor,
        allows: &dyn Fn(AnswerField, u64) -> bool,
        then: &dyn Fn(Cursor) -> bool,
    ) -> bool {
        for (index, piece) in template.iter().enumerate() {
            let is_there = match *piece {
                Piece::Text(ref text) => cursor.take(text),
                Piece::Field(AnswerField::Test) => cursor.count() == Some(self.number as u64),
                Piece::Field(field @ (AnswerField::Route | AnswerField::Letters)) => {
                    if field == AnswerField::Route && self.cell(&mut cursor).is_err() {
                        return false;
                    }
                    for _ in 0..MAX_STEPS_AHEAD {
                        if self.skim(&template[index + 1..], cursor, allows, then) {
                            return true;
                        }
                        if self.step(field, Written { row: 0, col: 0 }, &mut cursor).is_none() {
                            return false;
                        }
                    }
                    return true;
                }
                Piece::Field(field) => cursor.count().is_some_and(|number| allows(field, number)),
            };
            if !is_there {
                return false;
            }
        }
        then(cursor)
    }
}

impl Missing<'_> {
    pub fn rejection(&self, cursor: Cursor) -> Rejection {
        match self {
            Self::Text(text) => cursor.expected(&quoted(text)),
            Self::Field(CellField::Row) => cursor.expected("a row"),
            Self::Field(CellField::Col) => cursor.expected("a column"),
        }
    }
}

/// Whether `text` has the form of the first test's answer with a route, and numbers that `allows`.
/// Unless `is_last`, more may follow.
pub fn reads_as_answer(
    rules: &Rules,
    text: &str,
    is_last: bool,
    allows: &dyn Fn(AnswerField, u64) -> bool,
) -> bool {
    let shape = Shape { rules, number: 1, is_last };
    shape.skim(&rules.answer, Cursor::new(text), allows, &|cursor| {
        !cursor.at_start() && shape.can_end(&[], cursor)
    })
}
