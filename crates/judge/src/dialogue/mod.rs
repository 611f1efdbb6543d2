//! Judging by dialogue: the program never sees the input, and asks the variant about it.

mod account;
mod referee;
mod rules;
mod transcript;

pub use self::account::{Account, Exploration};
pub use self::referee::{Finished, Referee};
pub use self::rules::{Mode, Rules, Until, ensure_interactive};
