//! How a process failed, be it a compiler or the program itself.

use std::time::Duration;

use puzzle_runner::{Ending, Limit, Limits};
use serde::{Deserialize, Serialize};

/// A broken limit comes with its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BadEnding {
    Exited {
        status: i32,
    },
    Killed {
        signal: String,
    },
    NotStarted {
        cause: String,
    },
    OverCpuTime(Duration),
    OverWallTime(Duration),
    /// In a dialogue, it waits for a reply and is owed none.
    Deadlocked,
    OverMemory {
        bytes: u64,
    },
    OverOutput {
        bytes: u64,
    },
    OverFiles {
        bytes: u64,
    },
    OverTasks {
        count: u32,
    },
}

impl BadEnding {
    /// `None` if the process ended well.
    pub fn of(ending: &Ending, limits: Limits) -> Option<Self> {
        Some(match ending {
            Ending::Exited(0) | Ending::Stopped => return None,
            Ending::Exited(status) => Self::Exited { status: *status },
            Ending::Killed(signal) => Self::Killed { signal: signal.clone() },
            Ending::NotStarted(cause) => Self::NotStarted { cause: cause.clone() },
            Ending::Broke(Limit::Cpu) => Self::OverCpuTime(limits.cpu),
            Ending::Broke(Limit::Wall) => Self::OverWallTime(limits.wall),
            Ending::Broke(Limit::Deadlock) => Self::Deadlocked,
            Ending::Broke(Limit::Memory) => Self::OverMemory { bytes: limits.memory_bytes },
            Ending::Broke(Limit::Output) => Self::OverOutput { bytes: limits.output_bytes },
            Ending::Broke(Limit::Written(bytes)) => Self::OverFiles { bytes: *bytes },
            Ending::Broke(Limit::Tasks(count)) => Self::OverTasks { count: *count },
        })
    }
}
