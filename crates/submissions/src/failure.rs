//! Why a submission gave no program.

use std::fmt::Display;
use std::io;
use std::path::Path;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_runner::BadEnding;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BuildFailure {
    /// No program can be found in what was handed in.
    Refused(Diagnostic),
    /// There may be a program in what we cannot open or run, so the mark stays open.
    Unread(Diagnostic),
    /// A compiler or a build script failed. `log` is the start of what it printed, and
    /// `met_refusal` says that the sandbox may be why.
    Command { ending: BadEnding, log: String, met_refusal: bool },
    /// The author is not to blame, as when a compiler is not installed.
    Ours(Diagnostic),
}

pub type Built<T> = Result<T, BuildFailure>;

pub fn refuse<T>(why: impl Display) -> Built<T> {
    Err(BuildFailure::Refused(Diagnostic::new(why)))
}

pub fn ours(action: &str, path: impl AsRef<Path>, cause: &io::Error) -> BuildFailure {
    BuildFailure::Ours(Diagnostic::io(action, path, cause))
}

pub fn unread(why: impl Display) -> BuildFailure {
    BuildFailure::Unread(Diagnostic::new(why))
}

impl BuildFailure {
    /// Whether it says nothing of the author's work.
    pub fn leaves_mark_open(&self) -> bool {
        matches!(self, Self::Unread(_) | Self::Ours(_))
    }
}
