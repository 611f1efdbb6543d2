//! The files in `expected/`: grading against them, and pending files.

mod digest;
mod format;
pub mod grade;
pub mod init;
mod new_case;
pub mod pending;
pub mod renames;
mod store;

pub use self::digest::Digest;
pub use self::format::{Stored, parse_stored};
pub use self::new_case::{NewCase, add_case};
pub use self::store::{Kind, Store};
