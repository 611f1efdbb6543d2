//! What a statement may promise, and inputs within that.

use std::ops::RangeInclusive;
use std::sync::Arc;

use puzzle_core::grid::MAX_SQUARE_SIDE;
use puzzle_core::{Bound, Bounded, Bounds, Rng};

use super::terrain::{self, Palette};
use super::world::Maker;
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{End, InputField, Rules, Tests};
use crate::world::{Board, World};

/// A range with nothing in it, which is within any bounds.
const NOTHING: RangeInclusive<u64> = RangeInclusive::new(1, 0);

impl Bounded for Declared {
    const BOUNDS: &[Bound<Input>] = &[
        Bound::range("rows", "the number of rows", |input| span(input, |maze| maze.rows() as u64)),
        Bound::range("cols", "the number of columns", |input| {
            span(input, |maze| maze.grid.cols() as u64)
        }),
        Bound::range("levels", "the number of levels", |input| {
            span(input, |maze| maze.levels as u64)
        }),
        Bound::range("budget", "the budget", |input| span(input, |maze| maze.budget)),
        Bound::range("costs", "a cell's cost", |input| {
            terrain::cost_range(input).map_or(NOTHING, |(least, most)| least..=most)
        }),
        Bound::range("values", "a cell's number", values),
        Bound::number("tests", "the number of tests", |input| input.tests.len() as u64),
        Bound::flag("open_ends", "the start and the goal are open", |input| {
            every(input, |rules, maze| is_open(rules, maze, 2))
        }),
        Bound::flag("open_start", "the start is open", |input| {
            every(input, |rules, maze| is_open(rules, maze, 1))
        }),
        Bound::flag("distinct_ends", "the start is not the goal", |input| {
            every(input, has_distinct_ends)
        }),
        Bound::flag("border", "the border has only the marks that it names", |input| {
            every(input, has_border)
        }),
        Bound::flag("holds", "its condition holds", |input| {
            every(input, |rules, maze| {
                rules.promise.as_ref().is_none_or(|it| it.holds(&Board::new(rules, maze)))
            })
        }),
        Bound::flag("connected", "a route exists, any budget aside", |input| {
            every(input, is_connected)
        }),
    ];

    fn own_number(input: &Input, name: &str) -> Option<RangeInclusive<u64>> {
        let index = input.rules.numbers.iter().position(|number| number == name)?;
        Some(span(input, |maze| maze.numbers[index]))
    }

    fn draw(like: &Input, bounds: &Bounds, rng: &mut Rng, size: usize) -> Input {
        let rules = &like.rules;
        let count = match rules.tests {
            Tests::One => 1,
            _ => bounds.nearest("tests", [1, 1, 2, 2, 3][rng.below(5)]).max(1),
        };
        let mut tests = Vec::new();
        for number in 0..count {
            let size = if number == 0 { size } else { rng.within(1..=size) };
            let drawn = match rules.terrain_moves {
                Some(_) => terrain::draw(rules, bounds, &palette(like, bounds), rng, size),
                None => Maker::new(rules, bounds).draw(rng, size),
            };
            tests.push(drawn.map_or_else(|| Arc::clone(&like.tests[0]), Arc::new));
        }
        let turn = rng.below(tests.len());
        tests.rotate_left(turn);
        Input { rules: Arc::clone(rules), tests, first_number: 1 }
    }

    fn mutate(input: &Input, bounds: &Bounds, rng: &mut Rng) -> Input {
        let (rules, mut mutated) = (&input.rules, input.clone());
        let test = &mut mutated.tests[rng.below(input.tests.len())];
        let changed = match rules.terrain_moves {
            Some(_) => terrain::mutate(rules, bounds, &palette(input, bounds), test, rng),
            None => Maker::new(rules, bounds).mutate(test, rng),
        };
        if let Some(maze) = changed {
            *test = Arc::new(maze);
        }
        mutated
    }
}

/// By the bounds alone, so that all inputs of a declaration are of one kind.
fn palette(like: &Input, bounds: &Bounds) -> Palette {
    Palette::new(&Input { tests: Vec::new(), ..like.clone() }, bounds)
}

/// The nearest sides that the bounds and the input's layout allow.
pub fn fitted(rules: &Rules, bounds: &Bounds, [mut rows, mut cols]: [usize; 2]) -> [usize; 2] {
    let nearest = |name, side: usize| {
        bounds.nearest(name, side as u64).clamp(1, MAX_SQUARE_SIDE as u64) as usize
    };
    if rules.has(InputField::Size) {
        let side = nearest("rows", nearest("cols", rows.max(cols)));
        (rows, cols) = (side, side);
    }
    [nearest("rows", rows), nearest("cols", cols)]
}

fn span(input: &Input, measure: impl Fn(&Maze) -> u64) -> RangeInclusive<u64> {
    span_of(input.tests.iter().map(|maze| measure(maze)))
}

fn values(input: &Input) -> RangeInclusive<u64> {
    let of_maze = |maze: &Arc<Maze>| {
        span_of(maze.grid.cells().filter_map(|cell| maze.value(cell)).map(u64::from))
    };
    span_of(input.tests.iter().map(of_maze).flat_map(|span| [*span.start(), *span.end()]))
}

fn span_of(values: impl Iterator<Item = u64>) -> RangeInclusive<u64> {
    let widened = |span: RangeInclusive<u64>, value: u64| match span.is_empty() {
        true => value..=value,
        false => value.min(*span.start())..=value.max(*span.end()),
    };
    values.fold(NOTHING, widened)
}

fn every(input: &Input, holds: impl Fn(&Arc<Rules>, &Maze) -> bool) -> bool {
    input.tests.iter().all(|maze| holds(&input.rules, maze))
}

/// Of the first `count` of the start and the goal. An end that is marked has the cell of its mark.
fn is_open(rules: &Arc<Rules>, maze: &Maze, count: usize) -> bool {
    let ends = [(rules.start, maze.start), (rules.goal, maze.goal)].into_iter().take(count);
    let mut placed = ends.filter(|(end, _)| matches!(end, End::Corner { .. } | End::Given));
    if rules.terrain_moves.is_some() {
        return placed.all(|(_, cell)| maze.grid.is_open(cell));
    }
    World::new(rules, maze).is_ok_and(|world| placed.all(|(_, cell)| world.is_free(cell)))
}

fn has_distinct_ends(rules: &Arc<Rules>, maze: &Maze) -> bool {
    if rules.terrain_moves.is_some() {
        return maze.start != maze.goal;
    }
    World::new(rules, maze).is_ok_and(|world| world.has_distinct_ends())
}

fn has_border(rules: &Arc<Rules>, maze: &Maze) -> bool {
    rules.border.is_none_or(|allowed| {
        let board = Board::new(rules, maze);
        board.spots_of(End::Border, maze.start).iter().all(|&spot| allowed.has(board.kinds[spot]))
    })
}

fn is_connected(rules: &Arc<Rules>, maze: &Maze) -> bool {
    if rules.terrain_moves.is_some() {
        return terrain::least_cost(rules, maze).is_some();
    }
    World::new(rules, maze).is_ok_and(|world| matches!(world.least_cost(), Ok(Some(_))))
}
