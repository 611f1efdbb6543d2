//! Looks for an input on which a program fails, and makes it small.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use puzzle_core::Source;
use puzzle_core::host::{Parser, Plugin};
use rayon::prelude::*;

use super::build::Program;
use super::trial::Attempt;
use super::{Examiner, Verdict};
use crate::cases::{LimitChoices, Recipe};
use crate::diagnostic::{Diagnostic, Result};
use crate::guard::guarded;
use crate::reference::Reference;

/// Rounds of all families at each size.
const ROUNDS_PER_SIZE: u64 = 3;
/// After this size, a long search starts from 1 again with other seeds.
const MAX_SIZE: u64 = 64;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Each step on a program that runs out of time costs its whole limit, and gains little.
const SLOW_SHRINK_TIME: Duration = Duration::from_secs(3);

pub struct Stress<'a> {
    pub variant: &'a dyn Plugin,
    pub parser: &'a dyn Parser,
    pub examiner: Examiner<'a>,
    pub program: &'a Program,
    pub limits: LimitChoices,
}

pub struct Failure {
    pub input: String,
    pub reference: Reference,
    pub attempt: Attempt,
}

enum Finding {
    Passed,
    /// The options do not fit this input, as a goal outside a small maze does not.
    Refused,
    Failed(Box<Failure>),
}

pub enum Search {
    Passed { inputs: u64, largest: u64 },
    Failed { run: u64, recipe: Recipe, failure: Box<Failure> },
}

pub struct Shrunk {
    pub failure: Box<Failure>,
    /// False if time ran out first.
    pub is_minimal: bool,
}

impl Stress<'_> {
    /// The input of run number `run`, from 0.
    fn recipe(&self, seed: u64, run: u64) -> Recipe {
        let info = self.variant.info();
        let families = info.families.len().max(1) as u64;
        let family = info.families.get((run % families) as usize).copied().unwrap_or_default();
        let size = run / families / ROUNDS_PER_SIZE % MAX_SIZE.min(info.max_size as u64).max(1) + 1;
        Recipe {
            family: family.to_owned(),
            size,
            seed: seed.wrapping_mul(1_000_000).wrapping_add(run),
        }
    }

    /// Finds the first failing run, whatever the number of jobs.
    pub fn search(&self, seed: u64, runs: u64, on_progress: impl Fn()) -> Result<Search> {
        let (mut inputs, mut largest) = (0, 0);
        let jobs = rayon::current_num_threads();
        for first in (0..runs).step_by(jobs) {
            let batch = first..runs.min(first.saturating_add(jobs as u64));
            let recipes: Vec<_> = batch.clone().map(|run| self.recipe(seed, run)).collect();
            let texts = recipes.iter().map(|recipe| recipe.text(self.variant));
            let findings = self.try_all(&texts.collect::<Result<Vec<_>>>()?);
            for ((run, recipe), finding) in batch.zip(recipes).zip(findings) {
                match finding? {
                    Finding::Passed => (inputs, largest) = (inputs + 1, recipe.size.max(largest)),
                    Finding::Refused => {}
                    Finding::Failed(failure) => {
                        return Ok(Search::Failed { run, recipe, failure });
                    }
                }
                on_progress();
            }
        }
        Ok(Search::Passed { inputs, largest })
    }

    /// Takes simpler inputs for as long as one fails with the same verdict.
    pub fn shrink(&self, mut failure: Box<Failure>) -> Result<Shrunk> {
        let is_slow = failure.attempt.trial.verdict == Verdict::TimeLimit;
        let deadline = Instant::now() + if is_slow { SLOW_SHRINK_TIME } else { SHRINK_TIME };
        let mut tried = HashSet::new();
        // Steps that have just been no use are unlikely to be of use at once, so go on from there.
        let mut resume_at = 0;
        while Instant::now() < deadline {
            match self.simpler(&failure, resume_at, &mut tried, deadline)? {
                Some((index, simpler)) => (resume_at, failure) = (index, simpler),
                None if resume_at > 0 => resume_at = 0,
                None => break,
            }
        }
        Ok(Shrunk { failure, is_minimal: Instant::now() < deadline })
    }

    /// The first failing candidate from number `skip` on, with its number.
    fn simpler(
        &self,
        failure: &Failure,
        skip: usize,
        tried: &mut HashSet<String>,
        deadline: Instant,
    ) -> Result<Option<(usize, Box<Failure>)>> {
        let candidates = failure.reference.puzzle().shrink().enumerate().skip(skip);
        let mut candidates =
            candidates.filter_map(|(index, text)| Some((index, text.into_string().ok()?)));
        while Instant::now() < deadline {
            let fresh = candidates.by_ref().filter(|(_, text)| !tried.contains(text));
            let (indices, texts): (Vec<_>, Vec<_>) =
                fresh.take(rayon::current_num_threads()).unzip();
            if texts.is_empty() {
                break;
            }
            let findings = self.try_all(&texts);
            for ((index, text), finding) in indices.into_iter().zip(texts).zip(findings) {
                match finding? {
                    Finding::Failed(simpler)
                        if simpler.attempt.trial.verdict == failure.attempt.trial.verdict =>
                    {
                        return Ok(Some((index, simpler)));
                    }
                    _ => tried.insert(text),
                };
            }
        }
        Ok(None)
    }

    fn try_all(&self, inputs: &[String]) -> Vec<Result<Finding>> {
        inputs.par_iter().with_max_len(1).map(|input| guarded(|| self.try_input(input))).collect()
    }

    fn try_input(&self, generated: &str) -> Result<Finding> {
        let Ok(puzzle) = self.parser.parse(&mut Source::from_bytes(generated.as_bytes())) else {
            return Ok(Finding::Refused);
        };
        // Written again, since the options may change it.
        let plain = puzzle.plain().map(|plain| plain.into_string()).transpose();
        let input = plain.map_err(Diagnostic::new)?.unwrap_or_else(|| generated.to_owned());
        let reference = Reference::solve(puzzle).map_err(|error| error.with_listing(&input))?;
        let attempt =
            self.examiner.examine(self.program, input.as_bytes(), &reference, self.limits)?;
        Ok(match attempt.trial.verdict {
            Verdict::Accepted => Finding::Passed,
            _ => Finding::Failed(Box::new(Failure { input, reference, attempt })),
        })
    }
}
