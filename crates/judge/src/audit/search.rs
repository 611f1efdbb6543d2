//! Looks for inputs within the bounds on which wrong programs fail.
//!
//! Most mistakes show in some of a few thousand small random inputs. For the rest, we mutate an
//! input and climb on how close it is to showing the mistake. Those of scale show in the largest.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use puzzle_base::diagnostic::Result;
use puzzle_base::toml_file::Located;
use puzzle_core::host::{self, Options, Puzzle};
use puzzle_core::{Bounds, Rng};
use puzzle_course::{Destination, Setup};
use rayon::prelude::*;

use super::input::Input;
use super::pools::MAX_LARGEST_CELLS;
use super::wrong_solvers::{ProgramKey, Solver, WrongProgram};

const CLIMBS: usize = 16;
/// A climb ends when it has got no closer for this many mutations, or has tried this much weight.
const PATIENCE: usize = 1500;
const CLIMBED_WEIGHT: usize = 1 << 20;
/// The weight of the inputs that one program is tried on, and that is shared by a mistake's further
/// ways once one has passed them all.
const TRIED_WEIGHT: usize = 1 << 19;
const ENLARGEMENTS: usize = 24;

/// What a new input must keep to.
pub struct Terms<'a> {
    pub(super) setup: &'a Setup<'a>,
    pub(super) bounds: &'a Bounds,
    pub(super) time_limit: Duration,
    pub(super) solvers: Vec<Solver>,
    /// The names of the mistakes that must pass it.
    pub(super) allowed: Vec<String>,
}

#[derive(Clone)]
pub enum Found {
    Witness(Arc<Input>),
    Nothing,
    /// It could not be searched for, for this reason.
    Unknown(&'static str),
}

/// What one run has found, so that it makes no search twice.
#[derive(Default)]
pub struct Searched(HashMap<TermsKey, HashMap<ProgramKey, Found>>);

/// A variant's name and options, the bounds, the time limit and the allowed mistakes.
type TermsKey = (String, Options, Bounds, Duration, Vec<String>);

pub struct Search<'a> {
    terms: &'a Terms<'a>,
    likes: Vec<Puzzle>,
    /// Within the bounds.
    small: OnceLock<Vec<Arc<Input>>>,
    /// Too small for the bounds, if those ask for large inputs.
    models: OnceLock<Option<Vec<Arc<Input>>>>,
    large: OnceLock<Vec<Arc<Input>>>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(
        setup: &'a Setup<'a>,
        bounds: &'a Bounds,
        time_limit: Duration,
        allowed: &[Located<String>],
    ) -> Result<Self> {
        let solvers = Solver::all(setup);
        let known = Vec::from_iter(solvers.iter().map(|solver| solver.info().name.as_str()));
        if let Some(name) = allowed.iter().find(|name| !known.contains(&name.value.as_str())) {
            return Err(name.error(host::unknown("mistake", &name.value, &known)));
        }
        let is_allowed = |known: &&str| allowed.iter().any(|name| name.value == *known);
        let allowed = known.into_iter().filter(is_allowed).map(str::to_owned).collect();
        Ok(Self { setup, bounds, time_limit, solvers, allowed })
    }

    pub fn of(destination: &'a Destination<'a>) -> Result<Self> {
        let Destination { setup, bounds, limits, allowed, .. } = destination;
        Self::new(setup, bounds, limits.cpu_time(), allowed)
    }

    pub(super) fn allows(&self, name: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed == name)
    }

    /// Those that a set should catch.
    pub(super) fn programs(&self) -> Vec<WrongProgram<'_>> {
        Vec::from_iter(
            WrongProgram::all(&self.solvers).into_iter().filter(|it| !self.allows(it.name())),
        )
    }

    /// Whether every allowed mistake passes it.
    pub(super) fn is_fair(&self, input: &Input) -> bool {
        let allowed = self.solvers.iter().filter(|solver| self.allows(&solver.info().name));
        allowed
            .flat_map(|solver| WrongProgram::all(std::slice::from_ref(solver)))
            .all(|it| it.surely_passes(input))
    }

    /// The same, of an input as text.
    pub fn admits(&self, text: &str) -> bool {
        let input = || Input::new(self.setup.parse_bytes(text.as_bytes()).ok()?, self.time_limit);
        self.allowed.is_empty() || input().is_some_and(|input| self.is_fair(&input))
    }
}

