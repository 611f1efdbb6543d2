//! Lists a program's living processes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, getpid};

/// The state, in `/proc` and in `ps`, of a thread that runs or waits for a core.
const RUNNABLE: char = 'R';

pub struct Process {
    pub pid: Pid,
    /// With that of the children it has waited for, where the system tells.
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// 1 where the system does not tell.
    pub threads: u64,
    /// Whether any of its threads has a core or is waiting for one, as a throttled one is too.
    pub is_runnable: bool,
}

/// All our descendants on Linux. Elsewhere, the members of the process `group`.
///
/// `on_found` is told how many have been found so far.
pub fn living(group: Pid, on_found: impl FnMut(usize)) -> io::Result<Vec<Process>> {
    if Path::new("/proc/thread-self/children").exists() {
        Ok(from_proc(getpid(), on_found))
    } else {
        from_ps(group)
    }
}

/// A process may end at any moment, so one that cannot be read is left out.
fn from_proc(ancestor: Pid, mut on_found: impl FnMut(usize)) -> Vec<Process> {
    let mut found = Vec::new();
    let mut unvisited = children(ancestor);
    while let Some(pid) = unvisited.pop() {
        // A parent is read before its children, so that one it reaps meanwhile is not counted
        // twice.
        if let Some(process) = read_stat(pid) {
            found.push(process);
        }
        unvisited.extend(children(pid));
        on_found(found.len() + unvisited.len());
    }
    found
}

/// Linux lists each child under the thread that started it.
fn children(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in threads(parent) {
        if let Ok(list) = fs::read_to_string(thread.join("children")) {
            children.extend(list.split_whitespace().filter_map(parse_pid));
        }
    }
    children
}

/// The folder of each in `/proc`.
fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.flatten().map(|thread| thread.path())
}

fn read_stat(pid: Pid) -> Option<Process> {
    let after_name = stat_after_name(Path::new(&format!("/proc/{pid}")))?;
    let fields: Vec<_> = after_name.split_whitespace().collect();
    // Numbered as in proc(5), where the state is the third.
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let (own_ticks, childrens_ticks) = (field(14)? + field(15)?, field(16)? + field(17)?);
    let (threads, pages) = (field(20)?, field(24)?);
    let ticks = own_ticks + childrens_ticks;
    // The state of a process is that of its first thread alone.
    let is_runnable = after_name.starts_with(RUNNABLE) || (threads > 1 && has_runnable_thread(pid));
    Some(Process {
        pid,
        is_runnable,
        threads,
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        resident_bytes: pages * rustix::param::page_size() as u64,
    })
}

fn has_runnable_thread(pid: Pid) -> bool {
    threads(pid)
        .any(|thread| stat_after_name(&thread).is_some_and(|stat| stat.starts_with(RUNNABLE)))
}

/// The `stat` in the folder of a process or a thread, from its state on.
fn stat_after_name(folder: &Path) -> Option<String> {
    let stat = fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in brackets, may hold anything, even spaces and brackets.
    let (_, after_name) = stat.rsplit_once(") ")?;
    Some(after_name.to_owned())
}

fn from_ps(group: Pid) -> io::Result<Vec<Process>> {
    let columns = ["-A", "-o", "pgid=", "-o", "pid=", "-o", "rss=", "-o", "time=", "-o", "state="];
    let output = Command::new("ps").args(columns).output().map_err(|error| {
        io::Error::other(format!("cannot run `ps` to measure the program: {error}"))
    })?;
    let listing = String::from_utf8_lossy(&output.stdout);
    Ok(listing.lines().filter_map(|line| parse_member(line, group)).collect())
}

/// The process on a line from `ps`, if it is in `group`.
fn parse_member(line: &str, group: Pid) -> Option<Process> {
    let columns: Vec<_> = line.split_whitespace().collect();
    let [pgid, pid, kibibytes, time, state] = columns[..] else { return None };
    if parse_pid(pgid)? != group {
        return None;
    }
    let resident_bytes = kibibytes.parse::<u64>().ok()? * 1024;
    let is_runnable = state.starts_with(RUNNABLE);
    Some(Process {
        pid: parse_pid(pid)?,
        cpu: parse_time(time)?,
        resident_bytes,
        threads: 1,
        is_runnable,
    })
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

/// `HH:MM:SS` or `M:SS.ss`.
fn parse_time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for part in text.split(':') {
        seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
    }
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn the_fallback_finds_the_members_of_a_group() {
        if Command::new("ps").output().is_err() {
            io::stderr().write_all(b"SKIPPED: `ps` is not installed\n").unwrap();
            return;
        }
        let mut sleeper = Command::new("sleep").arg("60").process_group(0).spawn().unwrap();
        let pid = Pid::from_child(&sleeper);
        let found = from_ps(pid);
        sleeper.kill().unwrap();
        sleeper.wait().unwrap();
        assert_eq!(found.unwrap().iter().map(|process| process.pid).collect::<Vec<_>>(), [pid]);
    }

    #[test]
    fn times_are_read_in_both_forms() {
        assert_eq!(parse_time("01:02:03"), Some(Duration::from_secs(3723)));
        assert_eq!(parse_time("1:02.50"), Some(Duration::from_millis(62_500)));
    }
}
