//! Writes an input just as its template lays it out.

use std::io::{self, Write};

use puzzle_core::grid::Cell;

use crate::answer::spell;
use crate::maze::{Input, Maze};
use crate::outline::Outline;
use crate::rules::{Cells, End, InputField, Piece, Rules, Tests};

pub fn write(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let rules = &*input.rules;
    let outline = Outline::of(rules);
    let gap = if needs_blank_line(rules, &outline) { "\n" } else { "" };
    if rules.tests == Tests::Counted {
        writeln!(out, "{}", input.tests.len())?;
    }
    for (index, maze) in input.tests.iter().enumerate() {
        if index > 0 {
            out.write_all(gap.as_bytes())?;
        }
        write_test(rules, &outline, maze, out)?;
    }
    if rules.tests == Tests::UntilZero
        && let Some(zeros) = last_line(&outline)
    {
        writeln!(out, "{gap}{zeros}")?;
    }
    Ok(())
}

/// Whether nothing else would tell the rows of one test from what comes after them.
pub fn needs_blank_line(rules: &Rules, outline: &Outline) -> bool {
    let is_digit_mark = |end| matches!(end, End::Mark('0'..='9'));
    let has_digits = !matches!(rules.cells, Cells::Symbols(_))
        || rules.symbols().iter().any(|symbol| symbol.mark.contains(|c: char| c.is_ascii_digit()))
        || is_digit_mark(rules.start)
        || is_digit_mark(rules.goal);
    let mut following = outline.sequel_of_zeros.chars().chain(outline.header_of_zeros.chars());
    let is_parted = match following.find(|c| c.is_alphanumeric()) {
        Some(first) => !(has_digits && first.is_ascii_digit()),
        None => false,
    };
    !outline.gives_rows() && !is_parted
}

/// The header up to the end of its first line of fields, with zeros for them.
pub fn last_line<'a>(outline: &'a Outline) -> Option<&'a str> {
    let zeros = &outline.header_of_zeros;
    let first_field = match outline.header {
        [Piece::Field(_), ..] => 0,
        [Piece::Text(text), _, ..] => text.len(),
        _ => return None,
    };
    let end = zeros[first_field..].find('\n').map_or(zeros.len(), |length| first_field + length);
    Some(zeros[..end].trim_end())
}

fn write_test(
    rules: &Rules,
    outline: &Outline,
    maze: &Maze,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [start, goal] =
        [maze.start, maze.goal].map(|end| maze.place(end).map(|it| it + rules.count_from));
    let heading = |end: usize| maze.headings[end].map_or("", |it| &rules.headings[it as usize]);
    let mut skips_line_end = false;
    for (index, piece) in rules.input.iter().enumerate() {
        let field = match piece {
            Piece::Text(text) => {
                let skipped =
                    text.strip_prefix('\n').filter(|_| std::mem::take(&mut skips_line_end));
                out.write_all(skipped.unwrap_or(text).as_bytes())?;
                continue;
            }
            Piece::Field(field) => *field,
        };
        match field {
            InputField::Levels => write!(out, "{}", maze.levels)?,
            InputField::Rows | InputField::Size => write!(out, "{}", maze.rows())?,
            InputField::Cols => write!(out, "{}", maze.grid.cols())?,
            InputField::StartLevel => write!(out, "{}", start[0])?,
            InputField::StartRow => write!(out, "{}", start[1])?,
            InputField::StartCol => write!(out, "{}", start[2])?,
            InputField::StartHeading => write!(out, "{}", heading(0))?,
            InputField::GoalLevel => write!(out, "{}", goal[0])?,
            InputField::GoalRow => write!(out, "{}", goal[1])?,
            InputField::GoalCol => write!(out, "{}", goal[2])?,
            InputField::GoalHeading => write!(out, "{}", heading(1))?,
            InputField::Budget => write!(out, "{}", maze.budget)?,
            InputField::Number(number) => write!(out, "{}", maze.numbers[number])?,
            InputField::List(list) => {
                let item =
                    |&cell| spell(&rules.lists[list].item, rules.count_from, maze.place(cell), "");
                write!(out, "{}", Vec::from_iter(maze.lists[list].iter().map(item)).join("\n"))?;
                // An empty list has no line.
                let has_own_lines =
                    matches!(&rules.input[..index], [.., Piece::Text(it)] if it.ends_with('\n'));
                skips_line_end = has_own_lines && maze.lists[list].is_empty();
            }
            InputField::Grid => {
                write_grid(rules, maze, out)?;
                if needs_line_end(outline) {
                    writeln!(out)?;
                }
            }
        }
    }
    match rules.input.last() {
        Some(Piece::Text(text)) if text.ends_with('\n') => Ok(()),
        _ if skips_line_end => Ok(()),
        _ => writeln!(out),
    }
}

/// Whether the template goes on in the last row's line, where nothing tells that row's end.
fn needs_line_end(outline: &Outline) -> bool {
    let rest_of_line = outline.sequel_of_zeros.lines().next().unwrap_or_default();
    let is_told = outline.gives_size() && rest_of_line.starts_with(' ');
    !is_told && rest_of_line.contains(char::is_alphanumeric)
}

/// Without the last row's line end.
fn write_grid(rules: &Rules, maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let symbols = rules.symbols();
    let implied = Maze::implied_kinds(rules).map(u32::from);
    let mut line = String::new();
    for row in 0..maze.grid.rows() {
        line.clear();
        if row > 0 {
            line.push('\n');
        }
        for col in 0..maze.grid.cols() {
            if col > 0 && rules.is_spaced {
                line.push(' ');
            }
            let cell = Cell::new(row, col);
            let value =
                maze.value(cell).unwrap_or_else(|| implied[usize::from(maze.grid.is_open(cell))]);
            match (maze.mark(rules, cell), symbols.get(value as usize)) {
                (Some(mark), _) => line.push(mark),
                (_, Some(symbol)) => line.push_str(&symbol.mark),
                (_, None) => line.push_str(itoa::Buffer::new().format(value)),
            }
        }
        if rules.has_blank_after_level && (row + 1) % maze.rows() == 0 {
            line.push('\n');
        }
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}
