//! One case, ready to run.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_lossy;
use puzzle_base::quantity::Points;
use puzzle_base::root::Root;
use puzzle_base::toml_file::{Located, TomlFile};
use puzzle_core::Bounds;
use puzzle_core::host::Puzzle;

use super::bounds::WrittenBounds;
use super::defaults::Defaults;
use super::id::CaseId;
use super::input::{FileFault, Input};
use super::input_hash::hash_input;
use super::limits::LimitChoices;
use super::marking::Marking;
use super::registry::Registry;
use super::schema::{Answer, CaseFile, Expect, Stdin, Visibility};
use super::setup::{Parsed, Setup};
use super::shared_files::SharedFiles;

pub struct Case<'a> {
    pub id: CaseId,
    /// For its plain form and for inputs like it. It lacks the options that are part of the input.
    pub setup: Setup<'a>,
    /// With those too, if it has any.
    whole_setup: Option<Setup<'a>>,
    pub description: Option<String>,
    /// What students see for it when it is hidden.
    pub label: Option<String>,
    pub points: Points,
    /// Whether it or a set says `points`.
    pub has_own_points: bool,
    pub limits: LimitChoices,
    pub stdin: Stdin,
    pub marking: Marking,
    pub visibility: Visibility,
    /// The folder whose cases, with this one, pay all or nothing.
    pub group: Option<String>,
    pub tags: Vec<String>,
    /// What its variant and its sets promise.
    pub bounds: Bounds,
    /// The mistakes that its set lets pass.
    pub allowed: Vec<Located<String>>,
    /// The rules of its variant, if that is a declared one.
    pub declared_rules: Option<&'a serde_json::Value>,
    /// For a recipe: an input of its set, whose form it takes.
    pub(super) model: Option<Arc<Puzzle>>,
    written_bounds: WrittenBounds,
    root: &'a Root,
    shared_files: Arc<SharedFiles>,
    input: Input,
    expectation: Expectation,
}

/// What the case file says about the result.
enum Expectation {
    Nothing,
    Answer(Located<Answer>),
    AnswerFile(Located<PathBuf>),
    Refusal(Located<Expect>),
}

impl<'a> Case<'a> {
    pub(super) fn new(
        id: CaseId,
        root: &'a Root,
        registry: &'a Registry,
        shared_files: Arc<SharedFiles>,
        file: Arc<TomlFile>,
        defaults: Option<&Defaults>,
    ) -> Result<Self> {
        let mut keys: CaseFile = file.parse()?;
        if let Some(scoring) = &keys.scoring {
            return Err(
                file.error(scoring.span(), "`scoring` belongs in a set.toml, whose cases it joins")
            );
        }
        if let Some(bounds) = &keys.bounds {
            let message = "`bounds` belongs in a set.toml, since it is a promise about all cases";
            return Err(file.error(bounds.span(), message));
        }
        let of_sets = [
            ("audit", keys.audit.as_ref().map(toml::Spanned::span)),
            ("marking", keys.marking.as_ref().map(toml::Spanned::span)),
        ];
        if let Some((key, span)) = of_sets.into_iter().find_map(|(key, span)| Some((key, span?))) {
            let message = format!("`{key}` belongs in a set.toml, since it is about all cases");
            return Err(file.error(span, message));
        }
        let settings = Defaults::take_from(&file, &mut keys, defaults);
        let Some(variant_name) = &settings.variant else {
            return Err(file.error(0..0, "expected a `variant`, here or in a set.toml"));
        };
        let whole = settings.configure(registry, variant_name)?;
        if settings.stdin == Stdin::Verbatim
            && let Some(name) = whole.input_options().next()
        {
            return Err(settings.options[name].error(format!(
                "with `stdin = \"verbatim\"` no program would learn `{name}`; write it in the input"
            )));
        }
        let (setup, whole_setup) = match whole.without_input_options() {
            Some(setup) => (setup, Some(whole)),
            None => (whole, None),
        };
        Ok(Self {
            id,
            bounds: settings.bounds.check(setup.variant.info())?,
            declared_rules: registry.declared_rules(setup.name()),
            setup,
            whole_setup,
            input: Input::take_from(&file, &mut keys)?,
            expectation: Expectation::take_from(&file, &mut keys)?,
            description: keys.description.map(toml::Spanned::into_inner),
            label: keys.label.map(toml::Spanned::into_inner),
            points: settings.points.unwrap_or(Points::DEFAULT),
            has_own_points: settings.points.is_some(),
            model: None,
            limits: settings.limits,
            stdin: settings.stdin,
            marking: settings.marking,
            visibility: settings.visibility,
            group: settings.group,
            tags: settings.tags,
            allowed: settings.allowed,
            written_bounds: settings.bounds,
            root,
            shared_files,
        })
    }

