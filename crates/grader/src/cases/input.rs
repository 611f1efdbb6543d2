//! Where a case's input comes from.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_core::host::{Parser, Plugin, Puzzle};
use puzzle_core::{ParseError, Place, Source};

use super::schema::Recipe;
use super::toml_file::Located;
use super::{CaseFile, TomlFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, SizeLimit};
use crate::root::{Root, slashed};

pub enum Input {
    Inline(Located<String>),
    File(Located<PathBuf>),
    Generated(Located<Recipe>),
}

/// A puzzle, or the variant's reason for refusing its input.
pub type Parsed = std::result::Result<Box<dyn Puzzle>, ParseError>;

impl Input {
    pub fn take_from(file: &Arc<TomlFile>, keys: &mut CaseFile) -> Result<Self> {
        let sources = [
            keys.input.take().map(|text| (text.span(), Self::Inline(file.locate(text)))),
            keys.input_file.take().map(|path| (path.span(), Self::File(file.locate(path)))),
            keys.generate.take().map(|how| (how.span(), Self::Generated(file.locate(how)))),
        ];
        let mut given = sources.into_iter().flatten();
        let expected = "expected one of `input`, `input_file` and `generate`";
        match (given.next(), given.next()) {
            (Some((_, input)), None) => Ok(input),
            (Some(_), Some((span, _))) => Err(file.error(span, format!("{expected}, found two"))),
            (None, _) => Err(file.error(0..0, format!("{expected}, found none"))),
        }
    }

    /// The input as written.
    pub fn bytes(&self, root: &Root, variant: &dyn Plugin) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Inline(text) => Ok(text.value.as_bytes().into()),
            Self::File(path) => path.read(root).map(Cow::from),
            Self::Generated(recipe) => {
                Ok(recipe.value.text(variant).map_err(|e| recipe.error(e))?.into_bytes().into())
            }
        }
    }

    pub fn parse(&self, root: &Root, variant: &dyn Plugin, parser: &dyn Parser) -> Result<Parsed> {
        Ok(match self {
            Self::File(path) => {
                let (mut file, _) = path.open_with(root, files::open)?;
                parser.parse(&mut Source::from_reader(&mut file))
            }
            _ => parser.parse(&mut Source::from_bytes(&self.bytes(root, variant)?)),
        })
    }

    /// Shows a refusal in the file that the user would edit.
    pub fn explain(&self, refusal: &ParseError) -> Diagnostic {
        let place = refusal.place();
        match self {
            Self::Inline(text) => {
                let first = char_index(&text.value, place);
                let end = text.offset_of_char(first + place.marked.chars().count());
                text.file.error(text.offset_of_char(first)..end, refusal.message())
            }
            Self::File(path) => {
                Diagnostic::at(slashed(&path.beside_case()), place, refusal.message())
            }
            Self::Generated(recipe) => {
                recipe.error(format!("the generated input is refused: {}", refusal.message()))
            }
        }
    }
}

impl Recipe {
    pub fn text(&self, variant: &dyn Plugin) -> Result<String> {
        let text = variant.generate(&self.family, self.size, self.seed).map_err(Diagnostic::new)?;
        text.into_string().map_err(Diagnostic::new)
    }
}

impl Located<PathBuf> {
    /// The path from the root, before links are followed.
    pub fn beside_case(&self) -> PathBuf {
        Path::new(&self.file.path).with_file_name("").join(&self.value)
    }

    pub fn read(&self, root: &Root) -> Result<Vec<u8>> {
        self.open_with(root, files::read)
    }

    fn open_with<T>(&self, root: &Root, open: fn(&Path, SizeLimit) -> io::Result<T>) -> Result<T> {
        root.confine(&self.beside_case())
            .and_then(|inside| open(&root.join(inside), SizeLimit::INPUT))
            .map_err(|error| self.error(format!("cannot read {}: {error}", self.value.display())))
    }
}

/// The number of characters in `text` before `place`, with lines ending as a `Source` ends them.
fn char_index(text: &str, place: &Place) -> usize {
    let mut chars = text.chars().peekable();
    let mut index = usize::from(chars.next_if_eq(&'\u{feff}').is_some());
    let mut line = 1;
    while line < place.line
        && let Some(c) = chars.next()
    {
        index += 1;
        line += usize::from(c == '\n' || (c == '\r' && chars.peek() != Some(&'\n')));
    }
    index + place.column.saturating_sub(1)
}
