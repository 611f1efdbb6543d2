//! The numbers of one test, and what they say of its maze.

use std::borrow::Cow;

use puzzle_core::grid::{Cell, Direction};
use puzzle_core::{Number, ParseError};

use crate::maze::Maze;
use crate::rules::InputField::{self, GoalCol, GoalLevel, GoalRow, StartCol, StartLevel, StartRow};
use crate::rules::{End, Rules};

#[derive(Default)]
pub struct Fields {
    pub numbers: Vec<(InputField, Number)>,
    pub headings: [Option<Direction>; 2],
    /// Each with its list: a level, a row and a column.
    pub items: Vec<(usize, [Option<Number>; 3])>,
}

impl Fields {
    pub fn get(&self, wanted: InputField) -> Option<&Number> {
        self.numbers.iter().find(|(field, _)| *field == wanted).map(|(_, number)| number)
    }

    pub fn side(&self, side: InputField) -> Option<&Number> {
        self.get(side).or(self.get(InputField::Size))
    }

    pub fn are_zero(&self) -> bool {
        self.numbers.iter().all(|(_, number)| number.value() == 0)
    }

    /// Gives `maze` all that its cells do not say.
    pub fn complete(&self, rules: &Rules, mut maze: Maze) -> Result<Maze, ParseError> {
        self.check_size(rules, &maze)?;
        let end = |end: End, marked, fields: [InputField; 3]| match end {
            End::Given => cell(rules, &maze, fields.map(|field| self.get(field))),
            _ => Ok(end.corner(maze.grid.rows(), maze.grid.cols()).unwrap_or(marked)),
        };
        let start = end(rules.start, maze.start, [StartLevel, StartRow, StartCol])?;
        let goal = end(rules.goal, maze.goal, [GoalLevel, GoalRow, GoalCol])?;
        let mut lists = vec![Vec::new(); rules.lists.len()];
        for (list, place) in &self.items {
            lists[*list].push(cell(rules, &maze, place.each_ref().map(Option::as_ref))?);
        }
        for number in (0..rules.numbers.len()).filter_map(|it| self.get(InputField::Number(it))) {
            maze.numbers.push(number.within(0..=isize::MAX as usize)? as u64);
        }
        let budget = self.get(InputField::Budget).map_or(u64::MAX, Number::value);
        Ok(Maze { start, goal, budget, headings: self.headings, lists, ..maze })
    }

    /// A size that comes after the grid must be the grid's.
    fn check_size(&self, rules: &Rules, maze: &Maze) -> Result<(), ParseError> {
        let (rows, cols) = (maze.rows() as u64, maze.grid.cols() as u64);
        for (field, number) in &self.numbers {
            let found = number.value();
            let agrees = match field {
                InputField::Rows => found == rows,
                InputField::Cols => found == cols,
                InputField::Size => found == rows && found == cols,
                _ => true,
            };
            if !agrees {
                let meaning = meaning(rules, *field);
                let message =
                    format!("expected {meaning} of a maze of {rows} by {cols}, found {found}");
                return Err(number.place().error(message));
            }
        }
        Ok(())
    }
}

fn cell(
    rules: &Rules,
    maze: &Maze,
    [level, row, col]: [Option<&Number>; 3],
) -> Result<Cell, ParseError> {
    let first = rules.count_from;
    let coordinate = |number: Option<&Number>, count: usize| {
        number.map_or(Ok(0), |number| number.within(first..=first + count - 1).map(|it| it - first))
    };
    let row = coordinate(level, maze.levels)? * maze.rows() + coordinate(row, maze.rows())?;
    Ok(Cell::new(row, coordinate(col, maze.grid.cols())?))
}

/// Completes "expected ...".
pub fn meaning(rules: &Rules, field: InputField) -> Cow<'static, str> {
    Cow::Borrowed(match field {
        InputField::Levels => "the number of levels",
        InputField::Rows => "the number of rows",
        InputField::Cols => "the number of columns",
        InputField::Size => "the size",
        StartLevel => "the start's level",
        StartRow => "the start's row",
        StartCol => "the start's column",
        InputField::StartHeading => "the start's heading",
        GoalLevel => "the goal's level",
        GoalRow => "the goal's row",
        GoalCol => "the goal's column",
        InputField::GoalHeading => "the goal's heading",
        InputField::Budget => "the budget",
        InputField::Grid => "the maze",
        InputField::Number(index) => return format!("the number {}", rules.numbers[index]).into(),
        InputField::List(index) => return format!("the list {}", rules.lists[index].name).into(),
    })
}
