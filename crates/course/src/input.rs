//! Where a case's input comes from.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::{slashed, without_dots};
use puzzle_base::root::Root;
use puzzle_base::text::Inert;
use puzzle_base::toml_file::{Located, TomlFile};
use puzzle_core::host::Plugin;
use puzzle_core::{ParseError, Place};

use super::schema::{CaseFile, Recipe};
use super::setup::{Parsed, Setup};
use super::shared_files::SharedFiles;

pub enum Input {
    Inline(Located<String>),
    File(Located<PathBuf>),
    Generated(Located<Recipe>),
}

/// What is wrong with an input file, in the same words whichever case names it, and by whatever path.
pub struct FileFault {
    /// From the root.
    pub file: String,
    pub error: Diagnostic,
}

impl Input {
    pub fn take_from(file: &Arc<TomlFile>, keys: &mut CaseFile) -> Result<Self> {
        let expected = "expected one of `input`, `input_file` and `generate`";
        let second = match (keys.input.take(), keys.input_file.take(), keys.generate.take()) {
            (Some(text), None, None) => return Ok(Self::Inline(file.locate(text))),
            (None, Some(path), None) => return Ok(Self::File(file.locate(path))),
            (None, None, Some(recipe)) => return Ok(Self::Generated(file.locate(recipe))),
            (None, None, None) => return Err(file.error(0..0, format!("{expected}, found none"))),
            (Some(_), Some(path), _) => path.span(),
            (_, _, Some(recipe)) => recipe.span(),
        };
        Err(file.error(second, format!("{expected}, found two")))
    }

    /// The input as written.
    pub fn bytes(&self, root: &Root, variant: &Plugin) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Inline(text) => Ok(text.value.as_bytes().into()),
            Self::File(path) => path.read(root).map(Cow::from),
            Self::Generated(recipe) => {
                let text = recipe.value.text(variant).map_err(|error| recipe.error(error))?;
                Ok(text.into_bytes().into())
            }
        }
    }

    pub fn parse(&self, root: &Root, setup: &Setup, shared: &SharedFiles) -> Result<Parsed> {
        if let Self::File(path) = self
            && setup.variant.prepares()
            && let Some(prepared) = shared.prepared(root, path, setup.name(), || {
                setup.prepare(&mut path.open_with(root, files::open).ok()?.0)
            })
            && let Some(parsed) = setup.parse_prepared(&*prepared)
        {
            return Ok(parsed);
        }
        Ok(match self {
            // Streamed, since a file can be far larger than the puzzle in it.
            Self::File(path) => {
                let (mut file, _) = path.open_with(root, files::open)?;
                setup.parse_stream(&mut file)
            }
            _ => setup.parse_bytes(&self.bytes(root, setup.variant)?),
        })
    }

    /// An error of the input as a whole, placed at the key that gives it.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        match self {
            Self::Inline(text) => text.error(message),
            Self::File(path) => path.error(message),
            Self::Generated(recipe) => recipe.error(message),
        }
    }

    /// `None` if `error` lies neither in the input's file nor at the key that names it.
    pub(crate) fn file_fault(&self, root: &Root, error: &Diagnostic) -> Option<FileFault> {
        let Self::File(path) = self else { return None };
        let as_named = path.path();
        let file = slashed(&without_dots(&as_named));
        let mut error = error.clone();
        if error.location == path.error("").location {
            let opened =
                root.confine(&as_named).and_then(|real| files::open(&real, SizeLimit::INPUT));
            error = match opened {
                Ok(_) => Diagnostic::new(&error.message),
                Err(cause) => Diagnostic::io("read", &file, &cause),
            };
        } else {
            let named = Inert::line(slashed(&as_named));
            error.location.as_mut().filter(|place| place.file == named)?.file = Inert::line(&file);
        }
        Some(FileFault { file, error })
    }

    /// Shows a refusal in the file that the user would edit.
    pub(crate) fn locate(&self, refusal: &ParseError) -> Diagnostic {
        let place = refusal.place();
        match self {
            Self::Inline(text) => {
                let first = char_index(&text.value, place);
                let end = text.offset_of_char(first + place.marked.chars().count());
                text.file.error(text.offset_of_char(first)..end, refusal.message())
            }
            Self::File(path) => Diagnostic::of_refusal(slashed(&path.path()), refusal),
            Self::Generated(recipe) => {
                recipe.error(format!("the generated input is refused: {}", refusal.message()))
            }
        }
    }
}

impl Recipe {
    pub fn text(&self, variant: &Plugin) -> Result<String> {
        let text = variant.generate(&self.family, self.size, self.seed).map_err(Diagnostic::new)?;
        text.into_string().map_err(Diagnostic::new)
    }
}

/// The number of characters in `text` before `place`, with lines ending as a `Source` ends them.
fn char_index(text: &str, place: &Place) -> usize {
    let mut chars = text.chars().peekable();
    // A `Source` does not count the byte order mark.
    let mut index = usize::from(chars.next_if_eq(&'\u{feff}').is_some());
    let mut line = 1;
    while line < place.line
        && let Some(c) = chars.next()
    {
        index += 1;
        if c == '\n' || (c == '\r' && chars.peek() != Some(&'\n')) {
            line += 1;
        }
    }
    index + place.column.saturating_sub(1)
}
