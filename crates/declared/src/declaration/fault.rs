//! What is wrong with a declaration, and where.

use std::error::Error;
use std::fmt::{self, Display};
use std::ops::Range;

use puzzle_core::host;

use super::shapes::At;

/// Why a declaration is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In bytes of the declaration's text.
    pub span: Range<usize>,
    /// The cause, and where it can be told, the cure.
    pub message: String,
}

impl Fault {
    pub(super) fn at<T>(value: &At<T>, message: impl Into<String>) -> Self {
        Self { span: value.span(), message: message.into() }
    }

    /// Narrows it to a `part` of the last `text` in its span, unless an escape hides that.
    pub(super) fn within(mut self, file: &str, text: &str, part: Range<usize>) -> Self {
        if let Some(at) = file.get(self.span.clone()).and_then(|value| value.rfind(text)) {
            self.span = self.span.start + at + part.start..self.span.start + at + part.end;
        }
        self
    }

    pub(super) fn of_toml(error: &toml::de::Error) -> Self {
        Self { span: error.span().unwrap_or(0..0), message: reworded(error.message()) }
    }
}

fn reworded(message: &str) -> String {
    match message.strip_prefix("missing field ") {
        Some(key) => format!("the key {key} is missing"),
        None => host::reworded(message),
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Fault {}
