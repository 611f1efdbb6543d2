//! The statement.

use puzzle_core::{Describe, Description};

use crate::{Header, Maze, Mouse, NO_PATH, Style};

const RULES: &str = "\
A mouse is in a maze of *R* rows and *C* columns. Rows are numbered from 1 at the top, and columns from \
1 at the left. A cell is `0` if it is open, and `1` if it is a wall.

The mouse moves one cell at a time: up, down, left or right, never into a wall or out of the maze. Find \
a route from its start to its goal with the fewest moves.";

impl Describe for Mouse {
    fn describe(like: &Maze) -> Description {
        let answer = match like.style {
            Style::Moves => "Print the fewest moves that lead from the start to the goal.",
            Style::Path => {
                "On the first line, print the cells of the route from the start to the goal, both \
                 included. Write each as its row and its column, in this form: `(1,1)->(2,1)->(2,2)`. \
                 On the second line, print the number of those cells. If several routes are the \
                 shortest, any of them is right."
            }
        };
        let output = format!(
            "{answer}\n\nIf there is no route, print only `{NO_PATH}`. A start or a goal on a wall \
             means that there is no route."
        );
        Description::new(RULES, input(like), output)
            .with_bound("rows", "*R*")
            .with_bound("cols", "*C*")
    }
}

fn input(like: &Maze) -> String {
    let Header { sides, breaks } = like.header;
    let [first, second] = breaks.map(|is_break| if is_break { '\n' } else { ' ' });
    let grid = &like.terrain.grid;
    let (size, meaning) = match sides {
        0 => (String::new(), ""),
        1 if grid.rows() == grid.cols() => {
            (format!("N{first}"), "The maze is square, and *N* is both *R* and *C*. ")
        }
        _ => (format!("R C{first}"), ""),
    };
    let end = if sides == 0 { " They go on to the end of the input." } else { "" };
    format!(
        "The input begins with these whole numbers:\n\n```text\n{size}r1 c1{second}r2 c2\n```\n\n\
         {meaning}The start is in row *r1* and column *c1*, and the goal in row *r2* and column *c2*.\n\n\
         Then come *R* lines, one for each row from the top. Each has *C* cells, with spaces between \
         them.{end}"
    )
}
