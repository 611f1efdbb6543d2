//! The numbers of a case file, checked as they are read.

use std::str::FromStr;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Defines a number that case files and flags read alike, and only within its range.
macro_rules! quantity {
    ($name:ident, $meaning:literal, $least:literal..=$most:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
        #[serde(try_from = "f64")]
        #[schemars(inline, !try_from)]
        pub struct $name(#[schemars(range(min = $least, max = $most))] f64);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                let (least, most): (f64, f64) = ($least, $most);
                if (least..=most).contains(&value) {
                    return Ok(Self(value));
                }
                Err(format!("expected {} from {least} to {most}, found {value}", $meaning))
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                text.parse::<f64>().map_err(|_| format!("expected {}", $meaning))?.try_into()
            }
        }
    };
}

quantity!(Points, "a number of points", 0.0..=1e9);
quantity!(Seconds, "a number of seconds", 0.001..=1e6);
quantity!(Mebibytes, "a number of MiB", 0.001..=1e9);

impl Points {
    pub const DEFAULT: Self = Self(1.0);

    pub fn get(self) -> f64 {
        self.0
    }
}

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl Mebibytes {
    fn bytes(self) -> u64 {
        (self.0 * f64::from(1 << 20)) as u64
    }
}

/// The limits that a case, a set or the command line chooses. The rest have defaults.
#[derive(Clone, Copy, Debug, Default, clap::Args, Serialize)]
#[command(next_help_heading = "Limits")]
pub struct LimitChoices {
    /// Seconds of CPU time [default: the case's, else 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<Seconds>,
    /// Resident memory [default: the case's, else 256]
    #[arg(long, value_name = "MIB")]
    pub memory_limit: Option<Mebibytes>,
    /// Size of stdout [default: the case's, else 8 or twice the reference answer]
    #[arg(long, value_name = "MIB")]
    pub output_limit: Option<Mebibytes>,
}

impl LimitChoices {
    /// These, with the gaps filled from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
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
