//! The inputs among which witnesses are looked for: many small ones, and a few of the largest size.

use std::collections::HashSet;
use std::sync::Arc;

use puzzle_core::host::{Promise, Puzzle};
use puzzle_core::{Bounds, Rng};
use puzzle_course::{Case, Recipe, Setup};
use rayon::prelude::*;

use super::input::Input;
use super::search::Terms;

const SIDES: [&str; 2] = ["rows", "cols"];
const DRAWS: u64 = 3000;
const FAMILY_SEEDS: u64 = 60;
/// Small inputs have these sizes in turn.
const SIZES: [u64; 12] = [2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 10, 14];
/// But the first few have size 1.
const SMALLEST_SEEDS: u64 = 4;
/// And a few have these, for mistakes that need room.
const MIDDLE_SIZES: [u64; 4] = [20, 25, 30, 40];
/// Of all small inputs from one source. Where the bounds ask for heavy ones, there are fewer.
const SMALL_WEIGHT: usize = 1 << 19;
/// Inputs are made this many at a time, so that how many there are does not depend on the jobs.
const BATCH: u64 = 12;
/// Bounds that ask for more cells than this are searched by enlarging small witnesses.
const MAX_LEAST_CELLS: u64 = 1 << 10;
/// Of all inputs of the largest size; but each family makes two.
const LARGE_CELLS: u64 = 1 << 19;
const MAX_LARGE_ROUNDS: u64 = 40;
pub const MAX_LARGEST_CELLS: u64 = 1 << 24;
/// The side that is taken for the largest where the bounds name none.
const UNBOUNDED_SIDE: u64 = 14;

impl Terms<'_> {
    /// Within `bounds`, the lightest first. They are of the kinds of `likes`, and of the variant's
    /// families, which may hold traps that its author has built by hand.
    pub(super) fn small_inputs(&self, likes: &[Puzzle], bounds: &Bounds) -> Vec<Arc<Input>> {
        let size =
            |seed: u64| if seed < SMALLEST_SEEDS { 1 } else { SIZES[seed as usize % SIZES.len()] };
        let families = &self.setup.variant.info().families;
        let of_family = |number: u64, size| {
            let family = families[number as usize % families.len()].to_owned();
            self.of_recipe(
                Recipe { family, size, seed: number / families.len() as u64 },
                likes,
                bounds,
            )
        };
        let count = families.len() as u64;
        let mut inputs =
            until_heavy(FAMILY_SEEDS * count, |number| of_family(number, size(number / count)));
        let middle_size = |number| MIDDLE_SIZES[(number / count) as usize % MIDDLE_SIZES.len()];
        inputs.extend(until_heavy(BATCH * count, |number| of_family(number, middle_size(number))));
        for like in likes {
            inputs.extend(until_heavy(DRAWS, |seed| self.drawn(like, bounds, seed, size(seed))));
        }
        inputs.sort_by(|a, b| (a.weight, &a.text).cmp(&(b.weight, &b.text)));
        inputs.dedup_by(|a, b| a.text == b.text);
        inputs
    }

    /// Of the largest size, or near it. Those with recipes come first.
    pub(super) fn large_inputs(&self, likes: &[Puzzle]) -> Vec<Arc<Input>> {
        let (sides, families) = (self.largest_sides(), &self.setup.variant.info().families);
        let (size, cells) = (sides[0].max(sides[1]), self.largest_cells());
        if cells > MAX_LARGEST_CELLS {
            return Vec::new();
        }
        let rounds =
            (LARGE_CELLS / cells / families.len().max(1) as u64).clamp(2, MAX_LARGE_ROUNDS);
        let recipes = (0..rounds).flat_map(|seed| {
            families.iter().map(move |&family| Recipe { family: family.to_owned(), size, seed })
        });
        let measured = |input: Option<Arc<Input>>| input.filter(|input| input.workload().is_some());
        let made = Vec::from_iter(recipes).into_par_iter().with_max_len(1);
        let mut inputs: Vec<_> =
            made.filter_map(|it| measured(self.of_recipe(it, likes, self.bounds))).collect();

        // A large case that no recipe makes is a large file, so few are drawn.
        let has_largest = inputs.iter().any(|input| input.cells() >= cells && self.is_fair(input));
        let draws = if rounds > 2 { 4 * rounds } else { 4 * u64::from(!has_largest) };
        let mut largest = self.bounds.clone();
        for (name, side) in SIDES.into_iter().zip(sides) {
            largest.insert(name, Promise::Range { least: side, most: side });
        }
        for like in likes {
            let draw = |seed| {
                self.drawn(like, &largest, seed, size)
                    .or_else(|| self.drawn(like, self.bounds, seed, size))
            };
            inputs.par_extend((0..draws).into_par_iter().filter_map(|seed| measured(draw(seed))));
        }
        inputs
    }

    fn largest_sides(&self) -> [u64; 2] {
        let most = self.setup.variant.info().max_size as u64;
        SIDES.map(|side| {
            self.bounds
                .range(side)
                .map_or(UNBOUNDED_SIDE, |range| *range.end())
                .clamp(1, most.max(1))
        })
    }

    pub(super) fn largest_cells(&self) -> u64 {
        self.largest_sides().iter().product()
    }

    pub(super) fn bounds_a_size(&self) -> bool {
        SIDES.iter().any(|side| self.bounds.range(side).is_some())
    }

    /// The bounds without their least sides, if those are large.
    pub(super) fn relaxed_bounds(&self) -> Option<Bounds> {
        let least_cells =
            SIDES.map(|side| self.bounds.nearest(side, 1)).into_iter().fold(1, u64::saturating_mul);
        let mut relaxed = self.bounds.clone();
        for (side, range) in
            SIDES.into_iter().filter_map(|side| Some((side, self.bounds.range(side)?)))
        {
            relaxed
                .insert(side, Promise::Range { least: 2.min(*range.start()), most: *range.end() });
        }
        (least_cells > MAX_LEAST_CELLS).then_some(relaxed)
    }

    fn of_recipe(&self, recipe: Recipe, likes: &[Puzzle], bounds: &Bounds) -> Option<Arc<Input>> {
        let text = recipe.text(self.setup.variant).ok()?;
        let mut puzzle = self
            .setup
            .parse_bytes(text.as_bytes())
            .ok()
            .filter(|it| it.breach(bounds).is_none())?;
        likes.first().into_iter().for_each(|like| puzzle.imitate(like));
        let mut input = Input::new(puzzle, self.time_limit)?;
        input.recipe = input.is_large().then_some((recipe, text));
        Some(Arc::new(input))
    }

    pub(super) fn drawn(
        &self,
        like: &Puzzle,
        bounds: &Bounds,
        seed: u64,
        size: u64,
    ) -> Option<Arc<Input>> {
        Input::new(like.draw_like(bounds, &mut Rng::new(seed), size as usize)?, self.time_limit)
            .map(Arc::new)
    }
}

