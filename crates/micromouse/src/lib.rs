//! micromouse: contest mazes, with walls between the cells. Fewest moves, then fewest turns.
//!
//! ```text
//! +---+---+
//! | →   G |      x grows east, y grows north, and the mouse starts out facing north
//! +   +---+
//! | S     |      NE: 2 moves, 1 turn
//! +---+---+
//! ```
//!
//! Turning costs, so a state of the search is a cell and the way that the mouse faces.

mod bounds;
mod check;
mod generate;
mod maze;
mod mistakes;
mod read;
mod simulator;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::Add;

use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_core::search::{Move, Path, cheapest_path};
use puzzle_core::{Draw, Numbering, OptionInfo, ParseError, Plain, Problem, Reader, Scene};
use puzzle_core::{SolveError, Source, Variant};
use serde::Deserialize;

use crate::maze::{Maze, Passages};

const NO_PATH: &str = "No path";

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Micromouse>().with_mistakes().with_draw().with_dialogue().build()
}

struct Micromouse;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    goal: Option<[usize; 2]>,
}

/// Compared by moves first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    moves: u32,
    /// Quarter turns.
    turns: u32,
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { moves: self.moves + other.moves, turns: self.turns + other.turns }
    }
}

impl Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { moves, turns } = *self;
        write!(f, "{moves} move{} with {turns} turn{}", plural(moves), plural(turns))
    }
}

fn plural(count: u32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    cell: Cell,
    facing: Direction,
}

/// The moves that no wall blocks, in the order that breaks ties: N, E, S, W.
fn moves_from(maze: &Maze, pose: Pose) -> impl Iterator<Item = Move<Direction, Pose, Effort>> {
    let open = Direction::FOUR.into_iter().filter(move |&way| maze.is_open(pose.cell, way));
    open.map(move |way| Move {
        label: way,
        to: Pose { cell: pose.cell.step(way), facing: way },
        cost: Effort { moves: 1, turns: quarter_turns(pose.facing, way) },
    })
}

fn quarter_turns(from: Direction, to: Direction) -> u32 {
    let clockwise = (4 + to as u32 - from as u32) % 4;
    clockwise.min(4 - clockwise)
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
    type Answer = Option<Path<Direction, Effort>>;

    fn parse(source: &mut Source, options: &Options) -> Result<Maze, ParseError> {
        read::maze(source, options.goal)
    }

    fn solve(maze: &Maze) -> Result<Self::Answer, SolveError> {
        let start = Pose { cell: maze.start, facing: Direction::Up };
        cheapest_path(start, |&pose| moves_from(maze, pose), |pose| maze.goals.contains(&pose.cell))
    }

    fn format(_: &Maze, path: &Self::Answer, out: &mut dyn Write) -> io::Result<()> {
        let Some(Path { labels, cost, .. }) = path else { return writeln!(out, "{NO_PATH}") };
        writeln!(out, "{}", route_text(labels, *cost))
    }
}

fn route_text(moves: &[Direction], effort: Effort) -> String {
    let letters: String = moves.iter().map(|&way| letter(way)).collect();
    format!("{letters}\nmoves: {}, turns: {}", effort.moves, effort.turns)
}

fn letter(way: Direction) -> &'static str {
    ["N", "E", "S", "W"][way as usize]
}

/// The move that comes next in someone's output.
fn take_move(reader: &mut Reader) -> Option<Direction> {
    Direction::FOUR.into_iter().find(|&way| reader.take(letter(way)))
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
        let floor = Grid::from_fn(maze.height(), maze.width(), |_| true);
        let goals = maze.goals.iter().copied().collect();
        let Passages { east, south } = maze.passages.clone();
        Scene::new(floor, maze.start, goals, Numbering::FromBottomLeft).with_passages(east, south)
    }

    fn trace(maze: &Maze, output: &str) -> impl Iterator<Item = Cell> {
        let mut reader = Reader::new(output);
        // Or the `N` of "No path" would be drawn as a move.
        let start = if check::takes_no_path(&mut reader) { None } else { Some(maze.start) };
        std::iter::successors(start, move |cell| Some(cell.step(take_move(&mut reader)?)))
    }

    fn why_no_route(_: &Maze) -> String {
        "walls cut every goal off from the start".to_owned()
    }
}
