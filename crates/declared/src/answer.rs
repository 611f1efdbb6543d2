//! Writes answers as the declaration words them.

use std::io::{self, Write};

use puzzle_core::grid::Cell;

use crate::finding::Finding;
use crate::maze::{Input, Maze};
use crate::rules::{AnswerField, CellField, Piece, Rules, Series};
use crate::survey::Survey;

/// Bytes written at a time.
const BATCH: usize = 8192;

/// Each test's answer, ending with a newline.
pub fn write(input: &Input, findings: &[Finding], out: &mut dyn Write) -> io::Result<()> {
    for ((number, maze), finding) in (input.first_number..).zip(&input.tests).zip(findings) {
        write_test(&input.rules, maze, number, finding, out)?;
    }
    Ok(())
}

/// One test's answer. With no route and no `no_route`, it is an empty line.
pub fn text(rules: &Rules, maze: &Maze, number: usize, finding: &Finding) -> String {
    let mut bytes = Vec::new();
    write_test(rules, maze, number, finding, &mut bytes).expect("a vector takes every byte");
    String::from_utf8(bytes).expect("only text was written")
}

fn write_test(
    rules: &Rules,
    maze: &Maze,
    number: usize,
    finding: &Finding,
    out: &mut dyn Write,
) -> io::Result<()> {
    let template = match finding {
        Finding::NoRoute => rules.no_route.as_deref().unwrap_or_default(),
        _ => &rules.answer,
    };
    let ([cost, steps], numbers) =
        (finding.size().unwrap_or_default(), finding.numbers(rules, maze));
    for piece in template {
        let field = match piece {
            Piece::Text(text) => {
                out.write_all(text.as_bytes())?;
                continue;
            }
            Piece::Field(field) => *field,
        };
        match (field, finding) {
            (AnswerField::Test, _) => write!(out, "{number}")?,
            (AnswerField::Cost, _) => write!(out, "{cost}")?,
            (AnswerField::Steps, _) => write!(out, "{steps}")?,
            (AnswerField::Length, _) => write!(out, "{}", steps + 1)?,
            (AnswerField::Formula(index), _) => write!(out, "{}", numbers[index])?,
            (AnswerField::Letters, Finding::Route(route)) => {
                write_letters(rules, route.moves().iter().map(|&way| way as usize), out)?;
            }
            (AnswerField::Letters, Finding::Walk(walk)) => {
                write_letters(rules, walk.route.moves().iter().copied(), out)?;
            }
            (AnswerField::Route, Finding::Route(route)) => {
                write_cells(rules, maze, route.cells(), &[], out)?
            }
            (AnswerField::Route, Finding::Walk(walk)) => {
                write_cells(rules, maze, walk.cells.iter().copied(), walk.route.moves(), out)?;
            }
            (AnswerField::Series(series), Finding::Survey(survey)) => {
                write_series(rules, maze, survey, series, out)?;
            }
            _ => return Err(io::Error::other("the answer asks for what was not found")),
        }
    }
    out.write_all(b"\n")
}

fn write_letters(
    rules: &Rules,
    ways: impl Iterator<Item = usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let letters = &rules.letters;
    let mut text = Vec::new();
    for (index, way) in ways.enumerate() {
        if index > 0 && !letters.between.is_empty() {
            text.extend(letters.between.as_bytes());
        }
        match letters.text(way).as_bytes() {
            &[letter] => text.push(letter),
            word => text.extend(word),
        }
        if text.len() >= BATCH {
            out.write_all(&text)?;
            text.clear();
        }
    }
    out.write_all(&text)
}

/// `ways` are for `{move}`.
fn write_cells(
    rules: &Rules,
    maze: &Maze,
    cells: impl Iterator<Item = Cell>,
    ways: &[usize],
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(notation) = rules.notation() {
        return notation.write(cells, out);
    }
    let letters = &rules.letters;
    for (index, cell) in cells.enumerate() {
        let end = || letters.end.map_or("", |end| &letters.texts[end]);
        let letter = ways.get(index).map_or_else(end, |&way| letters.text(way));
        let between = if index > 0 { &rules.between[..] } else { "" };
        write!(out, "{between}{}", spell(&rules.cell, rules.count_from, maze.place(cell), letter))?;
    }
    Ok(())
}

/// A level, a row and a column from 0, as `template` writes them.
pub fn spell(
    template: &[Piece<CellField>],
    first: usize,
    place: [usize; 3],
    letter: &str,
) -> String {
    let [level, row, col] = place.map(|at| at.wrapping_add(first).cast_signed().to_string());
    let mut text = String::new();
    for piece in template {
        text += match piece {
            Piece::Text(words) => words,
            Piece::Field(CellField::Level) => &level,
            Piece::Field(CellField::Row) => &row,
            Piece::Field(CellField::Col) => &col,
            Piece::Field(CellField::Move) => letter,
        };
    }
    text
}

fn write_series(
    rules: &Rules,
    maze: &Maze,
    survey: &Survey,
    series: Series,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = String::new();
    for (index, entry) in survey.entries(maze, series).enumerate() {
        if index > 0 {
            text += joint(rules, series, entry.cell);
        }
        match entry.number {
            Some(number) => text += itoa::Buffer::new().format(number),
            None => text += survey.word_for(entry),
        }
        if text.len() >= BATCH {
            out.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    out.write_all(text.as_bytes())
}

/// What comes before an entry of a series, unless it is the first.
pub fn joint(rules: &Rules, series: Series, cell: Option<Cell>) -> &str {
    match (series, cell) {
        (Series::Distances, Some(Cell { col: 0, .. })) => "\n",
        (Series::Distances, _) => &rules.table.between,
        _ => &rules.between,
    }
}
