//! Cuts an output wherever an answer could begin or end.
//!
//! Numbers and signs stay together if they follow each other as they do somewhere in our answer.
//! So a route is one piece, and a right route is never found inside a wrong one.
//!
//! ```text
//! Enter│rows│:│(│1,1)->(2,1│)│Done│.
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::checker::GiveUp;

/// Bounds the memory that an output of junk can take.
const MAX_PIECES: usize = 1 << 20;
/// So many signs at either end of a piece are cut off, since they may belong to a prompt.
const LOOSE_SIGNS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Word,
    /// As a piece, also several numbers with the signs between them.
    Number,
    Sign(char),
}

pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// The words, numbers and signs of `text`.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let first = rest.chars().next()?;
        let (kind, length) = match number_length(rest) {
            Some(length) => (Kind::Number, length),
            // In a legacy encoding, a character's second byte may look like a letter.
            None if first.is_ascii_alphabetic() && text[..start].ends_with('\u{fffd}') => {
                (Kind::Word, 1)
            }
            None if is_letter(first) => (Kind::Word, word_length(rest, first)),
            None => (Kind::Sign(first), first.len_utf8()),
        };
        end = start + length;
        Some(Token { kind, span: start..end })
    })
}

/// With its sign and its fraction, so that neither `-6` nor `6.5` holds a 6.
fn number_length(text: &str) -> Option<usize> {
    let whole = after_digits(text.strip_prefix('-').unwrap_or(text))?;
    let rest = whole.strip_prefix('.').and_then(after_digits).unwrap_or(whole);
    let exponent = rest.strip_prefix("e-").or(rest.strip_prefix("E-")).and_then(after_digits);
    Some(text.len() - exponent.unwrap_or(rest).len())
}

/// `None` if `text` begins with no digit.
fn after_digits(text: &str) -> Option<&str> {
    let count = text.bytes().take_while(u8::is_ascii_digit).count();
    (count > 0).then(|| &text[count..])
}

/// A word also ends where the script changes or a capital comes, as in `Enter the mazeNo path`.
fn word_length(text: &str, first: char) -> usize {
    let mut previous = first;
    for (at, c) in text.char_indices() {
        let is_new_word =
            c.is_ascii() != previous.is_ascii() || (previous.is_lowercase() && c.is_uppercase());
        if !is_letter(c) || is_new_word {
            return at;
        }
        previous = c;
    }
    text.len()
}

/// Bytes that are not UTF-8 are most likely letters in another encoding.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '\u{fffd}'
}

pub fn is_number(text: &str) -> bool {
    number_length(text.trim()) == Some(text.trim().len())
}

impl Kind {
    /// Whether a prompt or a label ends with it.
    pub fn ends_prompt(self) -> bool {
        matches!(self, Self::Sign(':' | '：' | '?' | '？'))
    }

    fn is_sign(self) -> bool {
        matches!(self, Self::Sign(_))
    }
}

pub struct Pieces<'a> {
    text: &'a str,
    pieces: Vec<Token>,
    /// For each piece, the last piece of its line.
    line_ends: Vec<usize>,
}

impl<'a> Pieces<'a> {
    pub fn cut(text: &'a str, our_answer: &str) -> Result<Self, GiveUp> {
        let neighbours = neighbours_in(our_answer);
        let mut pieces: Vec<Token> = Vec::new();
        let mut joined: Option<Token> = None;
        for token in tokens(text) {
            let mut start = token.span.start;
            if let Some(last) = joined {
                let is_same_line = !text[last.span.end..start].contains('\n');
                let may_wrap = last.kind.is_sign() && token.kind.is_sign();
                if (is_same_line || may_wrap) && neighbours.contains(&(last.kind, token.kind)) {
                    start = last.span.start;
                } else {
                    push_pieces(text, last, &mut pieces);
                }
            }
            if pieces.len() > MAX_PIECES {
                return Err(GiveUp);
            }
            joined = Some(Token { kind: token.kind, span: start..token.span.end });
        }
        if let Some(last) = joined {
            push_pieces(text, last, &mut pieces);
        }

        let mut line_ends = Vec::with_capacity(pieces.len());
        for line in pieces.chunk_by(|a, b| !text[a.span.end..b.span.start].contains('\n')) {
            let end = line_ends.len() + line.len();
            line_ends.resize(end, end - 1);
        }
        Ok(Self { text, pieces, line_ends })
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn kind(&self, index: usize) -> Kind {
        self.pieces[index].kind
    }

    /// From the piece `first` to the piece `last`, with both.
    pub fn text(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.pieces[first].span.start..self.pieces[last].span.end]
    }

    pub fn line_end(&self, index: usize) -> usize {
        self.line_ends[index]
    }

    /// A line's start counts too.
    pub fn follows_prompt(&self, index: usize) -> bool {
        self.starts_line(index) || self.kind(index - 1).ends_prompt()
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.line_ends[index - 1] < index
    }
}

/// The kinds of number and sign that follow each other in `answer`.
fn neighbours_in(answer: &str) -> BTreeSet<(Kind, Kind)> {
    /// A long answer only repeats itself.
    const TOKENS_READ: usize = 1000;
    let mut neighbours = BTreeSet::new();
    for line in answer.lines().take(TOKENS_READ) {
        let kinds: Vec<_> = tokens(line).take(TOKENS_READ).map(|token| token.kind).collect();
        for pair in kinds.windows(2).filter(|pair| !pair.contains(&Kind::Word)) {
            neighbours.insert((pair[0], pair[1]));
        }
    }
    neighbours
}

/// Adds tokens that are `joined`, with the signs at both ends as pieces of their own.
fn push_pieces(text: &str, joined: Token, pieces: &mut Vec<Token>) {
    if joined.kind == Kind::Word {
        pieces.push(joined);
        return;
    }
    let Range { mut start, mut end } = joined.span;
    for _ in 0..LOOSE_SIGNS {
        let Some(Token { kind: kind @ Kind::Sign(_), span }) = tokens(&text[start..end]).next()
        else {
            break;
        };
        pieces.push(Token { kind, span: start + span.start..start + span.end });
        start += span.end;
    }
    let mut trailing = Vec::new();
    while trailing.len() < LOOSE_SIGNS
        && let Some((at, sign)) = text[start..end].trim_end().char_indices().next_back()
        && !sign.is_ascii_digit()
    {
        end = start + at;
        trailing.push(Token { kind: Kind::Sign(sign), span: end..end + sign.len_utf8() });
    }
    let middle = text[start..end].trim_start();
    if !middle.is_empty() {
        let start = end - middle.len();
        pieces.push(Token { kind: Kind::Number, span: start..start + middle.trim_end().len() });
    }
    pieces.extend(trailing.into_iter().rev());
}
