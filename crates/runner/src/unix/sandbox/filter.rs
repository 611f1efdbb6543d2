//! seccomp: the system calls that reach outside in ways that Landlock does not see.
//!
//! Calls that need a capability are not listed, since the thread has given those up.

use std::collections::BTreeMap;
use std::{fs, io};

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

use super::listener::Listener;
use super::supervisor::{SUPERVISED, When};
use crate::{Kernel, Seccomp};

/// The first call that was not weighed for these lists. It and all later ones, the x32 calls among
/// them, are unknown, as they are on Linux 6.4.
const FIRST_UNKNOWN_CALL: u32 = 451;

/// Their arguments are out of a filter's sight, and callers fall back on older calls.
const UNKNOWN: [c_long; 6] = [
    libc::SYS_clone3,
    libc::SYS_openat2,
    libc::SYS_io_uring_setup,
    libc::SYS_io_uring_enter,
    libc::SYS_io_uring_register,
    libc::SYS_pidfd_send_signal,
];

const REFUSED: [c_long; 33] = [
    // Other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_process_madvise,
    libc::SYS_pidfd_getfd,
    libc::SYS_kcmp,
    libc::SYS_migrate_pages,
    libc::SYS_move_pages,
    libc::SYS_ioprio_set,
    libc::SYS_perf_event_open,
    // Memory, queues and keys that outlive the run.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // News of other files, and of the kernel.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    // Ways to new privileges.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
];

/// Many file systems lack these, so programs do without. `fallocate` would get round the quota.
const UNSUPPORTED: [c_long; 7] = [
    libc::SYS_fallocate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// Others can change the attributes of a file that is only open for reading.
const HARMLESS_IOCTLS: [libc::Ioctl; 7] = [
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
];

const F_SETOWN_EX: i32 = 15;
const SOCKET_TYPE_MASK: u64 = 0xf;

/// What the kernel offers. It filters the calling thread.
pub fn probe() -> Seccomp {
    if rustix::thread::set_no_new_privs(true).is_err() {
        return Seccomp::Absent;
    }
    let mut one_call = Calls::default();
    one_call.always(&[libc::SYS_syslog]);
    let Ok(program) = one_call.compile(SeccompAction::Errno(libc::EPERM as u32)) else {
        return Seccomp::Absent;
    };
    // From level 2 on, Yama keeps us from reading the paths in a program's memory.
    let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    if !matches!(yama.trim(), "2" | "3") && Listener::install(&program).is_ok() {
        Seccomp::Supervised
    } else if seccompiler::apply_filter(&program).is_ok() {
        Seccomp::Filter
    } else {
        Seccomp::Absent
    }
}

/// Filters the calling thread. Of several filters, an error wins over asking the supervisor.
pub fn install(kernel: Kernel) -> io::Result<Option<Listener>> {
    if kernel.seccomp == Seccomp::Absent {
        return Ok(None);
    }
    let mut unknown = Calls::default();
    unknown.always(&UNKNOWN);
    let mut program = newer_calls_are_unknown();
    // Honest programs make these calls too, so their error is one that tells on us.
    let mut needs_supervisor = Calls::default();
    if kernel.seccomp != Seccomp::Supervised {
        needs_supervisor.always(&[libc::SYS_connect, libc::SYS_listen]);
    }
    for (calls, errno) in [
        (unknown, libc::ENOSYS),
        (refused(kernel), libc::EPERM),
        (unsupported(), libc::EOPNOTSUPP),
        (needs_supervisor, libc::ENOPROTOOPT),
    ] {
        if calls.0.is_empty() {
            continue;
        }
        program.extend(calls.compile(SeccompAction::Errno(errno as u32))?);
        seccompiler::apply_filter(&program).map_err(io::Error::other)?;
        program.clear();
    }
    if kernel.seccomp != Seccomp::Supervised {
        return Ok(None);
    }
    // seccompiler has no action for asking a listener, so another stands in for it.
    let mut program = supervised(kernel).compile(SeccompAction::Trace(0))?;
    for instruction in &mut program {
        if *instruction == returning(libc::SECCOMP_RET_TRACE) {
            *instruction = returning(libc::SECCOMP_RET_USER_NOTIF);
        }
    }
    Listener::install(&program).map(Some)
}

fn refused(kernel: Kernel) -> Calls {
    let mut calls = Calls::default();
    calls.always(&REFUSED);
    calls.when(libc::SYS_clone, &[Arg::has(0, libc::CLONE_NEWUSER)]);
    // With an owner, a file signals another process. A lease would stall whoever else opens it.
    for command in [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE, libc::F_NOTIFY] {
        calls.when(libc::SYS_fcntl, &[Arg::is(1, command)]);
    }
    calls.when(libc::SYS_setpriority, &[Arg::is_not(0, libc::PRIO_PROCESS as i32)]);

    // The limit on a file's size may be read, but not raised.
    let file_size = libc::RLIMIT_FSIZE as i32;
    calls.when(libc::SYS_setrlimit, &[Arg::is(0, file_size)]);
    calls.when(libc::SYS_prlimit64, &[Arg::is(1, file_size), Arg::is_given(2)]);

    // A local stream reaches nothing until it connects. A datagram could be sent anywhere.
    for call in [libc::SYS_socket, libc::SYS_socketpair] {
        calls.when(call, &[Arg::is_not(0, libc::AF_UNIX)]);
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            calls.when(call, &[Arg::masked(1, SOCKET_TYPE_MASK, kind)]);
        }
    }
    if (1..Kernel::TRUNCATION).contains(&kernel.landlock) {
        // Landlock sees only the truncation of a file that is opened for writing.
        calls.always(&[libc::SYS_truncate]);
        let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
        for not_writing in [libc::O_RDONLY, libc::O_ACCMODE] {
            calls.when(libc::SYS_openat, &[Arg::masked(2, mask, not_writing | libc::O_TRUNC)]);
            #[cfg(target_arch = "x86_64")]
            calls.when(libc::SYS_open, &[Arg::masked(1, mask, not_writing | libc::O_TRUNC)]);
        }
    }
    calls
}

