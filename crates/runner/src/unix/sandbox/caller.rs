//! The thread whose system call waits for us: its memory, its folders and its descriptors.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, Result};
use rustix::process::Pid;

use super::listener::{Listener, Request};

pub struct Caller<'a> {
    pub listener: &'a Listener,
    pub request: &'a Request,
}

/// A file that we hold, so that the program cannot put another in its place.
pub struct Held(OwnedFd);

impl Caller<'_> {
    pub fn arg(&self, index: usize) -> u64 {
        self.request.args[index]
    }

    /// An argument of type `int`, whose upper half the kernel ignores.
    pub fn int(&self, index: usize) -> i32 {
        self.request.args[index] as i32
    }

    pub fn thread(&self) -> Result<Pid> {
        Pid::from_raw(self.request.thread as i32).ok_or(Errno::SRCH)
    }

    fn in_proc(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.request.thread).into()
    }

    /// Up to `length` bytes: fewer where its memory ends.
    pub fn read(&self, address: u64, length: usize) -> Result<Vec<u8>> {
        let memory = File::open(self.in_proc("mem")).map_err(|_| Errno::PERM)?;
        let mut bytes = vec![0; length];
        let count = memory.read_at(&mut bytes, address).map_err(|_| Errno::FAULT)?;
        bytes.truncate(count);
        self.confirm(bytes)
    }

    /// The path that argument number `index` points to.
    pub fn path(&self, index: usize) -> Result<PathBuf> {
        let mut bytes = self.read(self.arg(index), libc::PATH_MAX as usize)?;
        bytes.truncate(bytes.iter().position(|&byte| byte == 0).ok_or(Errno::NAMETOOLONG)?);
        Ok(OsString::from_vec(bytes).into())
    }

    /// The file that it means by `path`, starting from its descriptor `from`, as `openat` would.
    /// An empty path is that descriptor's own file.
    pub fn find(&self, from: i32, path: &Path, follows_link: bool) -> Result<Held> {
        let mut full = match from {
            libc::AT_FDCWD => self.in_proc("cwd"),
            descriptor => self.in_proc(&format!("fd/{descriptor}")),
        };
        let mut flags = OFlags::PATH | OFlags::CLOEXEC;
        if let Ok(own) = path.strip_prefix("/proc/self") {
            full = self.in_proc("").join(own);
        } else if !path.as_os_str().is_empty() {
            full.push(path);
            flags.set(OFlags::NOFOLLOW, !follows_link);
        }
        self.confirm(Held(rustix::fs::open(full, flags, Mode::empty())?))
    }

    /// One of its files in `/proc`.
    pub fn describe(&self, name: &str) -> Result<String> {
        let bytes = fs::read(self.in_proc(name)).map_err(|_| Errno::BADF)?;
        self.confirm(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// What was found by the caller's id is the caller's only if it has not died meanwhile.
    fn confirm<T>(&self, found: T) -> Result<T> {
        if self.listener.is_waiting(self.request) { Ok(found) } else { Err(Errno::SRCH) }
    }
}

impl Held {
    /// A path that leads to this very file, and does not follow it if it is a link.
    pub fn path(&self) -> PathBuf {
        format!("/proc/thread-self/fd/{}", self.0.as_raw_fd()).into()
    }

    /// Refuses a file that is neither `folder` nor below it.
    pub fn within(self, folder: &Path) -> Result<Self> {
        match fs::read_link(self.path()) {
            Ok(place) if place.starts_with(folder) => Ok(self),
            _ => Err(Errno::PERM),
        }
    }

    /// Refuses a file that is not strictly below `folder`. Landlock lets no file be linked into it.
    pub fn below(self, folder: &Path) -> Result<Self> {
        match fs::read_link(self.path()) {
            Ok(place) if place.starts_with(folder) && place != folder => Ok(self),
            _ => Err(Errno::PERM),
        }
    }
}

/// A process id from the status of `thread`. `None` if it is gone, or the id is 0.
pub fn status_field(thread: Pid, name: &str) -> Option<Pid> {
    // The process's own name is there too, and may be any bytes but a line end.
    let status = fs::read(format!("/proc/{thread}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    Pid::from_raw(value.trim().parse().ok()?)
}
