//! Numbers and mazes as people type them.

mod cells;
mod chart;
mod chart_rows;
mod frame;
mod legend;
mod plain_rows;
mod tokens;
mod wording;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use self::cells::{CellReader, Size, Until};
pub use self::chart::{Chart, Values};
pub use self::frame::Frame;
pub use self::legend::Legend;
use self::tokens::{Token, digit, is_minus, tokens};
use self::wording::is_same_letter;
use crate::grid::{Grid, MAX_CELLS};
use crate::place::head;
use crate::{OpenDigit, ParseError, Place, Source};

/// Reads a header of whole numbers and then, if the puzzle has one, a maze.
///
/// Blank lines, `//` comments and title lines above the header are skipped. Spaces, commas,
/// semicolons, double quotes and brackets all separate, in their full-width forms too.
///
/// ```
/// use puzzle_core::{OpenDigit, Scanner, Source, grid::Cell};
///
/// let mut source = Source::from_bytes(b"Maze one\n2, 3 // size\n..#\n#..\n");
/// let mut scanner = Scanner::new(&mut source);
/// let rows = scanner.number("the number of rows")?;
/// let cols = scanner.number("the number of columns")?;
/// let maze = scanner.maze(&rows, &cols, OpenDigit::Zero)?;
/// assert!(!maze.is_open(Cell::new(0, 2)));
/// # Ok::<(), puzzle_core::ParseError>(())
/// ```
pub struct Scanner<'s, 'a> {
    source: &'s mut Source<'a>,
    /// How far the source's current line has been read, while some of it may be left.
    offset: Option<usize>,
    /// Until the first number, a line that begins with anything else is a title and is skipped.
    past_titles: bool,
    /// In all the mazes so far.
    cells_read: usize,
}

/// A number of the header, which remembers where it stood and what it means.
#[derive(Clone, Debug)]
pub struct Number {
    value: u64,
    meaning: Cow<'static, str>,
    place: Place,
}

impl Number {
    /// The number.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// Where it stood.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The same, `factor` times as large, as the rows of several levels are.
    #[must_use]
    pub fn times(&self, factor: u64) -> Self {
        Self { value: self.value.saturating_mul(factor), ..self.clone() }
    }

    /// The number, or an error at its place if it is outside `range`.
    pub fn within(&self, range: RangeInclusive<usize>) -> Result<usize, ParseError> {
        if let Ok(value) = usize::try_from(self.value)
            && range.contains(&value)
        {
            return Ok(value);
        }
        let Self { value, meaning, place } = self;
        let (least, most) = range.into_inner();
        Err(place.error(format!("expected {meaning}, from {least} to {most}, found {value}")))
    }
}

impl<'s, 'a> Scanner<'s, 'a> {
    /// Starts at the source's next line.
    pub fn new(source: &'s mut Source<'a>) -> Self {
        Self { source, offset: None, past_titles: false, cells_read: 0 }
    }

    /// Reads an unsigned number. `meaning` completes "expected ...", as in "the stamina".
    pub fn number(&mut self, meaning: &'static str) -> Result<Number, ParseError> {
        self.number_up_to(meaning.into(), None)
    }

    /// The number ends at a separator, or before `stop`.
    fn number_up_to(
        &mut self,
        meaning: Cow<'static, str>,
        stop: Option<char>,
    ) -> Result<Number, ParseError> {
        let offset = self.seek()?;
        let line = self.source.current_line();
        let Some(mut token) = offset.and_then(|offset| tokens(line.text(), offset).next()) else {
            let place = self.source.next_place();
            let is_all_titles = !self.past_titles && place.line > 1;
            let found = if is_all_titles {
                "no line that begins with a number"
            } else {
                "the end of the input"
            };
            return Err(place.error(format!("expected {meaning}, found {found}")));
        };
        if let Some(stop) = stop
            && let Some(end @ 1..) = token.text.find(|c| is_same_letter(c, stop))
        {
            token.text = &token.text[..end];
        }
        let place = line.place(token.span());
        self.offset = Some(token.span().end);
        match parse_number(token) {
            Ok(value) => Ok(Number { value, meaning, place }),
            Err(found) => Err(place.error(format!("expected {meaning}, found {found}"))),
        }
    }

    /// Reads one character of `symbols`, packed with others or not. It skips no title, and finds
    /// no symbol that is a separator. `meaning` completes "expected ...".
    pub fn symbol(&mut self, meaning: &str, symbols: &str) -> Result<char, ParseError> {
        self.past_titles = true;
        let offset = self.seek()?;
        let line = self.source.current_line();
        let token = offset.and_then(|offset| tokens(line.text(), offset).next());
        let Some(span) = token.and_then(|token| token.char_spans().next()) else {
            let message = format!("expected {meaning}, found the end of the input");
            return Err(self.source.next_place().error(message));
        };
        let found = &line.text()[span.clone()];
        let Some(symbol) = symbols.chars().find(|&symbol| found.starts_with(symbol)) else {
            return Err(line.place(span).error(format!("expected {meaning}, found `{found}`")));
        };
        self.offset = Some(span.end);
        Ok(symbol)
    }