impl<'a> Search<'a> {
    /// Drawn inputs are of the kinds of `likes`.
    pub fn new(terms: &'a Terms<'a>, likes: Vec<Puzzle>) -> Self {
        Self {
            terms,
            likes,
            small: OnceLock::new(),
            models: OnceLock::new(),
            large: OnceLock::new(),
        }
    }

    /// With no input but these to begin from.
    #[cfg(test)]
    pub fn among(terms: &'a Terms<'a>, small: Vec<Arc<Input>>) -> Self {
        Self { small: small.into(), ..Self::new(terms, Vec::new()) }
    }

    /// Fair ones.
    pub fn large_inputs(&self) -> &[Arc<Input>] {
        self.large.get_or_init(|| {
            let inputs = self.terms.large_inputs(&self.likes).into_par_iter();
            inputs.filter(|input| self.terms.is_fair(input)).collect()
        })
    }

    /// For each program. A mistake's programs must be neighbours.
    pub fn witnesses(&self, programs: &[WrongProgram], searched: &mut Searched) -> Vec<Found> {
        let Terms { setup, bounds, time_limit, allowed, .. } = self.terms;
        let key = (
            setup.name().to_owned(),
            setup.options.clone(),
            (*bounds).clone(),
            *time_limit,
            allowed.clone(),
        );
        let known = searched.0.entry(key).or_default();
        let new =
            Vec::from_iter(programs.iter().copied().filter(|it| !known.contains_key(&it.key())));
        // The pools are filled here, since a job that waited for one could hold up its making.
        if new.iter().any(|program| program.shortfall().is_some()) {
            self.large_inputs();
        }
        if new.iter().any(|program| program.shortfall().is_none()) {
            let inputs = |bounds: &Bounds| self.terms.small_inputs(&self.likes, bounds);
            self.small.get_or_init(|| inputs(self.terms.bounds));
            self.models.get_or_init(|| self.terms.relaxed_bounds().as_ref().map(inputs));
        }
        let by_mistake = Vec::from_iter(new.chunk_by(|a, b| a.name() == b.name()))
            .into_par_iter()
            .with_max_len(1);
        let found: Vec<_> = by_mistake.flat_map_iter(|ways| self.witnesses_of_one(ways)).collect();
        known.extend(new.iter().map(|program| program.key()).zip(found));
        programs.iter().map(|program| known[&program.key()].clone()).collect()
    }

    fn witnesses_of_one(&self, ways: &[WrongProgram]) -> Vec<Found> {
        let small = self.small.get().map_or(&[][..], Vec::as_slice);
        let (mut all, mut witnesses) = (Vec::new(), Vec::new());
        // One way that nothing fails has shown that the bounds leave little room for the mistake.
        let mut is_likely = true;
        for &program in ways {
            let found = match (program.shortfall(), self.models.get()) {
                (Some(_), _) => self.worst(program),
                _ if let found @ Found::Witness(_) = self.first(program, &witnesses) => found,
                (_, Some(Some(models))) => {
                    self.enlarged(program, &sample(models, program, is_likely, ways.len()))
                }
                _ => match self.first(program, &sample(small, program, is_likely, ways.len())) {
                    Found::Nothing if is_likely => {
                        self.climb(program, small).map_or(Found::Nothing, Found::Witness)
                    }
                    found => found,
                },
            };
            match &found {
                Found::Witness(input)
                    if !witnesses.iter().any(|known| Arc::ptr_eq(known, input)) =>
                {
                    witnesses.push(Arc::clone(input));
                }
                Found::Witness(_) => {}
                _ => is_likely = false,
            }
            all.push(found);
        }
        all
    }

