//! frog: the cheapest way from the top left of a maze to its top right, within a stamina budget.
//!
//! Climbing costs 3, a step sideways 1, and falling is free.
//!
//! ```text
//! 2 3 5        rows, columns, stamina
//! 1 0 1        1 is open, 0 is a wall         S # G
//! 1 1 1                                       → → ↑       0 + 1 + 1 + 3 = 5
//! ```
//!
//! Stamina only ever falls, so the frog escapes exactly if the cheapest route is within it. The
//! search needs no state but the cell.

mod audit;
mod check;
mod describe;
mod generate;

use std::io::{self, Write};

use puzzle_core::grid::Direction::{Down, Left, Right, Up};
use puzzle_core::grid::{Cell, Grid, Moves, Notation, Route};
use puzzle_core::space::{Budget, Space, Terrain};
use puzzle_core::{Draw, Numbering, OpenDigit, OptionInfo, ParseError, Plain, Problem};
use puzzle_core::{Scanner, Scene, SolveError, Source, Variant};
use serde::Deserialize;

/// In the order that breaks ties.
const MOVES: Moves = Moves::new([(Left, 1), (Up, 3), (Right, 1), (Down, 0)]);
const STAMINA: &str = "stamina";
const START: Cell = Cell::new(0, 0);
const SPACED: Notation = Notation::new(["[", ", ", "]"], ", ", 0);
const COMPACT: Notation = Notation::new(["[", ",", "]"], ",", 0);
const NO_ESCAPE: &str = "Can not escape!";

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Frog>().with_draw().with_mistakes().with_describe().build()
}

struct Frog;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    style: Style,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    #[default]
    List,
    Compact,
}

struct Maze {
    terrain: Terrain,
    style: Style,
}

impl Maze {
    fn new(grid: Grid, stamina: u64, style: Style) -> Self {
        let (goal, budget) = (goal(&grid), Some(Budget { name: STAMINA, most: stamina }));
        Self { terrain: Terrain { budget, ..Terrain::new(grid, START, goal, MOVES) }, style }
    }

    fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    fn stamina(&self) -> u64 {
        self.terrain.most_cost()
    }
}

fn goal(grid: &Grid) -> Cell {
    Cell::new(0, grid.cols() - 1)
}

/// What the cheapest route costs with stamina to spare.
fn least_cost(grid: &Grid) -> Option<u64> {
    grid.cheapest_route(START, goal(grid), &MOVES, u64::MAX).map(|route| route.cost())
}

impl Problem for Frog {
    const NAME: &str = "frog";
    const SUMMARY: &str = "The cheapest path through a maze, within a stamina budget";
    const SAMPLE: &str = "4 4 10\n1 0 0 1\n1 1 0 1\n0 1 1 1\n0 0 1 1\n";
    const OPTIONS: &[OptionInfo] = &[OptionInfo::new(
        "style",
        "[[0, 0], [1, 0]] (list, the default), or [0,0],[1,0] as online judges print it",
        &[r#""list""#, r#""compact""#],
    )];

    type Options = Options;
    type Instance = Maze;
    type Answer = Option<Route>;

    fn parse(source: &mut Source, options: &Options) -> Result<Maze, ParseError> {
        let mut scanner = Scanner::new(source);
        let rows = scanner.number("the number of rows")?;
        let cols = scanner.number("the number of columns")?;
        let stamina = scanner.number("the stamina")?.value();
        let grid = scanner.maze(&rows, &cols, OpenDigit::One)?;
        Ok(Maze::new(grid, stamina, options.style))
    }

    fn solve(maze: &Maze) -> Result<Option<Route>, SolveError> {
        maze.terrain.best_route()
    }

    fn format(maze: &Maze, route: &Option<Route>, out: &mut dyn Write) -> io::Result<()> {
        match (route, maze.style) {
            (None, _) => write!(out, "{NO_ESCAPE}")?,
            (Some(route), Style::Compact) => COMPACT.write(route.cells(), out)?,
            (Some(route), Style::List) => {
                write!(out, "[")?;
                SPACED.write(route.cells(), out)?;
                write!(out, "]")?;
            }
        }
        writeln!(out)
    }
}

impl Plain for Frog {
    fn write_plain(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        let (grid, stamina) = (maze.grid(), maze.stamina());
        writeln!(out, "{} {} {stamina}", grid.rows(), grid.cols())?;
        grid.write_digits(OpenDigit::One, out)
    }
}

impl Draw for Frog {
    fn scene(maze: &Maze) -> Scene {
        maze.terrain.scene(Numbering::FromZero)
    }

    fn trace(_: &Maze, output: &str) -> impl Iterator<Item = Cell> {
        SPACED.trace(output)
    }

    fn why_no_route(maze: &Maze) -> String {
        maze.terrain.why_no_route()
    }
}