    /// How many numbers come next before their line ends, counting no further than `most`.
    pub fn numbers_on_line(&mut self, most: usize) -> Result<usize, ParseError> {
        let Some(offset) = self.seek()? else { return Ok(0) };
        let line = self.source.current_line();
        Ok(tokens(line.text(), offset).take_while(|token| token.looks_numeric()).take(most).count())
    }

    /// Refuses anything that is left.
    pub fn finish(mut self) -> Result<(), ParseError> {
        let offset = self.seek()?;
        let line = self.source.current_line();
        if let Some(offset) = offset
            && let Some(token) = tokens(line.text(), offset).next()
        {
            let message = format!("expected the end of the input, found `{}`", head(token.text));
            return Err(line.place(token.span()).error(message));
        }
        Ok(())
    }

    /// Reads the rest of the input as a maze of the given size, of at most 2^28 cells.
    ///
    /// Cells are digits, or `.` for open and `#`, `X` or `x` for a wall; spaced or packed; one row
    /// a line or all on one line.
    pub fn maze(
        mut self,
        rows: &Number,
        cols: &Number,
        open: OpenDigit,
    ) -> Result<Grid, ParseError> {
        self.sized_maze(rows, cols, open, Until::EndOfInput)
    }

    /// Like [`Self::maze`], but stops after its last row, so that numbers or another maze may
    /// follow. The limit on cells is for all the mazes together.
    pub fn next_maze(
        &mut self,
        rows: &Number,
        cols: &Number,
        open: OpenDigit,
    ) -> Result<Grid, ParseError> {
        self.sized_maze(rows, cols, open, Until::LastRow)
    }

    fn sized_maze(
        &mut self,
        rows: &Number,
        cols: &Number,
        open: OpenDigit,
        until: Until,
    ) -> Result<Grid, ParseError> {
        check_size(Some(rows), Some(cols), MAX_CELLS - self.cells_read)?;
        let size = Size { rows: rows.value as usize, cols: cols.value as usize };
        self.cells_read += size.rows * size.cols;
        CellReader::new(Some(size), open).read(self.source, self.offset.take(), until)
    }

    /// Reads the rest of the input as a maze whose rows, one a line, give its size.
    pub fn maze_of_any_size(self, open: OpenDigit) -> Result<Grid, ParseError> {
        CellReader::new(None, open).read(self.source, self.offset, Until::EndOfInput)
    }

    /// Moves to the line of the next token, and gives the offset to read on from.
    fn seek(&mut self) -> Result<Option<usize>, ParseError> {
        loop {
            if let Some(offset) = self.offset {
                let line = self.source.current_line();
                if let Some(token) = tokens(line.text(), offset).next()
                    && (self.past_titles || token.looks_numeric())
                {
                    self.past_titles = true;
                    return Ok(Some(offset));
                }
            }
            if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    /// Moves to the start of the next line. False at the end.
    fn next_line(&mut self) -> Result<bool, ParseError> {
        self.offset = self.source.advance()?.then_some(0);
        Ok(self.offset.is_some())
    }
}

/// Refuses a header that promises no cells, or more than there is `room` for.
fn check_size(rows: Option<&Number>, cols: Option<&Number>, room: usize) -> Result<(), ParseError> {
    for side in [rows, cols].into_iter().flatten() {
        if side.value == 0 {
            let message = format!("expected {}, at least 1, found 0", side.meaning);
            return Err(side.place.error(message));
        }
    }
    match (rows, cols) {
        (Some(rows), Some(cols)) if rows.value.saturating_mul(cols.value) > room as u64 => {
            let size = format!("{} by {}", rows.value, cols.value);
            let others = if room < MAX_CELLS { ", with those before it" } else { "" };
            let message = format!("a maze of {size} is over the limit of 2^28 cells{others}");
            Err(rows.place.error(message))
        }
        (Some(side), None) | (None, Some(side)) => side.within(1..=room).map(drop),
        _ => Ok(()),
    }
}

/// The token's value, or a description of what it is instead.
fn parse_number(token: Token) -> Result<u64, String> {
    let shown = head(token.text);
    if is_digits(token.text) {
        value_of(token.text)
            .ok_or_else(|| format!("`{shown}`, which is over the limit of {}", u64::MAX))
    } else if token.text.strip_prefix(is_minus).is_some_and(is_digits) {
        Err(format!("the negative number `{shown}`"))
    } else if token.text.contains('\0') {
        Err("a NUL byte (UTF-16 text needs a byte order mark)".to_owned())
    } else {
        Err(format!("`{shown}`"))
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| digit(c).is_some())
}

/// `None` if it is too large. Not `str::parse`, which knows no full-width digits.
fn value_of(digits: &str) -> Option<u64> {
    let mut value: u64 = 0;
    for c in digits.chars() {
        value = value.checked_mul(10)?.checked_add(digit(c)?.into())?;
    }
    Some(value)
}