    fn first(&self, program: WrongProgram, inputs: &[Arc<Input>]) -> Found {
        let mut told = 0;
        for input in inputs {
            match program.passes(input) {
                Some(false) if self.terms.is_fair(input) => {
                    return Found::Witness(Arc::clone(input));
                }
                Some(_) => told += 1,
                None => {}
            }
        }
        match told {
            _ if inputs.is_empty() => Found::Unknown("no input within the bounds could be made up"),
            _ if 2 * told < inputs.len() => {
                Found::Unknown("the inputs within the bounds are too large to try it on")
            }
            _ => Found::Nothing,
        }
    }

    /// Of the large inputs that fail it, the one that does so by most.
    fn worst(&self, program: WrongProgram) -> Found {
        let count = |input: &&Arc<Input>| {
            program.shortfall().zip(input.workload()).map(|(it, work)| it.count(work))
        };
        let inputs = self.large_inputs();
        match inputs.iter().rev().filter(|input| program.fails(input)).max_by_key(count) {
            Some(input) => Found::Witness(Arc::clone(input)),
            None if self.terms.largest_cells() > MAX_LARGEST_CELLS => {
                Found::Unknown("the bounds allow mazes of over 2^24 cells")
            }
            None if inputs.is_empty() && self.terms.allowed.is_empty() => {
                Found::Unknown("no input of the largest size could be made up")
            }
            None => Found::Nothing,
        }
    }

    /// Where no input may be small: sets one of the `models` that it fails into a larger maze.
    fn enlarged(&self, program: WrongProgram, models: &[Arc<Input>]) -> Found {
        let first = self.first(program, models);
        if !matches!(first, Found::Witness(_)) {
            return first;
        }
        let failed =
            Vec::from_iter(models.iter().filter(|model| program.fails(model)).take(ENLARGEMENTS));
        let mut rng = Rng::new(0);
        let enlarged = failed
            .iter()
            .cycle()
            .take(ENLARGEMENTS)
            .filter_map(|it| it.mutate(self.terms.bounds, &mut rng));
        let mut tried = enlarged.chain(self.small.get().into_iter().flatten().cloned());
        match tried.find(|input| program.fails(input) && self.terms.is_fair(input)) {
            Some(input) => Found::Witness(input),
            None => Found::Unknown(
                "it fails mazes that are too small for the bounds, and none could be enlarged",
            ),
        }
    }

    fn climb(&self, program: WrongProgram, inputs: &[Arc<Input>]) -> Option<Arc<Input>> {
        let mut starts = Vec::new();
        for input in inputs.iter().filter(|input| !input.is_large()) {
            starts.push((program.closeness(input)?, input));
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
        let (mut tries, mut weight) = (0, 0);
        while tries < PATIENCE && weight < CLIMBED_WEIGHT {
            tries += 1;
            weight += here.weight;
            let Some(next) = here.mutate(self.terms.bounds, &mut rng) else { continue };
            if next.text.len() > longest {
                continue;
            }
            if program.fails(&next) && self.terms.is_fair(&next) {
                return Some(next);
            }
            let reached = program.closeness(&next)?;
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

/// Those of `inputs` that a program is tried on. Unless a witness `is_likely`, its mistake's `ways`
/// share them out.
fn sample(
    inputs: &[Arc<Input>],
    program: WrongProgram,
    is_likely: bool,
    ways: usize,
) -> Vec<Arc<Input>> {
    let stride = if is_likely { 1 } else { ways.div_ceil(3).min(inputs.len() / 8).max(1) };
    let mut weight = 0;
    let within = inputs.iter().take_while(|input| {
        let is_within = weight < TRIED_WEIGHT;
        weight += input.weight;
        is_within
    });
    within.skip(program.way % stride).step_by(stride).cloned().collect()
}
