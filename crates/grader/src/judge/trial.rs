//! One program on one input.

use std::sync::Arc;
use std::time::Duration;

use puzzle_runner::{Ending, Limit, Limits, Runner, Usage};

use super::build::{BuildFailure, Program};
use crate::cases::LimitChoices;
use crate::diagnostic::{Diagnostic, Result};
use crate::explanation::Explanation;
use crate::guard::guarded;
use crate::picture::Picture;
use crate::reference::{Assessment, Reference};
use crate::text::{clip, decode_lossy};

const STDERR_LINES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Our fault.
    Error,
}

impl Verdict {
    pub const ALL: [Self; 8] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::Error,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
            Self::Error => "error",
        }
    }
}

pub struct Trial {
    pub verdict: Verdict,
    /// For every verdict but `Accepted`. All trials of a failed build share one.
    pub explanation: Option<Arc<Explanation>>,
    pub usage: Usage,
}

impl Trial {
    pub fn score(&self, points: f64) -> f64 {
        if self.verdict == Verdict::Accepted { points } else { 0.0 }
    }

    pub(super) fn of_our_fault(cause: Diagnostic) -> Self {
        Self {
            verdict: Verdict::Error,
            explanation: Some(Arc::new(cause.into())),
            usage: Usage::default(),
        }
    }

    pub(super) fn of_failed_build(failure: &BuildFailure) -> Self {
        let explanation = Some(Arc::clone(&failure.explanation));
        Self { verdict: failure.verdict, explanation, usage: Usage::default() }
    }
}

/// A trial, with what the program printed.
pub struct Attempt {
    pub trial: Trial,
    pub stdout: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub runner: &'a Runner,
    /// Whether to compare text instead of asking the checker.
    pub exact: bool,
}

impl Examiner<'_> {
    /// Fails if the program could not be tried.
    pub fn examine(
        self,
        program: &Program,
        stdin: &[u8],
        reference: &Reference,
        choices: LimitChoices,
    ) -> Result<Attempt> {
        let limits = Limits {
            cpu: choices.cpu_time(),
            wall: 2 * choices.cpu_time() + Duration::from_secs(1),
            memory_bytes: choices.memory_bytes(),
            output_bytes: choices.output_bytes(reference.text().len()),
        };
        let outcome = self.runner.run(&program.job(limits), stdin);
        let outcome = outcome.map_err(|error| Diagnostic::io("run", "the program", &error))?;
        let (verdict, explanation) = match describe_failure(&outcome.ending, limits) {
            None => guarded(|| Ok(self.assess(&decode_lossy(&outcome.stdout), reference)))?,
            Some((verdict, cause)) => {
                let stderr = if verdict == Verdict::RuntimeError { &*outcome.stderr } else { "" };
                let listing = last_lines(&program.without_build_folder(stderr));
                (verdict, Some(Diagnostic::new(cause).with_listing(&listing).into()))
            }
        };
        let trial = Trial { verdict, explanation: explanation.map(Arc::new), usage: outcome.usage };
        Ok(Attempt { trial, stdout: outcome.stdout })
    }

    fn assess(self, output: &str, reference: &Reference) -> (Verdict, Option<Explanation>) {
        let assessment =
            if self.exact { reference.assess_exactly(output) } else { reference.assess(output) };
        let (verdict, reason, is_an_answer) = match assessment {
            Assessment::Right => return (Verdict::Accepted, None),
            Assessment::Wrong(why) => (Verdict::WrongAnswer, why.to_string(), !why.is_unreadable()),
            Assessment::BeatsReference(how) => {
                (Verdict::Error, format!("the answer beats ours: {how}"), true)
            }
        };
        let draw = || Picture::of_mistake(reference.puzzle(), output, reference.text());
        let picture = is_an_answer.then(draw).flatten();
        (verdict, Some(Explanation { diagnostic: Diagnostic::new(reason), diff: None, picture }))
    }
}

/// The verdict and its cause, unless the program ended well.
pub(super) fn describe_failure(ending: &Ending, limits: Limits) -> Option<(Verdict, String)> {
    let mebibytes = |bytes: u64| (bytes as f64 / f64::from(1 << 20) * 1e3).round() / 1e3;
    Some(match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(status) => (Verdict::RuntimeError, format!("exited with status {status}")),
        Ending::Killed(signal) => (Verdict::RuntimeError, format!("was killed by {signal}")),
        Ending::NotStarted(cause) => (
            Verdict::RuntimeError,
            format!(
                "cannot be started: {cause}; a script needs a valid `#!` line and LF line ends"
            ),
        ),
        Ending::Broke(Limit::Cpu) => {
            (Verdict::TimeLimit, format!("used over {} s of CPU time", limits.cpu.as_secs_f64()))
        }
        Ending::Broke(Limit::Wall) => {
            (Verdict::TimeLimit, format!("had not ended after {} s", limits.wall.as_secs_f64()))
        }
        Ending::Broke(Limit::Memory) => (
            Verdict::MemoryLimit,
            format!("used over {} MiB of memory", mebibytes(limits.memory_bytes)),
        ),
        Ending::Broke(Limit::Output) => {
            (Verdict::OutputLimit, format!("printed over {} MiB", mebibytes(limits.output_bytes)))
        }
    })
}

fn last_lines(stderr: &str) -> String {
    let lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    last.iter().map(|line| clip(line, 120) + "\n").collect()
}
