//! A [`Problem`] with its types erased, so that the grader can hold many variants in one list.
//!
//! ```text
//! Plugin ──configure──> Parser ──parse──> Puzzle
//! ```
//!
//! Each ability adds its own methods to these, in its own file. Such a method gives `None`, or
//! nothing, where the variant lacks the ability.

use std::any::Any;
use std::sync::Arc;

use serde::Deserialize;

use super::{AnswerKind, Info, OptionError, Options, Text, unknown};
use crate::{ParseError, Problem, SolveError, Source};
use crate::{bounds, check, describe, dialogue, draw, generate, given, mistakes, prepare, several};

type Erased = dyn Any + Send + Sync;

/// Function pointers, since only the builder's methods know which traits a problem implements.
#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub answer_kind: AnswerKind,
    pub check: Option<check::Ability>,
    pub plain: Option<generate::WritePlain>,
    pub generate: Option<generate::Ability>,
    pub draw: Option<draw::Ability>,
    pub bounds: Option<bounds::Ability>,
    pub mistakes: Option<mistakes::Ability>,
    pub several: Option<several::Ability>,
    pub dialogue: Option<dialogue::Ability>,
    pub prepare: Option<prepare::Ability>,
    pub describe: Option<describe::Ability>,
    pub given: Option<given::Ability>,
}

/// A variant.
pub struct Plugin {
    pub(crate) info: Info,
    pub(crate) abilities: Arc<Abilities>,
    /// For a variant that is made at run time.
    pub(crate) fixed_options: Option<Arc<Erased>>,
    read_options: fn(&Options) -> Result<Arc<Erased>, OptionError>,
    parse: fn(&Parser, &mut Source) -> Result<Puzzle, ParseError>,
}

impl Plugin {
    pub(crate) fn of<P: Problem>(info: Info, abilities: Abilities) -> Self {
        Self {
            info,
            abilities: Arc::new(abilities),
            fixed_options: None,
            read_options: |given| match P::Options::deserialize(given) {
                Ok(options) => Ok(Arc::new(options)),
                Err(error) => Err(blame::<P>(given, &error)),
            },
            parse: |parser, source| {
                Ok(Puzzle::new::<P>(&parser.abilities, P::parse(source, parser.options::<P>())?))
            },
        }
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn configure(&self, given: &Options) -> Result<Parser, OptionError> {
        let known: Vec<_> = self.info.options.iter().map(|option| option.name).collect();
        if let Some(key) = given.keys().find(|key| !known.contains(&key.as_str())) {
            let message = unknown(&format!("{} option", self.info.name), key, &known);
            return Err(OptionError { key: Some(key.clone()), message });
        }
        let options = match &self.fixed_options {
            Some(fixed) => Arc::clone(fixed),
            None => (self.read_options)(given)?,
        };
        Ok(Parser { abilities: Arc::clone(&self.abilities), options, parse: self.parse })
    }
}

/// Serde does not say which key was wrong, so each is tried alone.
fn blame<P: Problem>(options: &Options, error: &serde_json::Error) -> OptionError {
    // To serde a variant is an enum's; to our users it is a puzzle.
    let cause = error.to_string().replace("unknown variant", "unknown value");
    for (key, value) in options {
        let alone = Options::from_iter([(key.clone(), value.clone())]);
        if P::Options::deserialize(&alone).is_err() {
            let message = format!("option `{key}`: {cause}");
            return OptionError { key: Some(key.clone()), message };
        }
    }
    OptionError { key: None, message: format!("options: {cause}") }
}

/// A variant with its options set.
pub struct Parser {
    pub(crate) abilities: Arc<Abilities>,
    options: Arc<Erased>,
    parse: fn(&Parser, &mut Source) -> Result<Puzzle, ParseError>,
}

impl Parser {
    pub fn parse(&self, source: &mut Source) -> Result<Puzzle, ParseError> {
        (self.parse)(self, source)
    }

    pub(crate) fn options<P: Problem>(&self) -> &P::Options {
        self.options.downcast_ref().expect("a parser calls only its own variant")
    }
}

/// One parsed input.
pub struct Puzzle {
    pub(crate) abilities: Arc<Abilities>,
    pub(crate) instance: Box<Erased>,
    solve: fn(&Puzzle) -> Result<Text<'_>, SolveError>,
}

impl Puzzle {
    pub(crate) fn new<P: Problem>(abilities: &Arc<Abilities>, instance: P::Instance) -> Self {
        Self {
            abilities: Arc::clone(abilities),
            instance: Box::new(instance),
            solve: |puzzle| {
                let instance = puzzle.instance::<P>();
                let answer = P::solve(instance)?;
                Ok(Text::new(move |out| P::format(instance, &answer, out)))
            },
        }
    }

    pub fn solve(&self) -> Result<Text<'_>, SolveError> {
        (self.solve)(self)
    }

    pub fn answer_kind(&self) -> AnswerKind {
        self.abilities.answer_kind
    }

    pub(crate) fn instance<P: Problem>(&self) -> &P::Instance {
        self.instance.downcast_ref().expect("a puzzle calls only its own variant")
    }

    /// Another puzzle of the same variant.
    pub(crate) fn with<P: Problem>(&self, instance: P::Instance) -> Self {
        Self::new::<P>(&self.abilities, instance)
    }
}
