//! What to run, and what came of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{NamedFiles, Policy};

/// One run of one program.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Job {
    /// An absolute path, then the arguments.
    pub command: Vec<OsString>,
    /// All of the environment, except that `HOME` and `TMPDIR` default to the working folder.
    pub env: Vec<(String, OsString)>,
    /// Where it runs. `None` is an empty folder.
    pub folder: Option<PathBuf>,
    /// Sends stderr to stdout, to keep the two in order.
    pub merge_stderr: bool,
    pub files: NamedFiles,
    pub limits: Limits,
    /// It is stopped only this far past its CPU limit, so that a near miss can be told.
    pub grace: Duration,
    /// Whether all other jobs of the runner wait for it, and it for them.
    pub runs_alone: bool,
    /// With none, the program can do all that we can.
    pub policy: Option<Policy>,
}

/// Each counts the program's children too.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent running or asleep. Waiting for a core, or for us, does not count.
    pub wall: Duration,
    /// Resident memory. A cap on address space would keep Java and Node from starting.
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

/// A limit that was broken, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Memory(u64),
    Output(u64),
    Cpu(Duration),
    Wall(Duration),
    /// In a dialogue, it waits for a reply and is owed none. So it would break [`Self::Wall`].
    Deadlock,
    /// [`Policy::max_written_bytes`].
    Written(u64),
    /// [`Policy::max_tasks`].
    Tasks(u32),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` if it ended well.
    pub bad_ending: Option<BadEnding>,
    pub usage: Usage,
    /// No more than the output limit. It leaves the launcher piece by piece, not in this message.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Its head and its tail, with a line `…` for anything between them.
    pub stderr: String,
    /// Whether the temporary folder was full at the end, even without the program's own files.
    pub lacked_room: bool,
    /// Whether it broke its CPU limit, and yet ended by itself within its grace.
    pub is_near_miss: bool,
    /// Whether there was input on stdin, and none of it was read.
    pub ignored_input: bool,
    /// The name of the output file, if it has not written that.
    pub missing_output: Option<String>,
    /// What the machine lets a process allocate, where it sets a limit of its own.
    pub machine_memory_bytes: Option<u64>,
}

/// A program ends well with status 0, or when we stop it at the end of a dialogue.
pub(crate) type Ending = Result<(), BadEnding>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadEnding {
    /// With a status other than 0.
    Exited(i32),
    /// By the signal of this name, or on Windows by this kind of crash.
    Killed(String),
    /// The first limit that was seen broken.
    Broke(Limit),
    /// The file is no program that this system can start.
    NotStarted(String),
}

impl BadEnding {
    pub fn is_crash(&self) -> bool {
        matches!(self, Self::Exited(_) | Self::Killed(_))
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    /// Real time, however it was spent.
    pub wall: Duration,
    pub peak_memory_bytes: u64,
}
