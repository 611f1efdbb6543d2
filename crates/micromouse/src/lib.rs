//! micromouse: contest mazes, with walls between the cells. Fewest moves, then fewest turns.
//!
//! ```text
//! +---+---+
//! | →   G |      x grows east, y grows north, and the mouse starts out facing north
//! +   +---+
//! | S     |      NE: 2 moves, 1 turn
//! +---+---+
//! ```

mod bounds;
mod check;
mod describe;
mod generate;
mod maze;
mod miscount;
mod mistakes;
mod read;
mod rules;
mod simulator;

use std::io::{self, Write};
use std::iter;

use puzzle_core::grid::{Cell, Direction, Route};
use puzzle_core::space::Space;
use puzzle_core::{Draw, Numbering, OptionInfo, ParseError, Plain, Problem, Reader, Scene};
use puzzle_core::{SolveError, Source, Variant};
use serde::Deserialize;

use crate::maze::{Maze, Passages};
use crate::rules::Effort;

const NO_PATH: &str = "No path";
/// By direction, in either letter case.
const LETTERS: &str = "NESWnesw";

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Micromouse>().with_mistakes().with_draw().with_describe().with_dialogue().build()
}

struct Micromouse;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    goal: Option<[usize; 2]>,
}

impl Problem for Micromouse {
    const NAME: &str = "micromouse";
    const SUMMARY: &str = "The fewest moves, then the fewest turns, through a contest maze";
    const SAMPLE: &str = "\
+---+---+---+---+
|               |
+   +---+---+   +
|   | G   G |   |
+   +   +   +   +
|   | G   G     |
+   +---+---+   +
| S |           |
+---+---+---+---+
";
    const OPTIONS: &[OptionInfo] = &[OptionInfo::new(
        "goal",
        "the cell [x, y] to reach, instead of those marked G or the centre",
        &["[3, 3]", "[0, 0]"],
    )];

    type Options = Options;
    type Instance = Maze;
    type Answer = Option<Route>;

    fn parse(source: &mut Source, options: &Options) -> Result<Maze, ParseError> {
        read::maze(source, options.goal)
    }

    fn solve(maze: &Maze) -> Result<Self::Answer, SolveError> {
        maze.best_route()
    }

    fn format(_: &Maze, route: &Self::Answer, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(answer_text(route.as_ref()).as_bytes())
    }
}

fn answer_text(route: Option<&Route>) -> String {
    let Some(route) = route else { return format!("{NO_PATH}\n") };
    let letters: String = route.moves().iter().map(|&way| &LETTERS[way as usize..][..1]).collect();
    let Effort { moves, turns } = Effort::of(route.cost());
    format!("{letters}\nmoves: {moves}, turns: {turns}\n")
}

/// The move that comes next in someone's output.
fn take_move(reader: &mut Reader) -> Option<Direction> {
    Some(Direction::FOUR[LETTERS.find(reader.take_symbol(LETTERS)?)? % 4])
}

impl Plain for Micromouse {
    fn write_plain(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "+{}", "---+".repeat(maze.width()))?;
        for row in 0..maze.height() {
            let mut cells = String::from("|");
            let mut posts = String::from("+");
            for col in 0..maze.width() {
                let cell = Cell::new(row, col);
                cells += marks(maze, cell);
                cells += if maze.is_open(cell, Direction::Right) { " " } else { "|" };
                posts += if maze.is_open(cell, Direction::Down) { "   +" } else { "---+" };
            }
            writeln!(out, "{cells}\n{posts}")?;
        }
        Ok(())
    }
}

/// The three columns inside `cell`.
fn marks(maze: &Maze, cell: Cell) -> &'static str {
    match (cell == maze.start, maze.goals.contains(&cell)) {
        (true, true) => " SG",
        (true, false) => " S ",
        (false, true) => " G ",
        (false, false) => "   ",
    }
}

impl Draw for Micromouse {
    fn scene(maze: &Maze) -> Scene {
        let Passages { east, south, .. } = maze.passages.clone();
        maze.scene(Numbering::FromBottomLeft).with_passages(east, south)
    }

    fn trace(maze: &Maze, output: &str) -> impl Iterator<Item = Cell> {
        let mut reader = Reader::new(output);
        // Or the `N` of "No path" would be drawn as a move.
        let has_route = !check::takes_no_path(&mut reader);
        maze.cells(maze.start, iter::from_fn(move || take_move(&mut reader)))
            .take_while(move |_| has_route)
    }

    fn why_no_route(maze: &Maze) -> String {
        maze.why_no_route()
    }
}
