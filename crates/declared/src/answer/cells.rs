//! Writes `{route}`. A long route names each row and column many times, and copying their text is
//! ten times faster than formatting it.

use std::io::{self, Write};

use puzzle_core::grid::{Cell, Direction};

use crate::rules::{CellField, Piece, Rules};

/// Cells written at a time.
const BATCH: usize = 8192;
/// The most rows, and the most columns, whose text is kept.
const MAX_CACHED: usize = 16_384;
/// A shorter route does not repay a cache.
const MIN_MOVES_TO_CACHE: usize = 64;
/// The bytes of one [`Numeral`].
const ROOM: usize = 24;
/// Of a row's or a column's number.
const MAX_DIGITS: usize = 9;

pub fn write_route(
    rules: &Rules,
    start: Cell,
    moves: &[Direction],
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some([mut first, mut second]) = caches(rules, moves.len()) else {
        let mut cell = start;
        let later = moves.iter().map(|heading| {
            cell = cell.step(*heading);
            cell
        });
        return write_each(rules, [start].into_iter().chain(later), out);
    };
    write_each(rules, [start].into_iter(), out)?;
    let is_row_first = first.field == CellField::Row;
    let mut buffer = vec![0; 2 * ROOM * moves.len().min(BATCH)];
    let mut cell = Cell::new(start.row + rules.count_from, start.col + rules.count_from);
    for batch in moves.chunks(BATCH) {
        let mut used = 0;
        for heading in batch {
            cell = cell.step(*heading);
            let numbers = if is_row_first { [cell.row, cell.col] } else { [cell.col, cell.row] };
            used += first.copy(numbers[0], &mut buffer[used..]);
            used += second.copy(numbers[1], &mut buffer[used..]);
        }
        out.write_all(&buffer[..used])?;
    }
    Ok(())
}

/// The plain way, for any cells and any notation.
pub fn write_each(
    rules: &Rules,
    cells: impl Iterator<Item = Cell>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = String::new();
    let mut digits = itoa::Buffer::new();
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            text += &rules.between;
        }
        // Signed, since a wrong solver may step past the top or the left edge.
        let [row, col] =
            [cell.row, cell.col].map(|index| index.wrapping_add(rules.count_from).cast_signed());
        for piece in &rules.cell {
            text += match piece {
                Piece::Text(text) => text,
                Piece::Field(CellField::Row) => digits.format(row),
                Piece::Field(CellField::Col) => digits.format(col),
            };
        }
        if text.len() >= BATCH {
            out.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    out.write_all(text.as_bytes())
}

/// For the two halves of each cell after the first, such as `->(12,` and `7)`. `None` if the route
/// is too short or its punctuation too long.
fn caches(rules: &Rules, moves: usize) -> Option<[Numerals; 2]> {
    if moves < MIN_MOVES_TO_CACHE {
        return None;
    }
    let mut texts = vec![rules.between.clone()];
    let mut fields = Vec::new();
    for piece in &rules.cell {
        match piece {
            Piece::Text(text) => texts[fields.len()] += text,
            Piece::Field(field) => {
                fields.push(*field);
                texts.push(String::new());
            }
        }
    }
    let [open, middle, close] = <[String; 3]>::try_from(texts).ok()?;
    let size = moves.min(MAX_CACHED).next_power_of_two();
    Some([
        Numerals::new(size, fields[0], open, String::new())?,
        Numerals::new(size, fields[1], middle, close)?,
    ])
}

/// A number with its punctuation.
#[derive(Clone, Copy)]
struct Numeral {
    text: [u8; ROOM],
    length: u32,
    number: u32,
}

/// One slot for each remainder, so that its size does not depend on the maze's.
struct Numerals {
    slots: Vec<Numeral>,
    field: CellField,
    before: String,
    after: String,
}

impl Numerals {
    /// `size` is a power of two.
    fn new(size: usize, field: CellField, before: String, after: String) -> Option<Self> {
        // No maze has a row or a column of this number, so an empty slot never matches.
        let empty = Numeral { text: [0; ROOM], length: 0, number: u32::MAX };
        let fits = before.len() + MAX_DIGITS + after.len() <= ROOM;
        fits.then(|| Self { slots: vec![empty; size], field, before, after })
    }

    /// Writes [`ROOM`] bytes, since a fixed size is quickest, and says how many of them count.
    #[inline]
    fn copy(&mut self, number: usize, buffer: &mut [u8]) -> usize {
        let slot = number & (self.slots.len() - 1);
        if self.slots[slot].number != number as u32 {
            self.slots[slot] = self.spell(number as u32);
        }
        buffer[..ROOM].copy_from_slice(&self.slots[slot].text);
        self.slots[slot].length as usize
    }

    #[cold]
    fn spell(&self, number: u32) -> Numeral {
        let mut numeral = Numeral { text: [0; ROOM], length: 0, number };
        for piece in [&self.before, itoa::Buffer::new().format(number), &self.after] {
            let end = numeral.length as usize;
            numeral.text[end..][..piece.len()].copy_from_slice(piece.as_bytes());
            numeral.length += piece.len() as u32;
        }
        numeral
    }
}
