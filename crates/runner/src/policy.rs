//! What a confined program may do, and how much of that a kernel can enforce.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Whatever it does not name is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// The mechanisms to use. It is an error if one of them is missing.
    pub kernel: Kernel,
    pub readable: Vec<Readable>,
    /// A folder that it may change. `None` is the empty one that it runs in.
    pub writable: Option<PathBuf>,
    /// For all that is in that folder, with its shared memory and its open files that have no name.
    pub max_written_bytes: u64,
    /// Processes and threads, at once.
    pub max_tasks: u32,
    /// Runs it as a user who owns nothing, which only root can. File modes then hold it.
    pub as_stranger: bool,
}

/// A path with no links in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Readable {
    /// A file, or a folder with all that is below it. Programs there may be run.
    Contents(PathBuf),
    /// Only the names below a folder.
    Names(PathBuf),
}

/// The mechanisms that a kernel offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kernel {
    /// Landlock's version, or 0.
    pub landlock: u8,
    pub seccomp: Seccomp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Seccomp {
    Absent,
    /// It can refuse a system call by its number and its plain arguments.
    Filter,
    /// It can also ask us, and we can look at the paths and the processes that a call names.
    Supervised,
}

/// A part of the policy that is not enforced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// Any file can be read, written and run.
    Files,
    /// Any file can be cut short.
    Truncation,
    /// The mode and the times of any file can be changed.
    Modes,
    Network,
    /// Other processes can be signalled, traced or slowed down.
    Processes,
    /// Shared memory can outlive the run.
    SharedMemory,
    /// A program that leaves its process group may fork faster than it is killed.
    Forking,
}

impl Kernel {
    pub const BARE: Self = Self { landlock: 0, seccomp: Seccomp::Absent };
    /// The first Landlock that lets a file move to another folder.
    pub const MOVES: u8 = 2;
    /// The first Landlock that covers truncation.
    pub(crate) const TRUNCATION: u8 = 3;

    /// What both offer.
    #[must_use]
    pub fn at_most(self, cap: Self) -> Self {
        let landlock = self.landlock.min(cap.landlock);
        // Supervision leaves it to Landlock to refuse the calls that it does not redirect.
        let most = if landlock == 0 { Seccomp::Filter } else { Seccomp::Supervised };
        Self { landlock, seccomp: self.seccomp.min(cap.seccomp).min(most) }
    }

    pub fn gaps(self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        if self.landlock == 0 {
            gaps.push(Gap::Files);
        } else if self.landlock < Self::TRUNCATION && self.seccomp == Seccomp::Absent {
            gaps.push(Gap::Truncation);
        }
        if self.seccomp == Seccomp::Absent {
            gaps.push(Gap::Network);
        }
        if self.seccomp != Seccomp::Supervised {
            gaps.extend([Gap::Modes, Gap::Processes, Gap::SharedMemory, Gap::Forking]);
        }
        gaps
    }
}
