//! What may stand in the cells of a maze.

use super::tokens::{Token, digit, is_separator};

/// The characters or numbers that a maze is written in, for [`Scanner::chart`](super::Scanner::chart).
///
/// A character that is a cell does not separate, and does not begin a comment.
#[derive(Clone, Debug)]
pub struct Legend {
    /// A cell's value is its index here, and each says whether it is open.
    pub(super) symbols: Vec<(char, bool)>,
    /// The largest cell, if cells are numbers that may have several digits.
    pub(super) most: Option<u32>,
    /// Where some cell has several characters: every cell, by its value. `symbols` then has none.
    pub(super) spellings: Vec<Box<str>>,
    pub(super) marks: Vec<(char, &'static str)>,
    /// The value of each byte that is a symbol, else [`NO_VALUE`].
    pub(super) by_byte: [u8; 256],
    /// Whether each value is an open cell.
    pub(super) is_open: [bool; 256],
}

pub(super) const NO_VALUE: u8 = u8::MAX;

impl Legend {
    /// Each character, with whether it is open. A cell's value is its index here.
    ///
    /// A maze of `0` and `1`, of which one is a wall, may also be written in `.` and `#`.
    ///
    /// # Panics
    /// If there are more than 255.
    pub fn symbols(symbols: impl IntoIterator<Item = (char, bool)>) -> Self {
        let symbols = Vec::from_iter(symbols);
        assert!(symbols.len() <= NO_VALUE.into(), "a legend has at most 255 symbols");
        let (mut by_byte, mut is_open) = ([NO_VALUE; 256], [false; 256]);
        for (value, &(character, open)) in symbols.iter().enumerate() {
            is_open[value] = open;
            if character.is_ascii() {
                by_byte[character as usize] = value as u8;
            }
        }
        Self { symbols, most: None, spellings: Vec::new(), marks: Vec::new(), by_byte, is_open }
    }

    /// Like [`Self::symbols`], where a cell may be a word such as `-1`, and so all stand apart.
    pub fn spelt<'a>(words: impl IntoIterator<Item = (&'a str, bool)>) -> Self {
        let mut legend = Self::symbols([]);
        for (value, (word, is_open)) in words.into_iter().enumerate() {
            assert!(value < NO_VALUE.into(), "a legend has at most 255 symbols");
            legend.is_open[value] = is_open;
            legend.spellings.push(word.into());
            if let &[byte] = word.as_bytes() {
                legend.by_byte[usize::from(byte)] = value as u8;
            }
        }
        legend
    }

    /// The value of a cell in a legend of words.
    #[inline]
    pub(super) fn value_of_word(&self, word: &[u8]) -> Option<u8> {
        match *word {
            [byte] => Some(self.by_byte[usize::from(byte)]).filter(|&value| value != NO_VALUE),
            _ => Some(self.spellings.iter().position(|it| it.as_bytes().iter().eq(word))? as u8),
        }
    }

    /// Open cells, each a number up to `most`. Rows may be packed where every cell is one digit.
    pub fn numbers(most: u32) -> Self {
        let digits = Self::symbols(('0'..='9').take(most.min(9) as usize + 1).map(|c| (c, true)));
        Self { most: (most > 9).then_some(most), is_open: [true; 256], ..digits }
    }

    /// Adds a character that stands in exactly one cell, which is open and has the value 0.
    /// `meaning` is as in "the start".
    #[must_use]
    pub fn with_mark(mut self, mark: char, meaning: &'static str) -> Self {
        self.marks.push((mark, meaning));
        if mark.is_ascii() {
            self.by_byte[mark as usize] = NO_VALUE;
        }
        self
    }

    /// Whether knowing the walls is knowing every value.
    pub(super) fn is_binary(&self) -> bool {
        self.symbols.len() <= 2 && self.symbols.iter().filter(|(_, open)| *open).count() == 1
    }

    /// Whether it is the classic maze of `0` and `1`.
    pub(super) fn is_of_bits(&self) -> bool {
        self.is_binary() && matches!(self.symbols[..], [('0', _), ('1', _)] | [('1', _), ('0', _)])
    }

    pub(super) fn mark_index(&self, c: char) -> Option<usize> {
        self.marks.iter().position(|&(mark, _)| mark == c)
    }

    pub(super) fn value(&self, c: char) -> Option<u8> {
        if c.is_ascii() {
            return Some(self.by_byte[c as usize]).filter(|&value| value != NO_VALUE);
        }
        match self.symbols.iter().position(|&(symbol, _)| symbol == c) {
            Some(index) => Some(index as u8),
            None => self.value(char::from_digit(digit(c)?, 10)?),
        }
    }

    /// Whether `c` is open, if it is another way to draw a maze of `0` and `1`.
    pub(super) fn drawn(&self, c: char) -> Option<bool> {
        (matches!(c, '.' | '#' | 'X' | 'x') && self.is_of_bits()).then_some(c == '.')
    }

    pub(super) fn has(&self, c: char) -> bool {
        self.value(c).is_some()
            || self.mark_index(c).is_some()
            || self.drawn(c).is_some()
            || self.spellings.iter().any(|word| word.contains(c))
    }

    fn separates(&self, c: char) -> bool {
        is_separator(c) && !self.has(c)
    }

    /// The runs of cells in `line`, from byte `from` up to any comment.
    pub(super) fn words<'a>(
        &'a self,
        line: &'a str,
        from: usize,
    ) -> impl Iterator<Item = Token<'a>> + Clone {
        let line = &line[..from + self.before_comment(&line[from..])];
        let mut position = from;
        std::iter::from_fn(move || {
            let start = position + line[position..].find(|c| !self.separates(c))?;
            let rest = &line[start..];
            let length = rest.find(|c| self.separates(c)).unwrap_or(rest.len());
            position = start + length;
            Some(Token { text: &rest[..length], start })
        })
    }

    /// Where `/` is a cell, a comment is `//` as a word, and then something that is no cell.
    fn before_comment(&self, text: &str) -> usize {
        if !self.has('/') {
            return text.find("//").unwrap_or(text.len());
        }
        if let Some(foreign) = text.find(|c| !self.has(c) && !is_separator(c))
            && let Some(before) = text[..foreign].rsplit_once("// ").map(|(before, _)| before)
            && before.chars().next_back().is_none_or(char::is_whitespace)
        {
            return before.len();
        }
        text.len()
    }

    /// Whether a line above the maze is prose, rather than a row with a fault in it.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let (mut cells, mut others, mut has_letter) = (0, 0, false);
        for c in self.words(line, 0).flat_map(|word| word.text.chars()) {
            if !self.has(c) {
                others += 1;
                has_letter |= c.is_alphabetic();
            } else if !c.is_whitespace() {
                cells += 1;
            }
        }
        has_letter && others > cells
    }

    /// Completes "expected ...".
    pub(super) fn describe(&self) -> String {
        let is_numbers = self.symbols.iter().map(|&(c, _)| c).eq('0'..='9');
        let mut kinds = Vec::new();
        if is_numbers {
            kinds.push(format!("a number from 0 to {}", self.most.unwrap_or(9)));
        } else {
            kinds.extend(self.symbols.iter().map(|(symbol, _)| format!("`{symbol}`")));
        }
        kinds.extend(self.spellings.iter().map(|word| format!("`{word}`")));
        kinds.extend(self.marks.iter().map(|(mark, _)| format!("`{mark}`")));
        match kinds.split_last() {
            Some((last, others @ [_, ..])) => format!("a cell ({} or {last})", others.join(", ")),
            _ => format!("a cell ({})", kinds.concat()),
        }
    }
}
