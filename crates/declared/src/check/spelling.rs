//! Reads the cells and the letters of a route.

use puzzle_core::grid::{Cell, Missing};
use puzzle_core::host::quoted;
use puzzle_core::{Reader, Rejection};

use crate::answer::spell;
use crate::maze::Maze;
use crate::rules::{CellField, Piece, Rules};
use crate::world::NOWHERE;

/// Openings of a cell tried in search of a route, so that a flood of them is dealt with quickly.
const MAX_FALSE_STARTS: usize = 1000;

#[derive(Clone, Copy)]
pub struct Spelling<'a>(pub &'a Rules);

/// One cell of `{route}`.
#[derive(Clone, Copy, Default)]
pub struct Stop {
    /// The level, the row and the column, from 0. Before the first, they wrap.
    place: [usize; 3],
    /// That of the move which leaves it.
    pub letter: Option<usize>,
}

impl Stop {
    #[inline]
    pub fn cell(self, maze: &Maze) -> Cell {
        match self.place {
            [0, row, col] if maze.levels == 1 => Cell::new(row, col),
            [level, row, col] if level < maze.levels && row < maze.rows() => {
                Cell::new(level * maze.rows() + row, col)
            }
            _ => NOWHERE,
        }
    }
}

impl<'a> Spelling<'a> {
    /// On a fault, `reader` stands at it.
    #[inline]
    pub fn read(self, reader: &mut Reader) -> Result<Stop, Missing<'a>> {
        let mut stop = Stop::default();
        for piece in &self.0.cell {
            let (axis, meaning) = match piece {
                Piece::Text(text) if reader.take_whole(text) => continue,
                Piece::Text(text) => return Err(Missing::Text(text)),
                Piece::Field(CellField::Move) => {
                    stop.letter = Some(self.letter(reader, true).ok_or(Missing::Number("a move"))?);
                    continue;
                }
                Piece::Field(CellField::Level) => (0, "a level"),
                Piece::Field(CellField::Row) => (1, "a row"),
                Piece::Field(CellField::Col) => (2, "a column"),
            };
            let number: isize = reader.take_number().ok_or(Missing::Number(meaning))?;
            stop.place[axis] = number.cast_unsigned().wrapping_sub(self.0.count_from);
        }
        Ok(stop)
    }

    /// Takes what joins two cells and the cell after it, if both come next.
    #[inline]
    pub fn take_next(self, reader: &mut Reader) -> Option<Stop> {
        let mut ahead = *reader;
        let stop = ahead.take_whole(&self.0.between).then(|| self.read(&mut ahead))?.ok()?;
        *reader = ahead;
        Some(stop)
    }

    /// Takes the next letter of `{letters}`, with what joins it to the last.
    #[inline]
    pub fn take_letter(self, reader: &mut Reader, is_first: bool) -> Option<usize> {
        let between = &self.0.letters.between;
        if between.is_empty() {
            return self.letter(reader, false);
        }
        let mut ahead = *reader;
        let letter = (is_first || ahead.take(between)).then(|| self.letter(&mut ahead, true))??;
        *reader = ahead;
        Some(letter)
    }

    /// One that `stands_apart` is not taken from the front of a longer number.
    #[inline]
    fn letter(self, reader: &mut Reader, stands_apart: bool) -> Option<usize> {
        let next = *reader.rest().as_bytes().first()?;
        self.0.letters.texts.iter().position(|text| {
            let may_match = !next.is_ascii() || text.as_bytes()[0].eq_ignore_ascii_case(&next);
            may_match && if stands_apart { reader.take_whole(text) } else { reader.take(text) }
        })
    }

    /// Completes "expected ...".
    pub fn any_letter(self) -> String {
        if self.0.terrain_moves.is_some() {
            return "`U`, `D`, `L` or `R`".to_owned();
        }
        let letters = &self.0.letters;
        let of_moves = (0..letters.texts.len()).filter(|&letter| Some(letter) != letters.end);
        let of_moves = Vec::from_iter(of_moves.map(|letter| quoted(&letters.texts[letter])));
        format!("a move ({})", of_moves.join(", "))
    }

    /// Where [`Self::take_next`] takes nothing but the route seems to go on: the fault in its writing.
    pub fn broken_step(self, reader: &Reader) -> Option<Rejection> {
        let mut ahead = *reader;
        if !ahead.take_whole(&self.0.between) {
            let meaning = format!("{} between cells", quoted(&self.0.between));
            return self.read(&mut ahead).is_ok().then(|| reader.expected(&meaning));
        }
        let missing = self.read(&mut ahead).err()?;
        (ahead.offset() > reader.offset()).then(|| missing.rejection(&ahead))
    }

    /// The first whole cell anywhere in `output`, if cells have punctuation to find them by.
    pub fn find_route(self, output: &str) -> Option<Reader<'_>> {
        let [Piece::Text(opening), ..] = &self.0.cell[..] else { return None };
        let starts =
            output.match_indices(opening.trim_start().chars().next()?).take(MAX_FALSE_STARTS);
        starts
            .map(|(at, _)| Reader::new(&output[at..]))
            .find(|&reader| self.read(&mut { reader }).is_ok())
    }

    /// For a message: as a route has it, if that is only its place.
    pub fn name(self, maze: &Maze, cell: Cell) -> String {
        let Rules { cell: template, count_from, .. } = self.0;
        let [level, row, col] =
            maze.place(cell).map(|at| at.wrapping_add(*count_from).cast_signed());
        match self.0.notation() {
            _ if cell == NOWHERE => "outside".to_owned(),
            Some(notation) if maze.levels == 1 => notation.name(cell),
            None if !template.contains(&Piece::Field(CellField::Move)) => {
                quoted(&spell(template, *count_from, maze.place(cell), ""))
            }
            _ if maze.levels > 1 => format!("({row},{col}) of level {level}"),
            _ => format!("({row},{col})"),
        }
    }
}
