//! What can make a sound program fail here. Such a failure is never the author's.

use std::fmt::{self, Display};

use puzzle_runner::{BadEnding, Job, Kernel, Outcome, Seccomp};
use serde::{Deserialize, Serialize};

const FULL_DISK: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
/// How runtimes and compilers say that the system has refused them memory.
const NO_MEMORY: [&str; 7] = [
    "memoryerror",
    "bad_alloc",
    "allocate",
    "allocation",
    "could not reserve",
    "out of memory",
    "memory exhausted",
];
/// How a shell ends whose child got SIGKILL.
const CHILD_KILLED: i32 = 128 + 9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hindrance {
    /// The temporary folder was full.
    Room,
    /// The machine's memory ran out before the program's limit did.
    Memory,
    /// The sandbox refused what it allows on a newer kernel.
    Sandbox,
    /// Python lacks a module. Nothing tells a package from a file that was not handed in.
    Module,
}

impl Hindrance {
    /// `complaint` is what the process said about its failure.
    pub fn of(outcome: &Outcome, job: &Job, complaint: &str) -> Option<Self> {
        let has_crashed = outcome.bad_ending.as_ref().is_some_and(BadEnding::is_crash);
        // We kill a program only at a limit, so this was the kernel's doing or another watchdog's.
        let was_killed = match &outcome.bad_ending {
            Some(BadEnding::Killed(signal)) => signal == "SIGKILL",
            Some(BadEnding::Exited(CHILD_KILLED)) => true,
            _ => complaint.contains("Killed signal"),
        };
        let met_cap = outcome.machine_memory_bytes.is_some_and(|cap| {
            let complaint = complaint.to_lowercase();
            cap / 2 < job.limits.memory_bytes || NO_MEMORY.iter().any(|it| complaint.contains(it))
        });
        let met_old_kernel = job.policy.as_ref().is_some_and(|policy| {
            let Kernel { landlock, seccomp } = policy.kernel;
            let cannot_move = (1..Kernel::MOVES).contains(&landlock);
            (cannot_move && complaint.to_lowercase().contains("cross-device"))
                || (seccomp == Seccomp::Filter
                    && ["Protocol not available", "ENOPROTOOPT"]
                        .iter()
                        .any(|it| complaint.contains(it)))
        });

        // Another build may have freed its files since, so a compiler's own word counts too.
        let is_build = job.folder.is_some();
        if outcome.lacked_room || (is_build && FULL_DISK.iter().any(|it| complaint.contains(it))) {
            Some(Self::Room)
        } else if has_crashed && (was_killed || met_cap) {
            Some(Self::Memory)
        } else if has_crashed && lacks_module(complaint) {
            Some(Self::Module)
        } else {
            met_old_kernel.then_some(Self::Sandbox)
        }
    }
}

/// `Queue` is Python 2's, and no installation brings it back.
fn lacks_module(complaint: &str) -> bool {
    let last = complaint.lines().next_back().unwrap_or_default();
    last.strip_prefix("ModuleNotFoundError: No module named ").is_some_and(|name| name != "'Queue'")
}

/// Completes "it failed ...", and says what to do.
impl Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Room => {
                "while the temporary folder was full: make room there, or set TMPDIR to another folder"
            }
            Self::Memory => {
                "for want of the machine's memory: lower --jobs, or raise the machine's own limits"
            }
            Self::Module => {
                "for want of a Python module: install it for the `python3` on the PATH, or ask \
                 for the file"
            }
            Self::Sandbox => {
                "on what the sandbox cannot allow on this system: judge it on another, or with \
                 `--sandbox off`"
            }
        })
    }
}
