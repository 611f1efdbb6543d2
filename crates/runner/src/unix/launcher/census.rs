//! Lists a program's living processes.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, getpid};

pub struct Process {
    pub pid: Pid,
    /// With that of the children it has waited for, where the system tells.
    pub cpu: Duration,
    pub resident_bytes: u64,
}

/// All our descendants on Linux. Elsewhere, the members of the process `group`.
pub fn take(group: Pid) -> io::Result<Vec<Process>> {
    if Path::new("/proc/thread-self/children").exists() {
        Ok(from_proc(getpid()))
    } else {
        from_ps(group)
    }
}

/// A process may end at any moment, so one that cannot be read is left out.
fn from_proc(ancestor: Pid) -> Vec<Process> {
    let mut found = Vec::new();
    let mut unvisited = children(ancestor);
    while let Some(pid) = unvisited.pop() {
        // A parent is read before its children, so that one it reaps meanwhile is not counted
        // twice.
        found.extend(read_stat(pid));
        unvisited.extend(children(pid));
    }
    found
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().filter_map(parse_pid).collect()
}

fn read_stat(pid: Pid) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in field 2, may hold anything. Fields are numbered as in proc(5).
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks: u64 = (14..=17).map(field).sum::<Option<_>>()?;
    Some(Process {
        pid,
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        resident_bytes: field(24)? * rustix::param::page_size() as u64,
    })
}

fn from_ps(group: Pid) -> io::Result<Vec<Process>> {
    let columns = ["-A", "-o", "pgid=", "-o", "pid=", "-o", "rss=", "-o", "time="];
    let listing = Command::new("ps").args(columns).output().map_err(|error| {
        io::Error::other(format!("cannot run `ps` to measure the program: {error}"))
    })?;
    let member = |line: &str| {
        let [pgid, pid, kibibytes, time] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        parse_pid(pgid).filter(|&pgid| pgid == group)?;
        let resident_bytes = kibibytes.parse::<u64>().ok()? * 1024;
        Some(Process { pid: parse_pid(pid)?, cpu: parse_time(time)?, resident_bytes })
    };
    Ok(String::from_utf8_lossy(&listing.stdout).lines().filter_map(member).collect())
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

/// `HH:MM:SS` or `M:SS.ss`.
fn parse_time(text: &str) -> Option<Duration> {
    let seconds =
        text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
    Duration::try_from_secs_f64(seconds?).ok()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn the_fallback_finds_the_members_of_a_group() {
        if Command::new("ps").output().is_err() {
            return io::Write::write_all(&mut io::stderr(), b"SKIPPED: `ps` is not installed\n")
                .unwrap();
        }
        let mut sleeper = Command::new("sleep").arg("60").process_group(0).spawn().unwrap();
        let pid = Pid::from_child(&sleeper);
        let found = from_ps(pid);
        sleeper.kill().and_then(|()| sleeper.wait()).unwrap();
        assert_eq!(found.unwrap().iter().map(|process| process.pid).collect::<Vec<_>>(), [pid]);
    }

    #[test]
    fn times_are_read_in_both_forms() {
        assert_eq!(parse_time("01:02:03"), Some(Duration::from_secs(3723)));
        assert_eq!(parse_time("1:02.50"), Some(Duration::from_millis(62_500)));
    }
}
