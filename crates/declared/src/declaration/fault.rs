//! What is wrong with a declaration, and where.

use std::error::Error;
use std::fmt::{self, Display};
use std::ops::Range;

use puzzle_core::host;
use toml::Spanned;

/// Why a declaration is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In bytes of the declaration's text.
    pub span: Range<usize>,
    /// The cause, and where it can be told, the cure.
    pub message: String,
}

impl Fault {
    pub(super) fn at<T>(value: &Spanned<T>, message: impl Into<String>) -> Self {
        Self { span: value.span(), message: message.into() }
    }

    pub(super) fn of_toml(error: &toml::de::Error) -> Self {
        Self { span: error.span().unwrap_or(0..0), message: reworded(error.message()) }
    }
}

fn reworded(message: &str) -> String {
    match message.strip_prefix("missing field ") {
        Some(key) => format!("a declaration needs the key {key}"),
        None => host::reworded(message),
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Fault {}
