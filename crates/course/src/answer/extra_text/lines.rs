//! Puts together an answer that has labels or debug lines between its own lines.
//!
//! The route is found first. A number that goes with it, such as its length, is the nearest on that
//! side which stands alone on a line. If none does, it is any that fits.

use std::ops::Range;

use super::checker::{Checker, GiveUp};
use super::pieces::{Pieces, is_number, tokens};

/// A line is tried with each of so many pieces as its last, and with the rest of the output's line.
const NEAR_PIECES: usize = 8;

struct Assembly<'a> {
    pieces: &'a Pieces<'a>,
    checker: &'a Checker<'a>,
    /// Ours, until the output's take their places.
    lines: Vec<&'a str>,
}

/// One for each place where the route stands with all that belongs to it.
pub fn find_answers(pieces: &Pieces, checker: &Checker) -> Result<Vec<String>, GiveUp> {
    let ours = &checker.our_lines;
    let routes = (0..ours.len()).filter(|&index| ours.len() > 1 && !is_number(ours[index]));
    let Some(route) = routes.rev().max_by_key(|&index| ours[index].len()) else {
        return Ok(Vec::new());
    };
    let mut answers = Vec::new();
    let mut from = 0;
    loop {
        let mut assembly = Assembly { pieces, checker, lines: ours.clone() };
        let Some(span) = assembly.take_line(route, from..pieces.len())? else { return Ok(answers) };
        from = span.end;
        if assembly.complete(route, span)? {
            answers.push(assembly.lines.join("\n"));
        }
    }
}

impl Assembly<'_> {
    /// Finds the lines before and after that at `index`, which is the pieces `span`.
    fn complete(&mut self, index: usize, span: Range<usize>) -> Result<bool, GiveUp> {
        let Range { mut start, mut end } = span;
        for earlier in (0..index).rev() {
            let Some(found) = self.take_line(earlier, (0..start).rev())? else { return Ok(false) };
            start = found.start;
        }
        for later in index + 1..self.lines.len() {
            let Some(found) = self.take_line(later, end..self.pieces.len())? else {
                return Ok(false);
            };
            end = found.end;
        }
        Ok(true)
    }

    /// Takes the first text that begins at one of `starts` and fits as the line at `index`.
    fn take_line(
        &mut self,
        index: usize,
        starts: impl Iterator<Item = usize> + Clone,
    ) -> Result<Option<Range<usize>>, GiveUp> {
        let (pieces, ours) = (self.pieces, self.lines[index]);
        let is_alone = |&at: &usize| {
            pieces.starts_line(at) && pieces.line_end(at) == at && is_number(pieces.text(at, at))
        };
        let alone = if is_number(ours) { starts.clone().find(is_alone) } else { None };
        let our_start = tokens(ours).next().map(|token| token.kind);
        for first in starts.filter(|&first| alone.is_none_or(|alone| alone == first)) {
            self.checker.charge("")?;
            if Some(pieces.kind(first)) != our_start {
                continue;
            }
            let line_end = pieces.line_end(first);
            for last in (first..line_end).take(NEAR_PIECES).chain([line_end]) {
                let text = pieces.text(first, last);
                if self.may_stand_for(text, ours)
                    && self.checker.fits_as_line(&self.lines, index, text)?
                {
                    self.lines[index] = text;
                    return Ok(Some(first..last + 1));
                }
            }
        }
        Ok(None)
    }

    /// Spares the checker, which has to read the whole answer for each try.
    fn may_stand_for(&self, text: &str, ours: &str) -> bool {
        match (text.parse::<f64>(), ours.trim().parse::<f64>()) {
            (Ok(theirs), Ok(ours)) => (theirs - ours).abs() < 1.0,
            (_, Ok(_)) => false,
            _ => 4 * text.len() >= ours.len() && self.checker.is_worth_reading(text),
        }
    }
}
