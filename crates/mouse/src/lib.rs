//! mouse: the shortest path between two cells of a maze.
//!
//! ```text
//! 3            size: n, or rows and columns
//! 1 1 1 3      start and goal, from 1         S # G
//! 0 1 0                                       ↓ # ↑
//! 0 1 0        0 is open, 1 is a wall         → → ↑
//! 0 0 0
//! ```
//!
//! Every move costs the same, so the cheapest route through the grid is the shortest.

mod audit;
mod check;
mod describe;
mod generate;

use std::io::{self, Write};

use puzzle_core::grid::Direction::{Down, Left, Right, Up};
use puzzle_core::grid::{Cell, Edit, Grid, Moves, Notation, Route};
use puzzle_core::space::{Space, Terrain};
use puzzle_core::{Draw, Number, Numbering, OpenDigit, OptionInfo, ParseError, Plain, Problem};
use puzzle_core::{Scanner, Scene, SolveError, Source, Variant};
use serde::Deserialize;

/// In the order that breaks ties.
const MOVES: Moves = Moves::new([(Down, 1), (Left, 1), (Up, 1), (Right, 1)]);
const NOTATION: Notation = Notation::new(["(", ",", ")"], "->", 1);
const NO_PATH: &str = "No path";

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Mouse>().with_draw().with_mistakes().with_describe().build()
}

struct Mouse;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    style: Style,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    #[default]
    Path,
    Moves,
}

struct Maze {
    terrain: Terrain,
    style: Style,
    header: Header,
}

impl Maze {
    /// Another maze, in this one's style and form.
    fn with(&self, grid: Grid, start: Cell, goal: Cell) -> Self {
        Self { terrain: Terrain::new(grid, start, goal, MOVES), ..*self }
    }

    fn edited(&self, edit: &Edit) -> Self {
        let Terrain { grid, start, goal, .. } = &self.terrain;
        self.with(edit.grid(grid), edit.cell(*start), edit.cell(*goal))
    }
}

/// How an input begins. Programs get it in the same form, since each reads only one.
#[derive(Clone, Copy)]
struct Header {
    /// How many numbers give the size: none, `n`, or rows and columns.
    sides: usize,
    /// Whether the start, and then the goal, begin a new line.
    breaks: [bool; 2],
}

impl Header {
    const USUAL: Self = Self { sides: 1, breaks: [true, false] };
}

/// The size as the header gives it.
struct Size {
    rows: Number,
    /// `None` for a square.
    cols: Option<Number>,
}

/// The start or the goal as the header gives it, counted from 1.
struct End {
    row: Number,
    col: Number,
}

impl End {
    fn cell_in(&self, grid: &Grid) -> Result<Cell, ParseError> {
        let row = self.row.within(1..=grid.rows())?;
        let col = self.col.within(1..=grid.cols())?;
        Ok(Cell::new(row - 1, col - 1))
    }
}

impl Problem for Mouse {
    const NAME: &str = "mouse";
    const SUMMARY: &str = "The shortest path between two cells of a maze";
    const SAMPLE: &str = "5\n1 1 3 5\n0 0 0 1 0\n1 1 0 1 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n";
    const OPTIONS: &[OptionInfo] = &[OptionInfo::new(
        "style",
        "the cells and their count (path, the default), or only the number of moves",
        &[r#""path""#, r#""moves""#],
    )];

    type Options = Options;
    type Instance = Maze;
    type Answer = Option<Route>;

    fn parse(source: &mut Source, options: &Options) -> Result<Maze, ParseError> {
        let mut scanner = Scanner::new(source);
        let is_all_on_one_line = scanner.numbers_on_line(7)? == 7;
        let size = read_size(&mut scanner)?;
        let start = End {
            row: scanner.number("the start's row")?,
            col: scanner.number("the start's column")?,
        };
        let goal = End {
            row: scanner.number("the goal's row")?,
            col: scanner.number("the goal's column")?,
        };
        let line = |number: &Number| number.place().line;
        let mut header = Header::USUAL;
        if !is_all_on_one_line {
            header.sides = size.as_ref().map_or(0, |size| 1 + usize::from(size.cols.is_some()));
            header.breaks = [
                size.as_ref().is_some_and(|size| line(&size.rows) < line(&start.row)),
                line(&start.col) < line(&goal.row),
            ];
        }
        let grid = match &size {
            Some(Size { rows, cols }) => {
                scanner.maze(rows, cols.as_ref().unwrap_or(rows), OpenDigit::Zero)?
            }
            None => scanner.maze_of_any_size(OpenDigit::Zero)?,
        };
        // The ends are checked last, since the size may be known only from the rows.
        let start = start.cell_in(&grid)?;
        let goal = goal.cell_in(&grid)?;
        Ok(Maze { terrain: Terrain::new(grid, start, goal, MOVES), style: options.style, header })
    }

    fn solve(maze: &Maze) -> Result<Option<Route>, SolveError> {
        maze.terrain.best_route()
    }

    fn format(maze: &Maze, route: &Option<Route>, out: &mut dyn Write) -> io::Result<()> {
        match (route, maze.style) {
            (None, _) => writeln!(out, "{NO_PATH}"),
            (Some(route), Style::Moves) => writeln!(out, "{}", route.moves().len()),
            (Some(route), Style::Path) => {
                NOTATION.write(route.cells(), out)?;
                writeln!(out, "\n{}", route.moves().len() + 1)
            }
        }
    }
}

/// The rows and columns, unless the header leaves them out. Its first line decides.
fn read_size(scanner: &mut Scanner) -> Result<Option<Size>, ParseError> {
    // A header has at most six numbers. A seventh is a cell, and the line may hold millions.
    match scanner.numbers_on_line(7)? {
        // `rows cols`, alone or with the ends.
        2 | 6 => {
            let rows = scanner.number("the number of rows")?;
            let cols = scanner.number("the number of columns")?;
            Ok(Some(Size { rows, cols: Some(cols) }))
        }
        // `n` and the start, or `rows cols` and half of it: we do not guess.
        3 => {
            let message = "expected the size (`n` or `rows cols`), the four numbers of the ends, \
                           or both, found 3 numbers";
            Err(scanner.number("the size")?.place().error(message))
        }
        // The ends alone.
        4 => Ok(None),
        _ => Ok(Some(Size { rows: scanner.number("the size")?, cols: None })),
    }
}

impl Plain for Mouse {
    fn write_plain(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        let Maze { terrain: Terrain { grid, start, goal, .. }, header, .. } = maze;
        let [first, second] = header.breaks.map(|is_break| if is_break { '\n' } else { ' ' });
        match header.sides {
            0 => {}
            1 if grid.rows() == grid.cols() => write!(out, "{}{first}", grid.rows())?,
            _ => write!(out, "{} {}{first}", grid.rows(), grid.cols())?,
        }
        write!(out, "{} {}{second}", start.row + 1, start.col + 1)?;
        writeln!(out, "{} {}", goal.row + 1, goal.col + 1)?;
        grid.write_digits(OpenDigit::Zero, out)
    }
}

impl Draw for Mouse {
    fn scene(maze: &Maze) -> Scene {
        maze.terrain.scene(Numbering::FromOne)
    }

    fn trace(_: &Maze, output: &str) -> impl Iterator<Item = Cell> {
        NOTATION.trace(output)
    }

    fn why_no_route(maze: &Maze) -> String {
        maze.terrain.why_no_route()
    }
}