/// What `make` gives for the first numbers below `count`.
fn until_heavy(count: u64, make: impl Fn(u64) -> Option<Arc<Input>> + Sync) -> Vec<Arc<Input>> {
    let (mut inputs, mut weight, mut first) = (Vec::new(), 0, 0);
    while first < count && weight < SMALL_WEIGHT {
        // The first are few, in case each is heavy.
        let batch = first.clamp(2, BATCH);
        let made: Vec<_> = (first..count.min(first + batch)).into_par_iter().map(&make).collect();
        // A try that fails may have drawn many inputs. A rare heavy one must not end the search.
        let share = |input: &Arc<Input>| {
            input.weight.min(if first < BATCH { usize::MAX } else { SMALL_WEIGHT / 64 })
        };
        weight += made
            .iter()
            .map(|input| input.as_ref().map_or(SMALL_WEIGHT / 400, share))
            .sum::<usize>();
        inputs.extend(made.into_iter().flatten());
        first += batch;
    }
    inputs
}

/// One puzzle of each kind among the `cases` that have the options of `setup`, such as a square maze
/// and one that is not. Two are of a kind if the same inputs are drawn from them.
pub fn kinds(cases: &[&Case], setup: &Setup, bounds: &Bounds) -> Vec<Puzzle> {
    const MAX_KINDS: usize = 3;
    const MAX_CASES: usize = 200;
    let mut seen = HashSet::new();
    let mut kinds = Vec::new();
    let alike = cases.iter().filter(|case| case.setup.options == setup.options);
    for puzzle in alike.take(MAX_CASES).filter_map(|case| case.puzzle().ok()) {
        let mut rng = Rng::new(0);
        let mut drawn = Vec::new();
        for size in [3, 4, 5, 6] {
            let like = puzzle.draw_like(bounds, &mut rng, size);
            drawn.push(like.and_then(|like| like.plain()?.into_string().ok()));
        }
        if seen.insert(drawn) && kinds.len() < MAX_KINDS {
            kinds.push(puzzle);
        }
    }
    kinds
}
