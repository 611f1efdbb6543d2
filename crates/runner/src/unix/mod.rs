//! The grader's side: a pool of launchers, and their clean end.

mod conversation;
mod deadlock;
mod handover;
mod launcher;
#[cfg_attr(target_os = "linux", path = "sandbox/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_sandbox.rs")]
mod sandbox;
mod scratch;
mod spawn;
mod stranger;
mod wire;
mod workplace;

use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::{env, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::{Dialogue, Job, Kernel, Outcome};

/// Holds the scratch folder's path in a launcher, and tells it that it is one.
const LAUNCHER_VARIABLE: &str = "PUZZLE_RUNNER_SCRATCH";

/// If this process was started as a launcher, does that job and exits. Call it first in `main`.
pub fn serve_if_launcher() {
    if let Some(scratch) = env::var_os(LAUNCHER_VARIABLE) {
        match launcher::serve(Path::new(&scratch)) {
            Ok(()) => process::exit(0),
            Err(_) => process::exit(1),
        }
    }
}

/// Runs programs, from any number of threads.
///
/// When it is dropped, or the process is interrupted or killed, all programs end and the scratch
/// folder is deleted.
pub struct Runner {
    scratch: PathBuf,
    pool: Arc<Mutex<Pool>>,
    /// Shared by the running jobs, unless one runs alone.
    machine: RwLock<()>,
}

struct Pool {
    scratch: PathBuf,
    launchers: Vec<Launcher>,
    /// The connections to the launchers that have no job.
    idle: Vec<BufReader<UnixStream>>,
}

struct Launcher {
    process: Child,
    /// A second handle on its socket, for hanging up while a job holds the first.
    socket: UnixStream,
}

impl Runner {
    pub fn start() -> io::Result<Self> {
        // Caught before the folder exists, so that no signal can leave it behind.
        let signals = Signals::new([SIGINT, SIGTERM])?;
        let scratch = scratch::create()?;
        let pool = Pool { scratch: scratch.clone(), launchers: Vec::new(), idle: Vec::new() };
        let runner = Self { scratch, pool: Arc::new(Mutex::new(pool)), machine: RwLock::default() };

        let pool = Arc::clone(&runner.pool);
        thread::Builder::new().spawn(move || close_on_signal(signals, &pool))?;
        // From here on, someone is left to clean up even after `kill -9`.
        let first = lock(&runner.pool).connection()?;
        lock(&runner.pool).idle.push(first);
        Ok(runner)
    }

    /// The mechanisms of confinement that work here. Each is tried, so ask once.
    pub fn kernel(&self) -> Kernel {
        sandbox::probe()
    }

    /// A private folder for builds.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Whether [`Self::scratch`] has too little room left to build in. It costs one system call.
    pub fn scratch_is_full(&self) -> bool {
        scratch::lacks(&self.scratch, scratch::ROOM_TO_BUILD)
    }

    /// Runs `job` to its end with `input` on stdin. An error is never the program's own failure.
    pub fn run(&self, job: &Job, input: &[u8]) -> io::Result<Outcome> {
        self.with_launcher(job, |launcher| {
            wire::send_job(launcher.get_ref(), job, Some(input))?;
            wire::receive_outcome(launcher)
        })
    }

    /// Runs `job` until it or the referee ends the dialogue. The outcome has no `stdout`.
    pub fn converse(&self, job: &Job, dialogue: Dialogue) -> io::Result<Outcome> {
        self.with_launcher(job, |launcher| conversation::hold(launcher, job, dialogue))
    }

    fn with_launcher(
        &self,
        job: &Job,
        run: impl FnOnce(&mut BufReader<UnixStream>) -> io::Result<Outcome>,
    ) -> io::Result<Outcome> {
        let _alone = job.runs_alone.then(|| self.machine.write());
        let _shared = (!job.runs_alone).then(|| self.machine.read());
        let mut connection = lock(&self.pool).connection()?;
        let outcome = run(&mut connection);
        // Locked even after an error: if a signal caused it, the process ends while we wait here.
        let mut pool = lock(&self.pool);
        // After an error, the launcher may be gone or half-way through a message.
        if outcome.is_ok() {
            pool.idle.push(connection);
        } else if scratch::lacks(&self.scratch, scratch::ROOM_TO_RUN) {
            // The likely reason why there was no working folder, or no file for stdin.
            return Err(io::Error::other("the temporary folder is full"));
        }
        outcome
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        lock(&self.pool).close();
    }
}

impl Pool {
    /// To an idle launcher, or else to a new one.
    fn connection(&mut self) -> io::Result<BufReader<UnixStream>> {
        if let Some(idle) = self.idle.pop() {
            return Ok(idle);
        }
        let (ours, theirs) = UnixStream::pair()?;
        let socket = ours.try_clone()?;
        // In a group of its own, so that a signal to the grader's group leaves it to clean up.
        let process = Command::new(env::current_exe()?)
            .env(LAUNCHER_VARIABLE, &self.scratch)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        self.launchers.push(Launcher { process, socket });
        Ok(BufReader::new(ours))
    }

    /// Each step can fail only because there is nothing left for it to do.
    fn close(&mut self) {
        // All are told before any is waited for, so that they clean up side by side.
        for launcher in &self.launchers {
            let _ = launcher.socket.shutdown(Shutdown::Both);
        }
        for mut launcher in self.launchers.drain(..) {
            let _ = launcher.process.wait();
        }
        let _ = scratch::remove(&self.scratch);
    }
}

/// Cleans up, and then lets the signal end the process as it would have.
fn close_on_signal(mut signals: Signals, pool: &Mutex<Pool>) {
    for signal in signals.forever() {
        // The lock is held to the end, so that no thread reports a run that was cut short.
        let mut pool = lock(pool);
        pool.close();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// A panic elsewhere must not keep us from cleaning up.
fn lock(pool: &Mutex<Pool>) -> MutexGuard<'_, Pool> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}
