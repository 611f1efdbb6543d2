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

        impl $name {
            pub fn get(self) -> f64 {
                self.0
            }
        }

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
quantity!(Factor, "a factor", 0.01..=1000.0);

impl Points {
    pub const DEFAULT: Self = Self(1.0);
    pub const NONE: Self = Self(0.0);
}

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.get())
    }
}

impl Mebibytes {
    pub fn bytes(self) -> u64 {
        (self.get() * f64::from(1 << 20)) as u64
    }
}

/// A number of replies.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(try_from = "i64")]
#[schemars(inline, !try_from)]
pub struct Replies(#[schemars(range(min = 1))] u64);

impl Replies {
    const EXPECTED: &str = "expected a whole number of replies, at least 1";

    pub fn get(self) -> u64 {
        self.0
    }
}

impl TryFrom<i64> for Replies {
    type Error = String;

    fn try_from(count: i64) -> Result<Self, String> {
        match u64::try_from(count) {
            Ok(count @ 1..) => Ok(Self(count)),
            _ => Err(format!("{}, found {count}", Self::EXPECTED)),
        }
    }
}

impl FromStr for Replies {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>().map_err(|_| Self::EXPECTED)?.try_into()
    }
}
