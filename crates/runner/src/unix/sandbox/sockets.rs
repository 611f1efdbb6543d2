//! Local sockets in the program's own folder, over which its processes may talk to each other.
//!
//! Python's `multiprocessing` does so for a `Manager`, and since 3.14 to start any process.
//!
//! We never take a copy of the program's socket, since Docker's default profile refuses that.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::OFlags;
use rustix::io::{Errno, Result};
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType};

use super::caller::Caller;
use super::listener::Reply;

/// Connects a new socket, which takes the place of the program's.
pub fn connect(caller: &Caller, own: &Path) -> Result<Reply> {
    let length = (caller.int(2) as usize).min(size_of::<libc::sockaddr_un>());
    let address = caller.read(caller.arg(1), length)?;
    let after_family = address.get(size_of::<libc::sa_family_t>()..).ok_or(Errno::INVAL)?;
    let path = after_family.split(|&byte| byte == 0).next().unwrap_or_default();
    // An abstract name starts with a zero, and belongs to the whole machine.
    if path.is_empty() {
        return Err(Errno::PERM);
    }
    let server = caller.find(libc::AT_FDCWD, OsStr::from_bytes(path).as_ref(), true)?.below(own)?;
    let theirs = Socket::of(caller)?;
    let mut flags = SocketFlags::CLOEXEC;
    flags.set(SocketFlags::NONBLOCK, theirs.flags.contains(OFlags::NONBLOCK));
    let file = rustix::net::socket_with(AddressFamily::UNIX, theirs.kind, flags, None)?;
    rustix::net::connect(&file, &SocketAddrUnix::new(server.path())?)?;
    let closes_on_exec = theirs.flags.contains(OFlags::CLOEXEC);
    Ok(Reply::Replaced { number: caller.int(0), file, closes_on_exec })
}

/// Landlock has seen to it that a socket with a path is in the program's folder. A program that
/// swaps the socket meanwhile gets an abstract name, to which no confined program can connect.
pub fn listen(caller: &Caller) -> Result<Reply> {
    if Socket::of(caller)?.has_path { Ok(Reply::Proceed) } else { Err(Errno::PERM) }
}

/// The socket in a call's first argument, as `/proc` describes it.
struct Socket {
    kind: SocketType,
    flags: OFlags,
    has_path: bool,
}

impl Socket {
    fn of(caller: &Caller) -> Result<Self> {
        let file = caller.find(caller.int(0), Path::new(""), true)?;
        let inode = rustix::fs::stat(file.path())?.st_ino.to_string();
        let info = caller.describe(&format!("fdinfo/{}", caller.int(0)))?;
        let flags = info.lines().find_map(|line| line.strip_prefix("flags:")).unwrap_or_default();
        let flags = OFlags::from_bits_retain(u32::from_str_radix(flags.trim(), 8).unwrap_or(0));

        for line in caller.describe("net/unix")?.lines() {
            let columns: Vec<_> = line.split_whitespace().collect();
            if let [_, _, _, _, kind, _, number, ref name @ ..] = columns[..]
                && number == inode
            {
                let kind = if kind == "0005" { SocketType::SEQPACKET } else { SocketType::STREAM };
                let has_path = name.first().is_some_and(|name| !name.starts_with('@'));
                return Ok(Self { kind, flags, has_path });
            }
        }
        Err(Errno::NOTSOCK)
    }
}
