//! Looks for inputs within the bounds on which wrong programs fail.
//!
//! Most mistakes show in some of a few thousand small random inputs. For the rest, we mutate an
//! input and climb on how close it is to showing the mistake. Effort is counted in inputs and their
//! bytes, never in time, so that the result is the same on every machine.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use puzzle_core::host::Puzzle;
use puzzle_core::{Bounds, Rng};
use puzzle_course::answer::Reference;
use puzzle_course::{Case, Setup};
use rayon::prelude::*;

use super::wrong_solvers::WrongProgram;

const DRAWS: u64 = 3000;
const FAMILY_SEEDS: u64 = 120;
/// Where the bounds ask for large inputs, fewer are tried.
const DRAWN_BYTES: usize = 1 << 20;
/// Random inputs have these sizes in turn.
const SIZES: [usize; 12] = [2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 10, 14];
const CLIMBS: usize = 16;
/// A climb ends when it has got no closer for this many mutations, or has tried this many bytes.
const PATIENCE: usize = 1500;
const CLIMBED_BYTES: usize = 1 << 20;

/// An input within the bounds.
pub struct Input {
    /// The plain form.
    pub text: String,
    pub reference: Reference,
}

impl Input {
    /// `None` if it cannot be solved or written, which only a fault in the variant can cause.
    pub fn new(puzzle: Puzzle) -> Option<Arc<Self>> {
        let text = puzzle.plain()?.into_string().ok()?;
        Some(Arc::new(Self { text, reference: Reference::solve(puzzle).ok()? }))
    }

    pub fn mutate(&self, bounds: &Bounds, rng: &mut Rng) -> Option<Arc<Self>> {
        Self::new(self.reference.puzzle().mutate(bounds, rng)?)
    }
}

pub struct Search<'a> {
    bounds: &'a Bounds,
    /// The smallest first.
    drawn: Vec<Arc<Input>>,
}

impl<'a> Search<'a> {
    /// Among inputs of the kinds of `likes`, and the variant's families, which may hold traps that
    /// its author has built by hand.
    pub fn new(likes: &[Puzzle], setup: &Setup, bounds: &'a Bounds) -> Self {
        let mut generated = Vec::new();
        for family in &setup.variant.info().families {
            for seed in 0..FAMILY_SEEDS {
                let size = SIZES[seed as usize % SIZES.len()] as u64;
                if let Ok(text) = setup.variant.generate(family, size, seed)
                    && let Ok(text) = text.into_string()
                    && let Ok(mut puzzle) = setup.parse_bytes(text.as_bytes())
                    && puzzle.breach(bounds).is_none()
                {
                    if let Some(like) = likes.first() {
                        puzzle.imitate(&*like);
                    }
                    generated.extend(Input::new(puzzle));
                }
            }
        }
        Self::among(&Vec::from_iter(likes), bounds, generated)
    }

    pub(super) fn among(likes: &[&Puzzle], bounds: &'a Bounds, mut drawn: Vec<Arc<Input>>) -> Self {
        for &like in likes {
            let mut bytes = 0;
            for seed in 0..DRAWS {
                let size = SIZES[seed as usize % SIZES.len()];
                let puzzle = like.draw_like(bounds, &mut Rng::new(seed), size);
                // Each try that fails has drawn many inputs.
                bytes += match puzzle.and_then(Input::new) {
                    Some(input) => drawn.push_mut(input).text.len(),
                    None => DRAWN_BYTES / 100,
                };
                if bytes > DRAWN_BYTES {
                    break;
                }
            }
        }
        drawn.sort_by(|a, b| (a.text.len(), &a.text).cmp(&(b.text.len(), &b.text)));
        drawn.dedup_by(|a, b| a.text == b.text);
        Self { bounds, drawn }
    }

    /// For each program, a small input on which it fails. A mistake's programs must be neighbours.
    pub fn witnesses(&self, programs: &[WrongProgram]) -> Vec<Option<Arc<Input>>> {
        let by_mistake = programs.par_chunk_by(|a, b| a.name() == b.name());
        by_mistake.flat_map_iter(|ways| self.witnesses_of_one(ways)).collect()
    }

    fn witnesses_of_one(&self, ways: &[WrongProgram]) -> Vec<Option<Arc<Input>>> {
        let mut witnesses = Vec::new();
        let mut climbed = Vec::new();
        // One climb that fails has shown that the bounds leave no room for the mistake.
        let mut is_worth_climbing = true;
        for &program in ways {
            let mut known = self.drawn.iter().chain(&climbed);
            let mut witness = known.find(|input| program.fails(&input.reference)).cloned();
            if witness.is_none() && is_worth_climbing {
                witness = self.climb(program);
                is_worth_climbing = witness.is_some();
                climbed.extend(witness.clone());
            }
            witnesses.push(witness);
        }
        witnesses
    }

    fn climb(&self, program: WrongProgram) -> Option<Arc<Input>> {
        let mut starts = Vec::new();
        for input in &self.drawn {
            starts.push((program.solver.closeness(input.reference.puzzle())?, input));
        }
        starts.retain(|&(closeness, _)| closeness > 0);
        starts.sort_by_key(|&(closeness, _)| Reverse(closeness));
        starts.truncate(CLIMBS);
        // Two at a time, so that little is wasted on those after the first that succeeds.
        let mut seed = 0;
        for pair in starts.chunks(2) {
            let climbs = pair.par_iter().enumerate();
            let found = climbs.find_map_first(|(index, &(closeness, start))| {
                self.climb_from(start, closeness, program, Rng::new(seed + index as u64))
            });
            if found.is_some() {
                return found;
            }
            seed += 2;
        }
        None
    }

    /// A change that gets no closer is kept too, since most of the way is level.
    fn climb_from(
        &self,
        start: &Arc<Input>,
        mut closeness: u64,
        program: WrongProgram,
        mut rng: Rng,
    ) -> Option<Arc<Input>> {
        let mut here = Arc::clone(start);
        // Left alone, inputs drift to sizes at which a mutation hardly ever touches what matters.
        let longest = start.text.len() + start.text.len().max(400) / 4;
        let (mut tries, mut bytes) = (0, 0);
        while tries < PATIENCE && bytes < CLIMBED_BYTES {
            tries += 1;
            bytes += here.text.len();
            let Some(next) = here.mutate(self.bounds, &mut rng) else { continue };
            if next.text.len() > longest {
                continue;
            }
            if program.fails(&next.reference) {
                return Some(next);
            }
            let reached = program.solver.closeness(next.reference.puzzle())?;
            if reached > closeness {
                tries = 0;
            }
            if reached >= closeness {
                (here, closeness) = (next, reached);
            }
        }
        None
    }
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
