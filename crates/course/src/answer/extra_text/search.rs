//! Collects the whole answers among the pieces of an output.

use super::checker::{Checker, GiveUp, Reading};
use super::lines;
use super::pieces::{Kind, Pieces, is_number};

/// An answer is tried with each of so many pieces as its last, and beyond them with whole lines.
const NEAR_PIECES: usize = 256;
/// Enough for the checker to see whether an answer begins here.
const PROBED_PIECES: usize = 8;
const PROBED_BYTES: usize = 64;
/// After the same rejection so often in a row, the fault lies behind and more pieces will not help.
const MAX_REPEATS: usize = 2;

struct Search<'a> {
    pieces: &'a Pieces<'a>,
    checker: &'a Checker<'a>,
}

/// The right answer, unless there is none or it is a bare number. Gives up at a wrong one, and at a
/// second right one.
pub fn find_answer(pieces: &Pieces, checker: &Checker) -> Result<Option<String>, GiveUp> {
    let search = Search { pieces, checker };
    let mut answers = Vec::new();
    let mut first = 0;
    while first < pieces.len() {
        if let Some(last) = search.end_of_answer(first)? {
            let answer = pieces.text(first, last);
            if checker.read(answer)? != Reading::Right {
                return Err(GiveUp);
            }
            answers.push(answer.to_owned());
            first = last;
        }
        first += 1;
    }
    if answers.is_empty() {
        answers = lines::find_answers(pieces, checker)?;
    }

    let gist = |answer: &String| answer.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    if checker.allows_ties() && answers.windows(2).any(|pair| gist(&pair[0]) != gist(&pair[1])) {
        return Err(GiveUp);
    }
    Ok(answers.into_iter().next())
}

impl<'a> Search<'a> {
    /// The last piece of the whole answer that begins at `first`, if one does.
    fn end_of_answer(&self, first: usize) -> Result<Option<usize>, GiveUp> {
        let piece = self.pieces.text(first, first);
        if is_number(piece) && self.checker.is_answer(piece)? {
            return Ok(None);
        }
        let begins_answer = self.checker.read(self.probe(first))? != Reading::NoAnswer;
        if begins_answer && let Some(last) = self.near_end(first)? {
            return Ok(Some(last));
        }
        // A checker may take an answer with more after it for none, so whole lines get a try too.
        if begins_answer || self.pieces.follows_prompt(first) {
            self.far_end(first)
        } else {
            Ok(None)
        }
    }

    /// The text from `first` on. Words stop before a cell, which a checker may look ahead for.
    fn probe(&self, first: usize) -> &'a str {
        let mut last = (first + PROBED_PIECES).min(self.pieces.len() - 1);
        if self.pieces.kind(first) == Kind::Word {
            last = (first..last).find(|&at| self.pieces.kind(at) != Kind::Word).unwrap_or(last);
        }
        let text = self.pieces.text(first, last);
        &text[..text.floor_char_boundary(PROBED_BYTES)]
    }

    fn near_end(&self, first: usize) -> Result<Option<usize>, GiveUp> {
        let (mut previous, mut repeats) = (Reading::NoAnswer, 0);
        for last in first..self.pieces.len().min(first + NEAR_PIECES) {
            let text = self.pieces.text(first, last);
            if !self.checker.is_worth_reading(text) {
                break;
            }
            let reading = self.checker.read(text)?;
            match reading {
                Reading::Right | Reading::Wrong => return Ok(Some(last)),
                Reading::Broken(_) if reading == previous => repeats += 1,
                _ => (previous, repeats) = (reading, 0),
            }
            if repeats == MAX_REPEATS {
                break;
            }
        }
        Ok(None)
    }

    /// Tries the end of this line, and the end of as many lines as our answer has.
    fn far_end(&self, first: usize) -> Result<Option<usize>, GiveUp> {
        let this_line = self.pieces.line_end(first);
        let mut last = this_line;
        for _ in 1..self.checker.our_lines.len() {
            last = self.pieces.line_end((last + 1).min(self.pieces.len() - 1));
        }
        for last in [this_line, last] {
            let text = self.pieces.text(first, last);
            if self.checker.is_worth_reading(text) && self.checker.is_answer(text)? {
                return Ok(Some(last));
            }
        }
        Ok(None)
    }
}
