//! The command line: it parses and prints, and holds no rule of grading.

mod args;
mod commands;
mod context;
mod definition;
mod exit;
mod terminal;

pub use self::context::WORKER_STACK_BYTES;
pub use self::definition::run;
pub use self::exit::COULD_NOT_RUN;
