//! Modes, owners and times, which Landlock does not cover, and moves, which its first version
//! forbids. Linkers, rustc, `cp` and `make` need them.

use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, RenameFlags, Timespec, Timestamps, UTIME_NOW};
use rustix::io::{Errno, Result};

use super::caller::{Caller, Held};
use super::listener::Reply;

/// How a call's first arguments name a file.
#[derive(Clone, Copy)]
pub enum Target {
    Descriptor,
    #[cfg(target_arch = "x86_64")]
    Path,
    /// A descriptor and a path from there. `flags` is the index of the argument that has them.
    At {
        flags: Option<usize>,
    },
}

/// The index of the argument that points to two times, and how fine they are.
#[derive(Clone, Copy)]
pub enum Times {
    #[cfg(target_arch = "x86_64")]
    Seconds(usize),
    #[cfg(target_arch = "x86_64")]
    Micros(usize),
    Nanos(usize),
}

/// How a call's arguments name the old place and the new.
#[derive(Clone, Copy)]
pub enum Rename {
    #[cfg(target_arch = "x86_64")]
    Paths,
    At {
        has_flags: bool,
    },
}

pub fn rename(caller: &Caller, form: Rename, own: &Path) -> Result<Reply> {
    let (places, flags) = match form {
        #[cfg(target_arch = "x86_64")]
        Rename::Paths => ([(libc::AT_FDCWD, 0), (libc::AT_FDCWD, 1)], 0),
        Rename::At { has_flags } => {
            ([(caller.int(0), 1), (caller.int(2), 3)], if has_flags { caller.int(4) } else { 0 })
        }
    };
    let [old, new] = places.map(|(from, index)| {
        let path = caller.path(index).ok()?;
        let folder = caller.find(from, path.parent()?, true).ok()?.within(own).ok()?;
        Some((folder.path().join(path.file_name()?), folder))
    });
    // Any other move is for Landlock to judge.
    let (Some((old, _held)), Some((new, _also_held))) = (old, new) else {
        return Ok(Reply::Proceed);
    };
    let flags = RenameFlags::from_bits_truncate(flags as u32) - RenameFlags::WHITEOUT;
    rustix::fs::renameat_with(CWD, old, CWD, new, flags)?;
    Ok(Reply::Done)
}

pub fn change_mode(caller: &Caller, target: Target, mode: usize, own: &Path) -> Result<Reply> {
    let file = find(caller, target)?.below(own)?;
    // Never set-user-id: a build runs as the teacher.
    rustix::fs::chmod(file.path(), Mode::from_raw_mode(caller.int(mode) as u32 & 0o777))?;
    Ok(Reply::Done)
}

/// The owner stays. `tar` and `cp -p` fail, when run as root, unless they are told that it worked.
pub fn change_owner(caller: &Caller, target: Target, own: &Path) -> Result<Reply> {
    find(caller, target)?.below(own)?;
    Ok(Reply::Done)
}

pub fn change_times(caller: &Caller, target: Target, times: Times, own: &Path) -> Result<Reply> {
    let file = find(caller, target)?.below(own)?;
    let [last_access, last_modification] = read_times(caller, times)?;
    let times = Timestamps { last_access, last_modification };
    rustix::fs::utimensat(CWD, file.path(), &times, AtFlags::empty())?;
    Ok(Reply::Done)
}

fn find(caller: &Caller, target: Target) -> Result<Held> {
    match target {
        Target::Descriptor => caller.find(caller.int(0), Path::new(""), true),
        #[cfg(target_arch = "x86_64")]
        Target::Path => caller.find(libc::AT_FDCWD, &caller.path(0)?, true),
        Target::At { flags } => {
            let flags = flags.map_or(0, |index| caller.int(index));
            // `futimens` passes no path at all.
            let path = if caller.arg(1) == 0 { PathBuf::new() } else { caller.path(1)? };
            caller.find(caller.int(0), &path, flags & libc::AT_SYMLINK_NOFOLLOW == 0)
        }
    }
}

fn read_times(caller: &Caller, times: Times) -> Result<[Timespec; 2]> {
    let (index, nanos_per_fraction) = match times {
        #[cfg(target_arch = "x86_64")]
        Times::Seconds(index) => (index, None),
        #[cfg(target_arch = "x86_64")]
        Times::Micros(index) => (index, Some(1000)),
        Times::Nanos(index) => (index, Some(1)),
    };
    if caller.arg(index) == 0 {
        return Ok([Timespec { tv_sec: 0, tv_nsec: UTIME_NOW }; 2]);
    }
    let bytes = caller.read(caller.arg(index), 4 * size_of::<i64>())?;
    let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect();
    match (nanos_per_fraction, &words[..]) {
        (None, &[read, changed, ..]) => Ok([time(read, 0), time(changed, 0)]),
        (Some(scale), &[read, read_fraction, changed, changed_fraction]) => Ok([
            time(read, read_fraction.saturating_mul(scale)),
            time(changed, changed_fraction.saturating_mul(scale)),
        ]),
        _ => Err(Errno::FAULT),
    }
}

fn time(seconds: i64, nanos: i64) -> Timespec {
    Timespec { tv_sec: seconds, tv_nsec: nanos as _ }
}
