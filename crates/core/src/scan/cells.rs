//! The rows of a maze, in every spelling.

use std::ops::Range;

use super::tokens::{Token, digit, tokens};
use super::{OpenDigit, plain_rows};
use crate::grid::{Bits, Grid, MAX_CELLS};
use crate::place::head;
use crate::{Line, ParseError, Source};

#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    Digits,
    Symbols,
}

/// Collects cells as they come, so a header can promise any size at no cost in memory.
pub(super) struct CellReader {
    /// From the header, if it gives a size.
    rows: Option<usize>,
    /// From the header, else from the first row.
    cols: Option<usize>,
    open_digit: OpenDigit,
    /// Fixed by the first cell.
    alphabet: Option<Alphabet>,
    cells: Bits,
    rows_read: usize,
}

impl CellReader {
    pub fn new(size: Option<(usize, usize)>, open_digit: OpenDigit) -> Self {
        let (rows, cols) = size.unzip();
        Self { rows, cols, open_digit, alphabet: None, cells: Bits::default(), rows_read: 0 }
    }

    /// Reads to the end of the input, beginning at `header_end` in the current line.
    pub fn read(
        mut self,
        source: &mut Source,
        header_end: Option<usize>,
    ) -> Result<Grid, ParseError> {
        if let Some(offset) = header_end {
            self.read_line(&source.current_line(), offset)?;
        }
        while source.advance()? {
            if !self.read_plain_row(source.current_bytes()) {
                self.read_line(&source.current_line(), 0)?;
            }
        }
        match (self.rows, self.cols) {
            (Some(rows), _) if self.rows_read < rows => Err(source.next_place().error(format!(
                "expected row {} of {rows}, found the end of the input",
                self.rows_read + 1
            ))),
            (_, Some(cols)) => Ok(Grid::from_bits(self.rows_read, cols, self.cells)),
            (_, None) => {
                Err(source.next_place().error("expected a maze, found the end of the input"))
            }
        }
    }

    /// False if the line needs [`Self::read_line`], as any line with a fault does.
    fn read_plain_row(&mut self, line: &[u8]) -> bool {
        let Some(cols) = self.cols else { return false };
        let is_read = self.rows_read < self.rows.unwrap_or(MAX_CELLS / cols)
            && self.alphabet != Some(Alphabet::Symbols)
            && plain_rows::append(line, cols, self.open_digit == OpenDigit::Zero, &mut self.cells);
        if is_read {
            self.alphabet = Some(Alphabet::Digits);
            self.rows_read += 1;
        }
        is_read
    }

    fn read_line(&mut self, line: &Line, from: usize) -> Result<(), ParseError> {
        let words = || tokens(line.text(), from);
        let Some(first) = words().next() else { return Ok(()) };
        if self.rows == Some(self.rows_read) {
            let (rows, found) = (counted(self.rows_read, "row"), head(first.text));
            let message = format!("expected the end of the input after {rows}, found `{found}`");
            return Err(line.place(first.span()).error(message));
        }

        let cells_before = self.cells.len();
        let mut word_count = 0;
        for word in words() {
            word_count += 1;
            self.read_word(line, word)?;
        }
        let count = self.cells.len() - cells_before;
        let cols = *self.cols.get_or_insert(count);
        let whole_maze = self.rows.filter(|&rows| self.rows_read == 0 && count == rows * cols);

        // `1 10 1` is no row of four cells, but whole packed rows may share a line.
        let length = |word: &Token| word.text.chars().count();
        if word_count > 1
            && word_count < count
            && !(whole_maze.is_some() && words().all(|word| length(&word) == cols))
            && let Some(packed) = words().find(|word| length(word) > 1)
        {
            return Err(self.not_a_cell(line, packed.span()));
        }

        let shares_header_line = from > 0;
        match whole_maze {
            Some(rows) => self.rows_read = rows,
            None if count == cols && !shares_header_line => self.rows_read += 1,
            None => return Err(self.wrong_length(line, from, count, cols)),
        }
        Ok(())
    }

    fn read_word(&mut self, line: &Line, word: Token) -> Result<(), ParseError> {
        let is_packed_row = || word.text.chars().nth(2).is_some();
        for (offset, c) in word.text.char_indices() {
            let span = word.start + offset..word.start + offset + c.len_utf8();
            let Some(open) = self.cell(c) else {
                return Err(self.not_a_cell(line, if is_packed_row() { span } else { word.span() }));
            };
            if self.cells.len() == MAX_CELLS {
                return Err(line.place(span).error("the maze is over the limit of 2^28 cells"));
            }
            self.cells.push(open.into(), 1);
        }
        Ok(())
    }

    /// Whether `c` is an open cell, or `None` if it is no cell of this maze.
    fn cell(&mut self, c: char) -> Option<bool> {
        let (alphabet, open) = match (c, digit(c)) {
            (_, Some(0)) => (Alphabet::Digits, self.open_digit == OpenDigit::Zero),
            (_, Some(1)) => (Alphabet::Digits, self.open_digit == OpenDigit::One),
            ('.', _) => (Alphabet::Symbols, true),
            ('#' | 'X' | 'x', _) => (Alphabet::Symbols, false),
            _ => return None,
        };
        (*self.alphabet.get_or_insert(alphabet) == alphabet).then_some(open)
    }

    fn not_a_cell(&self, line: &Line, span: Range<usize>) -> ParseError {
        let expected = match self.alphabet {
            Some(Alphabet::Digits) => "0 or 1 in a maze of digits",
            Some(Alphabet::Symbols) => "`.`, `#`, `X` or `x` in a maze of symbols",
            None => "a cell (0, 1, `.`, `#`, `X` or `x`)",
        };
        let place = line.place(span);
        place.error(format!("expected {expected}, found `{}`", place.marked))
    }

    /// Points at the first cell too many, or just past the last cell of a short row.
    fn wrong_length(&self, line: &Line, from: usize, count: usize, cols: usize) -> ParseError {
        let spans = || {
            tokens(line.text(), from).flat_map(|word| {
                let at = word.start;
                word.text.char_indices().map(move |(i, c)| at + i..at + i + c.len_utf8())
            })
        };
        let end = spans().last().map_or(from, |last| last.end);
        let row = format!("{} in row {}", counted(cols, "cell"), self.rows_read + 1);
        let (expected, span) = match self.rows.map(|rows| rows * cols) {
            Some(all) if from > 0 => {
                (format!("the header's line to end or to hold all {all} cells"), spans().next())
            }
            Some(all) if self.rows_read == 0 && count >= 2 * cols && all > cols => {
                (format!("{row} or all {all} on one line"), spans().nth(all))
            }
            _ => (row, spans().nth(cols)),
        };
        let message = format!("expected {expected}, found {}", counted(count, "cell"));
        line.place(span.unwrap_or(end..end)).error(message)
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
