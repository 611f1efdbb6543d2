//! The launcher process: it starts one program at a time, and watches it.

mod capture;
mod clock;
mod dialogue_link;
mod input;
mod process_list;
mod process_tree;
mod quota;
mod watch;
mod watched;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, PipeWriter};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use self::capture::Capture;
use self::clock::Clock;
use self::dialogue_link::Ends;
use self::input::Input;
use self::process_tree::ProcessTree;
use self::quota::Quota;
use self::watch::Watcher;
use self::watched::Watched;
use super::handover::{self, Started};
use super::sandbox::Sandbox;
use super::spawn::spawn;
use super::wire::Request;
use super::workplace::Workplace;
use super::{scratch, stranger, wire};
use crate::named_files::open_output;
use crate::{BadEnding, Job, Outcome};

/// Serves jobs until the grader hangs up, for whatever reason.
pub fn serve(scratch: &Path) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let Err(error) = serve_jobs(&socket, scratch);
    let hangups = [ErrorKind::UnexpectedEof, ErrorKind::BrokenPipe, ErrorKind::ConnectionReset];
    // A grader that was killed cannot delete the folder itself.
    if hangups.contains(&error.kind()) { scratch::remove(scratch) } else { Err(error) }
}

fn serve_jobs(socket: &UnixStream, scratch: &Path) -> io::Result<std::convert::Infallible> {
    // Processes that leave the program's group, or lose their parent, come back to us.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // A crash is a common ending here, and a core dump would make it a slow one.
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;

    let mut launcher = Launcher {
        watcher: Watcher::new(socket)?,
        workplace: Workplace::new(scratch),
        sandbox: Sandbox::default(),
    };
    let mut requests = BufReader::with_capacity(64 << 10, socket);
    let mut replies = BufWriter::new(socket);
    loop {
        let mut input = Input::create(scratch)?;
        let Request { job, is_dialogue } = wire::receive_job(&mut requests, &mut input.file)?;
        let mut outcome = match is_dialogue {
            true => launcher.converse(&job, &input.file, socket),
            false => launcher.run(&job, input, &mut replies),
        };
        if let Some(policy) = job.policy.as_ref().filter(|policy| policy.as_stranger) {
            outcome = stranger::reclaim(policy).and(outcome);
        }
        // At once, so that the files of one program take no room from others.
        launcher.workplace.clear();
        if let Ok(outcome) = &mut outcome {
            outcome.lacked_room = scratch::lacks(scratch, scratch::ROOM_TO_RUN);
            outcome.machine_memory_bytes = machine_memory_bytes();
        }
        wire::send_outcome(&mut replies, &outcome)?;
    }
}

struct Launcher<'a> {
    watcher: Watcher<'a>,
    workplace: Workplace,
    sandbox: Sandbox,
}

impl Launcher<'_> {
    fn run(
        &mut self,
        job: &Job,
        mut input: Input,
        replies: &mut impl io::Write,
    ) -> io::Result<Outcome> {
        self.workplace.prepare()?;
        let folder = self.workplace.working_folder();
        if let Some(name) = &job.files.input {
            input.move_to(&folder.join(name))?;
        }
        let (stdin, (stdout, stdout_end)) = (input.hand_out()?, io::pipe()?);
        let mut nowhere = io::sink();
        let mut audience: &mut dyn io::Write =
            if job.files.output.is_some() { &mut nowhere } else { replies };
        let mut run = match self.start(job, &input.file, stdin.into(), stdout_end, &mut audience)? {
            Ok(run) => run,
            Err(error) => return not_started(error),
        };
        run.capture.stdout = Some(stdout);
        let mut outcome = self.watcher.watch(run)?;
        outcome.ignored_input = input.is_unread();
        if let Some(file) = open_output(job, &folder, &mut outcome) {
            wire::send_file(replies, file)?;
        }
        Ok(outcome)
    }

    /// The grader waits for a handover, so it gets one whatever happens.
    fn converse(&mut self, job: &Job, input: &File, grader: &UnixStream) -> io::Result<Outcome> {
        let mut nowhere = io::sink();
        let started = Ends::new().and_then(|Ends { stdin, stdout, grader, link }| {
            Ok((self.start(job, input, stdin.into(), stdout, &mut nowhere)?, grader, link))
        });
        let (mut run, pipes) = match started {
            Ok((Ok(run), pipes, link)) => (Watched { link: Some(link), ..run }, pipes),
            Ok((Err(error), ..)) => return handover::send(grader, None).and(not_started(error)),
            Err(error) => return handover::send(grader, None).and(Err(error)),
        };
        if let Err(error) =
            handover::send(grader, Some(Started { program: run.tree.leader, pipes }))
        {
            run.tree.kill()?;
            return handover::send(grader, None).and(Err(error));
        }
        self.watcher.watch(run)
    }

    /// The outer error is ours, and the inner one the program's.
    fn start<'r, W: io::Write>(
        &mut self,
        job: &Job,
        input: &File,
        stdin: Stdio,
        stdout: PipeWriter,
        replies: &'r mut W,
    ) -> io::Result<io::Result<Watched<'r, W>>> {
        let (program, args) = job.command.split_first().ok_or(ErrorKind::InvalidInput)?;
        self.workplace.prepare()?;
        let folder = job.folder.clone().unwrap_or_else(|| self.workplace.working_folder());
        allow_deep_recursion(job.limits.memory_bytes);
        let (stderr, stderr_end) = io::pipe()?;
        let quota = match &job.policy {
            Some(policy) => Some(Quota::new(policy, &self.workplace, input)?),
            None => None,
        };

        if let Some(policy) = job.policy.as_ref().filter(|policy| policy.as_stranger) {
            stranger::lend(policy, &self.workplace, [&stdout, &stderr_end])?;
        }

        let mut command = Command::new(program);
        command.args(args).current_dir(&folder).process_group(0).stdin(stdin);
        command.env_clear().env("HOME", &folder).env("TMPDIR", &folder);
        command.envs(job.env.iter().cloned());
        command.stderr(if job.merge_stderr { stdout.try_clone()? } else { stderr_end });
        command.stdout(stdout);

        let clock = Clock::start();
        let spawned = match &job.policy {
            Some(policy) => {
                let _inherited = quota::InheritedLimits::set(policy)?;
                self.sandbox.spawn(command, policy, &self.workplace)?
            }
            None => spawn(command),
        };
        Ok(spawned.map(|leader| Watched {
            tree: ProcessTree::of(leader, quota),
            capture: Capture::new(stderr, job.limits.output_bytes, replies),
            clock,
            first_limits: job.limits,
            limits: job.limits,
            grace: job.grace,
            link: None,
            is_dialogue_over: false,
        }))
    }
}

fn not_started(error: io::Error) -> io::Result<Outcome> {
    // The machine is short of processes or memory, which is not the program's fault.
    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) {
        return Err(error);
    }
    Ok(Outcome { bad_ending: Some(BadEnding::NotStarted(error.to_string())), ..Outcome::default() })
}

/// As `ulimit -v` and `ulimit -d` have it. Programs inherit those from us.
fn machine_memory_bytes() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

/// Judges let a recursive search go deep. With half the memory, a runaway one still ends in a
/// stack overflow, which says more than "memory limit".
fn allow_deep_recursion(memory_bytes: u64) {
    let Rlimit { maximum, .. } = getrlimit(Resource::Stack);
    let wanted = (memory_bytes / 2).clamp(8 << 20, 1 << 30).min(maximum.unwrap_or(u64::MAX));
    // Where the system refuses, programs keep the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
}
