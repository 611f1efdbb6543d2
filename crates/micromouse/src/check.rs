//! Follows the moves, and holds the last line to what they add up to.

use puzzle_core::space::Replay;
use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::{Effort, Maze, Micromouse, NO_PATH, take_move};

pub fn takes_no_path(reader: &mut Reader) -> bool {
    reader.take(NO_PATH) || reader.take("-1")
}

/// Whether the first word is all moves, since a word like "Sorry" begins with a move too.
///
/// Spacing is free and a route may be empty, so the word may end with the label `moves`.
fn begins_as_answer(output: &str) -> bool {
    let mut words = output.split(|c: char| !c.is_alphabetic());
    let Some(first) = words.find(|word| !word.is_empty()) else { return false };
    let first = first.to_uppercase();
    let after_moves = first.trim_start_matches(['N', 'E', 'S', 'W']);
    after_moves.trim_end_matches("MOVES").is_empty()
}

impl Check for Micromouse {
    type Cost = Effort;

    fn check(maze: &Maze, output: &str) -> Result<Claim<Effort>, Rejection> {
        let mut reader = Reader::new(output);
        if takes_no_path(&mut reader) {
            return reader.finish(Claim::NoRoute);
        }
        if !begins_as_answer(output) {
            return Err(reader.expected("moves like `NNEES` or `No path`"));
        }

        let mut replay = Replay::new(maze, maze.start, |cell| maze.name(cell))?;
        while let Some(way) = take_move(&mut reader) {
            replay.take(way)?;
        }
        reader.expect("moves:")?;
        let moves = reader.number("a number")?;
        reader.expect(", turns:")?;
        let turns = reader.number("a number")?;
        let effort = Effort::of(replay.finish()?.cost());
        if [moves, turns] != [effort.moves, effort.turns].map(u64::cast_signed) {
            let reason = format!("counts {moves} and {turns}, but its route takes {effort}");
            return Err(Rejection::illegal(reason));
        }
        reader.finish(Claim::Route(effort))
    }
}
