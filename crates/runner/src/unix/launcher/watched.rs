//! One running program: what it has used, against what it may.

use std::io::{self, Write};
use std::time::Duration;

use super::capture::Capture;
use super::clock::Clock;
use super::dialogue_link::{DialogueLink, Orders};
use super::process_tree::ProcessTree;
use crate::{Limit, Limits};

/// Programs for a simulator sleep between their steps, so that people can watch. For this long in
/// all, sleep costs nothing to one that goes on earning.
const MAX_FREE_SLEEP: Duration = Duration::from_secs(60);

pub struct Watched<'a, W> {
    pub tree: ProcessTree,
    pub capture: Capture<'a, W>,
    pub clock: Clock,
    /// As the job has them.
    pub first_limits: Limits,
    /// With what a dialogue has earned.
    pub limits: Limits,
    pub grace: Duration,
    pub link: Option<DialogueLink>,
    pub is_dialogue_over: bool,
}

impl<W: Write> Watched<'_, W> {
    /// Gives the limit that is found broken, if any.
    pub fn sample(&mut self) -> io::Result<Option<Limit>> {
        let waits_for_grader = self.link.as_ref().is_some_and(DialogueLink::is_grader_behind);
        if let Some(limit) = self.tree.sample()? {
            return Ok(Some(limit));
        }
        if waits_for_grader {
            self.clock.excuse(self.clock.real_time());
        }
        self.clock.record_sample(self.tree.is_runnable());
        self.collect_earnings()?;
        let broken = self.broken_limit(self.clock.real_time());
        Ok(broken.filter(|&limit| !matches!(limit, Limit::Cpu(_)) || !self.is_within_grace()))
    }

    pub fn collect_earnings(&mut self) -> io::Result<()> {
        let Some(link) = &self.link else { return Ok(()) };
        let Orders { earned, is_over } = link.orders()?;
        self.is_dialogue_over |= is_over;
        let (cpu, first) = (self.tree.usage().cpu, self.first_limits);
        self.limits.cpu = (self.limits.cpu + earned).min(cpu + first.cpu);
        let own_time = self.clock.own_time(cpu);
        let refilled = own_time + first.wall;
        self.limits.wall = if !earned.is_zero() && own_time - cpu < MAX_FREE_SLEEP {
            refilled
        } else {
            (self.limits.wall + 2 * earned).min(refilled)
        };
        Ok(())
    }

    pub fn is_within_grace(&self) -> bool {
        let cpu = self.tree.usage().cpu;
        cpu <= self.limits.cpu + self.grace && self.clock.own_time(cpu) <= self.limits.wall
    }

    /// Of several limits that are broken at once, memory counts first, then output, then time.
    pub fn broken_limit(&self, real_time: Duration) -> Option<Limit> {
        let (usage, limits) = (self.tree.usage(), self.limits);
        if usage.peak_memory_bytes > limits.memory_bytes {
            Some(Limit::Memory(limits.memory_bytes))
        } else if self.has_printed_too_much() {
            Some(Limit::Output(limits.output_bytes))
        } else if usage.cpu > limits.cpu {
            Some(Limit::Cpu(self.first_limits.cpu))
        } else if real_time.min(self.clock.own_time(usage.cpu)) > limits.wall {
            Some(Limit::Wall(self.first_limits.wall))
        } else {
            None
        }
    }

    pub fn has_printed_too_much(&self) -> bool {
        self.capture.output_bytes() > self.limits.output_bytes
    }
}
