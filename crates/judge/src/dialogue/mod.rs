//! Judging by dialogue: the program never sees the input, and asks the variant about it.

mod account;
mod conditions;
mod referee;
mod transcript;

pub use self::account::{Account, Exploration};
pub(crate) use self::conditions::{Conditions, Until};
pub use self::conditions::{Mode, ensure_interactive};
pub(crate) use self::referee::{Finished, Referee};
