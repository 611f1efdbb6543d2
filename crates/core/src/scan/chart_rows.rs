//! The rows of a maze in any legend, in every spelling.

use std::ops::Range;

use super::cells::counted;
use super::chart::{Chart, Store};
use super::legend::Legend;
use super::tokens::{Token, is_minus};
use super::{Frame, is_digits, value_of};
use crate::grid::{Cell, Grid};
use crate::{Line, Number, ParseError, Place};

/// Where a mark was found.
#[derive(Clone, Copy)]
struct Found {
    index: usize,
    line: usize,
}

pub(super) struct RowReader<'a> {
    legend: &'a Legend,
    frame: &'a Frame<'a>,
    /// From the header, if it says.
    pub rows: Option<usize>,
    /// From the header, else from the first row.
    cols: Option<usize>,
    /// How many cells the input may still have.
    room: usize,
    /// Whether `.` and `#` stand for the legend's digits. Fixed by the first cell.
    is_drawn: Option<bool>,
    store: Store,
    marks: Vec<Option<Found>>,
    pub rows_read: usize,
}

impl<'a> RowReader<'a> {
    /// The frame's size fits `room`.
    pub fn new(legend: &'a Legend, frame: &'a Frame, room: usize) -> Self {
        let side = |side: Option<&Number>| side.map(|side| side.value as usize);
        Self {
            legend,
            frame,
            rows: side(frame.rows),
            cols: side(frame.cols),
            room,
            is_drawn: None,
            store: Store::new(legend),
            marks: vec![None; legend.marks.len()],
            rows_read: 0,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.rows == Some(self.rows_read)
    }

    /// A mark that is missing is reported at `beginning`.
    pub fn finish(self, beginning: Place) -> Result<Chart, ParseError> {
        let cols = self.store.open.len() / self.rows_read;
        let mut marks = Vec::new();
        for (found, (mark, meaning)) in self.marks.iter().zip(&self.legend.marks) {
            let Some(Found { index, .. }) = found else {
                let message = format!("expected `{mark}` for {meaning} in this maze, found none");
                return Err(beginning.error(message));
            };
            marks.push(Cell::new(index / cols, index % cols));
        }
        let grid = Grid::from_bits(self.rows_read, cols, self.store.open);
        Ok(Chart { grid, values: self.store.values, marks, place: beginning })
    }

    /// False if the line needs [`Self::read_line`], as any line with a fault does.
    pub fn read_plain_row(&mut self, line: &[u8]) -> bool {
        let Some(cols) = self.cols else { return false };
        let is_read = self.store.open.len() + cols <= self.room
            && self.is_drawn != Some(true)
            && self.store.push_plain_row(self.legend, line, cols);
        if is_read {
            self.is_drawn = Some(false);
            self.rows_read += 1;
        }
        is_read
    }

    /// Whether `line` holds only cells, and as many as a row.
    pub fn could_be_row(&self, line: &str) -> bool {
        let words = self.legend.words(line, 0);
        words.clone().all(|word| word.text.chars().all(|c| self.legend.has(c)))
            && self.cols == Some(cell_spans(words, self.has_numbers(line, 0)).count())
    }

    /// Reads from byte `from` on: one row, or the whole maze. Gives where anything else begins.
    pub fn read_line(&mut self, line: &Line, from: usize) -> Result<Option<usize>, ParseError> {
        let words = self.legend.words(line.text(), from);
        let has_numbers = self.has_numbers(line.text(), from);
        let enough = self.cells_before_sequel(from);
        let cells_before = self.store.open.len();
        let (mut word_count, mut rest) = (0, None);
        for word in words.clone() {
            if Some(self.store.open.len() - cells_before) == enough {
                rest = Some(word.start);
                break;
            }
            word_count += 1;
            if has_numbers && self.mark_in(word).is_none() {
                self.read_number(line, word)?;
            } else {
                self.read_word(line, word)?;
            }
        }
        let count = self.store.open.len() - cells_before;
        let cols = *self.cols.get_or_insert(count);
        let is_whole_maze = self.rows_read == 0 && self.cell_count() == Some(count);

        // `1 10 1` is no row of four cells, but whole packed rows may share a line.
        let mut words = words.take(word_count);
        if word_count > 1
            && word_count < count
            && !(is_whole_maze && words.clone().all(|word| word.char_count() == cols))
            && let Some(packed) = words.find(|word| word.char_count() > 1)
        {
            return Err(self.not_a_cell(line, packed.span()));
        }

        // A single row there would more likely be a header with numbers to spare.
        let is_out_of_place = from > 0 && !self.frame.begins_midline;
        if is_whole_maze {
            self.rows_read = count / cols;
        } else if count == cols && !is_out_of_place {
            self.rows_read += 1;
        } else {
            return Err(self.wrong_length(line, from, count, cols, is_out_of_place));
        }
        Ok(rest)
    }

    /// The cells of the whole maze, if its size is known.
    fn cell_count(&self) -> Option<usize> {
        self.rows?.checked_mul(self.cols?)
    }

    /// After how many cells the rest of this line would be what follows the maze.
    fn cells_before_sequel(&self, from: usize) -> Option<usize> {
        let is_last_row = self.rows == Some(self.rows_read + 1);
        let is_followed = !self.frame.sequel.is_empty() || self.frame.next.is_some();
        if is_last_row && self.frame.ends_midline() {
            self.cols
        } else if is_followed && self.rows_read == 0 && (from > 0 || !is_last_row) {
            self.cell_count()
        } else {
            None
        }
    }

    /// Whether each word of the line is one cell, though it may have several digits.
    fn has_numbers(&self, line: &str, from: usize) -> bool {
        if self.legend.most.is_none() {
            return !self.legend.spellings.is_empty();
        }
        let Some(cols @ 2..) = self.cols else { return true };
        let all = self.cell_count().filter(|_| self.rows_read == 0);
        let words = self.legend.words(line, from);
        let is_packed = match words.clone().count() {
            1 => words.map(Token::char_count).all(|count| count == cols || Some(count) == all),
            count if count != cols && Some(count * cols) == all => {
                words.map(Token::char_count).all(|count| count == cols)
            }
            _ => false,
        };
        !is_packed
    }

    fn mark_in(&self, word: Token) -> Option<usize> {
        self.legend.mark_index(word.text.parse().ok()?)
    }

    fn read_number(&mut self, line: &Line, word: Token) -> Result<(), ParseError> {
        if self.legend.most.is_none() {
            // A word processor turns a hyphen into a minus sign.
            let typed = word.text.replace(is_minus, "-");
            let value =
                [word.text, &typed].iter().find_map(|it| self.legend.value_of_word(it.as_bytes()));
            let value = value.ok_or_else(|| self.not_a_cell(line, word.span()))?;
            return self.push(
                line,
                word.span(),
                self.legend.is_open[usize::from(value)],
                value.into(),
            );
        }
        let value = Some(word.text).filter(|text| is_digits(text)).and_then(value_of);
        match value.and_then(|value| u32::try_from(value).ok()) {
            Some(value) if Some(value) <= self.legend.most => {
                self.push(line, word.span(), true, value)
            }
            _ => Err(self.not_a_cell(line, word.span())),
        }
    }

    fn read_word(&mut self, line: &Line, word: Token) -> Result<(), ParseError> {
        for (c, span) in word.text.chars().zip(word.char_spans()) {
            if let Some(mark) = self.legend.mark_index(c) {
                self.read_mark(line, span, mark)?;
            } else if let Some((is_open, value)) = self.cell(c) {
                self.push(line, span, is_open, value.into())?;
            } else {
                // A short word such as `-1` is one bad cell; a longer one is a row with one in it.
                let is_packed_row = word.char_count() > 2;
                return Err(self.not_a_cell(line, if is_packed_row { span } else { word.span() }));
            }
        }
        Ok(())
    }

    fn read_mark(&mut self, line: &Line, span: Range<usize>, at: usize) -> Result<(), ParseError> {
        let place = line.place(span.clone());
        if let Some(Found { line: first, .. }) = self.marks[at] {
            let (mark, meaning) = self.legend.marks[at];
            return Err(place.error(format!(
                "expected one `{mark}` for {meaning}, found a second (the first is on line {first})"
            )));
        }
        self.marks[at] = Some(Found { index: self.store.open.len(), line: place.line });
        self.push(line, span, true, 0)
    }

    fn push(
        &mut self,
        line: &Line,
        span: Range<usize>,
        is_open: bool,
        value: u32,
    ) -> Result<(), ParseError> {
        if self.store.open.len() == self.room {
            return Err(line.place(span).error("the input is over the limit of 2^28 cells"));
        }
        self.store.push(is_open, value);
        Ok(())
    }

    /// Whether `c` is open, and its value, or `None` if it is no cell of this maze.
    fn cell(&mut self, c: char) -> Option<(bool, u8)> {
        let (is_drawn, cell) = match self.legend.value(c) {
            Some(value) => (false, (self.legend.is_open[usize::from(value)], value)),
            None => (true, (self.legend.drawn(c)?, 0)),
        };
        (*self.is_drawn.get_or_insert(is_drawn) == is_drawn).then_some(cell)
    }

    fn not_a_cell(&self, line: &Line, span: Range<usize>) -> ParseError {
        let expected = match self.is_drawn {
            Some(true) => "`.`, `#`, `X` or `x` in a maze of symbols".to_owned(),
            _ => self.legend.describe(),
        };
        let place = line.place(span);
        place.error(format!("expected {expected}, found `{}`", place.marked))
    }

    /// Points at the first cell too many, or just past the last cell of a short row.
    fn wrong_length(
        &self,
        line: &Line,
        from: usize,
        count: usize,
        cols: usize,
        is_out_of_place: bool,
    ) -> ParseError {
        let row = format!("{} in row {}", counted(cols, "cell"), self.rows_read + 1);
        let (expected, cells_allowed) = match self.cell_count() {
            Some(all) if is_out_of_place => {
                (format!("the header's line to end or to hold all {all} cells"), 0)
            }
            None if is_out_of_place => ("the header's line to end".to_owned(), 0),
            // A first line as long as two rows was probably meant to hold them all.
            Some(all) if self.rows_read == 0 && count >= 2 * cols && all > cols => {
                (format!("{row} or all {all} on one line"), all)
            }
            _ => (row, cols),
        };
        let words = self.legend.words(line.text(), from);
        let end = words.clone().last().map_or(from, |word| word.span().end);
        let span = cell_spans(words, self.has_numbers(line.text(), from)).nth(cells_allowed);
        let message = format!("expected {expected}, found {}", counted(count, "cell"));
        line.place(span.unwrap_or(end..end)).error(message)
    }
}

fn cell_spans<'a>(
    words: impl Iterator<Item = Token<'a>>,
    has_numbers: bool,
) -> impl Iterator<Item = Range<usize>> {
    words.flat_map(move |word| {
        let whole = has_numbers.then(|| word.span());
        whole.into_iter().chain(word.char_spans().take(if has_numbers { 0 } else { usize::MAX }))
    })
}
