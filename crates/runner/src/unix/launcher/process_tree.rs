//! A program and everything that it starts: their use of time and memory, and their end.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::process_list;
use super::quota::Quota;
use crate::job::Ending;
use crate::{BadEnding, Limit, Usage};

/// How long to wait for killed processes. Only one stuck in the kernel takes longer.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
/// With more processes than this, a confined program may be forking faster than we can count.
const CROWD: usize = 32;

pub struct ProcessTree {
    /// Also the id of the process group.
    pub leader: Pid,
    leader_status: Option<ExitStatus>,
    /// Exact, from the kernel, for the processes that have ended.
    reaped_cpu: Duration,
    /// With the living processes too, as of the last sample.
    sampled_cpu: Duration,
    peak_memory_bytes: u64,
    is_runnable: bool,
    quota: Option<Quota>,
}

impl ProcessTree {
    pub fn of(leader: Pid, quota: Option<Quota>) -> Self {
        Self {
            leader,
            quota,
            leader_status: None,
            reaped_cpu: Duration::ZERO,
            sampled_cpu: Duration::ZERO,
            peak_memory_bytes: 0,
            is_runnable: true,
        }
    }

    /// With no wall-clock time.
    pub fn usage(&self) -> Usage {
        let cpu = self.reaped_cpu.max(self.sampled_cpu);
        Usage { cpu, peak_memory_bytes: self.peak_memory_bytes, ..Usage::default() }
    }

    /// Whether, at the last sample, any thread had a core or was waiting for one.
    pub fn is_runnable(&self) -> bool {
        self.is_runnable
    }

    /// Adds up the living processes. Gives the limit of the quota that they have broken, if any.
    pub fn sample(&mut self) -> io::Result<Option<Limit>> {
        let mut is_stopped = false;
        let living = process_list::living(self.leader, |count| {
            if count > CROWD && self.quota.is_some() && !is_stopped {
                is_stopped = kill_process_group(self.leader, Signal::STOP).is_ok();
            }
        })?;
        let broken = self.quota.as_mut().and_then(|quota| quota.sample(&living));
        if is_stopped && broken.is_none() {
            let _ = kill_process_group(self.leader, Signal::CONT);
        }
        self.sampled_cpu = self.reaped_cpu + living.iter().map(|process| process.cpu).sum();
        let memory = living.iter().map(|process| process.resident_bytes).sum();
        self.peak_memory_bytes = self.peak_memory_bytes.max(memory);
        self.is_runnable = is_stopped || living.iter().any(|process| process.is_runnable);
        Ok(broken)
    }

    /// The limit on files, if what the program has left breaks it.
    pub fn left_too_much(&self) -> Option<Limit> {
        let quota = self.quota.as_ref()?;
        quota.has_written_too_much(&[]).then(|| quota.on_files())
    }

    /// How the program itself has ended, if it has.
    pub fn leader_ending(&mut self) -> io::Result<Option<Ending>> {
        self.reap()?;
        Ok(self.leader_status.map(ending_of))
    }

    /// Kills all that is left, and waits for it.
    pub fn kill(&mut self) -> io::Result<()> {
        // A kill fails when its target has ended already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let deadline = Instant::now() + KILL_TIMEOUT;
        while self.reap()? && Instant::now() < deadline {
            // Those that left the group, and whatever they have started since.
            for stray in process_list::living(self.leader, |_| {})? {
                let _ = kill_process(stray.pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(())
    }

    /// Collects the children that have ended, and says whether any is left.
    fn reap(&mut self) -> io::Result<bool> {
        loop {
            let EndedChild { pid, status, usage } = match wait_for_any() {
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
            // Apple counts bytes, and the others kibibytes.
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.peak_memory_bytes = self.peak_memory_bytes.max(usage.ru_maxrss as u64 * unit);
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return status
            .code()
            .filter(|&code| code != 0)
            .map_or(Ok(()), |code| Err(BadEnding::Exited(code)));
    };
    let name = signal_hook::low_level::signal_name(signal);
    Err(BadEnding::Killed(name.map_or_else(|| format!("signal {signal}"), str::to_owned)))
}

struct EndedChild {
    pid: Pid,
    status: ExitStatus,
    usage: libc::rusage,
}

/// A child that has ended, without blocking.
#[allow(unsafe_code, reason = "no safe wrapper gives the resource usage of whichever child ends")]
fn wait_for_any() -> io::Result<Option<EndedChild>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which all zeros is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live local variables of the types that `wait4` writes.
    let pid = unsafe { libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    // Zero, which is no process id, means that every child is still running.
    let Some(pid) = Pid::from_raw(pid) else { return Ok(None) };
    Ok(Some(EndedChild { pid, status: ExitStatus::from_raw(status), usage }))
}
