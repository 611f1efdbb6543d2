//! Follows a running program: passes its output on, and stops it at the first limit.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::capture::Stream;
use super::watched::Watched;
use crate::job::Ending;
use crate::{BadEnding, Limit, Outcome, Usage};

/// How often time and memory are sampled. A program that ends sooner costs no sample at all.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// How often the pipes are read after the program's end, in case a writer has escaped us. A limit
/// in time would lose output on a busy machine.
const MAX_DRAIN_READS: usize = 256;
/// After this many times its wall-clock limit, we give up on a program that hardly gets a core.
const MAX_SLOWDOWN: u32 = 100;

pub struct Watcher<'a> {
    /// Readable during a run only if the grader has hung up.
    grader: &'a UnixStream,
    /// Gets a byte when a child ends.
    child_ended: UnixStream,
    /// Whether signals that ask us to end are obeyed at once. During a run, the program goes first.
    is_idle: Arc<AtomicBool>,
    asked_to_end: Arc<AtomicBool>,
    buffer: Vec<u8>,
}

/// What can wake the watcher.
#[derive(Clone, Copy)]
enum Event {
    GraderHungUp,
    ChildEnded,
    DialogueEnded,
    Readable(Stream),
}

impl<'a> Watcher<'a> {
    pub fn new(grader: &'a UnixStream) -> io::Result<Self> {
        let (child_ended, signalled) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, signalled)?;
        let is_idle = Arc::new(AtomicBool::new(true));
        let asked_to_end = Arc::new(AtomicBool::new(false));
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_idle))?;
            signal_hook::flag::register(signal, Arc::clone(&asked_to_end))?;
        }
        Ok(Self { grader, child_ended, is_idle, asked_to_end, buffer: vec![0; 64 << 10] })
    }

    /// Whether this succeeds or not, all of the run's processes are killed.
    pub fn watch(&mut self, mut run: Watched<impl Write>) -> io::Result<Outcome> {
        self.is_idle.store(false, Ordering::SeqCst);
        let followed = self.follow(&mut run);
        let wall = run.clock.real_time();
        let killed = run.tree.kill();
        self.is_idle.store(true, Ordering::SeqCst);
        killed?;
        let mut bad_ending = followed?.err();
        run.collect_earnings()?;
        run.link = None;
        self.drain(&mut run)?;

        let mut is_near_miss = false;
        // A program can break a limit and end between two samples.
        if !matches!(bad_ending, Some(BadEnding::Broke(_)))
            && let Some(limit) = run.broken_limit(wall).or_else(|| run.tree.left_too_much())
        {
            bad_ending = Some(BadEnding::Broke(limit));
            is_near_miss = matches!(limit, Limit::Cpu(_)) && run.is_within_grace();
        }
        let usage = Usage { wall, ..run.tree.usage() };
        let stderr = run.capture.into_stderr();
        Ok(Outcome { bad_ending, usage, stderr, is_near_miss, ..Outcome::default() })
    }

    /// Until the program ends, breaks a limit or is to be stopped.
    fn follow(&mut self, run: &mut Watched<impl Write>) -> io::Result<Ending> {
        let mut next_sample = SAMPLE_INTERVAL;
        loop {
            self.handle_events(run, next_sample.saturating_sub(run.clock.real_time()))?;
            if let Some(ending) = run.tree.leader_ending()? {
                return Ok(ending);
            }
            if run.is_dialogue_over {
                return Ok(Ok(()));
            }
            if run.clock.real_time() >= next_sample || run.has_printed_too_much() {
                if let Some(limit) = run.sample()? {
                    return Ok(Err(BadEnding::Broke(limit)));
                }
                if run.clock.watched_time() / MAX_SLOWDOWN > run.limits.wall {
                    return Err(io::Error::other("the machine is too busy to give it a core"));
                }
                next_sample = run.clock.real_time() + SAMPLE_INTERVAL;
            }
        }
    }

    /// Reads what is left in the pipes.
    fn drain(&mut self, run: &mut Watched<impl Write>) -> io::Result<()> {
        for _ in 0..MAX_DRAIN_READS {
            if !run.capture.is_open() || !self.handle_events(run, Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits up to `timeout` for output or for a child to end. False if nothing happened.
    fn handle_events(
        &mut self,
        run: &mut Watched<impl Write>,
        timeout: Duration,
    ) -> io::Result<bool> {
        let events = match self.wait_for_events(run, timeout) {
            // Whatever the signal means, the next call sees it.
            Err(Errno::INTR) => return Ok(true),
            result => result?,
        };
        if self.asked_to_end.swap(false, Ordering::SeqCst) {
            return Err(interrupted());
        }
        for &event in &events {
            match event {
                Event::GraderHungUp => return Err(interrupted()),
                Event::ChildEnded => {
                    // The bytes only wake us. The process tree finds out who has ended.
                    let _count = (&self.child_ended).read(&mut self.buffer)?;
                }
                Event::DialogueEnded => run.is_dialogue_over = true,
                Event::Readable(stream) => {
                    // This blocks for as long as the grader is too busy to take the output.
                    let began = Instant::now();
                    run.capture.read(stream, &mut self.buffer)?;
                    run.clock.excuse(began.elapsed());
                }
            }
        }
        Ok(!events.is_empty())
    }

    fn wait_for_events(
        &self,
        run: &Watched<impl Write>,
        timeout: Duration,
    ) -> Result<Vec<Event>, Errno> {
        // `poll` wants the descriptors by themselves, so what each means is in a second list.
        let mut descriptors = vec![
            PollFd::new(self.grader, PollFlags::IN),
            PollFd::new(&self.child_ended, PollFlags::IN),
        ];
        let mut meanings = vec![Event::GraderHungUp, Event::ChildEnded];
        if let Some(link) = &run.link {
            // Only its end wakes us. Earnings can wait for the next sample.
            descriptors.push(PollFd::new(link.control(), PollFlags::empty()));
            meanings.push(Event::DialogueEnded);
        }
        for stream in [Stream::Stdout, Stream::Stderr] {
            if let Some(pipe) = run.capture.pipe(stream) {
                descriptors.push(PollFd::new(pipe, PollFlags::IN));
                meanings.push(Event::Readable(stream));
            }
        }
        poll(&mut descriptors, timeout.try_into().ok().as_ref())?;

        let mut events = Vec::new();
        for (descriptor, event) in descriptors.iter().zip(meanings) {
            if !descriptor.revents().is_empty() {
                events.push(event);
            }
        }
        Ok(events)
    }
}

fn interrupted() -> io::Error {
    io::Error::other("the run was interrupted")
}
