//! Reads an input as its template lays it out.

mod fields;

use std::sync::Arc;

use puzzle_core::grid::{Direction, Grid};
use puzzle_core::{Chart, Frame, Legend, Number, ParseError, Place, Scanner, Source};

use self::fields::{Fields, meaning};
use crate::declaration::MAX_CELL_COST;
use crate::maze::{Input, Maze, Values};
use crate::outline::Outline;
use crate::rules::{CellField, Cells, End, InputField, List, Piece, Rules, Symbol, Tests};
use crate::world::World;

/// In all the tests of an input with no map, as in those of one with maps.
const MAX_CELLS: u64 = 1 << 28;

pub fn input(source: &mut Source, rules: &Arc<Rules>) -> Result<Input, ParseError> {
    let mut reader = InputReader {
        scanner: Scanner::new(source),
        rules,
        legend: legend(rules),
        outline: Outline::of(rules),
        unmapped_cells: 0,
    };
    let tests = reader.tests()?;
    Ok(Input { rules: Arc::clone(rules), tests, first_number: 1 })
}

fn legend(rules: &Rules) -> Legend {
    let mut legend = match &rules.cells {
        Cells::Symbols(symbols) if rules.has_words() => {
            Legend::spelt(symbols.iter().map(|symbol| (&*symbol.mark, symbol.cost.is_some())))
        }
        Cells::Symbols(symbols) => {
            let of = |symbol: &Symbol| Some((symbol.character()?, symbol.cost.is_some()));
            Legend::symbols(symbols.iter().filter_map(of))
        }
        Cells::Costs | Cells::Numbers => {
            Legend::numbers(if rules.is_spaced { MAX_CELL_COST } else { 9 })
        }
    };
    for (end, meaning) in [(rules.start, "the start"), (rules.goal, "the goal")] {
        if let End::Mark(mark) = end {
            legend = legend.with_mark(mark, meaning);
        }
    }
    legend
}

struct InputReader<'r, 's, 'a> {
    scanner: Scanner<'s, 'a>,
    rules: &'r Rules,
    legend: Legend,
    outline: Outline<'r>,
    unmapped_cells: u64,
}

