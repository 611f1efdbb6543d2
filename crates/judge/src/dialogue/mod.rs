//! Judging by dialogue: the program never sees the input, and asks the variant about it.

mod account;
mod conditions;
mod referee;
mod transcript;

pub use self::account::{Account, Exploration};
pub use self::conditions::{Conditions, Mode, Until, ensure_interactive};
pub use self::referee::{Finished, Referee};
