//! The inputs that `stress` tries. Each depends only on the seed and its number.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::host::{Promise, Puzzle};
use puzzle_core::{Bounds, Rng};
use puzzle_course::Recipe;

use super::stress::Stress;

/// Rounds of all families at each size.
const ROUNDS_PER_SIZE: u64 = 3;
/// The largest size, unless a flag or a bound says otherwise.
const USUAL_SIZE: u64 = 64;
/// Bounds alone lead no further, since a statement may allow far more than a search has time for.
const MAX_BOUNDED_SIZE: u64 = 1000;
/// However long a search is, it has seen every size after this many runs.
const MAX_RAMP: u64 = 500;
/// The bounds that a size limits.
const SIDES: [&str; 2] = ["rows", "cols"];

pub struct StressInput {
    pub text: String,
    /// The longest side.
    pub size: u64,
    /// `None` if no family made it.
    pub recipe: Option<Recipe>,
}

pub struct Inputs<'a> {
    stress: &'a Stress<'a>,
    seed: u64,
    runs: u64,
    smallest: u64,
    largest: u64,
    /// What the inputs resemble.
    examples: Vec<Puzzle>,
    /// Without bounds, only the families are tried.
    is_bounded: bool,
}

impl<'a> Inputs<'a> {
    /// Without `examples`, drawn inputs resemble the variant's sample.
    pub fn new(
        stress: &'a Stress<'a>,
        seed: u64,
        runs: u64,
        examples: Vec<Puzzle>,
    ) -> Result<Self> {
        let (smallest, largest) = (stress.smallest(), stress.largest()?);
        if smallest > largest {
            return Err(Diagnostic::new(format!(
                "the bounds ask for a side of at least {smallest}, but the size may be {largest} at most"
            )));
        }
        let is_bounded = stress.bounds.iter().any(|(_, promise)| promise != Promise::Flag(false));
        let mut inputs = Self { stress, seed, runs, smallest, largest, examples, is_bounded };
        if !is_bounded {
            return Ok(inputs);
        }
        if inputs.examples.is_empty() {
            inputs.examples.extend(inputs.own_example());
        }
        if !inputs.can_draw() {
            return Err(Diagnostic::new(format!(
                "found no input of size up to {largest} that meets all the bounds and options; \
                 do they contradict each other?"
            )));
        }
        Ok(inputs)
    }

    /// `None` if nothing within the bounds turned up this time.
    pub fn get(&self, number: u64) -> Result<Option<StressInput>> {
        let seed = self.seed.wrapping_mul(1_000_000).wrapping_add(number);
        let mut rng = Rng::new(seed);
        if !self.is_bounded {
            return self.of_family(number, self.family_size(number, &mut rng), seed).map(Some);
        }
        // Sizes grow for half of the ramp. From then on, all are as likely.
        let size = self.ramp(number, self.runs.min(MAX_RAMP) / 2);
        // The families hold the traps that chance does not make.
        if number.is_multiple_of(3) {
            let input = self.of_family(number / 3, pick(&mut rng, self.smallest, size), seed)?;
            let parsed = self.stress.setup.parse_bytes(input.text.as_bytes());
            if parsed.is_ok_and(|puzzle| puzzle.breach(self.stress.bounds).is_none()) {
                return Ok(Some(input));
            }
        }
        self.drawn(size, &mut rng)
    }

    fn family_size(&self, number: u64, rng: &mut Rng) -> u64 {
        let families = self.stress.setup.variant.info().families.len().max(1) as u64;
        let (round, rounds) = (number / families, self.runs.min(MAX_RAMP) / families);
        match self.stress.max_size {
            // A long search starts from 1 again, with other seeds.
            None => round / ROUNDS_PER_SIZE % self.largest + 1,
            Some(_) if round < rounds.max(1) => self.ramp(round, rounds),
            Some(_) => pick(rng, 1, self.largest),
        }
    }

    /// Grows slowly at first, and reaches the largest size at the last of `steps`.
    fn ramp(&self, step: u64, steps: u64) -> u64 {
        let last = steps.saturating_sub(1);
        if step >= last {
            return self.largest;
        }
        self.smallest + (self.largest - self.smallest) * step * step / (last * last)
    }

