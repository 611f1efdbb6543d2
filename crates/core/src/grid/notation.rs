//! Routes as lists of coordinates.

use std::io::{self, Write};

use super::Cell;
use super::numerals::Numerals;
use crate::reader::quoted;
use crate::{Reader, Rejection};

/// Openings of a cell tried in search of a route, so that a flood of them is dealt with quickly.
const MAX_FALSE_STARTS: usize = 1000;
/// Bytes written at a time.
const BATCH: usize = 64 << 10;
/// The most rows, and the most columns, whose text is kept.
const MAX_CACHED: usize = 16_384;

/// How a puzzle writes a route, such as `(1,1)->(2,1)` or `[0, 0], [1, 0]`.
///
/// Anyone may have written a cell, so it can be outside any grid. Above or left of all, it wraps, as
/// with [`Cell::step`].
#[derive(Clone, Copy, Debug)]
pub struct Notation<'a> {
    around: [&'a str; 3],
    between: &'a str,
    count_from: usize,
    is_col_first: bool,
}

/// What a written cell lacks. Most are only looked at, so the message is not made yet.
#[derive(Debug)]
pub enum Missing<'a> {
    /// This punctuation.
    Text(&'a str),
    /// A number. It completes "expected ...".
    Number(&'static str),
}

impl<'a> Notation<'a> {
    /// A cell is a row and a column with the three texts `around` them, and `between` joins cells.
    pub const fn new(around: [&'a str; 3], between: &'a str, count_from: usize) -> Self {
        Self { around, between, count_from, is_col_first: false }
    }

    /// With the column before the row, as in `(x,y)`.
    #[must_use]
    pub const fn col_first(self) -> Self {
        Self { is_col_first: true, ..self }
    }

    /// What joins two cells.
    pub fn between(&self) -> &'a str {
        self.between
    }

    /// Writes `cells`, with no line end.
    pub fn write(
        &self,
        mut cells: impl Iterator<Item = Cell>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [open, comma, close] = self.around;
        let Some(start) = cells.next() else { return Ok(()) };
        out.write_all(self.spell(start).as_bytes())?;
        // Each later cell is two ready-made pieces, such as `->(12,` and `7)`.
        let size = cells.size_hint().0.clamp(2, MAX_CACHED).next_power_of_two();
        let mut firsts = Numerals::new(size, [self.between, open], comma);
        let mut seconds = Numerals::new(size, ["", ""], close);
        let batch = BATCH.min(16 * size);
        let mut buffer = vec![0; batch + firsts.room() + seconds.room()];
        let mut used = 0;
        for cell in cells {
            let [first, second] = self.numbers(cell);
            used += firsts.write(first, &mut buffer[used..]);
            used += seconds.write(second, &mut buffer[used..]);
            if used >= batch {
                out.write_all(&buffer[..used])?;
                used = 0;
            }
        }
        out.write_all(&buffer[..used])
    }

    /// What [`Self::write`] would write.
    pub fn join(&self, cells: &[Cell]) -> String {
        let mut text = Vec::new();
        self.write(cells.iter().copied(), &mut text).expect("a vector takes every byte");
        String::from_utf8(text).expect("only text was written")
    }

    /// For a message: as a route has it, unless that would not read as one thing.
    pub fn name(&self, cell: Cell) -> String {
        let name = self.spell(cell);
        let is_bare = self.around[0].is_empty();
        if is_bare || name.contains('\n') { quoted(&name) } else { name.trim().to_owned() }
    }

    fn spell(&self, cell: Cell) -> String {
        let [open, comma, close] = self.around;
        let [first, second] = self.numbers(cell).map(usize::cast_signed);
        format!("{open}{first}{comma}{second}{close}")
    }

    #[inline]
    fn numbers(&self, Cell { row, col }: Cell) -> [usize; 2] {
        let numbers = if self.is_col_first { [col, row] } else { [row, col] };
        numbers.map(|number| number.wrapping_add(self.count_from))
    }

    /// Reads one cell. On a fault, `reader` stands at it.
    pub fn read(&self, reader: &mut Reader) -> Result<Cell, Missing<'a>> {
        let (mut cell, mut is_row) = (Cell::new(0, 0), !self.is_col_first);
        let [open, comma, close] = self.around;
        for text in [open, comma] {
            take(text, reader)?;
            let (line, meaning) =
                if is_row { (&mut cell.row, "a row") } else { (&mut cell.col, "a column") };
            let number: isize = reader.take_number().ok_or(Missing::Number(meaning))?;
            *line = number.cast_unsigned().wrapping_sub(self.count_from);
            is_row = !is_row;
        }
        take(close, reader)?;
        Ok(cell)
    }

    /// Takes what joins two cells and the cell after it, if both come next.
    pub fn take_next(&self, reader: &mut Reader) -> Option<Cell> {
        let mut ahead = *reader;
        take(self.between, &mut ahead).ok()?;
        let cell = self.read(&mut ahead).ok()?;
        *reader = ahead;
        Some(cell)
    }

    /// Where [`Self::take_next`] takes nothing but the route seems to go on: the fault in its writing.
    pub fn broken_step(&self, reader: &Reader) -> Option<Rejection> {
        let mut ahead = *reader;
        if take(self.between, &mut ahead).is_err() {
            let meaning = format!("{} between cells", quoted(self.between));
            return self.is_next(reader).then(|| reader.expected(&meaning));
        }
        let missing = self.read(&mut ahead).err()?;
        (ahead.offset() > reader.offset()).then(|| missing.rejection(&ahead))
    }

    /// Whether a whole cell comes next.
    pub fn is_next(&self, reader: &Reader) -> bool {
        self.read(&mut { *reader }).is_ok()
    }

    /// The first whole cell anywhere in `output`, if cells have punctuation to find them by.
    pub fn find_route<'o>(&self, output: &'o str) -> Option<Reader<'o>> {
        let open = self.around[0].trim_start().chars().next()?;
        let starts = output.match_indices(open).take(MAX_FALSE_STARTS);
        starts.map(|(at, _)| Reader::new(&output[at..])).find(|reader| self.is_next(reader))
    }

    /// The cells of the first route in `output`, for as long as they can be read and drawn.
    pub fn trace(self, output: &str) -> impl Iterator<Item = Cell> {
        let mut reader = self.find_route(output).unwrap_or(Reader::new(""));
        let start = self.read(&mut reader).ok();
        let cells = std::iter::successors(start, move |_| self.take_next(&mut reader));
        cells.take_while(|cell| !cell.is_negative())
    }

    /// Rejects an output that does not begin as an answer. `meaning` completes "expected ...".
    ///
    /// If a route comes later, the answer is wrong rather than unreadable.
    pub fn no_answer(&self, output: &str, meaning: &str) -> Rejection {
        let rejection = Reader::new(output).expected(meaning);
        match self.find_route(output) {
            Some(_) => Rejection::illegal(rejection.to_string()),
            None => rejection,
        }
    }
}

