//! Reads a table or a list of numbers, and names the first that is wrong.
//!
//! Nothing proves such numbers, so they are compared with our own.

use std::sync::Arc;

use puzzle_core::host::quoted;
use puzzle_core::{Reader, Rejection};

use super::spelling::Spelling;
use crate::answer::joint;
use crate::finding::Finding;
use crate::maze::Maze;
use crate::rules::{Rules, Series};

pub fn read(
    rules: &Arc<Rules>,
    maze: &Maze,
    series: Series,
    reader: &mut Reader,
) -> Result<(), Rejection> {
    let survey = match Finding::of(rules, maze) {
        Ok(Finding::Survey(survey)) => survey,
        Ok(_) => return Err(reader.expected("the answer for an input that has none")),
        Err(error) => return Err(Rejection::illegal(error.to_string())),
    };
    for (index, entry) in survey.entries(maze, series).enumerate() {
        let what = || match (series, entry.cell.map(|cell| Spelling(rules).name(maze, cell))) {
            (Series::ListedSizes(_), Some(cell)) => format!("the size of the region of {cell}"),
            (_, Some(cell)) => format!("the distance of {cell}"),
            (_, None) => format!("the size of region {}", index + 1),
        };
        let blame = |rejection: Rejection| match entry.cell {
            Some(cell) => rejection.at_cell(cell),
            None => rejection,
        };
        if index > 0 {
            reader.expect(joint(rules, series, entry.cell)).map_err(blame)?;
        }
        let mut ahead = *reader;
        let is_right = match entry.number {
            Some(number) => ahead.take_number() == Some(number),
            None => ahead.take_whole(survey.word_for(entry)),
        };
        if is_right {
            *reader = ahead;
            continue;
        }
        let mut words = [&rules.table.unreached, &rules.table.wall].into_iter();
        let said = reader.take_number::<i64>().map(|number| number.to_string());
        let Some(said) =
            said.or_else(|| words.find(|word| reader.take_whole(word)).map(|it| quoted(it)))
        else {
            return Err(blame(reader.expected(&what())));
        };
        let right =
            entry.number.map_or_else(|| quoted(survey.word_for(entry)), |it| it.to_string());
        return Err(blame(Rejection::illegal(format!(
            "gives {} as {said}, but it is {right}",
            what()
        ))));
    }
    Ok(())
}
