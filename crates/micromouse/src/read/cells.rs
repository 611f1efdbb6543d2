//! The two formats that give each cell's four walls: lines of `x y N E S W`, and a byte a cell.

use std::collections::HashMap;
use std::ops::Range;

use puzzle_core::grid::Direction;
use puzzle_core::{Line, ParseError, Place, Source};

use super::too_large;
use crate::Maze;
use crate::maze::MAX_SIDE;

/// Past the largest binary maze, so that one with a few bytes too many is still known as such.
pub const MAX_BINARY_BYTES: usize = 4096;
const SIDES: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    x: usize,
    y: usize,
}

/// For each cell, a bit for each wall: N = 1, E = 2, S = 4, W = 8.
#[derive(Default)]
struct Walls(HashMap<Position, u8>);

impl Walls {
    /// Fails if the cell contradicts one that came before.
    fn add(&mut self, Position { x, y }: Position, walls: u8) -> Result<(), String> {
        if self.0.insert(Position { x, y }, walls).is_some() {
            return Err(format!("cell ({x}, {y}) is listed twice"));
        }
        let neighbours = [(x, y + 1), (x + 1, y), (x, y.wrapping_sub(1)), (x.wrapping_sub(1), y)];
        for (side, (other_x, other_y)) in neighbours.into_iter().enumerate() {
            let has_wall = walls >> side & 1 == 1;
            let other = self.0.get(&Position { x: other_x, y: other_y });
            if other.is_some_and(|other| (other >> ((side + 2) % 4) & 1 == 1) != has_wall) {
                let [ours, theirs] = if has_wall { ["a", "none"] } else { ["no", "one"] };
                return Err(format!(
                    "cell ({x}, {y}) has {ours} wall to the {}, but its neighbour ({other_x}, {other_y}) has {theirs} there",
                    SIDES[side]
                ));
            }
        }
        Ok(())
    }

    fn into_maze(self) -> Result<Maze, String> {
        let width = self.0.keys().map(|cell| cell.x + 1).max().unwrap_or(1);
        let height = self.0.keys().map(|cell| cell.y + 1).max().unwrap_or(1);
        let mut all = (0..width).flat_map(|x| (0..height).map(move |y| Position { x, y }));
        if let Some(Position { x, y }) = all.find(|cell| !self.0.contains_key(cell)) {
            return Err(format!(
                "expected every cell of a {width}×{height} maze, found no ({x}, {y})"
            ));
        }
        Ok(Maze::new(height, width, |cell, way: Direction| {
            self.0[&Position { x: cell.col, y: height - 1 - cell.row }] >> way as u8 & 1 == 0
        }))
    }
}

/// Text is mostly printable, even in UTF-16; a binary maze has only bytes below 16.
pub fn is_binary(bytes: &[u8]) -> bool {
    let is_blank = bytes.iter().all(u8::is_ascii_whitespace);
    !is_blank && 4 * bytes.iter().filter(|&&byte| byte < 16).count() > 3 * bytes.len()
}

/// A position in it is line 1, with the byte's number as the column.
pub fn binary(bytes: &[u8]) -> Result<Maze, ParseError> {
    let refuse = |index: usize, message: String| Place::at(1, index + 1).error(message);
    let length = bytes.len();
    if length != 256 && length != 1024 {
        return Err(refuse(
            0,
            format!("expected a binary maze of 256 or 1024 bytes, found {length}"),
        ));
    }
    let mut walls = Walls::default();
    for (index, &byte) in bytes.iter().enumerate() {
        let (x, y) = (index / length.isqrt(), index % length.isqrt());
        if byte > 15 {
            return Err(refuse(
                index,
                format!("expected a byte below 16 for cell ({x}, {y}), found {byte}"),
            ));
        }
        walls.add(Position { x, y }, byte).map_err(|fault| refuse(index, fault))?;
    }
    walls.into_maze().map_err(|fault| refuse(length, fault))
}

/// For a line of six numbers, whether they make a cell.
pub fn as_first_cell(line: &Line) -> Option<Result<(), ParseError>> {
    let is_number =
        |span: &Range<usize>| line.text()[span.clone()].bytes().all(|c| c.is_ascii_digit());
    let words = words(line);
    (words.len() == 6 && words.iter().all(is_number)).then(|| add_line(line, &mut Walls::default()))
}

pub fn listing(first: &Line, source: &mut Source) -> Result<Maze, ParseError> {
    let mut walls = Walls::default();
    add_line(first, &mut walls)?;
    while let Some(line) = source.next_line()? {
        add_line(&line, &mut walls)?;
    }
    walls.into_maze().map_err(|fault| source.next_place().error(fault))
}

fn add_line(line: &Line, walls: &mut Walls) -> Result<(), ParseError> {
    let words = words(line);
    let whole = || line.place(0..line.text().len());
    let [x, y, sides @ ..] = match <[_; 6]>::try_from(words) {
        Ok(six) => six,
        Err(words) if words.is_empty() => return Ok(()),
        Err(words) => {
            let found = if words.len() < 6 { "fewer" } else { "more" };
            return Err(
                whole().error(format!("expected the six numbers `x y N E S W`, found {found}"))
            );
        }
    };
    let unexpected = |span, expected: &str| {
        let place = line.place(span);
        place.error(format!("expected {expected}, found `{}`", place.marked))
    };
    let coordinate = |span: Range<usize>| match line.text()[span.clone()].parse() {
        Ok(value) if value < MAX_SIDE => Ok(value),
        Ok(_) => Err(too_large(&line.place(span))),
        Err(_) => Err(unexpected(span, "a coordinate")),
    };
    let position = Position { x: coordinate(x)?, y: coordinate(y)? };
    let mut bits = 0;
    for (side, span) in sides.into_iter().enumerate() {
        match &line.text()[span.clone()] {
            "0" => {}
            "1" => bits |= 1 << side,
            _ => return Err(unexpected(span, &format!("0 or 1 for the {} wall", SIDES[side]))),
        }
    }
    walls.add(position, bits).map_err(|fault| whole().error(fault))
}

/// The first seven words before any `//`, which is enough to know that there are too many.
fn words(line: &Line) -> Vec<Range<usize>> {
    let text = line.text().split("//").next().unwrap_or_default();
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut end = 0;
    let spans = text.split_inclusive(is_separator).map(|piece| {
        end += piece.len();
        end - piece.len()..end - piece.len() + piece.trim_end_matches(is_separator).len()
    });
    spans.filter(|span| !span.is_empty()).take(7).collect()
}
