//! `VARIANT [--option KEY=VALUE]`, for the commands that work without a case file.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use puzzle_core::Source;
use puzzle_core::host::{Options, Parser, Plugin, Puzzle};
use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::registry::Registry;

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The kind of puzzle; `variants` lists them
    variant: String,
    /// Set one of the variant's options. VALUE is read as TOML, else as a string
    #[arg(long = "option", value_name = "KEY=VALUE")]
    options: Vec<Assignment>,
}

#[derive(Clone)]
struct Assignment {
    key: String,
    value: serde_json::Value,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
        let as_toml =
            toml::de::ValueDeserializer::parse(value.trim()).and_then(Deserialize::deserialize);
        Ok(Self { key: key.trim().to_owned(), value: as_toml.unwrap_or_else(|_| value.into()) })
    }
}

/// A variant with its options checked.
pub struct Setup<'v> {
    pub variant: &'v dyn Plugin,
    pub options: Options,
    pub parser: Box<dyn Parser>,
}

impl PuzzleArgs {
    pub fn setup<'v>(&self, registry: &'v Registry) -> Result<Setup<'v>> {
        let variant = registry.get(&self.variant)?;
        let options = self.options.iter().cloned().map(|set| (set.key, set.value)).collect();
        let parser = variant.configure(&options).map_err(Diagnostic::new)?;
        Ok(Setup { variant, options, parser })
    }
}

impl Setup<'_> {
    pub fn parse_file(&self, path: &Path) -> Result<Box<dyn Puzzle>> {
        let mut file =
            files::open_stream(path).map_err(|error| Diagnostic::io("read", path, &error))?;
        self.parse(path, &mut file)
    }

    pub fn parse(&self, name: &Path, input: &mut dyn Read) -> Result<Box<dyn Puzzle>> {
        self.parser
            .parse(&mut Source::from_reader(input))
            .map_err(|refusal| Diagnostic::at(name.display(), refusal.place(), refusal.message()))
    }
}
