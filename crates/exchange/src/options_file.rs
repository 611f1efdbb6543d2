//! `ID.options.toml`, which carries a case's options from `export` to `import`.
//!
//! Each case has its own, so that any part of an export can be imported, and several exports can
//! share a folder.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::toml_file::TomlFile;
use puzzle_core::host::Options;
use puzzle_course::Setup;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionsFile {
    variant: String,
    options: Options,
}

impl OptionsFile {
    pub fn of(setup: &Setup) -> Self {
        Self { variant: setup.name().to_owned(), options: setup.options.clone() }
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        TomlFile::decode(name, bytes)?.parse()
    }

    pub fn path_beside(input: &Path) -> PathBuf {
        input.with_extension("options.toml")
    }

    /// Without options there is no file.
    pub fn text(&self) -> Result<Option<String>> {
        let text = (!self.options.is_empty()).then(|| toml::to_string(self));
        text.transpose().map_err(Diagnostic::new)
    }

    /// These options, with those that the user has `given` laid over them.
    pub fn under<'v>(self, given: &Setup<'v>) -> Result<Setup<'v>> {
        let Self { variant, mut options } = self;
        if variant != given.name() {
            return Err(Diagnostic::new(format!("it was exported from a case of {variant}")));
        }
        options.extend(given.options.clone());
        Setup::new(given.variant, options)
            .map_err(|error| Diagnostic::new(format!("in its exported options, {error}")))
    }
}
