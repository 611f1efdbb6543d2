//! One case, ready to run.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::ParseError;
use puzzle_core::host::{Options, Parser, Plugin};

use super::defaults::Defaults;
use super::input::Parsed;
use super::schema::{Answer, Expect};
use super::toml_file::Located;
use super::{CaseFile, Input, LimitChoices, Points, Stdin, TomlFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::reference::Reference;
use crate::registry::Registry;
use crate::root::Root;
use crate::text::decode_lossy;

pub struct Case<'a> {
    pub variant: &'a dyn Plugin,
    pub description: Option<String>,
    pub points: Points,
    pub limits: LimitChoices,
    root: &'a Root,
    input: Input,
    parser: Box<dyn Parser>,
    stdin: Stdin,
    expectation: Expectation,
}

/// What the case file says about the result.
enum Expectation {
    Nothing,
    Answer(Located<Answer>),
    AnswerFile(Located<PathBuf>),
    Refusal(Located<Expect>),
}

/// What a sound case gives: the contents of its snapshot.
pub enum Output {
    Answer(Reference),
    Refusal(String),
}

impl Output {
    fn refusal(refusal: &ParseError) -> Self {
        Self::Refusal(format!("refused at {}:{}\n", refusal.place().line, refusal.place().column))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Answer(reference) => reference.text(),
            Self::Refusal(text) => text,
        }
    }

    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Answer(reference) => Some(reference),
            Self::Refusal(_) => None,
        }
    }
}

impl<'a> Case<'a> {
    pub(super) fn new(
        root: &'a Root,
        registry: &'a Registry,
        file: Arc<TomlFile>,
        defaults: Option<&Defaults>,
    ) -> Result<Self> {
        let mut keys: CaseFile = file.parse()?;
        let settings = Defaults::take_from(&file, &mut keys, defaults);
        let no_variant = || file.error(0..0, "expected a `variant`, here or in a set.toml");
        let name = settings.variant.ok_or_else(no_variant)?;
        let variant = registry.get(&name.value).map_err(|unknown| name.error(unknown))?;

        let options: Options =
            settings.options.iter().map(|(key, set)| (key.clone(), set.value.clone())).collect();
        let parser = variant.configure(&options).map_err(|error| {
            match error.key.as_ref().and_then(|key| settings.options.get(key)) {
                Some(option) => option.error(error),
                None => name.error(error),
            }
        })?;

        Ok(Self {
            input: Input::take_from(&file, &mut keys)?,
            expectation: Expectation::take_from(&file, &mut keys)?,
            description: keys.description.map(toml::Spanned::into_inner),
            points: settings.points.unwrap_or(Points::DEFAULT),
            limits: settings.limits,
            stdin: settings.stdin,
            variant,
            root,
            parser,
        })
    }

    pub fn expects_refusal(&self) -> bool {
        matches!(self.expectation, Expectation::Refusal(_))
    }

    /// Runs the case, and holds the result to what the case file says about it.
    pub fn output(&self) -> Result<Output> {
        let Expectation::Refusal(expect) = &self.expectation else {
            return self.solve().map(Output::Answer);
        };
        match self.parse()? {
            Ok(_) => Err(expect.error("expected the input to be refused, but it is valid")),
            Err(refusal) => Ok(Output::refusal(&refusal)),
        }
    }

    /// What the input gives, whatever the case file says about it.
    pub fn output_unconfirmed(&self) -> Result<Output> {
        match self.parse()? {
            Ok(puzzle) => Reference::solve(puzzle).map(Output::Answer),
            Err(refusal) => Ok(Output::refusal(&refusal)),
        }
    }

    fn parse(&self) -> Result<Parsed> {
        self.input.parse(self.root, self.variant, &*self.parser)
    }

    /// Our answer, verified by the checker and against the case's own `answer`.
    pub fn solve(&self) -> Result<Reference> {
        let reference = self.solve_unconfirmed()?;
        match &self.expectation {
            Expectation::Answer(answer) => match &answer.value {
                Answer::Text(text) => reference.confirm(text),
                Answer::Number(number) => reference.confirm(&number.to_string()),
            }
            .map_err(|disagreement| answer.error(disagreement))?,
            Expectation::AnswerFile(path) => reference
                .confirm(&decode_lossy(&path.read(self.root)?))
                .map_err(|disagreement| path.error(disagreement))?,
            Expectation::Nothing | Expectation::Refusal(_) => {}
        }
        Ok(reference)
    }

    /// Our answer, whatever the case's own `answer` says.
    pub fn solve_unconfirmed(&self) -> Result<Reference> {
        Reference::solve(self.parse()?.map_err(|refusal| self.input.explain(&refusal))?)
    }

    /// The input as other people's programs get it.
    pub fn stdin(&self, reference: &Reference) -> Result<Cow<'_, [u8]>> {
        match reference.puzzle().plain().filter(|_| self.stdin == Stdin::Clean) {
            Some(plain) => Ok(plain.into_string().map_err(Diagnostic::new)?.into_bytes().into()),
            None => self.input.bytes(self.root, self.variant),
        }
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
