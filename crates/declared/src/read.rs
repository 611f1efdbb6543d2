//! Reads an input as its template lays it out.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Chart, Frame, Legend, Number, ParseError, Scanner, Source};

use crate::maze::{Input, Maze, Values};
use crate::outline::Outline;
use crate::rules::{Cells, End, InputField, Piece, Rules, Tests};

/// The costliest cell that an input may have.
const MAX_COST: u32 = 1_000_000_000;

pub fn input(source: &mut Source, rules: &Arc<Rules>) -> Result<Input, ParseError> {
    let mut reader = InputReader {
        scanner: Scanner::new(source),
        rules,
        legend: legend(rules),
        outline: Outline::of(rules),
    };
    let tests = reader.tests()?;
    Ok(Input { rules: Arc::clone(rules), tests, first_number: 1 })
}

fn legend(rules: &Rules) -> Legend {
    let mut legend = match &rules.cells {
        Cells::Symbols(symbols) => {
            Legend::symbols(symbols.iter().map(|symbol| (symbol.character, symbol.cost.is_some())))
        }
        Cells::Costs => Legend::numbers(if rules.is_spaced { MAX_COST } else { 9 }),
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
}

/// The numbers of one test, so far.
#[derive(Default)]
struct Fields(Vec<(InputField, Number)>);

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
            if may_end && !fields.0.is_empty() && fields.are_zero() && self.is_at_end()? {
                return Ok(None);
            }
        }
        let (rows, cols) = (fields.side(InputField::Rows), fields.side(InputField::Cols));
        if may_end && fields.are_zero() && rows.or(cols).is_some() {
            return Ok(None);
        }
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
        for index in 0..sequel.len() {
            self.piece(&sequel[index..], &mut fields)?;
        }
        fields.into_maze(self.rules, chart).map(Some)
    }

    /// Reads the first of `pieces`.
    fn piece(
        &mut self,
        pieces: &[Piece<InputField>],
        fields: &mut Fields,
    ) -> Result<(), ParseError> {
        let (field, wording) = match pieces {
            [] => return Ok(()),
            [Piece::Text(text), ..] => return self.scanner.wording(text),
            [Piece::Field(field), Piece::Text(text), ..] => (*field, text.as_str()),
            [Piece::Field(field), ..] => (*field, ""),
        };
        fields.0.push((field, self.scanner.number_before(meaning(field), wording)?));
        Ok(())
    }
}

impl Fields {
    fn get(&self, wanted: InputField) -> Option<&Number> {
        self.0.iter().find(|(field, _)| *field == wanted).map(|(_, number)| number)
    }

    fn side(&self, side: InputField) -> Option<&Number> {
        self.get(side).or(self.get(InputField::Size))
    }

    fn are_zero(&self) -> bool {
        self.0.iter().all(|(_, number)| number.value() == 0)
    }

    fn into_maze(self, rules: &Rules, chart: Chart) -> Result<Maze, ParseError> {
        let Chart { grid, values, marks, .. } = chart;
        self.check_size(&grid)?;
        let start = match rules.start {
            End::Mark(_) => marks[0],
            end => self.end(rules, &grid, end, [InputField::StartRow, InputField::StartCol])?,
        };
        let goal = match rules.goal {
            End::Mark(_) => marks[marks.len() - 1],
            end => self.end(rules, &grid, end, [InputField::GoalRow, InputField::GoalCol])?,
        };
        let budget = self.get(InputField::Budget).map_or(u64::MAX, Number::value);
        Ok(Maze { grid, values, start, goal, budget })
    }

    /// A size that comes after the grid must be the grid's.
    fn check_size(&self, grid: &Grid) -> Result<(), ParseError> {
        let (rows, cols) = (grid.rows() as u64, grid.cols() as u64);
        for (field, number) in &self.0 {
            let found = number.value();
            let agrees = match field {
                InputField::Rows => found == rows,
                InputField::Cols => found == cols,
                InputField::Size => found == rows && found == cols,
                _ => true,
            };
            if !agrees {
                let meaning = meaning(*field);
                let message =
                    format!("expected {meaning} of a maze of {rows} by {cols}, found {found}");
                return Err(number.place().error(message));
            }
        }
        Ok(())
    }

    /// An end that has no mark.
    fn end(
        &self,
        rules: &Rules,
        grid: &Grid,
        end: End,
        [row, col]: [InputField; 2],
    ) -> Result<Cell, ParseError> {
        if let Some(corner) = end.corner(grid.rows(), grid.cols()) {
            return Ok(corner);
        }
        let first = rules.count_from;
        let coordinate = |field, count: usize| {
            let number = self.get(field).expect("the template has the fields of a given end");
            Ok(number.within(first..=first + count - 1)? - first)
        };
        Ok(Cell::new(coordinate(row, grid.rows())?, coordinate(col, grid.cols())?))
    }
}

/// Whether every route that repeats no cell has a cost that the search can hold.
fn can_sum_costs(rules: &Rules, chart: &Chart) -> bool {
    let costliest_cell = match (&rules.cells, &chart.values) {
        (Cells::Symbols(symbols), _) => symbols.iter().filter_map(|symbol| symbol.cost).max(),
        (Cells::Costs, Values::Wide(costs)) => costs.iter().copied().max(),
        (Cells::Costs, _) => Some(u8::MAX.into()),
    };
    let costliest_move = rules.moves.priced().map(|(_, price)| price).max();
    let [cell, step] =
        [costliest_cell.map(u64::from), costliest_move].map(|cost| cost.unwrap_or(0).max(1));
    let cells = (chart.grid.rows() * chart.grid.cols()) as u64;
    (cell * step).saturating_mul(cells) < u64::MAX
}

/// Completes "expected ...".
fn meaning(field: InputField) -> &'static str {
    match field {
        InputField::Rows => "the number of rows",
        InputField::Cols => "the number of columns",
        InputField::Size => "the size",
        InputField::StartRow => "the start's row",
        InputField::StartCol => "the start's column",
        InputField::GoalRow => "the goal's row",
        InputField::GoalCol => "the goal's column",
        InputField::Budget => "the budget",
        InputField::Grid => "the maze",
    }
}

#[cfg(test)]
mod tests;
