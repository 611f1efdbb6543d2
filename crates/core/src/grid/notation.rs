//! Routes as lists of coordinates.

use std::io::{self, Write};

use super::{Cell, Route};
use crate::{Reader, Rejection};

/// Opening brackets tried in search of a route, so that a flood of them is dealt with quickly.
const MAX_FALSE_STARTS: usize = 1000;

/// How a puzzle writes a route, such as `(1,1)->(2,1)` or `[0, 0], [1, 0]`.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    open: &'static str,
    comma: &'static str,
    close: &'static str,
    pub(super) joint: &'static str,
    first: usize,
}

/// A cell as someone wrote it, which may be outside any grid.
#[derive(Clone, Copy)]
pub(super) struct Written {
    row: i64,
    col: i64,
}

impl Notation {
    /// A cell is `open`, row, `comma`, column, `close`, and `joint` stands between cells. Rows and
    /// columns are counted from `first`.
    ///
    /// # Panics
    /// If a piece is blank or over three bytes long, or `first` is over 1.
    pub const fn new(
        [open, comma, close]: [&'static str; 3],
        joint: &'static str,
        first: usize,
    ) -> Self {
        const fn fits(piece: &str) -> bool {
            !piece.trim_ascii().is_empty() && piece.len() <= 3
        }
        assert!(fits(open) && fits(comma) && fits(close) && fits(joint) && first <= 1);
        Self { open, comma, close, joint, first }
    }

    /// Writes the cells of `route`, with no line end.
    pub fn write(&self, route: &Route, out: &mut dyn Write) -> io::Result<()> {
        for (index, cell) in route.cells().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { self.joint }, self.name(cell))?;
        }
        Ok(())
    }

    /// The cells of the first route in `output`, for as long as they can be read.
    pub fn trace(self, output: &str) -> impl Iterator<Item = Cell> {
        let begins_cell = |&(at, _): &(usize, &str)| self.is_next(&Reader::new(&output[at..]));
        let start = output.match_indices(self.open).take(MAX_FALSE_STARTS).find(begins_cell);
        let mut reader = start.map(|(at, _)| Reader::new(&output[at..]));
        std::iter::from_fn(move || {
            let cell = self.cell(self.read(reader.as_mut()?).ok()?);
            reader.take_if(|reader| !reader.take(self.joint));
            cell
        })
    }

    /// Whether a whole cell comes next.
    pub fn is_next(&self, reader: &Reader) -> bool {
        self.read(&mut reader.clone()).is_ok()
    }

    /// Rejects an output that does not begin as an answer. `meaning` completes "expected ...".
    ///
    /// If a route comes later, the answer is wrong rather than unreadable.
    pub fn no_answer(&self, output: &str, meaning: &str) -> Rejection {
        let rejection = Reader::new(output).expected(meaning);
        match self.trace(output).next() {
            Some(_) => Rejection::illegal(rejection.to_string()),
            None => rejection,
        }
    }

    pub(super) fn read(&self, reader: &mut Reader) -> Result<Written, Rejection> {
        reader.expect(self.open)?;
        let row = reader.number("a row")?;
        reader.expect(self.comma)?;
        let col = reader.number("a column")?;
        reader.expect(self.close)?;
        Ok(Written { row, col })
    }

    pub(super) fn cell(&self, written: Written) -> Option<Cell> {
        let index = |number| usize::try_from(number).ok()?.checked_sub(self.first);
        Some(Cell::new(index(written.row)?, index(written.col)?))
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        let number = |index| (index + self.first) as i64;
        self.quote(Written { row: number(cell.row), col: number(cell.col) })
    }

    pub(super) fn quote(&self, Written { row, col }: Written) -> String {
        format!("{}{row}{}{col}{}", self.open, self.comma, self.close)
    }
}
