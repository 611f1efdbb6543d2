//! Builds each candidate once, when it is first needed, through the cache if there is one.

use std::sync::Mutex;
use std::time::Duration;

use puzzle_runner::Runner;

use super::build_folder::BuildContext;
use super::cache::BuildCache;
use super::failure::Built;
use super::languages::Languages;
use super::program::Program;
use super::sandbox::Sandbox;
use super::submission::Candidate;
use super::uncached_builder::UncachedBuilder;

pub struct Builder<'a> {
    uncached: UncachedBuilder<'a>,
    pub cache: Option<BuildCache>,
}

impl<'a> Builder<'a> {
    pub fn new(
        runner: &'a Runner,
        languages: &Languages,
        sandbox: Option<Sandbox>,
        time_limit: Duration,
        cache: Option<BuildCache>,
    ) -> Self {
        let context = BuildContext { runner, sandbox, time_limit, answers: Mutex::default() };
        Self { uncached: UncachedBuilder::new(context, languages), cache }
    }

    pub fn runner(&self) -> &'a Runner {
        self.uncached.context.runner
    }

    /// Builds it, once. With a cache the program may be a stand-in, which [`Self::ready`] makes run.
    pub fn build<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        candidate.built.get_or_init(|| {
            let recipe = candidate.recipe.as_ref().map_err(Clone::clone)?;
            match &self.cache {
                Some(cache) => cache.build(&self.uncached, recipe),
                None => self.uncached.follow(recipe, &self.uncached.new_folder()?),
            }
        })
    }

    /// The program that can be run for `candidate`.
    pub fn ready<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        match (self.build(candidate), &self.cache, &candidate.recipe) {
            (Ok(Program { key: Some(key), is_put_off: true, .. }), Some(cache), Ok(recipe)) => {
                candidate.built_late.get_or_init(|| cache.build_late(&self.uncached, recipe, *key))
            }
            (built, ..) => built,
        }
    }
}
