//! `VARIANT [--option KEY=VALUE]`, for the commands that work without a case file.

use std::str::FromStr;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::host::{Options, Plugin};
use puzzle_course::{Catalog, Registry, Set, Setup};
use serde::Deserialize;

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

impl PuzzleArgs {
    pub fn setup<'v>(&self, registry: &'v Registry) -> Result<Setup<'v>> {
        self.setup_over(registry.get(&self.variant)?, Options::new())
    }

    /// The set called `name`, with these options laid over its own.
    pub fn set<'v>(&self, catalog: &Catalog<'v>, name: &str) -> Result<Set<'v>> {
        let set = catalog.set(name, Some(&self.variant))?;
        Ok(Set { setup: self.setup_over(set.setup.variant, set.setup.options)?, ..set })
    }

    fn setup_over<'v>(&self, variant: &'v Plugin, mut options: Options) -> Result<Setup<'v>> {
        for Assignment { key, value } in &self.options {
            options.insert(key.clone(), value.clone());
        }
        Setup::new(variant, options).map_err(Diagnostic::new)
    }
}
