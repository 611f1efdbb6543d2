//! Answers the system calls that are harmless only if they aim at what is the program's own.
//!
//! A program can change its memory while we look at it. So a call that names a path is never
//! allowed for what the path says: either we make the call ourselves, or Landlock judges it.
//!
//! A supervised call can fail with `EINTR`. That is why `fork` is not one: a shell would not retry.

use std::io;
use std::sync::{Mutex, PoisonError};

use libc::c_long;
use rustix::io::{Errno, Result};

use super::caller::Caller;
use super::files::{self, Rename, Target, Times};
use super::listener::{Listener, Reply};
use super::own_folders::OwnFolders;
use super::{processes, shared_memory, sockets};

pub struct Supervised {
    pub number: c_long,
    pub when: When,
    call: Call,
}

/// Which uses of a call reach us. The others are allowed.
pub enum When {
    Always,
    LandlockCannotMove,
    NotZero { arg: u8 },
    HasAny { arg: u8, flags: &'static [i32] },
}

/// What a call does. Numbers are the indices of its arguments.
#[derive(Clone, Copy)]
enum Call {
    ChangeMode {
        target: Target,
        mode: usize,
    },
    ChangeOwner(Target),
    ChangeTimes(Target, Times),
    /// The flags come after the path.
    Open {
        path: usize,
    },
    Link {
        old: usize,
        new: usize,
    },
    Unlink {
        path: usize,
    },
    Rename(Rename),
    Connect,
    Listen,
    Kill,
    AimAtProcess {
        id: usize,
    },
    LeaveGroup,
}

/// How libc and Python open shared memory. Libraries and sources are opened otherwise.
const SHARED_MEMORY_FLAGS: &[i32] = &[libc::O_RDWR, libc::O_NOFOLLOW];

const fn always(number: c_long, call: Call) -> Supervised {
    Supervised { number, when: When::Always, call }
}

/// For a call in which the id 0 means the caller.
const fn unless_on_itself(number: c_long, arg: u8) -> Supervised {
    Supervised {
        number,
        when: When::NotZero { arg },
        call: Call::AimAtProcess { id: arg as usize },
    }
}

const fn opening(number: c_long, path: u8) -> Supervised {
    let when = When::HasAny { arg: path + 1, flags: SHARED_MEMORY_FLAGS };
    Supervised { number, when, call: Call::Open { path: path as usize } }
}

const fn renaming(number: c_long, form: Rename) -> Supervised {
    Supervised { number, when: When::LandlockCannotMove, call: Call::Rename(form) }
}

pub const SUPERVISED: &[Supervised] = &[
    always(libc::SYS_fchmod, Call::ChangeMode { target: Target::Descriptor, mode: 1 }),
    always(libc::SYS_fchmodat, Call::ChangeMode { target: Target::At { flags: None }, mode: 2 }),
    always(libc::SYS_fchown, Call::ChangeOwner(Target::Descriptor)),
    always(libc::SYS_fchownat, Call::ChangeOwner(Target::At { flags: Some(4) })),
    always(libc::SYS_utimensat, Call::ChangeTimes(Target::At { flags: Some(3) }, Times::Nanos(2))),
    opening(libc::SYS_openat, 1),
    always(libc::SYS_linkat, Call::Link { old: 1, new: 3 }),
    always(libc::SYS_unlinkat, Call::Unlink { path: 1 }),
    renaming(libc::SYS_renameat2, Rename::At { has_flags: true }),
    #[cfg(not(target_arch = "riscv64"))]
    renaming(libc::SYS_renameat, Rename::At { has_flags: false }),
    always(libc::SYS_connect, Call::Connect),
    always(libc::SYS_listen, Call::Listen),
    always(libc::SYS_kill, Call::Kill),
    always(libc::SYS_tkill, Call::AimAtProcess { id: 0 }),
    always(libc::SYS_tgkill, Call::AimAtProcess { id: 0 }),
    always(libc::SYS_rt_sigqueueinfo, Call::AimAtProcess { id: 0 }),
    always(libc::SYS_rt_tgsigqueueinfo, Call::AimAtProcess { id: 0 }),
    unless_on_itself(libc::SYS_prlimit64, 0),
    unless_on_itself(libc::SYS_setpriority, 1),
    unless_on_itself(libc::SYS_sched_setaffinity, 0),
    unless_on_itself(libc::SYS_sched_setattr, 0),
    unless_on_itself(libc::SYS_sched_setparam, 0),
    unless_on_itself(libc::SYS_sched_setscheduler, 0),
    always(libc::SYS_setpgid, Call::LeaveGroup),
    always(libc::SYS_setsid, Call::LeaveGroup),
    // Older forms, which later architectures do without.
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_chmod, Call::ChangeMode { target: Target::Path, mode: 1 }),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_chown, Call::ChangeOwner(Target::Path)),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_lchown, Call::ChangeOwner(Target::Path)),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_utime, Call::ChangeTimes(Target::Path, Times::Seconds(1))),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_utimes, Call::ChangeTimes(Target::Path, Times::Micros(1))),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_futimesat, Call::ChangeTimes(Target::At { flags: None }, Times::Micros(2))),
    #[cfg(target_arch = "x86_64")]
    opening(libc::SYS_open, 0),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_link, Call::Link { old: 0, new: 1 }),
    #[cfg(target_arch = "x86_64")]
    always(libc::SYS_unlink, Call::Unlink { path: 0 }),
    #[cfg(target_arch = "x86_64")]
    renaming(libc::SYS_rename, Rename::Paths),
];

/// If this ever ends, the listener closes and every supervised call fails.
pub fn serve(listener: &Listener, folders: &Mutex<OwnFolders>) -> io::Result<()> {
    loop {
        let Some(request) = listener.receive()? else { continue };
        let folders = folders.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let reply = match SUPERVISED.iter().find(|known| known.number == request.number) {
            Some(known) => answer(known.call, &Caller { listener, request: &request }, &folders),
            None => Err(Errno::NOSYS),
        };
        listener.reply(&request, reply);
    }
}

fn answer(call: Call, caller: &Caller, folders: &OwnFolders) -> Result<Reply> {
    let OwnFolders { writable, shared_memory: shared } = folders;
    match call {
        Call::ChangeMode { target, mode } => files::change_mode(caller, target, mode, writable),
        Call::ChangeOwner(target) => files::change_owner(caller, target, writable),
        Call::ChangeTimes(target, times) => files::change_times(caller, target, times, writable),
        Call::Open { path } => shared_memory::open(caller, path, shared),
        Call::Link { old, new } => shared_memory::link(caller, old, new, shared),
        Call::Unlink { path } => shared_memory::unlink(caller, path, shared),
        Call::Rename(form) => files::rename(caller, form, writable),
        Call::Connect => sockets::connect(caller, writable),
        Call::Listen => sockets::listen(caller),
        Call::Kill => processes::kill(caller),
        Call::AimAtProcess { id } => processes::aim_at(caller.int(id)),
        Call::LeaveGroup => processes::leave_group(caller),
    }
}