    /// The families take turns.
    fn of_family(&self, turn: u64, size: u64, seed: u64) -> Result<StressInput> {
        let variant = self.stress.setup.variant;
        let families = &variant.info().families;
        let family = families.get((turn % families.len().max(1) as u64) as usize);
        let recipe = Recipe { family: family.copied().unwrap_or_default().to_owned(), size, seed };
        let mut text = recipe.text(variant)?;
        if let Some(like) = self.examples.first()
            && let Ok(mut puzzle) = self.stress.setup.parse_bytes(text.as_bytes())
        {
            puzzle.imitate(like);
            text = puzzle.plain().and_then(|plain| plain.into_string().ok()).unwrap_or(text);
        }
        Ok(StressInput { text, size, recipe: Some(recipe) })
    }

    /// One side is fixed before the draw, or the shapes that meet the other bounds most easily
    /// would crowd out the rest.
    fn drawn(&self, size: u64, rng: &mut Rng) -> Result<Option<StressInput>> {
        let like = &self.examples[rng.below(self.examples.len())];
        let free = self.bounds_up_to(size);
        let mut fixed = free.clone();
        let side = SIDES[rng.below(SIDES.len())];
        if let Some(range) = free.range(side) {
            let length = pick(rng, *range.start(), *range.end());
            fixed.insert(side, Promise::Range { least: length, most: length });
        }
        let drawn = like.draw_like(&fixed, rng, size as usize);
        let Some(puzzle) = drawn.or_else(|| like.draw_like(&free, rng, size as usize)) else {
            return Ok(None);
        };
        let Some(plain) = puzzle.plain() else { return Ok(None) };
        let size = match puzzle.scene() {
            Some(scene) => (scene.cells.rows() / scene.levels).max(scene.cells.cols()) as u64,
            None => size,
        };
        let text = plain.into_string().map_err(Diagnostic::new)?;
        Ok(Some(StressInput { text, size, recipe: None }))
    }

    /// The bounds, with no side over `size`.
    fn bounds_up_to(&self, size: u64) -> Bounds {
        let mut bounds = self.stress.bounds.clone();
        for side in SIDES {
            let (least, most) = bounds.range(side).unwrap_or(1..=size).into_inner();
            bounds.insert(side, Promise::Range { least: least.max(1), most: most.min(size) });
        }
        bounds
    }

    /// Asked once, so that hopeless bounds do not cost every run its many tries.
    fn can_draw(&self) -> bool {
        let bounds = self.bounds_up_to(self.largest);
        let mut rng = Rng::new(0);
        let mut tries = [self.smallest, self.largest.min(self.smallest + USUAL_SIZE)].into_iter();
        tries.any(|size| {
            self.examples
                .iter()
                .any(|like| like.draw_like(&bounds, &mut rng, size as usize).is_some())
        })
    }

    /// The sample, or else an input that is large enough for the options.
    fn own_example(&self) -> Option<Puzzle> {
        let setup = self.stress.setup;
        setup.parse_bytes(setup.variant.info().sample.as_bytes()).ok().or_else(|| {
            setup.parse_bytes(self.of_family(0, self.largest, 0).ok()?.text.as_bytes()).ok()
        })
    }
}

impl Stress<'_> {
    pub(super) fn smallest(&self) -> u64 {
        let ranges = SIDES.iter().filter_map(|side| self.bounds.range(side));
        ranges.map(|range| *range.start()).fold(1, u64::max)
    }

    pub(super) fn largest(&self) -> Result<u64> {
        let info = self.setup.variant.info();
        let limit = (info.max_size as u64).max(1);
        if let Some(size) = self.max_size
            && size > limit
            && !info.families.is_empty()
        {
            let name = &info.name;
            return Err(Diagnostic::new(format!(
                "size {size} is outside the limits of {name}: from 1 to {limit}"
            )));
        }
        let mut largest = 1;
        for side in SIDES {
            let most = self.bounds.range(side).map(|range| *range.end());
            largest = largest.max(match (most, self.max_size) {
                (Some(most), Some(size)) => most.min(size),
                (None, Some(size)) => size,
                (Some(most), None) => most.min(MAX_BOUNDED_SIZE.max(self.smallest())),
                (None, None) => USUAL_SIZE.max(self.smallest()),
            });
        }
        Ok(largest.min(limit))
    }
}

fn pick(rng: &mut Rng, least: u64, most: u64) -> u64 {
    rng.within(least as usize..=most as usize) as u64
}
