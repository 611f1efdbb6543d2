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
use super::workshop::Workshop;

pub struct Builder<'a> {
    workshop: Workshop<'a>,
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
        Self { workshop: Workshop::new(context, languages), cache }
    }

    pub fn runner(&self) -> &'a Runner {
        self.workshop.context.runner
    }

    /// Builds it, once. With a cache the program may be a stand-in, which [`Self::ready`] makes run.
    pub fn build<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        candidate.built.get_or_init(|| {
            let recipe = candidate.recipe.as_ref().map_err(Clone::clone)?;
            match &self.cache {
                Some(cache) => cache.build(&self.workshop, recipe),
                None => self.workshop.follow(recipe, &self.workshop.new_folder()?),
            }
        })
    }

    /// The program that can be run for `candidate`.
    pub fn ready<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        match (self.build(candidate), &self.cache, &candidate.recipe) {
            (Ok(Program { key: Some(key), is_put_off: true, .. }), Some(cache), Ok(recipe)) => {
                candidate.built_late.get_or_init(|| cache.build_late(&self.workshop, recipe, *key))
            }
            (built, ..) => built,
        }
    }
}
