//! Follows a running program: takes its output, and stops it at the first limit.

use std::io::{self, PipeReader};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::job_object::JobObject;
use super::streams::{self, Piece, Replies};
use crate::head_and_tail::HeadAndTail;
use crate::hearing::Hearing;
use crate::job::Ending;
use crate::{BadEnding, Job, Limit, Limits, Outcome, Usage};

/// How often time and memory are sampled.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// How long the pipes may stay silent and open once the job has been ended.
const PATIENCE: Duration = Duration::from_secs(5);
/// The statuses with which the system ends a program that crashes.
const CRASHES: [(u32, &str); 7] = [
    (0xc000_0005, "an access violation"),
    (0xc000_001d, "an illegal instruction"),
    (0xc000_0094, "a division by zero"),
    (0xc000_00fd, "a stack overflow"),
    (0xc000_0135, "a missing DLL"),
    (0xc000_0374, "a corrupted heap"),
    (0xc000_0409, "an abort"),
];

/// Who gets stdout.
pub enum Audience<'a> {
    Keeper,
    Referee(Hearing<'a>, Replies),
}

struct Watched<'a, 'h> {
    job: &'a Job,
    processes: &'a JobObject,
    leader: Child,
    audience: Audience<'h>,
    started: Instant,
    /// With what a dialogue has earned.
    limits: Limits,
    usage: Usage,
    stdout: Vec<u8>,
    stderr: HeadAndTail,
}

/// Whether this succeeds or not, all of the run's processes are killed.
pub fn watch(
    job: &Job,
    processes: &JobObject,
    leader: Child,
    pipes: [PipeReader; 2],
    audience: Audience,
) -> io::Result<Outcome> {
    let pieces = streams::read(pipes)?;
    let mut run = Watched {
        job,
        processes,
        leader,
        audience,
        started: Instant::now(),
        limits: job.limits,
        usage: Usage::default(),
        stdout: Vec::new(),
        stderr: HeadAndTail::default(),
    };
    let mut our_ending = run.follow(&pieces)?;
    run.sample();
    processes.kill()?;
    let status = run.leader.wait()?;
    while let Ok(piece) = pieces.recv_timeout(PATIENCE) {
        if our_ending.is_none() || matches!(piece, Piece::Stderr(_)) {
            our_ending = our_ending.or(run.take(piece));
        }
    }

    // A program can break a limit and end between two samples.
    let late = run.broken_limit(Duration::ZERO).filter(|_| our_ending.is_none());
    let bad_ending = match (our_ending, late) {
        (Some(ending), _) => ending.err(),
        (None, Some(limit)) => Some(BadEnding::Broke(limit)),
        (None, None) => of_status(status),
    };
    // Waiting for a core cannot be told from sleep here, so that too earns a try alone.
    let is_near_miss = matches!(late, Some(Limit::Cpu(_)))
        || (!job.grace.is_zero() && matches!(bad_ending, Some(BadEnding::Broke(Limit::Wall(_)))));
    let Watched { usage, stdout, stderr, .. } = run;
    Ok(Outcome {
        bad_ending,
        usage,
        stdout,
        stderr: stderr.into_text(),
        is_near_miss,
        ..Outcome::default()
    })
}

impl Watched<'_, '_> {
    /// Gives an ending if it is we who end the run.
    fn follow(&mut self, pieces: &Receiver<Piece>) -> io::Result<Option<Ending>> {
        while self.leader.try_wait()?.is_none() {
            if let Audience::Referee(hearing, replies) = &mut self.audience {
                replies.send(&mut hearing.unsent);
            }
            match pieces.recv_timeout(SAMPLE_INTERVAL) {
                Ok(piece) => {
                    if let Some(ending) = self.take(piece) {
                        return Ok(Some(ending));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(1)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.started.elapsed() >= self.usage.wall + SAMPLE_INTERVAL {
                self.sample();
                if let Some(limit) = self.broken_limit(self.job.grace) {
                    return Ok(Some(Err(BadEnding::Broke(limit))));
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, piece: Piece) -> Option<Ending> {
        match (piece, &mut self.audience) {
            (Piece::Stderr(bytes), _) => self.stderr.push(&bytes),
            (Piece::Stdout(bytes), Audience::Referee(hearing, _)) => return hearing.hear(&bytes),
            (Piece::Stdout(bytes), Audience::Keeper) => {
                let limit = self.limits.output_bytes;
                self.stdout.extend(bytes);
                if self.stdout.len() as u64 > limit {
                    self.stdout.truncate(limit as usize);
                    return Some(Err(BadEnding::Broke(Limit::Output(limit))));
                }
            }
        }
        None
    }

    fn sample(&mut self) {
        let now = self.processes.usage(&self.leader);
        self.usage = Usage {
            cpu: now.cpu.max(self.usage.cpu),
            wall: self.started.elapsed(),
            peak_memory_bytes: now.peak_memory_bytes.max(self.usage.peak_memory_bytes),
        };
        if let Audience::Referee(hearing, _) = &mut self.audience {
            let (earned, first) = (mem::take(&mut hearing.unpaid), self.job.limits);
            self.limits.cpu = (self.limits.cpu + earned).min(self.usage.cpu + first.cpu);
            if !earned.is_zero() {
                self.limits.wall = self.usage.wall + first.wall;
            }
        }
    }

    fn broken_limit(&self, grace: Duration) -> Option<Limit> {
        let (usage, limits, first) = (self.usage, self.limits, self.job.limits);
        if usage.peak_memory_bytes > limits.memory_bytes {
            Some(Limit::Memory(limits.memory_bytes))
        } else if usage.cpu > limits.cpu.saturating_add(grace) {
            Some(Limit::Cpu(first.cpu))
        } else {
            (usage.wall > limits.wall).then_some(Limit::Wall(first.wall))
        }
    }
}

fn of_status(status: ExitStatus) -> Option<BadEnding> {
    let code = status.code().filter(|&code| code != 0)?;
    Some(match CRASHES.iter().find(|(known, _)| *known == code.cast_unsigned()) {
        Some((_, cause)) => BadEnding::Killed((*cause).to_owned()),
        None => BadEnding::Exited(code),
    })
}
