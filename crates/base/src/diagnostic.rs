//! A message for the user: what is the matter, and where.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::path::Path;

use puzzle_core::{ParseError, Place};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::text::{Inert, clip};

/// Messages quote users' text, which can be of any length.
const MAX_MESSAGE_CHARS: usize = 600;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// Whatever it is made from, its text is [`Inert`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub message: Inert,
    pub location: Option<Box<Location>>,
    /// Lines to show as they are: the marked line, a compiler's errors, the end of stderr.
    pub listing: Option<Inert>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub file: Inert,
    pub line: usize,
    pub column: usize,
}

impl Diagnostic {
    pub fn new(message: impl Display) -> Self {
        let message = Inert::line(clip(&message.to_string(), MAX_MESSAGE_CHARS));
        Self { message, location: None, listing: None }
    }

    /// "cannot `action` `path`", and the cause.
    pub fn io(action: &str, path: impl AsRef<Path>, cause: &io::Error) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.as_ref().display()))
    }

    /// A variant's refusal of the input in `file`.
    pub fn of_refusal(file: impl Display, refusal: &ParseError) -> Self {
        Self::at(file, refusal.place(), refusal.message())
    }

    fn at(file: impl Display, place: &Place, message: impl Display) -> Self {
        let location = Location { file: Inert::line(file), line: place.line, column: place.column };
        Self {
            location: Some(Box::new(location)),
            listing: marked_line(place),
            ..Self::new(message)
        }
    }

    /// Points at the bytes `span` of a file's `text`.
    pub fn at_span(
        file: impl Display,
        text: &str,
        span: Range<usize>,
        message: impl Display,
    ) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let number = text[..line_start].matches('\n').count() + 1;
        let span = start - line_start..span.end.max(start) - line_start;
        Self::at(file, &Place::in_line(number, line, span), message)
    }

    #[must_use]
    pub fn with_listing(self, lines: &str) -> Self {
        let lines = lines.trim_end();
        Self { listing: (!lines.is_empty()).then(|| Inert::block(lines)), ..self }
    }

    /// The place and the message, on one line.
    pub fn headline(&self) -> Inert {
        match self.location.as_deref() {
            Some(Location { file, line, column }) => {
                Inert::line(format_args!("{file}:{line}:{column}: {}", self.message))
            }
            None => self.message.clone(),
        }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.headline())?;
        if let Some(listing) = &self.listing {
            write!(f, "\n{listing}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// The place's line, with carets under the marked text.
fn marked_line(Place { line, before, marked, after, .. }: &Place) -> Option<Inert> {
    if before.is_empty() && marked.is_empty() && after.is_empty() {
        return None;
    }
    let gutter = " ".repeat(line.to_string().len());
    let text = Inert::line(format_args!("{before}{marked}{after}"));
    let indent = " ".repeat(shown_width(before));
    let carets = "^".repeat(shown_width(marked).max(1));
    Some(Inert::block(&format!("{line} | {text}\n{gutter} | {indent}{carets}")))
}

/// In terminal columns, after escaping: an escape is wider than the character it stands for.
fn shown_width(text: &str) -> usize {
    Inert::line(text).as_str().width()
}