fn take<'a>(text: &'a str, reader: &mut Reader) -> Result<(), Missing<'a>> {
    if reader.take_whole(text) { Ok(()) } else { Err(Missing::Text(text)) }
}

impl Missing<'_> {
    /// `reader` stands where it is missing.
    pub fn rejection(&self, reader: &Reader) -> Rejection {
        match self {
            Self::Text(text) => reader.expected(&quoted(text)),
            Self::Number(meaning) => reader.expected(meaning),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::{Down, Left, Right, Up};
    use crate::grid::Route;

    #[test]
    fn a_route_is_written_as_its_cells_are_spelt_and_reads_back() {
        let short = Notation::new(["<<(", " , ", ")>>"], "-->", 1);
        let long =
            Notation::new(["[a cell in the column ", " and the row ", "]"], " ", 0).col_first();
        let circle = [Right, Down, Left, Up].map(|way| [way].repeat(MAX_CACHED + 9)).concat();
        for notation in [short, long] {
            for start in [Cell::new(0, 0), Cell::new((1 << 28) - 2 * MAX_CACHED, 99)] {
                for length in [0, 1, 2, 63, 64, 4 * MAX_CACHED] {
                    let cells: Vec<_> =
                        Route::new(start, circle[..length].to_vec(), 0).cells().collect();
                    let spelt: Vec<_> = cells.iter().map(|&cell| notation.spell(cell)).collect();
                    let written = notation.join(&cells);
                    assert!(written == spelt.join(notation.between), "{length} from {start:?}");
                    assert!(notation.trace(&written).eq(cells), "{length} from {start:?}");
                }
            }
        }
    }
}
