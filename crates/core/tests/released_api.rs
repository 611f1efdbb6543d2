//! The public items of each release, with their signatures. Add lines; never edit one.
//!
//! A break is a compile error. `conformance.rs` beside it
//! implements the traits.

#![allow(clippy::type_complexity, reason = "the types are the point")]

use std::io::{self, Read, Write};
use std::ops::{Range, RangeInclusive};

use puzzle_core::grid::{Cell, Cut, Direction, Grid, Moves, Notation, Route, Steps, mazes};
use puzzle_core::search::{Move, Path};
use puzzle_core::*;

type Parsed<T> = Result<T, ParseError>;
type Checked<T> = Result<T, Rejection>;
type Text = &'static str;
type Lines = Source<'static>;
type Scan = Scanner<'static, 'static>;
type Cursor = Reader<'static>;

// 0.1: input
const _: fn(&'static [u8]) -> Lines = Source::from_bytes;
const _: fn(&'static mut dyn Read) -> Lines = Source::from_reader;
const _: fn(&mut Lines) -> Parsed<Option<Line>> = Source::next_line;
const _: fn(&mut Lines, usize) -> Parsed<Option<&[u8]>> = Source::bytes;
const _: fn(&Lines) -> Place = Source::next_place;
const _: fn(Line) -> Place = |line| line.into_owned().place(0..1);
const _: fn(&Line) -> String = |line| line.text().to_owned();
const _: fn(usize, usize) -> Place = Place::at;
const _: fn(usize, &str, Range<usize>) -> Place = Place::in_line;
const _: fn(Place) -> ([usize; 2], [String; 3]) =
    |p| ([p.line, p.column], [p.before, p.marked, p.after]);
const _: fn(&Place, String) -> ParseError = Place::error;
const _: fn(&ParseError) -> (&Place, &str) = |error| (error.place(), error.message());
const _: fn(&'static mut Lines) -> Scan = Scanner::new;
const _: fn(&mut Scan, Text) -> Parsed<Number> = Scanner::number;
const _: fn(&mut Scan, usize) -> Parsed<usize> = Scanner::numbers_on_line;
const _: fn(Scan) -> Parsed<()> = Scanner::finish;
const _: fn(Scan, &Number, &Number, OpenDigit) -> Parsed<Grid> = Scanner::maze;
const _: fn(Scan, OpenDigit) -> Parsed<Grid> = Scanner::maze_of_any_size;
const _: fn(&Number) -> (u64, &Place) = |number| (number.value(), number.place());
const _: fn(&Number, RangeInclusive<usize>) -> Parsed<usize> = Number::within;
const _: OptionInfo = OptionInfo::new("", "", &[]);
const _: fn(String) -> SolveError = SolveError::new;

// 0.1: checking, drawing and generating
const _: [Claim<u8>; 3] = [Claim::Route(0), Claim::CostOnly(0), Claim::NoRoute];
const _: [fn(String) -> Rejection; 2] = [Rejection::illegal, Rejection::unreadable];
const _: fn(Rejection) -> (bool, Option<usize>) = |r| (r.is_unreadable(), r.at_step(0).step());
const _: fn(Text) -> Cursor = Reader::new;
const _: fn(&mut Cursor, &str) -> bool = Reader::take;
const _: fn(&mut Cursor, &str) -> Checked<()> = Reader::expect;
const _: fn(&mut Cursor, &str) -> Checked<i64> = Reader::number;
const _: fn(&Cursor, &str) -> Rejection = Reader::expected;
const _: fn(Cursor, Claim<u8>) -> Checked<Claim<u8>> = Reader::finish;
const _: [Numbering; 3] = [Numbering::FromZero, Numbering::FromOne, Numbering::FromBottomLeft];
const _: fn(Grid, Cell, Vec<Cell>, Numbering) -> Scene = Scene::new;
const _: fn(Scene, Grid, Grid) -> Scene = Scene::with_passages;
const _: fn(u64) -> (usize, usize, bool) = |seed| {
    let mut rng = Rng::new(seed);
    (rng.below(1), rng.within(0..=1), rng.chance(1))
};

// 0.1: grids and searches
const _: [usize; 2] = [grid::MAX_SQUARE_SIDE, search::MAX_STATES];
const _: fn(Cell) -> Option<Direction> =
    |cell| cell.direction_to(cell.step(Direction::Up.opposite()));
const _: fn([(Direction, u8); 4]) -> Moves = Moves::new;
const _: fn() -> Grid = || Grid::from_fn(1, 1, |Cell { row, col }| row == col);
const _: fn(&Grid) -> Vec<Cell> = |grid| grid.cells().take(grid.rows() * grid.cols()).collect();
const _: [fn(&Grid, Cell) -> bool; 2] = [Grid::contains, Grid::is_open];
const _: fn(&mut Grid, Cell, bool) = Grid::set;
const _: fn(&Grid, Cell, Cell) -> Text = Grid::why_apart;
const _: fn(&Grid, OpenDigit, &mut dyn Write) -> io::Result<()> = Grid::write_digits;
const _: fn(&Grid, Cell, Cell, &Moves, u64) -> Option<Route> = Grid::cheapest_route;
const _: fn(&Route) -> (&[Direction], u64) = |route| (route.moves(), route.cost());
const _: fn(&Grid) -> Vec<Grid> = |grid| {
    let cuts = Cut::all(grid).chain(Cut::square(grid));
    cuts.map(|cut| cut.grid(grid)).chain(grid.with_one_wall_fewer()).collect()
};
const _: fn(&Cut, Cell) -> Cell = Cut::cell;
const _: fn([Text; 3], Text, usize) -> Notation = Notation::new;
const _: fn(&Notation, &Route, &mut dyn Write) -> io::Result<()> = Notation::write;
const _: fn(&Notation, &mut Reader, &Grid, Cell, Cell) -> Checked<Steps> = Notation::walk;
const _: fn(&Notation, &Reader) -> bool = Notation::is_next;
const _: fn(&Notation, &str, &str) -> Rejection = Notation::no_answer;
const _: fn(Notation) -> Vec<Cell> = |notation| notation.trace("").collect();
const _: fn(Steps) -> u64 = |steps| steps.total() - steps.toward(Direction::ALL[0]);
const _: [fn(&mut Rng, usize, usize, usize) -> Grid; 2] = [mazes::random, mazes::rooms];
const _: fn(&mut Rng, usize, usize) -> Grid = mazes::perfect;
const _: fn(usize, usize) -> Grid = mazes::serpentine;
const _: fn(usize, usize, &[&[Cell]]) -> Grid = mazes::carved;
const _: fn() -> Result<Option<Path<(), u8>>, SolveError> =
    || search::cheapest_path(0, |_| [Move { label: (), to: 1, cost: 1 }], |&at| at == 1);
