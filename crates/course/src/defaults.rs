//! The settings that a `set.toml` hands down. The nearest value wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::quantity::Points;
use puzzle_base::toml_file::{Located, TomlFile};
use puzzle_core::host::{OptionError, Options};
use toml::Spanned;

use super::bounds::WrittenBounds;
use super::limits::LimitChoices;
use super::marking::Marking;
use super::registry::Registry;
use super::schema::{CaseFile, Scoring, Stdin, Visibility};
use super::setup::Setup;

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    /// Whether the nearest file itself has a `variant` or `[bounds]`.
    pub names_a_problem: bool,
    pub variant: Option<Located<String>>,
    pub tags: Vec<String>,
    pub points: Option<Points>,
    pub limits: LimitChoices,
    pub stdin: Stdin,
    pub visibility: Visibility,
    /// The folder whose cases pay all or nothing.
    pub group: Option<String>,
    /// Each located at its key.
    pub options: BTreeMap<String, Located<serde_json::Value>>,
    pub bounds: WrittenBounds,
    /// The mistakes that an audit lets pass.
    pub allowed: Vec<Located<String>>,
    pub marking: Marking,
}

impl Defaults {
    pub fn read_set(folder: &str, file: &Arc<TomlFile>, outer: Option<&Self>) -> Result<Self> {
        let mut keys: CaseFile = file.parse()?;
        let of_one_case = [
            ("description", keys.description.as_ref().map(Spanned::span)),
            ("label", keys.label.as_ref().map(Spanned::span)),
            ("input", keys.input.as_ref().map(Spanned::span)),
            ("input_file", keys.input_file.as_ref().map(Spanned::span)),
            ("generate", keys.generate.as_ref().map(Spanned::span)),
            ("answer", keys.answer.as_ref().map(Spanned::span)),
            ("answer_file", keys.answer_file.as_ref().map(Spanned::span)),
            ("expect", keys.expect.as_ref().map(Spanned::span)),
        ];
        for (key, span) in of_one_case {
            if let Some(span) = span {
                let message = format!("`{key}` belongs in a case; set.toml holds defaults");
                return Err(file.error(span, message));
            }
        }
        let mut defaults = Self::take_from(file, &mut keys, outer);
        match keys.scoring.map(Spanned::into_inner) {
            Some(Scoring::All) => defaults.group = Some(folder.to_owned()),
            Some(Scoring::Each) => defaults.group = None,
            None => {}
        }
        Ok(defaults)
    }

    /// Takes the settings out of `keys`, and lays them over `outer`.
    pub fn take_from(file: &Arc<TomlFile>, keys: &mut CaseFile, outer: Option<&Self>) -> Self {
        let names_a_problem = keys.variant.is_some() || keys.bounds.is_some();
        let mut outer = outer.cloned().unwrap_or_default();
        for (key, value) in keys.options.take().unwrap_or_default() {
            let located = Located { value, file: Arc::clone(file), span: key.span() };
            outer.options.insert(key.into_inner(), located);
        }
        if let Some(bounds) = keys.bounds.take() {
            outer.bounds.overlay(file, bounds.into_inner());
        }
        let CaseFile { time_limit, memory_limit, output_limit, reply_limit, .. } = *keys;
        Self {
            names_a_problem,
            variant: keys.variant.take().map(|name| file.locate(name)).or(outer.variant),
            tags: keys.tags.take().unwrap_or(outer.tags),
            points: keys.points.or(outer.points),
            limits: LimitChoices { time_limit, memory_limit, output_limit, reply_limit }
                .or(outer.limits),
            stdin: keys.stdin.unwrap_or(outer.stdin),
            visibility: keys.visibility.unwrap_or(outer.visibility),
            group: outer.group,
            marking: keys
                .marking
                .take()
                .map(Spanned::into_inner)
                .unwrap_or_default()
                .or(outer.marking),
            options: outer.options,
            bounds: outer.bounds,
            allowed: keys.audit.take().map_or(outer.allowed, |audit| {
                audit.into_inner().allow.into_iter().map(|name| file.locate(name)).collect()
            }),
        }
    }

    /// An error is placed at the option to blame, which may stand in a `set.toml` above.
    pub fn configure<'a>(
        &self,
        registry: &'a Registry,
        variant_name: &Located<String>,
    ) -> Result<Setup<'a>> {
        let variant = match registry.get(&variant_name.value) {
            Ok(variant) => variant,
            // A fault in a declaration has its own place.
            Err(fault) if fault.location.is_some() => return Err(fault),
            Err(unknown) => return Err(variant_name.error(unknown)),
        };
        Setup::new(variant, self.option_values())
            .map_err(|error| self.blame_option(&error).unwrap_or_else(|| variant_name.error(error)))
    }

    pub fn option_values(&self) -> Options {
        self.options.iter().map(|(key, option)| (key.clone(), option.value.clone())).collect()
    }

    /// `None` if no one option is to blame.
    pub fn blame_option(&self, error: &OptionError) -> Option<Diagnostic> {
        Some(self.options.get(error.key.as_ref()?)?.error(error))
    }
}
