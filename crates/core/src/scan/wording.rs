//! Fixed text among the numbers of a header, such as the `x` of `3x4`.

use std::borrow::Cow;

use super::tokens::{is_separator, tokens};
use super::{Number, Scanner};
use crate::ParseError;
use crate::place::head;

impl Scanner<'_, '_> {
    /// Reads `wording`, in any spacing and letter case. Separators in it may be left out.
    pub fn wording(&mut self, wording: &str) -> Result<(), ParseError> {
        for expected in wording.lines() {
            if self.skip_wording(expected)? {
                continue;
            }
            let line = self.source.current_line();
            let expected = expected.trim();
            return Err(match self.offset.and_then(|from| tokens(line.text(), from).next()) {
                Some(token) => line
                    .place(token.span())
                    .error(format!("expected `{expected}`, found `{}`", head(token.text))),
                None => (self.source.next_place())
                    .error(format!("expected `{expected}`, found the end of the input")),
            });
        }
        Ok(())
    }

    /// Reads one line's `wording` if it comes next, and says whether it did.
    pub fn skip_wording(&mut self, wording: &str) -> Result<bool, ParseError> {
        if tokens(wording, 0).next().is_none() {
            return Ok(true);
        }
        loop {
            if let Some(from) = self.offset {
                let line = self.source.current_line();
                if let Some(end) = end_of_wording(line.text(), from, wording) {
                    (self.offset, self.past_titles) = (Some(end), true);
                    return Ok(true);
                }
                if let Some(token) = tokens(line.text(), from).next()
                    && (self.past_titles || token.looks_numeric())
                {
                    return Ok(false);
                }
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    /// Reads one of `words`, in any letter case, and gives its index. `meaning` completes
    /// "expected ...".
    pub fn one_of(&mut self, meaning: &str, words: &[&str]) -> Result<usize, ParseError> {
        let offset = self.seek()?;
        let line = self.source.current_line();
        let Some(token) = offset.and_then(|offset| tokens(line.text(), offset).next()) else {
            let message = format!("expected {meaning}, found the end of the input");
            return Err(self.source.next_place().error(message));
        };
        let found = token.text.to_lowercase();
        self.offset = Some(token.span().end);
        words.iter().position(|word| word.to_lowercase() == found).ok_or_else(|| {
            let (known, found) = (words.join(", "), head(token.text));
            line.place(token.span()).error(format!("expected {meaning} ({known}), found `{found}`"))
        })
    }

    /// Like [`Self::number`], where `wording` comes next and may touch the number.
    pub fn number_before(
        &mut self,
        meaning: impl Into<Cow<'static, str>>,
        wording: &str,
    ) -> Result<Number, ParseError> {
        let first = wording.lines().next().and_then(|line| letters(line, 0).next());
        self.number_up_to(meaning.into(), first.map(|(_, c)| c).filter(|c| !c.is_ascii_digit()))
    }
}

/// Where `wording` ends in `line`, if it comes first from byte `from` on.
pub(super) fn end_of_wording(line: &str, from: usize, wording: &str) -> Option<usize> {
    let mut found = letters(line, from);
    let mut end = from;
    for (_, expected) in letters(wording, 0) {
        let (at, c) = found.next().filter(|&(_, c)| is_same_letter(c, expected))?;
        end = at + c.len_utf8();
    }
    Some(end)
}

pub(super) fn is_same_letter(one: char, other: char) -> bool {
    one.to_lowercase().eq(other.to_lowercase())
}

/// The characters that are neither separators nor in a comment, each with its offset.
fn letters(line: &str, from: usize) -> impl Iterator<Item = (usize, char)> {
    let all = line[from..].char_indices().map(move |(at, c)| (from + at, c));
    all.take_while(|&(at, _)| !line[at..].starts_with("//")).filter(|&(_, c)| !is_separator(c))
}