fn unsupported() -> Calls {
    let mut calls = Calls::default();
    calls.always(&UNSUPPORTED);
    calls.when(libc::SYS_ioctl, &HARMLESS_IOCTLS.map(|request| Arg::is_not(1, request as i32)));
    calls
}

fn supervised(kernel: Kernel) -> Calls {
    let mut calls = Calls::default();
    for supervised in SUPERVISED {
        match supervised.when {
            When::Always => calls.always(&[supervised.number]),
            When::LandlockCannotMove if kernel.landlock >= Kernel::MOVES => {}
            When::LandlockCannotMove => calls.always(&[supervised.number]),
            When::NotZero { arg } => calls.when(supervised.number, &[Arg::is_not(arg, 0)]),
            When::HasAny { arg, flags } => {
                for &flag in flags {
                    calls.when(supervised.number, &[Arg::has(arg, flag)]);
                }
            }
        }
    }
    calls
}

/// The opening of a filter, since seccompiler cannot compare a call's number.
fn newer_calls_are_unknown() -> BpfProgram {
    let load_number = (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16;
    let skip_unless_at_least = (libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K) as u16;
    vec![
        sock_filter { code: load_number, jt: 0, jf: 0, k: 0 },
        sock_filter { code: skip_unless_at_least, jt: 0, jf: 1, k: FIRST_UNKNOWN_CALL },
        returning(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ]
}

fn returning(action: u32) -> sock_filter {
    sock_filter { code: (libc::BPF_RET | libc::BPF_K) as u16, jt: 0, jf: 0, k: action }
}

/// For each call, the sets of conditions of which one must hold. With no set, it always matches.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<Vec<Arg>>>);

impl Calls {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: c_long, all_of: &[Arg]) {
        self.0.entry(call).or_default().push(all_of.to_vec());
    }

    /// The other calls are allowed. One from another architecture kills the process.
    fn compile(self, action: SeccompAction) -> io::Result<BpfProgram> {
        self.try_compile(action).map_err(io::Error::other)
    }

    fn try_compile(self, action: SeccompAction) -> Result<BpfProgram, seccompiler::BackendError> {
        let mut rules = BTreeMap::new();
        for (call, alternatives) in self.0 {
            let mut chain = Vec::new();
            for all_of in alternatives {
                let conditions = all_of.into_iter().map(Arg::into_condition);
                chain.push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
            }
            rules.insert(call, chain);
        }
        let architecture = TargetArch::try_from(std::env::consts::ARCH)?;
        SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)?.try_into()
    }
}

/// A condition on one argument.
#[derive(Clone)]
struct Arg {
    index: u8,
    width: SeccompCmpArgLen,
    comparison: SeccompCmpOp,
    value: u64,
}

impl Arg {
    /// The kernel ignores the upper half of an `int`, so the filter must too.
    fn of_int(index: u8, comparison: SeccompCmpOp, value: i32) -> Self {
        Self { index, width: SeccompCmpArgLen::Dword, comparison, value: (value as u32).into() }
    }

    fn is(index: u8, value: i32) -> Self {
        Self::of_int(index, SeccompCmpOp::Eq, value)
    }

    fn is_not(index: u8, value: i32) -> Self {
        Self::of_int(index, SeccompCmpOp::Ne, value)
    }

    fn masked(index: u8, mask: u64, value: i32) -> Self {
        Self::of_int(index, SeccompCmpOp::MaskedEq(mask), value)
    }

    fn has(index: u8, flag: i32) -> Self {
        Self::masked(index, flag as u64, flag)
    }

    /// A pointer that is not null.
    fn is_given(index: u8) -> Self {
        Self { index, width: SeccompCmpArgLen::Qword, comparison: SeccompCmpOp::Ne, value: 0 }
    }

    fn into_condition(self) -> Result<SeccompCondition, seccompiler::BackendError> {
        SeccompCondition::new(self.index, self.width, self.comparison, self.value)
    }
}
