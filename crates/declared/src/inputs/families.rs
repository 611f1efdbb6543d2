//! Inputs from a seed, as near to the size as the declaration's bounds allow.

use std::ops::RangeInclusive;
use std::sync::Arc;

use puzzle_core::grid::{Grid, MAX_SQUARE_SIDE, mazes};
use puzzle_core::{Bounded, Family, Generate, Rng};

use super::terrain::{self, Palette};
use super::world::Maker;
use crate::declaration::why_unfit;
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{Rules, Tests};

/// Above this size an input has as few tests as it may, and a maze is mended rather than redrawn.
pub const SMALL: usize = 256;

impl Generate for Declared {
    const FAMILIES: &[Family<Input>] = &[
        Family::like_sample("random", |sample, rng, size| {
            input(sample, Pattern::Random, rng, size)
        }),
        Family::like_sample("perfect", |sample, rng, size| {
            input(sample, Pattern::Perfect, rng, size)
        }),
        Family::like_sample("rooms", |sample, rng, size| input(sample, Pattern::Rooms, rng, size)),
        Family::like_sample("serpentine", |sample, rng, size| {
            input(sample, Pattern::Serpentine, rng, size)
        }),
    ];
    const MAX_SIZE: usize = MAX_SQUARE_SIDE;

    fn shrink(input: &Input) -> impl Iterator<Item = Input> {
        let count = input.tests.len();
        let with_a_test_fewer = (0..count).filter(move |_| count > 1).map(|index| {
            let mut fewer = input.clone();
            fewer.tests.remove(index);
            fewer
        });
        let with_a_simpler_test = (0..count).flat_map(move |index| {
            simpler_mazes(input, &input.tests[index]).map(move |maze| {
                let mut simpler = input.clone();
                simpler.tests[index] = Arc::new(maze);
                simpler
            })
        });
        with_a_test_fewer.chain(with_a_simpler_test)
    }
}

fn simpler_mazes<'a>(input: &'a Input, maze: &'a Maze) -> Box<dyn Iterator<Item = Maze> + 'a> {
    let rules = &input.rules;
    match rules.terrain_moves {
        Some(_) => {
            Box::new(terrain::simpler(rules, maze, Palette::new(input, &rules.bounds).cheapest()))
        }
        None => Box::new(Maker::new(rules, &rules.bounds).simpler(maze)),
    }
}

/// The families and the bounds that do not fit `rules`.
pub fn left_out(rules: &Rules) -> Vec<&'static str> {
    let mut names = Vec::new();
    let has_patterns = match rules.terrain_moves {
        Some(_) => terrain::has_patterns(rules),
        None => rules.has(crate::rules::InputField::Grid),
    };
    if !has_patterns {
        names.extend(["perfect", "rooms", "serpentine"]);
    }
    // These are the declaration's own, or would mostly repeat `open_ends`.
    let is_unasked =
        |name| matches!(name, "border" | "holds" | "open_start") && !rules.bounds.holds(name);
    let bounds = Declared::BOUNDS.iter().map(|bound| bound.name());
    names.extend(bounds.filter(|&name| why_unfit(name, rules).is_some() || is_unasked(name)));
    names
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Random,
    Perfect,
    Rooms,
    Serpentine,
}

fn input(sample: &Input, pattern: Pattern, rng: &mut Rng, size: usize) -> Input {
    let rules = &sample.rules;
    let count = match rules.tests {
        Tests::One => 1,
        _ if size > SMALL => rules.bounds.nearest("tests", 1),
        _ => rules.bounds.nearest("tests", rng.within(1..=3) as u64),
    };
    let mut tests = Vec::new();
    for number in 0..count.max(1) {
        let size = if number == 0 { size } else { rng.within(1..=size) };
        // The moves may allow no route at these sizes, as diagonals alone do not at half of them.
        let made = match rules.terrain_moves {
            Some(_) => {
                terrain::of_family(rules, &Palette::new(sample, &rules.bounds), pattern, rng, size)
            }
            None => Maker::new(rules, &rules.bounds).of_family(pattern, rng, size),
        };
        tests.push(made.map_or_else(|| Arc::clone(&sample.tests[0]), Arc::new));
    }
    Input { rules: Arc::clone(rules), tests, first_number: 1 }
}

impl Pattern {
    pub const ALL: [Self; 4] = [Self::Random, Self::Perfect, Self::Rooms, Self::Serpentine];

    /// The share of walls in a random one is within `wall_percents`.
    pub fn grid(
        self,
        wall_percents: Option<RangeInclusive<usize>>,
        rng: &mut Rng,
        [rows, cols]: [usize; 2],
        size: usize,
    ) -> Grid {
        match self {
            Self::Random => match wall_percents.map(|percents| rng.within(percents)) {
                Some(wall_percent) => mazes::random(rng, rows, cols, wall_percent),
                None => Grid::from_fn(rows, cols, |_| true),
            },
            Self::Perfect => mazes::perfect(rng, rows, cols),
            Self::Rooms => mazes::rooms(rng, rows, cols, room_pitch(size)),
            Self::Serpentine => mazes::serpentine(rows, cols),
        }
    }

    /// Cells whose row and column are multiples of this are sure to be open.
    pub fn pitch_of_open_cells(self, size: usize) -> usize {
        match self {
            Self::Perfect | Self::Serpentine if size > 2 => 2,
            Self::Rooms if size > 3 => room_pitch(size),
            _ => 1,
        }
    }
}

fn room_pitch(size: usize) -> usize {
    (size / 3).clamp(3, 32)
}

/// Half the mazes are not square, to catch programs that mix the sides up.
pub fn sides(rng: &mut Rng, size: usize) -> [usize; 2] {
    let mut sides = [size; 2];
    let shorter = rng.within(size.div_ceil(2)..=size);
    if let Some(side) = sides.get_mut(rng.below(4)) {
        *side = shorter;
    }
    sides
}