impl InputReader<'_, '_, '_> {
    fn tests(&mut self) -> Result<Vec<Arc<Maze>>, ParseError> {
        let count = match self.rules.tests {
            Tests::One => Some(1),
            Tests::Counted => Some(self.count()?),
            Tests::UntilZero | Tests::UntilEnd => None,
        };
        let mut tests = Vec::new();
        while count != Some(tests.len() as u64) {
            if count.is_none() && !tests.is_empty() && self.is_at_end()? {
                break;
            }
            let number = tests.len() as u64 + 1;
            match self.test(number == 1, count == Some(number)) {
                Ok(Some(maze)) => tests.push(Arc::new(maze)),
                Ok(None) => break,
                Err(error) if self.rules.tests == Tests::One => return Err(error),
                Err(error) => {
                    return Err(error.place().error(format!("test {number}: {}", error.message())));
                }
            }
        }
        let Some(place) = self.scanner.next_place(&self.legend)? else { return Ok(tests) };
        let after = match self.rules.tests {
            Tests::Counted => format!(" after test {}", tests.len()),
            Tests::UntilZero => " after the header of zeros".to_owned(),
            Tests::One | Tests::UntilEnd => String::new(),
        };
        Err(place.error(format!("expected the end of the input{after}, found `{}`", place.marked)))
    }

    fn count(&mut self) -> Result<u64, ParseError> {
        let count = self.scanner.number("the number of tests")?;
        if count.value() == 0 {
            return Err(count.place().error("expected the number of tests, at least 1, found 0"));
        }
        Ok(count.value())
    }

    fn is_at_end(&mut self) -> Result<bool, ParseError> {
        Ok(self.scanner.next_place(&self.legend)?.is_none())
    }

    /// `None` for the header of zeros that ends the tests.
    fn test(&mut self, is_first: bool, is_last: bool) -> Result<Option<Maze>, ParseError> {
        let Outline { header, sequel, .. } = self.outline;
        let mut fields = Fields::default();
        let may_end = self.rules.tests == Tests::UntilZero && !is_first;
        for index in 0..header.len() {
            match &header[index] {
                // The zeros may come without the header's words.
                Piece::Text(text) if may_end && fields.are_zero() => {
                    for line in text.lines() {
                        self.scanner.skip_wording(line)?;
                    }
                }
                _ => self.piece(&header[index..], &mut fields)?,
            }
            if may_end && !fields.numbers.is_empty() && fields.are_zero() && self.is_at_end()? {
                return Ok(None);
            }
        }
        let (rows, cols) = (fields.side(InputField::Rows), fields.side(InputField::Cols));
        if may_end && fields.are_zero() && rows.or(cols).is_some() {
            return Ok(None);
        }
        let levels = fields.get(InputField::Levels).map(|it| it.within(1..=MAX_CELLS as usize));
        let levels = levels.transpose()?.unwrap_or(1);
        let rows = rows.map(|rows| rows.times(levels as u64));
        let (maze, place) = match rows.as_ref().zip(cols) {
            Some((rows, cols)) if !self.rules.has(InputField::Grid) => {
                self.empty_maze(rows, cols)?
            }
            _ => self.chart(rows.as_ref(), cols, is_last)?,
        };
        for index in 0..sequel.len() {
            self.piece(&sequel[index..], &mut fields)?;
        }
        let maze = fields.complete(self.rules, Maze { levels, ..maze })?;
        if self.rules.terrain_moves.is_none() {
            World::admit(self.rules, &maze).map_err(|fault| place.error(fault))?;
        }
        Ok(Some(maze))
    }

    /// With its marked ends, and where it begins.
    fn chart(
        &mut self,
        rows: Option<&Number>,
        cols: Option<&Number>,
        is_last: bool,
    ) -> Result<(Maze, Place), ParseError> {
        let frame = Frame {
            rows,
            cols,
            begins_midline: self.outline.begins_midline(),
            sequel: &self.outline.sequel_of_zeros,
            next: (!is_last).then_some(&self.outline.header_of_zeros),
        };
        let chart = self.scanner.chart(&self.legend, &frame)?;
        if !can_sum_costs(self.rules, &chart) {
            let message =
                "a route through this maze could cost 2^64 or more, which is over the limit";
            return Err(chart.place.error(message));
        }
        let Chart { grid, values, marks, place, .. } = chart;
        let [start, goal] = [marks.first(), marks.last()].map(|it| it.copied().unwrap_or_default());
        Ok((Maze::new(grid, values, start, goal), place))
    }

    fn empty_maze(&mut self, rows: &Number, cols: &Number) -> Result<(Maze, Place), ParseError> {
        let (place, sides) = (rows.place(), 1..=MAX_CELLS as usize);
        let (rows, cols) = (rows.within(sides.clone())?, cols.within(sides)?);
        World::admit_size((rows * cols) as u64).map_err(|fault| place.error(fault))?;
        self.unmapped_cells += (rows * cols) as u64;
        if self.unmapped_cells > MAX_CELLS {
            return Err(place.error("the input is over the limit of 2^28 cells"));
        }
        let (grid, corner) = (Grid::from_fn(rows, cols, |_| true), Default::default());
        Ok((Maze::new(grid, Values::Implied, corner, corner), place.clone()))
    }

    /// Reads the first of `pieces`.
    fn piece(
        &mut self,
        pieces: &[Piece<InputField>],
        fields: &mut Fields,
    ) -> Result<(), ParseError> {
        let rules = self.rules;
        let field = match pieces {
            [] => return Ok(()),
            [Piece::Text(text), ..] => return self.scanner.wording(text),
            [Piece::Field(field), ..] => *field,
        };
        match field {
            InputField::StartHeading | InputField::GoalHeading => {
                let words = rules.headings.each_ref().map(String::as_str);
                let heading =
                    Direction::FOUR[self.scanner.one_of(&meaning(rules, field), &words)?];
                fields.headings[usize::from(field == InputField::GoalHeading)] = Some(heading);
            }
            InputField::List(index) => {
                let list = &rules.lists[index];
                let count = fields.get(InputField::Number(list.count)).map_or(0, Number::value);
                for _ in 0..count {
                    fields.items.push((index, self.item(list)?));
                }
            }
            _ => {
                let number =
                    self.scanner.number_before(meaning(rules, field), wording_after(pieces))?;
                fields.numbers.push((field, number));
            }
        }
        Ok(())
    }

    /// The level, the row and the column.
    fn item(&mut self, list: &List) -> Result<[Option<Number>; 3], ParseError> {
        let mut place = [None, None, None];
        for (index, piece) in list.item.iter().enumerate() {
            let (axis, word) = match piece {
                Piece::Text(text) => {
                    self.scanner.wording(text)?;
                    continue;
                }
                Piece::Field(CellField::Level) => (0, "level"),
                Piece::Field(CellField::Row) => (1, "row"),
                Piece::Field(_) => (2, "column"),
            };
            let meaning = format!("a {word} of the list `{}`", list.name);
            place[axis] =
                Some(self.scanner.number_before(meaning, wording_after(&list.item[index..]))?);
        }
        Ok(place)
    }
}

/// The text that follows the first of `pieces`.
fn wording_after<Field>(pieces: &[Piece<Field>]) -> &str {
    if let [_, Piece::Text(text), ..] = pieces { text } else { "" }
}

/// Whether every route that repeats no cell has a cost that the search can hold.
fn can_sum_costs(rules: &Rules, chart: &Chart) -> bool {
    // A world limits the cost of each step.
    let Some(moves) = rules.terrain_moves else { return true };
    let costliest_cell = match (&rules.cells, &chart.values) {
        (Cells::Symbols(symbols), _) => symbols.iter().filter_map(|symbol| symbol.cost).max(),
        (Cells::Costs, Values::Wide(costs)) => costs.iter().copied().max(),
        _ => Some(u8::MAX.into()),
    };
    let costliest_move = moves.priced().map(|(_, price)| price).max();
    let [cell, step] =
        [costliest_cell.map(u64::from), costliest_move].map(|cost| cost.unwrap_or(0).max(1));
    let cells = (chart.grid.rows() * chart.grid.cols()) as u64;
    (cell * step).saturating_mul(cells) < u64::MAX
}

#[cfg(test)]
mod tests;
