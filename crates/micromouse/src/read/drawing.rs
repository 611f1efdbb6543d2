//! The drawn format: lines of posts and lines of cells in turn, four columns to a cell.

use std::collections::BTreeSet;

use puzzle_core::grid::{Cell, Direction};
use puzzle_core::{Line, ParseError, Place, Source};

use super::too_large;
use crate::Maze;
use crate::maze::MAX_SIDE;

/// Whether `line` is a line of posts, and no word that happens to look like one, as "outgo" does.
pub fn begins_at(line: &Line) -> bool {
    let text = line.text().trim();
    let length = text.chars().count();
    length > 1
        && length % 4 == 1
        && text.chars().step_by(4).all(is_post)
        && !text.chars().all(char::is_alphanumeric)
}

/// Whether `line` was meant as a line of posts, though it may be damaged.
fn resembles_posts(line: &Line) -> bool {
    let text = line.text().trim();
    let strokes = text.chars().filter(|&c| is_post(c) || c == '-').count();
    begins_at(line) || (text.starts_with(is_post) && text.contains('-') && 2 * strokes > text.len())
}

fn is_post(c: char) -> bool {
    c == '+' || c == 'o'
}

/// Where a drawing stands on its lines.
struct Frame {
    indent: usize,
    width: usize,
}

/// The characters of one line that are inside the frame, with spaces for any that are missing.
struct Strip<'a> {
    line: &'a Line<'a>,
    indent: usize,
    chars: Vec<char>,
}

impl Strip<'_> {
    fn place(&self, column: usize) -> Place {
        let text = self.line.text();
        let start = text.char_indices().nth(self.indent + column).map_or(text.len(), |(at, _)| at);
        self.line.place(start..start + 1)
    }

    fn is_clear(&self, column: usize) -> bool {
        self.chars[column].is_whitespace()
    }
}

impl Frame {
    fn strip<'a>(&self, line: &'a Line) -> Result<Strip<'a>, ParseError> {
        let columns = self.indent..=self.indent + 4 * self.width;
        let mut chars = vec![' '; 4 * self.width + 1];
        for (column, (at, c)) in line.text().trim_end().char_indices().enumerate() {
            let is_inside = columns.contains(&column);
            let fault = match c {
                '\t' if is_inside => "expected spaces in the drawing, found a tab".to_owned(),
                _ if is_inside => {
                    chars[column - self.indent] = c;
                    continue;
                }
                _ if c.is_whitespace() => continue,
                _ => format!(
                    "expected this line to be as wide as the drawing's first, found `{c}` outside it"
                ),
            };
            return Err(line.place(at..at + 1).error(fault));
        }
        Ok(Strip { line, indent: self.indent, chars })
    }

    /// Whether `line` is plainly a line of cells, and so must not be skipped as other text.
    fn holds_cells(&self, line: &Line) -> bool {
        let belongs = |(column, c): (usize, &char)| match column % 4 {
            0 => !c.is_alphanumeric(),
            _ => matches!(c, ' ' | 'S' | 'G'),
        };
        let is_row = |strip: Strip| {
            let is_walled = strip.chars[0] == '|' && strip.chars[4 * self.width] == '|';
            is_walled || strip.chars.iter().enumerate().all(belongs)
        };
        !line.text().trim().is_empty() && self.strip(line).is_ok_and(is_row)
    }
}

#[derive(Default)]
struct Drawing {
    /// Row by row, whether each cell is open to the east, and to the south.
    east: Vec<bool>,
    south: Vec<bool>,
    height: usize,
    has_west_walls: bool,
    start: Option<Cell>,
    goals: BTreeSet<Cell>,
}

/// Reads on from `top`, the first line of posts, which came after the line `above`.
pub fn read(above: Option<&Line>, top: Line, source: &mut Source) -> Result<Maze, ParseError> {
    let indent = top.text().chars().take_while(|c| c.is_whitespace()).count();
    let frame = Frame { indent, width: top.text().trim().chars().count() / 4 };
    if frame.width > MAX_SIDE {
        return Err(too_large(&top.place(0..0)));
    }
    if let Some(cells) = above.filter(|line| frame.holds_cells(line)) {
        return Err(cells
            .place(0..0)
            .error("expected a whole line of posts above this line of cells"));
    }

    let mut drawing = Drawing::default();
    let mut text_below = Vec::new();
    while let Some(cells) = source.next_line()?.map(Line::into_owned) {
        let posts = source.next_line()?.map(Line::into_owned);
        match &posts {
            Some(posts) if resembles_posts(posts) || frame.holds_cells(&cells) => {
                drawing.add_row(&frame.strip(&cells)?, &frame.strip(posts)?)?;
            }
            None if frame.holds_cells(&cells) => {
                return Err(source
                    .next_place()
                    .error("expected a line of posts, found the end of the input"));
            }
            _ => {
                text_below.extend(posts);
                break;
            }
        }
    }
    if drawing.height == 0 {
        return Err(top
            .place(0..0)
            .error("expected a line of cells and a line of posts below this one"));
    }
    let refuse_stray = |line: &Line| match begins_at(line) {
        true => {
            Err(line.place(0..0).error("expected one unbroken drawing, found more after its end"))
        }
        false => Ok(()),
    };
    text_below.iter().try_for_each(refuse_stray)?;
    while let Some(line) = source.next_line()? {
        refuse_stray(&line)?;
    }
    Ok(drawing.into_maze(frame.width))
}

impl Drawing {
    fn add_row(&mut self, cells: &Strip, posts: &Strip) -> Result<(), ParseError> {
        if self.height == MAX_SIDE {
            return Err(too_large(&cells.place(0)));
        }
        if begins_at(cells.line) {
            return Err(cells
                .place(0)
                .error("expected a line of cells, found a second line of posts"));
        }
        // Only where the outer edge is left undrawn can a row be blank.
        self.has_west_walls |= !cells.is_clear(0);
        if self.has_west_walls && cells.line.text().trim().is_empty() {
            return Err(cells.place(0).error("expected a line of cells, found a blank line"));
        }
        if let Some(column) =
            (0..posts.chars.len()).step_by(4).find(|&at| !is_post(posts.chars[at]))
        {
            let found = if posts.is_clear(column) {
                "none".to_owned()
            } else {
                format!("`{}`", posts.chars[column])
            };
            return Err(posts
                .place(column)
                .error(format!("expected a post, `+` or `o`, found {found}")));
        }
        for col in 0..cells.chars.len() / 4 {
            self.east.push(cells.is_clear(4 * col + 4));
            self.south.push(posts.is_clear(4 * col + 2));
            let cell = Cell::new(self.height, col);
            for column in 4 * col + 1..4 * col + 4 {
                match cells.chars[column] {
                    'G' => _ = self.goals.insert(cell),
                    'S' if self.start.replace(cell).is_some() => {
                        return Err(cells
                            .place(column)
                            .error("expected one start, found a second `S`"));
                    }
                    // A wall that has slipped sideways would otherwise vanish without a word.
                    '|' => {
                        return Err(cells
                            .place(column)
                            .error("expected this wall in line with the posts"));
                    }
                    _ => {}
                }
            }
        }
        self.height += 1;
        Ok(())
    }

    fn into_maze(self, width: usize) -> Maze {
        let unmarked = Maze::new(self.height, width, |cell, way| {
            let passages = if way == Direction::Right { &self.east } else { &self.south };
            passages[cell.row * width + cell.col]
        });
        Maze {
            start: self.start.unwrap_or(unmarked.start),
            goals: if self.goals.is_empty() { unmarked.goals } else { self.goals },
            passages: unmarked.passages,
        }
    }
}
