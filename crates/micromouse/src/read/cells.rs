//! The two formats that give each cell's four walls: lines of `x y N E S W`, and a byte a cell.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::Range;

use puzzle_core::grid::Direction;
use puzzle_core::{Line, ParseError, Place, Source};

use super::too_large;
use crate::Maze;
use crate::maze::{MAX_SIDE, Passages};

/// Past the largest binary maze, so that one with a few bytes too many is still known as such.
pub const MAX_BINARY_BYTES: usize = 4096;

/// A cell as users count it, from the south-west corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    x: usize,
    y: usize,
}

impl Position {
    /// Past the south or west edge it is a position that no maze has.
    fn neighbour(self, side: Direction) -> Self {
        let (down, right) = side.offset();
        Self { x: self.x.wrapping_add_signed(right), y: self.y.wrapping_add_signed(-down) }
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One cell's walls as the binary format has them: N = 1, E = 2, S = 4, W = 8. That is a bit for
/// each of [`Direction::FOUR`], in order.
#[derive(Clone, Copy, Default)]
struct Walls(u8);

impl Walls {
    fn has(self, side: Direction) -> bool {
        self.0 & (1 << side as u8) != 0
    }

    fn add(&mut self, side: Direction) {
        self.0 |= 1 << side as u8;
    }
}

fn side_name(side: Direction) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}

/// The cells read so far. They come in any order, so the size is known only at the end.
#[derive(Default)]
struct Cells(HashMap<Position, Walls>);

impl Cells {
    /// Fails if the cell contradicts one that came before.
    fn add(&mut self, position: Position, walls: Walls) -> Result<(), String> {
        if self.0.insert(position, walls).is_some() {
            return Err(format!("cell {position} is listed twice"));
        }
        for side in Direction::FOUR {
            let neighbour = position.neighbour(side);
            if let Some(other) = self.0.get(&neighbour)
                && other.has(side.opposite()) != walls.has(side)
            {
                let (ours, theirs) = if walls.has(side) { ("a", "none") } else { ("no", "one") };
                return Err(format!(
                    "cell {position} has {ours} wall to the {}, \
                     but its neighbour {neighbour} has {theirs} there",
                    side_name(side)
                ));
            }
        }
        Ok(())
    }

    fn into_maze(self) -> Result<Maze, String> {
        let width = self.0.keys().map(|cell| cell.x + 1).max().unwrap_or(1);
        let height = self.0.keys().map(|cell| cell.y + 1).max().unwrap_or(1);
        for x in 0..width {
            for y in 0..height {
                let position = Position { x, y };
                if !self.0.contains_key(&position) {
                    return Err(format!(
                        "expected every cell of a {width}×{height} maze, found no {position}"
                    ));
                }
            }
        }
        Ok(Maze::unmarked(Passages::new(height, width, |cell, way| {
            let position = Position { x: cell.col, y: height - 1 - cell.row };
            !self.0[&position].has(way)
        })))
    }
}

/// Text is mostly printable, even in UTF-16; a binary maze has only bytes below 16.
pub fn is_binary(bytes: &[u8]) -> bool {
    let is_blank = bytes.iter().all(u8::is_ascii_whitespace);
    let low_bytes = bytes.iter().filter(|&&byte| byte < 16).count();
    // Over three quarters and not all, so that a damaged maze gets the binary format's error.
    !is_blank && 4 * low_bytes > 3 * bytes.len()
}

pub fn binary(bytes: &[u8]) -> Result<Maze, ParseError> {
    let length = bytes.len();
    if length != 256 && length != 1024 {
        let message = format!("expected a binary maze of 256 or 1024 bytes, found {length}");
        return Err(place_of_byte(0).error(message));
    }
    let side = length.isqrt();
    let mut cells = Cells::default();
    for (index, &byte) in bytes.iter().enumerate() {
        let position = Position { x: index / side, y: index % side };
        if byte > 15 {
            let message = format!("expected a byte below 16 for cell {position}, found {byte}");
            return Err(place_of_byte(index).error(message));
        }
        cells.add(position, Walls(byte)).map_err(|fault| place_of_byte(index).error(fault))?;
    }
    cells.into_maze().map_err(|fault| place_of_byte(length).error(fault))
}

/// A binary input has no lines, so it is line 1, with the byte's number as the column.
fn place_of_byte(index: usize) -> Place {
    Place::at(1, index + 1)
}

pub fn is_six_numbers(line: &Line) -> bool {
    let words = words(line);
    words.len() == 6 && words.into_iter().all(|span| is_number(&line.text()[span]))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|c| c.is_ascii_digit())
}

/// Fails unless a listing can begin with `line`.
pub fn check_first_cell(line: &Line) -> Result<(), ParseError> {
    add_line(line, &mut Cells::default())
}

pub fn listing(first: &Line, source: &mut Source) -> Result<Maze, ParseError> {
    let mut cells = Cells::default();
    add_line(first, &mut cells)?;
    while let Some(line) = source.next_line()? {
        add_line(&line, &mut cells)?;
    }
    cells.into_maze().map_err(|fault| source.next_place().error(fault))
}

fn add_line(line: &Line, cells: &mut Cells) -> Result<(), ParseError> {
    let whole_line = 0..line.text().len();
    let [x, y, sides @ ..] = match <[_; 6]>::try_from(words(line)) {
        Ok(six) => six,
        Err(words) if words.is_empty() => return Ok(()),
        Err(words) => {
            let found = if words.len() < 6 { "fewer" } else { "more" };
            let message = format!("expected the six numbers `x y N E S W`, found {found}");
            return Err(line.place(whole_line).error(message));
        }
    };
    let position = Position { x: coordinate(line, x)?, y: coordinate(line, y)? };
    let mut walls = Walls::default();
    for (side, span) in Direction::FOUR.into_iter().zip(sides) {
        match &line.text()[span.clone()] {
            "0" => {}
            "1" => walls.add(side),
            _ => {
                let expected = format!("0 or 1 for the {} wall", side_name(side));
                return Err(unexpected(line, span, &expected));
            }
        }
    }
    cells.add(position, walls).map_err(|fault| line.place(whole_line).error(fault))
}

fn coordinate(line: &Line, span: Range<usize>) -> Result<usize, ParseError> {
    match line.text()[span.clone()].parse() {
        Ok(value) if value < MAX_SIDE => Ok(value),
        Ok(_) => Err(too_large(&line.place(span))),
        Err(_) => Err(unexpected(line, span, "a coordinate")),
    }
}

fn unexpected(line: &Line, span: Range<usize>, expected: &str) -> ParseError {
    let place = line.place(span);
    place.error(format!("expected {expected}, found `{}`", place.marked))
}

/// The first seven words before any `//`, which is enough to know that there are too many.
fn words(line: &Line) -> Vec<Range<usize>> {
    let text = match line.text().split_once("//") {
        Some((before_comment, _)) => before_comment,
        None => line.text(),
    };
    let mut spans = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if !word.is_empty() {
            spans.push(start..start + word.len());
        }
        if spans.len() == 7 {
            break;
        }
        start += piece.len();
    }
    spans
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}
