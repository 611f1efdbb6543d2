//! A variant with its options checked: all that it takes to read an input.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_core::host::{OptionError, Options, Parser, Plugin, Prepared, Puzzle, WrongSolver};
use puzzle_core::{ParseError, Source};

pub struct Setup<'v> {
    pub variant: &'v Plugin,
    pub options: Options,
    parser: Parser,
}

/// A puzzle, or the variant's reason for refusing its input.
pub type Parsed = std::result::Result<Puzzle, ParseError>;

impl<'v> Setup<'v> {
    pub fn new(variant: &'v Plugin, options: Options) -> std::result::Result<Self, OptionError> {
        let parser = variant.configure(&options)?;
        Ok(Self { variant, options, parser })
    }

    pub fn name(&self) -> &'v str {
        &self.variant.info().name
    }

    /// The names of those of its options that only complete one input.
    pub(super) fn input_options(&self) -> impl Iterator<Item = &'static str> {
        let parts = self.variant.info().options.iter().filter(|option| option.is_part_of_input);
        parts.map(|option| option.name).filter(|&name| self.options.contains_key(name))
    }

    /// The same, for inputs that are complete. `None` if that is no different.
    pub(super) fn without_input_options(&self) -> Option<Self> {
        self.input_options().next()?;
        let mut options = Options::new();
        for (key, value) in &self.options {
            if !self.input_options().any(|name| name == key) {
                options.insert(key.clone(), value.clone());
            }
        }
        Self::new(self.variant, options).ok()
    }

    pub fn mistakes(&self) -> Vec<WrongSolver> {
        self.parser.mistakes()
    }

    pub fn parse_bytes(&self, input: &[u8]) -> Parsed {
        self.parser.parse(&mut Source::from_bytes(input))
    }

    pub(super) fn parse_stream(&self, input: &mut dyn Read) -> Parsed {
        self.parser.parse(&mut Source::from_reader(input))
    }

    /// `None` if the input is refused, which parsing it then explains.
    pub(super) fn prepare(&self, input: &mut dyn Read) -> Option<Arc<dyn Prepared>> {
        self.parser.prepare(&mut Source::from_reader(input))?.ok()
    }

    pub(super) fn parse_prepared(&self, input: &dyn Prepared) -> Option<Parsed> {
        self.parser.parse_prepared(input)
    }

    /// Reads a file that the user named, which may be a pipe.
    pub fn read_file(&self, path: &Path) -> Result<Puzzle> {
        let mut file =
            files::open_stream(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        self.read(path, &mut file)
    }

    /// A refusal is placed in the file called `name`.
    pub fn read(&self, name: &Path, input: &mut dyn Read) -> Result<Puzzle> {
        self.parse_stream(input).map_err(|refusal| Diagnostic::of_refusal(name.display(), &refusal))
    }
}
