//! Splits a line into words, whatever people put between them.

use std::ops::Range;

/// A run of characters that are not separators.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether this was meant as a number, even a bad one. Title lines begin otherwise.
    pub fn looks_numeric(self) -> bool {
        self.text.starts_with(|c| digit(c).is_some() || c == '+' || c == '＋' || is_minus(c))
    }
}

/// The tokens of `line` from byte `from` up to any `//` comment.
pub(super) fn tokens(line: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let mut position = from;
    std::iter::from_fn(move || {
        let start = position + line[position..].find(|c| !is_separator(c))?;
        let rest = &line[start..];
        let ends_token = |&(at, c): &(usize, char)| {
            is_separator(c) || (c == '/' && rest[at..].starts_with("//"))
        };
        let length = rest.char_indices().find(ends_token).map_or(rest.len(), |(at, _)| at);
        position = start + length;
        (length > 0).then(|| Token { text: &rest[..length], start })
    })
}

/// The value of an ASCII or full-width digit.
pub(super) fn digit(c: char) -> Option<u32> {
    match c {
        '０'..='９' => Some(c as u32 - '０' as u32),
        _ => c.to_digit(10),
    }
}

pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '－')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '"' | '[' | ']' | '{' | '}' | '(' | ')')
        || matches!(c, '，' | '；' | '＂' | '“' | '”' | '［' | '］' | '｛' | '｝' | '（' | '）')
        // Zero-width spaces, which text copied from a web page carries unseen.
        || matches!(c, '\u{200b}' | '\u{feff}')
}
