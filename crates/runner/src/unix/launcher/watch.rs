//! Follows a running program: passes its output on, and stops it at the first limit.

use std::io::{self, PipeReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::family::Family;
use super::wire;
use crate::{Ending, Limit, Limits, Outcome, Usage};

/// How often time and memory are sampled. A program that ends sooner costs no sample at all.
const TICK: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 4096;

pub struct Pipes {
    pub stdout: PipeReader,
    pub stderr: PipeReader,
}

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

/// What has come out of the pipes.
struct Capture<'a, W> {
    /// Stdout, then stderr; `None` once closed.
    pipes: [Option<PipeReader>; 2],
    replies: &'a mut W,
    output_limit: u64,
    output_bytes: u64,
    stderr: Vec<u8>,
}

impl<'a> Watcher<'a> {
    pub fn new(grader: &'a UnixStream) -> io::Result<Self> {
        let (child_ended, signalled) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, signalled)?;
        let (is_idle, asked_to_end) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_idle))?;
            signal_hook::flag::register(signal, Arc::clone(&asked_to_end))?;
        }
        Ok(Self { grader, child_ended, is_idle, asked_to_end, buffer: vec![0; 64 << 10] })
    }

    pub fn watch(
        &mut self,
        mut family: Family,
        Pipes { stdout, stderr }: Pipes,
        started: Instant,
        limits: Limits,
        replies: &mut impl Write,
    ) -> io::Result<Outcome> {
        let mut capture = Capture {
            pipes: [Some(stdout), Some(stderr)],
            replies,
            output_limit: limits.output_bytes,
            output_bytes: 0,
            stderr: Vec::new(),
        };
        self.is_idle.store(false, Ordering::SeqCst);
        let followed = self.follow(&mut family, &mut capture, started, limits);
        let wall = started.elapsed();
        let ended = family.end();
        self.is_idle.store(true, Ordering::SeqCst);
        let ending = ended.and(followed)?;

        // What is left in the pipes. Bounded, in case a writer has escaped us.
        let deadline = Instant::now() + 20 * TICK;
        while capture.pipes.iter().any(Option::is_some)
            && Instant::now() < deadline
            && self.pump(&mut capture, Duration::ZERO)?
        {}

        let usage = Usage { wall, ..family.usage() };
        let ending = match (ending, broken(limits, usage, capture.output_bytes)) {
            (Ending::Broke(first), _) | (_, Some(first)) => Ending::Broke(first),
            (ending, None) => ending,
        };
        let stderr = String::from_utf8_lossy(&capture.stderr).into_owned();
        Ok(Outcome { ending, usage, stdout: Vec::new(), stderr })
    }

    fn follow(
        &mut self,
        family: &mut Family,
        capture: &mut Capture<impl Write>,
        started: Instant,
        limits: Limits,
    ) -> io::Result<Ending> {
        let mut next_sample = TICK;
        loop {
            self.pump(capture, next_sample.saturating_sub(started.elapsed()))?;
            if let Some(ending) = family.leader_ending()? {
                return Ok(ending);
            }
            let wall = started.elapsed();
            if wall >= next_sample || capture.output_bytes > limits.output_bytes {
                family.sample()?;
                let usage = Usage { wall, ..family.usage() };
                if let Some(limit) = broken(limits, usage, capture.output_bytes) {
                    return Ok(Ending::Broke(limit));
                }
                next_sample = started.elapsed() + TICK;
            }
        }
    }

    /// Waits up to `timeout` for output or for a child to end. False if nothing happened.
    fn pump(&mut self, capture: &mut Capture<impl Write>, timeout: Duration) -> io::Result<bool> {
        let open = capture.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let sockets =
            [self.grader, &self.child_ended].map(|socket| PollFd::new(socket, PollFlags::IN));
        let mut watched: Vec<_> = sockets.into_iter().chain(open).collect();
        let count = match poll(&mut watched, timeout.try_into().ok().as_ref()) {
            Err(Errno::INTR) => return Ok(true),
            result => result?,
        };
        let ready: Vec<_> = watched.iter().map(|fd| !fd.revents().is_empty()).collect();
        if ready[0] || self.asked_to_end.swap(false, Ordering::SeqCst) {
            return Err(io::Error::other("the run was interrupted"));
        }
        if ready[1] {
            let _signals_seen = (&self.child_ended).read(&mut self.buffer)?;
        }
        let open = [0, 1].into_iter().filter(|&index| capture.pipes[index].is_some());
        for (index, _) in open.zip(&ready[2..]).filter(|(_, ready)| **ready).collect::<Vec<_>>() {
            capture.read(index, &mut self.buffer)?;
        }
        Ok(count > 0)
    }
}

impl<W: Write> Capture<'_, W> {
    fn read(&mut self, index: usize, buffer: &mut [u8]) -> io::Result<()> {
        let count = self.pipes[index].as_mut().map_or(Ok(0), |pipe| pipe.read(buffer))?;
        if count == 0 {
            self.pipes[index] = None;
        } else if index == 0 {
            let room = self.output_limit.saturating_sub(self.output_bytes);
            self.output_bytes += count as u64;
            wire::send_output(self.replies, &buffer[..room.min(count as u64) as usize])?;
        } else {
            self.stderr.extend(&buffer[count.saturating_sub(STDERR_KEPT)..count]);
            self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
        }
        Ok(())
    }
}

/// Of several limits that are broken at once, memory counts first, then output, then time.
fn broken(limits: Limits, usage: Usage, output_bytes: u64) -> Option<Limit> {
    [
        (Limit::Memory, usage.peak_memory_bytes > limits.memory_bytes),
        (Limit::Output, output_bytes > limits.output_bytes),
        (Limit::Cpu, usage.cpu > limits.cpu),
        (Limit::Wall, usage.wall > limits.wall),
    ]
    .into_iter()
    .find_map(|(limit, is_broken)| is_broken.then_some(limit))
}
