//! A program and everything that it starts: their use of time and memory, and their end.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::census;
use crate::{Ending, Usage};

/// How long to wait for killed processes. Only one stuck in the kernel takes longer.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Family {
    /// Also the id of the process group.
    leader: Pid,
    leader_status: Option<ExitStatus>,
    /// Exact, from the kernel, for the processes that have ended.
    reaped_cpu: Duration,
    sampled_cpu: Duration,
    peak_memory_bytes: u64,
}

impl Family {
    pub fn of(leader: &Child) -> Self {
        Self {
            leader: Pid::from_child(leader),
            leader_status: None,
            reaped_cpu: Duration::ZERO,
            sampled_cpu: Duration::ZERO,
            peak_memory_bytes: 0,
        }
    }

    /// With no wall-clock time.
    pub fn usage(&self) -> Usage {
        let cpu = self.reaped_cpu.max(self.sampled_cpu);
        Usage { cpu, peak_memory_bytes: self.peak_memory_bytes, ..Usage::default() }
    }

    /// Adds up the living processes.
    pub fn sample(&mut self) -> io::Result<()> {
        let living = census::take(self.leader)?;
        self.sampled_cpu = self.reaped_cpu + living.iter().map(|process| process.cpu).sum();
        let memory = living.iter().map(|process| process.resident_bytes).sum();
        self.peak_memory_bytes = self.peak_memory_bytes.max(memory);
        Ok(())
    }

    /// How the program itself has ended, if it has.
    pub fn leader_ending(&mut self) -> io::Result<Option<Ending>> {
        self.reap()?;
        Ok(self.leader_status.map(|status| match status.signal() {
            Some(signal) => Ending::Killed(match signal_hook::low_level::signal_name(signal) {
                Some(name) => name.to_owned(),
                None => format!("signal {signal}"),
            }),
            None => Ending::Exited(status.code().unwrap_or_default()),
        }))
    }

    /// Kills all that is left, and waits for it.
    pub fn end(&mut self) -> io::Result<()> {
        // A kill fails when its target has ended already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let deadline = Instant::now() + PATIENCE;
        while self.reap()? && Instant::now() < deadline {
            for stray in census::take(self.leader)? {
                let _ = kill_process(stray.pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(())
    }

    /// Collects the children that have ended, and says whether any is left.
    fn reap(&mut self) -> io::Result<bool> {
        loop {
            let (pid, status, usage) = match wait_for_any() {
                Ok(Some(ended)) => ended,
                Ok(None) => return Ok(true),
                Err(error) if error.raw_os_error() == Some(libc::ECHILD) => return Ok(false),
                Err(error) => return Err(error),
            };
            if pid == self.leader {
                self.leader_status = Some(status);
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.reaped_cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.peak_memory_bytes = self.peak_memory_bytes.max(usage.ru_maxrss as u64 * unit);
        }
    }
}

/// A child that has ended, without blocking.
#[allow(unsafe_code, reason = "no safe wrapper gives the resource usage of whichever child ends")]
fn wait_for_any() -> io::Result<Option<(Pid, ExitStatus, libc::rusage)>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which all zeros is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live local variables of the types that `wait4` writes.
    match unsafe { libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage) } {
        ..0 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid).map(|pid| (pid, ExitStatus::from_raw(status), usage))),
    }
}
