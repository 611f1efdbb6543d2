//! The statement.

use puzzle_core::{Describe, Description};

use crate::{Octile, Query, Style};

const RULES: &str = "\
A map has *H* rows and *W* columns. The cell (*x*, *y*) is in column *x* and row *y*, both numbered from \
0 at the top left.

- `.`, `G` and `S` are open land.
- `@`, `O` and `T` are walls, which you cannot enter.
- `W` is water. You can leave it for land, but can enter it only from other water.

A move takes you to one of the eight cells around you. Up, down, left or right, its length is 1. A \
diagonal move has length √2, and is allowed only if you could also enter both cells that it passes \
between.

Find the length of a shortest route from the start to the goal.";

const INPUT: &str = "\
The input begins with these four lines, where *H* and *W* stand for numbers:

```text
type octile
height H
width W
map
```

Then come *H* lines, one for each row from the top. Each has *W* cells, with nothing between them.

The last line has four whole numbers: the *x* and *y* of the start, and the *x* and *y* of the goal.";

impl Describe for Octile {
    fn describe(like: &Query) -> Description {
        let route = match like.style {
            Style::Length => "",
            Style::Route => {
                "\n\nOn a second line, print the cells of such a route from the start to the goal, \
                 both included. Write each as its *x* and its *y*, in this form: `(0,3) (1,4) (2,5)`. \
                 If several routes are the shortest, any of them is right."
            }
        };
        let output = format!(
            "Print the length as a decimal number. It may be off by 0.006, or by one part in 100,000 \
             if that is more.{route}\n\n\
             If there is no route, print only `No path`. A start or a goal on a wall means that there \
             is no route."
        );
        Description::new(RULES, INPUT, output).with_bound("rows", "*H*").with_bound("cols", "*W*")
    }
}
