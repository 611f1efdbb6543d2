//! The grader's side of a dialogue: lines come in, and replies go out.
//!
//! Nothing here blocks on the program. Replies that it does not read wait in memory, and the
//! launcher, which holds it to its time, wakes us when it has ended.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread};
use rustix::process::Pid;

use super::deadlock;
use super::handover::{self, Pipes, Started};
use super::wire;
use crate::hearing::Hearing;
use crate::job::Ending;
use crate::{BadEnding, Dialogue, Job, Limit, Outcome};

/// After this much silence, we look whether the program waits for us.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
/// Earnings go to the launcher in sums of this much, to spare system calls.
const LEAST_PAYMENT: Duration = Duration::from_millis(50);
/// How often its output is read after the program's end, in case a writer has escaped.
const MAX_DRAIN_READS: usize = 256;

pub fn hold(
    launcher: &mut BufReader<UnixStream>,
    job: &Job,
    dialogue: Dialogue,
) -> io::Result<Outcome> {
    wire::send_job(launcher.get_ref(), job, None)?;
    let Some(Started { program, pipes }) =
        handover::receive(launcher.get_ref()).map_err(wire::launcher_ended)?
    else {
        return wire::receive_outcome(launcher);
    };
    let mut conversation = Conversation::new(program, pipes, dialogue, job.limits.output_bytes);
    let our_ending = conversation.follow(launcher.get_ref());
    // Closing the pipes stops the program, but it must not see an end of input first.
    let Conversation { pipes: Pipes { control, commands, replies }, .. } = conversation;
    drop(control);
    let mut outcome = wire::receive_outcome(launcher)?;
    drop((commands, replies));

    // How it fared after the dialogue's end must not depend on how soon it was stopped.
    let is_overtaken = !matches!(outcome.bad_ending, Some(BadEnding::Broke(limit)) if !matches!(limit, Limit::Wall(_)));
    if let Some(ending) = our_ending?
        && is_overtaken
    {
        outcome.bad_ending = ending.err();
    }
    Ok(outcome)
}

struct Conversation<'a> {
    program: Pid,
    pipes: Pipes,
    hearing: Hearing<'a>,
    buffer: Vec<u8>,
    has_closed_stdout: bool,
}

/// What woke us.
enum Event {
    Output,
    /// The program has read some of its replies.
    Room,
    ProgramEnded,
    Silence,
    Signal,
}

impl<'a> Conversation<'a> {
    fn new(program: Pid, pipes: Pipes, dialogue: Dialogue<'a>, output_limit: u64) -> Self {
        Self {
            program,
            pipes,
            hearing: Hearing::new(dialogue, output_limit),
            buffer: vec![0; 64 << 10],
            has_closed_stdout: false,
        }
    }

    /// Gives an ending if it is we who end the run.
    fn follow(&mut self, launcher: &UnixStream) -> io::Result<Option<Ending>> {
        loop {
            self.send_replies()?;
            match self.wait(launcher, &PATIENCE)? {
                Event::Output => {
                    if let Some(ending) = self.listen()? {
                        return Ok(Some(ending));
                    }
                    if self.hearing.unpaid >= LEAST_PAYMENT {
                        self.pay();
                    }
                }
                Event::ProgramEnded => return self.drain(),
                Event::Silence if self.is_deadlocked(launcher)? => {
                    return Ok(Some(Err(BadEnding::Broke(Limit::Deadlock))));
                }
                Event::Silence => self.pay(),
                Event::Room | Event::Signal => {}
            }
        }
    }

    fn wait(&self, launcher: &UnixStream, timeout: &Timespec) -> io::Result<Event> {
        let mut descriptors = [
            PollFd::new(launcher, PollFlags::IN),
            PollFd::new(&self.pipes.commands, PollFlags::IN),
            PollFd::new(&self.pipes.replies, PollFlags::OUT),
        ];
        // A closed pipe is always ready, and once nothing more is asked, no reply matters.
        let watched = if self.has_closed_stdout {
            1
        } else {
            2 + usize::from(!self.hearing.unsent.is_empty())
        };
        match poll(&mut descriptors[..watched], Some(timeout)) {
            Err(Errno::INTR) => return Ok(Event::Signal),
            result => result?,
        };
        Ok(match descriptors.map(|descriptor| !descriptor.revents().is_empty()) {
            [true, _, _] => Event::ProgramEnded,
            [_, true, _] => Event::Output,
            [_, _, true] => Event::Room,
            _ => Event::Silence,
        })
    }

    /// What it printed before its end counts, whether it waited for the replies or not.
    fn drain(&mut self) -> io::Result<Option<Ending>> {
        for _ in 0..MAX_DRAIN_READS {
            if ioctl_fionread(&self.pipes.commands)? == 0 {
                break;
            }
            if let Some(ending) = self.listen()? {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    /// Reads once, and gives each whole line to the referee.
    fn listen(&mut self) -> io::Result<Option<Ending>> {
        let count = match self.pipes.commands.read(&mut self.buffer) {
            Err(error) if is_transient(&error) => return Ok(None),
            result => result?,
        };
        self.has_closed_stdout = count == 0;
        Ok(self.hearing.hear(&self.buffer[..count]))
    }

    fn send_replies(&mut self) -> io::Result<()> {
        if self.hearing.unsent.is_empty() {
            return Ok(());
        }
        match self.pipes.replies.write(&self.hearing.unsent) {
            Ok(count) => drop(self.hearing.unsent.drain(..count)),
            // It has closed stdin, and may still go on blindly.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.hearing.unsent.clear(),
            Err(error) if is_transient(&error) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn pay(&mut self) {
        if self.hearing.unpaid.is_zero() {
            return;
        }
        let microseconds = self.hearing.unpaid.as_micros() as u64;
        // If the pipe is full, the sum is paid later. If it is closed, the run is over.
        if self.pipes.control.write(&microseconds.to_le_bytes()).is_ok() {
            self.hearing.unpaid = Duration::ZERO;
        }
    }

    /// In this order, so that a reply or a command on its way is never missed.
    fn is_deadlocked(&self, launcher: &UnixStream) -> io::Result<bool> {
        Ok(self.hearing.unsent.is_empty()
            && ioctl_fionread(&self.pipes.replies) == Ok(0)
            && deadlock::only_reads_stdin(self.program)
            && matches!(self.wait(launcher, &PATIENCE)?, Event::Silence))
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
