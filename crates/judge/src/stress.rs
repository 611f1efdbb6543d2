//! Looks for an input on which a contestant fails, and makes it small.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_core::Bounds;
use puzzle_core::host::Puzzle;
use puzzle_course::answer::Comparison;
use puzzle_course::{LimitChoices, Recipe, Setup};
use rayon::prelude::*;

use super::contestant::Contestant;
use super::dialogue::{Mode, Until};
use super::judgement::{Fault, Judgement, Verdict};
use super::run::Run;
use super::stress_inputs::{Inputs, StressInput};
use super::test::Test;

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Each step on a program that runs out of time costs its whole limit, and gains little.
const SLOW_SHRINK_TIME: Duration = Duration::from_secs(3);

pub struct Stress<'a> {
    pub setup: &'a Setup<'a>,
    pub contestant: &'a dyn Contestant,
    pub limits: LimitChoices,
    pub comparison: Comparison,
    pub mode: Mode,
    /// No input outside them is tried, while searching or while shrinking.
    pub bounds: &'a Bounds,
    /// The size to grow to. Without it, the bounds decide.
    pub max_size: Option<u64>,
    /// Whether an input may be tried at all.
    pub admits: &'a (dyn Fn(&str) -> bool + Sync),
}

/// A test that the contestant fails.
pub struct Counterexample {
    pub test: Test,
    pub run: Run,
    pub judgement: Judgement,
}

enum Outcome {
    Passed,
    /// The options or the bounds do not fit this input, or it is no fair test.
    Refused,
    Failed(Box<Counterexample>),
}

pub enum Search {
    Passed {
        inputs: u64,
        largest: u64,
    },
    /// `number` counts the inputs from 0. One that no family made has no `recipe`.
    Failed {
        number: u64,
        recipe: Option<Recipe>,
        found: Box<Counterexample>,
    },
}

pub struct Shrunk {
    pub found: Box<Counterexample>,
    /// False if time ran out first.
    pub is_minimal: bool,
}

/// A simpler input, and its place among those that the variant offers.
struct Candidate {
    index: usize,
    input: String,
}

impl Stress<'_> {
    /// Finds the first input that fails, whatever the number of jobs. They resemble `examples`.
    pub fn search(
        &self,
        examples: Vec<Puzzle>,
        seed: u64,
        runs: u64,
        on_progress: impl Fn(),
    ) -> Result<Search> {
        let source = Inputs::new(self, seed, runs, examples)?;
        let (mut inputs, mut largest) = (0, 0);
        let jobs = rayon::current_num_threads();
        for first in (0..runs).step_by(jobs) {
            let numbers: Vec<_> = (first..runs.min(first.saturating_add(jobs as u64))).collect();
            let trials = in_parallel(&numbers, |&number| match source.get(number)? {
                Some(input) => Ok(Some((self.try_input(&input.text)?, input))),
                None => Ok(None),
            });
            for (number, trial) in numbers.into_iter().zip(trials) {
                match trial? {
                    Some((Outcome::Passed, StressInput { size, .. })) => {
                        inputs += 1;
                        largest = size.max(largest);
                    }
                    Some((Outcome::Failed(found), StressInput { recipe, .. })) => {
                        return Ok(Search::Failed { number, recipe, found });
                    }
                    Some((Outcome::Refused, _)) | None => {}
                }
                on_progress();
            }
        }
        Ok(Search::Passed { inputs, largest })
    }

    /// Takes simpler inputs for as long as one fails with the same verdict.
    pub fn shrink(&self, mut found: Box<Counterexample>) -> Result<Shrunk> {
        let is_slow = found.judgement.verdict == Verdict::TimeLimit;
        let deadline = Instant::now() + if is_slow { SLOW_SHRINK_TIME } else { SHRINK_TIME };
        let mut tried = HashSet::new();
        // Steps that have just been no use are unlikely to be of use at once, so go on from there.
        let mut resume_at = 0;
        while Instant::now() < deadline {
            match self.simpler(&found, resume_at, &mut tried, deadline)? {
                Some((index, simpler)) => (resume_at, found) = (index, simpler),
                None if resume_at > 0 => resume_at = 0,
                None => break,
            }
        }
        Ok(Shrunk { found, is_minimal: Instant::now() < deadline })
    }

    /// The first failing candidate from index `skip` on, with its index.
    fn simpler(
        &self,
        found: &Counterexample,
        skip: usize,
        tried: &mut HashSet<String>,
        deadline: Instant,
    ) -> Result<Option<(usize, Box<Counterexample>)>> {
        let mut offered = found.test.reference.puzzle().shrink().enumerate().skip(skip);
        while Instant::now() < deadline {
            // One for each job.
            let mut candidates = Vec::new();
            while candidates.len() < rayon::current_num_threads()
                && let Some((index, text)) = offered.next()
            {
                if let Ok(input) = text.into_string()
                    && !tried.contains(&input)
                {
                    candidates.push(Candidate { index, input });
                }
            }
            if candidates.is_empty() {
                break;
            }
            let outcomes = in_parallel(&candidates, |candidate| self.try_input(&candidate.input));
            for (candidate, outcome) in candidates.into_iter().zip(outcomes) {
                if let Outcome::Failed(simpler) = outcome?
                    && simpler.judgement.verdict == found.judgement.verdict
                {
                    return Ok(Some((candidate.index, simpler)));
                }
                tried.insert(candidate.input);
            }
        }
        Ok(None)
    }

    fn try_input(&self, input: &str) -> Result<Outcome> {
        let Some(test) = self.test_of(input)? else { return Ok(Outcome::Refused) };
        let run = self.contestant.run(&test)?;
        let judgement = Judgement::of(&run, &test, self.comparison);
        match judgement.fault.as_deref() {
            None => Ok(Outcome::Passed),
            Some(Fault::Ours(error)) => Err(error.clone()),
            Some(_) => Ok(Outcome::Failed(Box::new(Counterexample { test, run, judgement }))),
        }
    }

    fn test_of(&self, input: &str) -> Result<Option<Test>> {
        let assumed = self.as_assumed(input);
        let input = assumed.as_deref().unwrap_or(input);
        if self.is_outside_bounds(input) || !(self.admits)(input) {
            return Ok(None);
        }
        match (Test::of_generated(self.setup, input, self.limits)?, self.mode) {
            (Some(test), Mode::Interactive) => {
                let test = test.into_dialogue(self.setup, self.limits, Until::Solved)?;
                let is_fair =
                    test.dialogue.as_ref().is_some_and(|conditions| conditions.best_score.is_ok());
                Ok(is_fair.then_some(test))
            }
            (test, _) => Ok(test),
        }
    }

    /// A program must not fail for what it could not have asked.
    fn as_assumed(&self, input: &str) -> Option<String> {
        if self.mode == Mode::WholeInput {
            return None;
        }
        self.setup.parse_bytes(input.as_bytes()).ok()?.as_assumed()?.into_string().ok()
    }

    fn is_outside_bounds(&self, input: &str) -> bool {
        if *self.bounds == Bounds::default() {
            return false;
        }
        let parsed = self.setup.parse_bytes(input.as_bytes());
        parsed.is_ok_and(|puzzle| puzzle.breach(self.bounds).is_some())
    }
}

fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    attempt: impl Fn(&T) -> Result<U> + Sync,
) -> Vec<Result<U>> {
    items.par_iter().with_max_len(1).map(|item| guarded(|| attempt(item))).collect()
}
