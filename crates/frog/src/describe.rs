//! The statement.

use puzzle_core::{Describe, Description};

use crate::{Frog, Maze, NO_ESCAPE, Style};

const RULES: &str = "\
A frog is in a maze of *R* rows and *C* columns. Rows are numbered from 0 at the top, and columns from \
0 at the left. A cell is `1` if it is open, and `0` if it is a wall.

The frog starts in the top-left cell, (0, 0), and its way out is the top-right cell, (0, *C* − 1). It \
moves one cell at a time, never into a wall or out of the maze. Each move uses up stamina:

- a move up costs 3;
- a move left or right costs 1;
- a move down costs nothing.

The frog has *P* stamina, and escapes if its route costs at most *P*. Find a route of the least cost.";

const INPUT: &str = "\
The first line has three whole numbers: *R*, *C* and *P*.

Then come *R* lines, one for each row from the top. Each has *C* cells, with spaces between them.";

impl Describe for Frog {
    fn describe(like: &Maze) -> Description {
        let example = match like.style {
            Style::List => "[[0, 0], [1, 0], [1, 1]]",
            Style::Compact => "[0,0],[1,0],[1,1]",
        };
        let output = format!(
            "Print the cells of the route on one line, from the start to the way out, both included. \
             Write each as its row and its column, in this form: `{example}`. If several routes cost \
             the least, any of them is right.\n\n\
             If there is no route, or every route costs more than *P*, print `{NO_ESCAPE}` instead. \
             A start or a goal on a wall means that there is no route."
        );
        Description::new(RULES, INPUT, output)
            .with_bound("rows", "*R*")
            .with_bound("cols", "*C*")
            .with_bound("stamina", "*P*")
            .with_bound("connected", "a route exists, though it may cost more than *P*")
    }
}
