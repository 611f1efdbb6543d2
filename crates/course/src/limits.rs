//! The limits under which programs run, and their defaults.

use std::time::Duration;

use puzzle_base::quantity::{Mebibytes, Replies, Seconds};
use serde::Serialize;

/// The limits that a case, a set or the command line chooses. The rest have defaults.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LimitChoices {
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub output_limit: Option<Mebibytes>,
    pub reply_limit: Option<Replies>,
}

impl LimitChoices {
    /// These, with the gaps filled from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
            reply_limit: self.reply_limit.or(fallback.reply_limit),
        }
    }

    pub fn cpu_time(self) -> Duration {
        self.time_limit.map_or(Duration::from_secs(2), Seconds::duration)
    }

    pub fn memory_bytes(self) -> u64 {
        self.memory_limit.map_or(256 << 20, Mebibytes::bytes)
    }

    pub fn output_bytes(self, reference_length: usize) -> u64 {
        self.output_limit.map_or((2 * reference_length as u64).max(8 << 20), Mebibytes::bytes)
    }
}