    /// With all its options: what reads its input as written.
    pub fn whole_setup(&self) -> &Setup<'a> {
        self.whole_setup.as_ref().unwrap_or(&self.setup)
    }

    /// Where the case file says that the input must be refused, if it does.
    pub fn expected_refusal(&self) -> Option<&Located<Expect>> {
        match &self.expectation {
            Expectation::Refusal(expect) => Some(expect),
            _ => None,
        }
    }

    /// The case's answer from elsewhere, located at the key that gives it.
    pub fn given_answer(&self) -> Result<Option<Located<String>>> {
        Ok(match &self.expectation {
            Expectation::Answer(answer) => Some(answer.with_value(answer.value.to_text())),
            Expectation::AnswerFile(path) => {
                let bytes = path.read(self.root)?;
                Some(path.with_value(decode_lossy(&bytes).into_owned()))
            }
            Expectation::Nothing | Expectation::Refusal(_) => None,
        })
    }

    /// Fails only if the input cannot be read at all; a refusal is a result.
    pub fn parse(&self) -> Result<Parsed> {
        let mut parsed = self.input.parse(self.root, self.whole_setup(), &self.shared_files)?;
        if let Ok(puzzle) = &mut parsed
            && puzzle.takes_answer()
            && let Some(answer) = self.given_answer()?
        {
            puzzle.give(&answer.value);
        }
        Ok(parsed)
    }

    /// The puzzle. A refusal or a broken bound is an error, placed in the file that the user would
    /// edit.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let mut puzzle = self.parse()?.map_err(|refusal| self.input.locate(&refusal))?;
        if let Some(model) = &self.model {
            puzzle.imitate(model);
        }
        match self.written_bounds.breach(&puzzle, &self.bounds, self.setup.variant.info()) {
            Some(breach) if self.expected_refusal().is_none() => Err(self.input.error(breach)),
            _ => Ok(puzzle),
        }
    }

    pub(super) fn is_recipe(&self) -> bool {
        matches!(self.input, Input::Generated(..))
    }

    /// The input and answer files that the case file names, from the root.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        if let Input::File(path) = &self.input {
            paths.push(path.path());
        }
        if let Expectation::AnswerFile(path) = &self.expectation {
            paths.push(path.path());
        }
        paths
    }

    /// `None` if `error` is not about the case's `input_file`.
    pub fn input_file_fault(&self, error: &Diagnostic) -> Option<FileFault> {
        self.input.file_fault(self.root, error)
    }

    pub(crate) fn input_hash(&self) -> Result<blake3::Hash> {
        match &self.input {
            Input::File(path) => self.shared_files.hash(self.root, path),
            _ => Ok(hash_input(&self.input_as_written()?)),
        }
    }

    pub fn input_as_written(&self) -> Result<Cow<'_, [u8]>> {
        self.input.bytes(self.root, self.setup.variant)
    }
}

impl Expectation {
    fn take_from(file: &Arc<TomlFile>, keys: &mut CaseFile) -> Result<Self> {
        let conflict = "expected at most one of `answer`, `answer_file` and `expect`, found two";
        match (keys.answer.take(), keys.answer_file.take(), keys.expect.take()) {
            (None, None, None) => Ok(Self::Nothing),
            (Some(answer), None, None) => Ok(Self::Answer(file.locate(answer))),
            (None, Some(path), None) => Ok(Self::AnswerFile(file.locate(path))),
            (None, None, Some(expect)) => Ok(Self::Refusal(file.locate(expect))),
            (_, _, Some(expect)) => Err(file.error(expect.span(), conflict)),
            (_, Some(path), _) => Err(file.error(path.span(), conflict)),
        }
    }
}
