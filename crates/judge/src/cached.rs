//! Reuses runs. Judgements are never kept, so that other options or a mended checker apply.

use std::mem;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_runner::BadEnding;
use puzzle_submissions::{BuildFailure, Builder, Cache, Candidate, Key, KeyMaker};

use super::contestant::{Contestant, Process};
use super::run::Run;
use super::test::Test;

/// A candidate's process. It is started only if the cache, where there is one, lacks its run.
pub struct CachedProcess<'a> {
    pub builder: &'a Builder<'a>,
    pub candidate: &'a Candidate,
}

impl CachedProcess<'_> {
    pub fn forget(&self, test: &Test) {
        if let Some((cache, key)) = self.place(test) {
            cache.remove(key);
        }
    }

    fn place(&self, test: &Test) -> Option<(&Cache, Key)> {
        let cache = &self.builder.cache.as_ref()?.store;
        let program = self.builder.build(self.candidate).as_ref().ok()?.key?;
        let mut key = KeyMaker::new("run");
        key.key(program).bytes(&test.input).value(&test.limits).ok()?.value(&test.dialogue).ok()?;
        Some((cache, key.finish()))
    }
}

impl Contestant for CachedProcess<'_> {
    fn run(&self, test: &Test) -> Result<Run> {
        let place = self.place(test);
        if let Some(entry) = place.and_then(|(cache, key)| cache.get::<Run>(key)) {
            return Ok(Run { output: entry.bytes, is_cached: entry.is_inherited, ..entry.value });
        }
        let program = self.builder.ready(self.candidate).as_ref().map_err(failed_again)?;
        let mut run = Process { runner: self.builder.runner(), program }.run(test)?;
        let may_not_recur = run.hindrance.is_some()
            || run.is_near_miss
            || matches!(run.bad_ending, Some(BadEnding::NotStarted(_)));
        if let Some((cache, key)) = place.filter(|_| !may_not_recur) {
            // As JSON, the output would be several times as large.
            let output = mem::take(&mut run.output);
            cache.put(key, &run, &output);
            run.output = output;
        }
        Ok(run)
    }
}

fn failed_again(failure: &BuildFailure) -> Diagnostic {
    match failure {
        BuildFailure::Ours(why) | BuildFailure::Refused(why) | BuildFailure::Unread(why) => {
            why.clone()
        }
        BuildFailure::Command { log, .. } => {
            Diagnostic::new("the build worked before, but has failed now").with_listing(log)
        }
    }
}
