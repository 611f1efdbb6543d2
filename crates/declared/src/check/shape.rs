//! What an answer looks like, whatever the maze.
//!
//! With spacing ignored, only what follows can tell where a route or a test ends: `2 3` may be one
//! more cell, or a cost and a length. So the checker looks ahead.

use puzzle_core::Reader;

use super::spelling::{Spelling, Stop};
use crate::rules::{AnswerField, Piece, Rules};

/// After this many steps, text is taken for a route with no look at what follows it.
const MAX_STEPS_AHEAD: usize = 16;

pub type Template = [Piece<AnswerField>];

/// One step of a route, as it is written.
#[derive(Clone, Copy)]
pub enum Token {
    Stop(Stop),
    Letter(usize),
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
    /// Of the last test, or the only one.
    pub fn of(rules: &'a Rules, number: usize) -> Self {
        Self { rules, number, is_last: true }
    }

    pub fn spelling(self) -> Spelling<'a> {
        Spelling(self.rules)
    }

    /// Takes the next step of `{route}` or `{letters}`, if it has one.
    #[inline]
    pub fn step(self, field: AnswerField, is_first: bool, reader: &mut Reader) -> Option<Token> {
        match field {
            AnswerField::Route => self.spelling().take_next(reader).map(Token::Stop),
            _ => self.spelling().take_letter(reader, is_first).map(Token::Letter),
        }
    }

    /// Whether `rest` comes next, and then the end of the output or another test's answer.
    pub fn can_end(self, rest: &Template, reader: Reader) -> bool {
        let next = Self { number: self.number + 1, ..self };
        let begins = |template: &Template, reader: Reader| {
            next.skim(template, reader, &|_, _| true, &|_| true)
        };
        self.skim(rest, reader, &|_, _| true, &|reader| {
            if reader.at_end() || self.is_last || reader.is_inside_word() {
                return reader.at_end();
            }
            begins(&self.rules.answer, reader)
                || self.rules.no_route.as_ref().is_some_and(|template| begins(template, reader))
        })
    }

    /// Whether the text has the form of `template`, with numbers that `allows`, up to a place where
    /// `then` holds.
    fn skim(
        self,
        template: &Template,
        mut reader: Reader,
        allows: &dyn Fn(AnswerField, u64) -> bool,
        then: &dyn Fn(Reader) -> bool,
    ) -> bool {
        for (index, piece) in template.iter().enumerate() {
            let is_there = match *piece {
                Piece::Text(ref text) => reader.take_whole(text),
                Piece::Field(AnswerField::Test) => reader.take_number() == Some(self.number as u64),
                Piece::Field(field @ (AnswerField::Route | AnswerField::Letters)) => {
                    if field == AnswerField::Route && self.spelling().read(&mut reader).is_err() {
                        return false;
                    }
                    for count in 0..MAX_STEPS_AHEAD {
                        if self.skim(&template[index + 1..], reader, allows, then) {
                            return true;
                        }
                        if self.step(field, count == 0, &mut reader).is_none() {
                            return false;
                        }
                    }
                    return true;
                }
                // Only the maze tells how long it is, and it may be empty.
                Piece::Field(AnswerField::Series(_)) => return true,
                Piece::Field(field @ AnswerField::Formula(_)) => {
                    reader.take_number::<i64>().is_some_and(|it| allows(field, it.cast_unsigned()))
                }
                Piece::Field(field) => {
                    reader.take_number().is_some_and(|number| allows(field, number))
                }
            };
            if !is_there {
                return false;
            }
        }
        then(reader)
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
    let shape = Shape { is_last, ..Shape::of(rules, 1) };
    shape.skim(&rules.answer, Reader::new(text), allows, &|reader| {
        !reader.at_start() && shape.can_end(&[], reader)
    })
}
