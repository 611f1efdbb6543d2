//! Whatever can be given a test.

use std::time::Duration;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::LimitChoices;
use puzzle_runner::{BadEnding, Dialogue, Earnings, Job, Limits, Outcome, Runner};
use puzzle_submissions::{Hindrance, Program};

use super::dialogue::{Conditions, Finished, Referee};
use super::run::Run;
use super::stderr;
use super::test::{Test, limits_of};

/// How runtimes end a program that waits for a key where there is none.
const SIGNS_OF_AWAITING_A_KEY: [&str; 6] = [
    "EOFError",
    "java.util.Scanner.nextLine",
    "java.util.Scanner.throwFor",
    "java.lang.System.console()",
    "setRawMode",
    "UnexpectedEof",
];

pub trait Contestant: Sync {
    /// An error is ours: it means that the contestant could not be tried.
    fn run(&self, test: &Test) -> Result<Run>;
}

/// A program, run as a process of its own.
pub struct Process<'a> {
    pub runner: &'a Runner,
    pub program: &'a Program,
}

impl Contestant for Process<'_> {
    /// Other programs slow this one down, so after a near miss it gets the machine to itself.
    fn run(&self, test: &Test) -> Result<Run> {
        let first = self.run_once(test, false)?;
        if !first.is_near_miss {
            return Ok(first);
        }
        Ok(Run { is_near_miss: true, ..self.run_once(test, true)? })
    }
}

impl Process<'_> {
    /// For an input that is no test, so that nothing is to be judged.
    pub fn run_on(&self, input: &[u8], limits: LimitChoices) -> Result<Run> {
        let limits = self.program.limits(limits_of(limits, 0));
        let job = self.program.job(limits).with_room_for(input);
        Ok(self.run_of(self.runner.run(&job, input).map_err(not_run)?, &job, limits))
    }

    fn run_once(&self, test: &Test, runs_alone: bool) -> Result<Run> {
        let limits = self.program.limits(test.limits);
        // Time that is won back by talking is no fixed limit to be near.
        let earns_time =
            test.dialogue.as_ref().is_some_and(|it| !it.earnings.time_per_line.is_zero());
        let grace = if earns_time || runs_alone { Duration::ZERO } else { limits.cpu / 3 };
        let job = Job { grace, runs_alone, ..self.program.job(limits) }.with_room_for(&test.input);
        if let Some(conditions) = &test.dialogue {
            return self.converse(test, conditions, &job, limits);
        }
        let outcome = self.runner.run(&job, &test.input).map_err(not_run)?;
        Ok(self.run_of(outcome, &job, limits))
    }

    fn converse(
        &self,
        test: &Test,
        conditions: &Conditions,
        job: &Job,
        limits: Limits,
    ) -> Result<Run> {
        let mut referee = Referee::new(test.reference.puzzle(), conditions)?;
        let greeting = referee.greeting()?;
        let earnings = Earnings {
            time_per_reply: self.program.cpu_limit(conditions.earnings.time_per_reply),
            time_per_line: self.program.cpu_limit(conditions.earnings.time_per_line),
            ..conditions.earnings
        };
        let dialogue = Dialogue { greeting: greeting.as_bytes(), referee: &mut referee, earnings };
        let outcome = self.runner.converse(job, dialogue).map_err(not_run)?;
        let Finished { account, transcript } = referee.finish()?;
        let run = self.run_of(outcome, job, limits);
        Ok(Run { output: transcript.into(), dialogue: Some(Box::new(account)), ..run })
    }

    fn run_of(&self, outcome: Outcome, job: &Job, limits: Limits) -> Run {
        let bad_ending = self.program.bad_ending(&outcome, limits);
        Run {
            hindrance: Hindrance::of(&outcome, job, &outcome.stderr),
            ignored_input: outcome.ignored_input,
            missing_output: outcome.missing_output.clone(),
            awaited_key: matches!(bad_ending, Some(BadEnding::Exited(_)))
                && SIGNS_OF_AWAITING_A_KEY.iter().any(|sign| outcome.stderr.contains(sign)),
            is_near_miss: outcome.is_near_miss,
            bad_ending,
            met_refusal: self.program.met_refusal(&outcome),
            output: outcome.stdout,
            is_abridged: false,
            stderr: stderr::excerpt(&self.program.without_build_folder(&outcome.stderr)),
            usage: outcome.usage,
            dialogue: None,
            is_cached: false,
        }
    }
}

fn not_run(error: std::io::Error) -> Diagnostic {
    Diagnostic::io("run", "the program", &error)
}
