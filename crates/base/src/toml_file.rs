//! A TOML file that can point at any part of itself.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_core::host;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::root::Root;
use crate::diagnostic::{Diagnostic, Result};
use crate::encoding::decode_strict;
use crate::files::{self, SizeLimit};

#[derive(Debug)]
pub struct TomlFile {
    /// From the root.
    pub path: String,
    pub text: String,
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    pub file: Arc<TomlFile>,
    pub span: Range<usize>,
}

impl<T> Located<T> {
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.file.error(self.span.clone(), message)
    }

    /// Another value, which was made from this one and so has its place.
    pub fn with_value<U>(&self, value: U) -> Located<U> {
        Located { value, file: Arc::clone(&self.file), span: self.span.clone() }
    }
}

impl TomlFile {
    pub fn read(root: &Root, path: &str) -> Result<Arc<Self>> {
        let bytes = files::read(&root.join(path), SizeLimit::CASE);
        Self::decode(path, &bytes.map_err(|error| Diagnostic::io("read", path, &error))?)
    }

    pub fn decode(path: &str, bytes: &[u8]) -> Result<Arc<Self>> {
        let text = decode_strict(bytes).map_err(|before| {
            let message = "expected UTF-8, found another encoding; save the file as UTF-8";
            Diagnostic::at_span(path, &before, before.len()..before.len(), message)
        })?;
        Ok(Arc::new(Self { path: path.to_owned(), text: text.into_owned() }))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        // The error's own `Display` prints its whole line, however long.
        toml::from_str(&self.text).map_err(|error| {
            self.error(error.span().unwrap_or(0..0), host::reworded(error.message()))
        })
    }

    pub fn error(&self, span: Range<usize>, message: impl Display) -> Diagnostic {
        Diagnostic::at_span(&self.path, &self.text, span, message)
    }

    pub fn locate<T>(self: &Arc<Self>, spanned: Spanned<T>) -> Located<T> {
        Located { span: spanned.span(), value: spanned.into_inner(), file: Arc::clone(self) }
    }
}

impl Located<String> {
    /// Where the string's character number `index` (from 0) stands in the file.
    pub fn offset_of_char(&self, index: usize) -> usize {
        let written = self.file.text.get(self.span.clone()).unwrap_or_default();
        let has_escapes = written.starts_with('"');
        let mut rest = match written.strip_prefix("'''").or(written.strip_prefix("\"\"\"")) {
            // TOML drops a line end that comes right after the opening quotes.
            Some(body) => body.strip_prefix('\n').or(body.strip_prefix("\r\n")).unwrap_or(body),
            None => written.get(1..).unwrap_or_default(),
        };
        let mut chars_left = index;
        while let Some(first) = rest.chars().next() {
            let escape = rest.strip_prefix('\\').filter(|_| has_escapes);
            let length = match escape.and_then(|escape| escape.chars().next()) {
                // A backslash at the end of a line stands for no character at all.
                Some(c) if c.is_ascii_whitespace() => {
                    rest = rest[1..].trim_ascii_start();
                    continue;
                }
                Some('x') => 4,
                Some('u') => 6,
                Some('U') => 10,
                Some(_) => 2,
                None => first.len_utf8(),
            };
            if chars_left == 0 {
                break;
            }
            chars_left -= 1;
            rest = rest.get(length..).unwrap_or_default();
        }
        self.span.end - rest.len()
    }
}

/// A file that a TOML file names, relative to itself.
impl Located<PathBuf> {
    /// The path from the root, before links are followed.
    pub fn path(&self) -> PathBuf {
        Path::new(&self.file.path).with_file_name("").join(&self.value)
    }

    pub fn read(&self, root: &Root) -> Result<Vec<u8>> {
        self.open_with(root, files::read)
    }

    pub fn open_with<T>(
        &self,
        root: &Root,
        open: fn(&Path, SizeLimit) -> io::Result<T>,
    ) -> Result<T> {
        root.confine(&self.path())
            .and_then(|real| open(&real, SizeLimit::INPUT))
            .map_err(|error| self.error(format!("cannot read {}: {error}", self.value.display())))
    }
}
