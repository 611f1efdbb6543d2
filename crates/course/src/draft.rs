//! Writes new case files.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::quantity::Points;
use puzzle_core::host::Options;
use serde::Serialize;

use super::limits::LimitChoices;
use super::schema::{Recipe, Stdin, Visibility};

/// The keys of a case file that a command makes.
#[derive(Default, Serialize)]
pub struct Draft<'a> {
    pub variant: Option<&'a str>,
    pub description: Option<&'a str>,
    pub label: Option<&'a str>,
    pub tags: Option<&'a [&'a str]>,
    pub input: Option<&'a str>,
    pub input_file: Option<&'a str>,
    pub answer: Option<&'a str>,
    pub answer_file: Option<&'a str>,
    pub points: Option<Points>,
    pub visibility: Option<Visibility>,
    pub stdin: Option<Stdin>,
    #[serde(flatten)]
    pub limits: LimitChoices,
    #[serde(skip_serializing_if = "Options::is_empty")]
    pub options: Options,
    pub generate: Option<&'a Recipe>,
}

impl Draft<'_> {
    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self)
            .map_err(|error| Diagnostic::new(format!("cannot write a case: {error}")))
    }
}
