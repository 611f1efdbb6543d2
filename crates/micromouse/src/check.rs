//! Follows the moves, and holds the last line to what they add up to.

use puzzle_core::grid::Direction;
use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::{COMPASS, Effort, Maze, Micromouse, NO_PATH, take_move};

pub fn takes_no_path(reader: &mut Reader) -> bool {
    reader.take(NO_PATH) || reader.take("-1")
}

impl Check for Micromouse {
    type Cost = Effort;

    fn check(maze: &Maze, output: &str) -> Result<Claim<Effort>, Rejection> {
        let mut reader = Reader::new(output);
        if takes_no_path(&mut reader) {
            return reader.finish(Claim::NoRoute);
        }
        // A word like "Sorry" begins with a move too.
        let first_word = output.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        let is_answer = |word: &str| {
            word.to_uppercase()
                .trim_start_matches(['N', 'E', 'S', 'W'])
                .trim_end_matches("MOVES")
                .is_empty()
        };
        if !first_word.is_some_and(is_answer) {
            return Err(reader.expected("moves like `NNEES` or `No path`"));
        }

        let (mut here, mut facing, mut effort) = (maze.start, Direction::Up, Effort::default());
        while let Some(way) = take_move(&mut reader) {
            effort.moves += 1;
            if !maze.is_open(here, way) {
                let (step, letter) = (effort.moves as usize, COMPASS[way as usize]);
                let reason = format!("step {step}, {letter} from {}, hits a wall", maze.name(here));
                return Err(Rejection::illegal(reason).at_step(step));
            }
            effort.turns += u32::from(way != facing) + u32::from(way == facing.opposite());
            (here, facing) = (here.step(way), way);
        }

        let mut count = |label| reader.expect(label).and_then(|()| reader.number("a number"));
        let (moves, turns) = (count("moves:")?, count(", turns:")?);
        if !maze.goals.contains(&here) {
            let reason = format!("ends at {}, which is no goal", maze.name(here));
            return Err(Rejection::illegal(reason).at_step(effort.moves as usize));
        }
        if (moves, turns) != (effort.moves.into(), effort.turns.into()) {
            let reason = format!("counts {moves} and {turns}, but its route takes {effort}");
            return Err(Rejection::illegal(reason));
        }
        reader.finish(Claim::Route(effort))
    }
}
