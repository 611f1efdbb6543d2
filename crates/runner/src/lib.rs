//! Runs one program under CPU, wall-clock, memory and output limits, and in a sandbox.
//!
//! ```text
//! grader ── socket ── launcher ── pipes ── program ── its children
//! ```
//!
//! On Unix, programs are started by a *launcher*, a small, long-lived copy of the current executable,
//! for two reasons. A child's peak memory starts from its parent's, so the parent must be small.
//! And a launcher outlives a grader that is killed, so it can still clean up.
//!
//! In a dialogue the launcher hands the pipes of stdin and stdout to the grader, so that a command
//! and its reply pass through no third process.
//!
//! On Windows a job object does the launcher's work, and there is no sandbox.
//!
//! The crate serves `puzzle-grader` of the same version and may change in any release.

#![doc(hidden)]

mod dialogue;
mod head_and_tail;
mod hearing;
mod job;
mod named_files;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
mod policy;

pub use dialogue::{Dialogue, Earnings, Heard, Referee};
pub use job::{BadEnding, Job, Limit, Limits, Outcome, Usage};
pub use named_files::NamedFiles;
pub use platform::{Runner, serve_if_launcher};
pub use policy::{Gap, Kernel, Policy, Readable, Seccomp};
