//! The statement.

use puzzle_core::{Describe, Description};

use crate::{Maze, Micromouse, NO_PATH};

const RULES: &str = "\
A robot mouse is in a maze of *R* rows and *C* columns of cells, with thin walls between some of them \
and all around. North is at the top.

The mouse starts in the cell marked `S`, facing north, and must reach any cell marked `G`. A move takes \
it one cell north, east, south or west, where no wall is in the way. Before each move it turns to face \
that way: a turn to the left or the right counts 1, and turning around counts 2.

Find a route with the fewest moves. Of those routes, find one with the fewest turns.";

const INPUT: &str = "\
The input is a drawing of the maze, in 2*R* + 1 lines of 4*C* + 1 characters each. No line gives its size.

- The first line, and every second one after it, has a post `+` in every fourth place. Between two \
posts, `---` is a wall and three spaces are none.
- Each other line is a row of cells. Below each post, `|` is a wall and a space is none.
- A cell is three characters wide. Its middle one is `S` for the start, `G` for a goal, and otherwise a \
space. A start that is also a goal is a space and `SG`.";

impl Describe for Micromouse {
    fn describe(_: &Maze) -> Description {
        let output = format!(
            "On the first line, print the moves as the letters `N`, `E`, `S` and `W`, with nothing \
             between them. On the second, print how many moves and turns they take, in this form: \
             `moves: 14, turns: 5`. If several routes are best, any of them is right.\n\n\
             If no goal can be reached, print only `{NO_PATH}`."
        );
        Description::new(RULES, INPUT, output).with_bound("rows", "*R*").with_bound("cols", "*C*")
    }
}
