//! Erases a [`Problem`]'s types, so that the grader can hold many variants in one list.
//!
//! Each stage keeps the types inside, and shows the grader only a trait of [`host`]:
//!
//! ```text
//! Typed<P> ──configure──> Configured<P> ──parse──> Parsed<P>
//! a Plugin                a Parser                 a Puzzle
//! ```

use std::any::Any;
use std::io::{self, Write};
use std::iter;
use std::sync::Arc;

use serde::Deserialize;

use crate::dialogue::Speech;
use crate::generate::Make;
use crate::grid::Cell;
use crate::host::{self, Breach, Cost, GenerateError, Info, OptionError, Options, Text};
use crate::prepare::Preparation;
use crate::{Attempt, Bound, Bounds, Claim, Family, Mistake, ParseError, Problem, Rejection};
use crate::{Rng, Scene, SolveError, Source};

/// How often a variant is asked for an instance within bounds before we give up.
const MAX_DRAWS: usize = 200;

type Items<'a, T> = Box<dyn Iterator<Item = T> + 'a>;
type CheckFn<I> = fn(&I, &str) -> Result<Claim<Cost>, Rejection>;
type TraceFn<I> = for<'a> fn(&'a I, &'a str) -> Items<'a, Cell>;
type EntriesFn<I> = fn(&I, &str) -> Vec<(Cell, String)>;
type PlainFn<I> = fn(&I, &mut dyn Write) -> io::Result<()>;
type SplitFn<I> = for<'a> fn(&I, &'a str) -> Vec<(I, &'a str)>;
type DrawFn<I> = fn(&I, &Bounds, &mut Rng, usize) -> I;
type MistakesFn<P> = fn(&<P as Problem>::Options) -> Vec<Mistake<<P as Problem>::Instance>>;

/// Function pointers, since only the builder's methods know which traits a problem implements.
pub(crate) struct Abilities<I: 'static> {
    pub answer_kind: host::AnswerKind,
    pub check: Option<CheckFn<I>>,
    pub plain: Option<PlainFn<I>>,
    pub shrink: Option<fn(&I) -> Items<'_, I>>,
    pub scene: Option<fn(&I) -> Scene>,
    pub trace: Option<TraceFn<I>>,
    pub entries: Option<EntriesFn<I>>,
    pub why_no_route: Option<fn(&I) -> String>,
    pub speech: Option<Speech<I>>,
    pub bounds: &'static [Bound<I>],
    pub draw: Option<DrawFn<I>>,
    pub mutate: Option<fn(&I, &Bounds, &mut Rng) -> I>,
    pub imitate: fn(&mut I, &I),
    pub split: Option<SplitFn<I>>,
}

// A derive would ask for `I: Copy`.
impl<I> Copy for Abilities<I> {}

impl<I> Clone for Abilities<I> {
    fn clone(&self) -> Self {
        *self
    }
}

pub(crate) struct Typed<P: Problem> {
    pub info: Info,
    pub families: &'static [Family<P::Instance>],
    pub mistakes: Option<MistakesFn<P>>,
    pub preparation: Option<Preparation<P>>,
    pub fixed_options: Option<Arc<P::Options>>,
    pub abilities: Abilities<P::Instance>,
}

impl<P: Problem> Typed<P> {
    fn options(&self, given: &Options) -> Result<Arc<P::Options>, OptionError> {
        let known: Vec<_> = self.info.options.iter().map(|option| option.name).collect();
        if let Some(key) = given.keys().find(|key| !known.contains(&key.as_str())) {
            let message = host::unknown(&format!("{} option", self.info.name), key, &known);
            return Err(OptionError { key: Some(key.clone()), message });
        }
        match &self.fixed_options {
            Some(fixed) => Ok(Arc::clone(fixed)),
            None => P::Options::deserialize(given).map(Arc::new).map_err(|e| blame::<P>(given, &e)),
        }
    }

    fn parsed_sample(&self) -> io::Result<P::Instance> {
        let options = self.options(&Options::new()).map_err(io::Error::other)?;
        P::parse(&mut Source::from_bytes(self.info.sample.as_bytes()), &options)
            .map_err(io::Error::other)
    }
}

impl<P: Problem> host::Plugin for Typed<P> {
    fn info(&self) -> &Info {
        &self.info
    }

    fn configure(&self, options: &Options) -> Result<Box<dyn host::Parser>, OptionError> {
        let options = self.options(options)?;
        Ok(Box::new(Configured::<P> {
            abilities: self.abilities,
            mistakes: self.mistakes,
            preparation: self.preparation,
            options,
        }))
    }

    fn generate(&self, family: &str, size: u64, seed: u64) -> Result<Text<'_>, GenerateError> {
        let Info { name, families: offered, max_size: most, .. } = &self.info;
        let write = match self.abilities.plain {
            Some(write) if !offered.is_empty() => write,
            _ => return Err(GenerateError::NoGenerator(name.clone())),
        };
        let found = self.families.iter().find(|known| known.name == family);
        let Some(found) = found.filter(|_| offered.contains(&family)) else {
            let message = host::unknown(&format!("{name} family"), family, offered);
            return Err(GenerateError::UnknownFamily(message));
        };
        if !(1..=*most as u64).contains(&size) {
            return Err(GenerateError::Size { variant: name.clone(), size, most: *most });
        }
        Ok(Text::new(move |out| {
            let mut rng = Rng::new(seed);
            let instance = match found.make {
                Make::Anew(make) => make(&mut rng, size as usize),
                Make::LikeSample(make) => make(&self.parsed_sample()?, &mut rng, size as usize),
            };
            write(&instance, out)
        }))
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

struct Configured<P: Problem> {
    abilities: Abilities<P::Instance>,
    mistakes: Option<MistakesFn<P>>,
    preparation: Option<Preparation<P>>,
    options: Arc<P::Options>,
}

impl<P: Problem> Configured<P> {
    fn puzzle(&self, instance: P::Instance) -> Box<dyn host::Puzzle> {
        Box::new(Parsed::<P> { abilities: self.abilities, instance })
    }
}

impl<P: Problem> host::Parser for Configured<P> {
    fn parse(&self, source: &mut Source) -> Result<Box<dyn host::Puzzle>, ParseError> {
        Ok(self.puzzle(P::parse(source, &self.options)?))
    }

    fn prepare(&self, source: &mut Source) -> Option<Result<Arc<dyn host::Prepared>, ParseError>> {
        Some((self.preparation?.prepare)(source))
    }

    fn parse_prepared(
        &self,
        input: &dyn host::Prepared,
    ) -> Option<Result<Box<dyn host::Puzzle>, ParseError>> {
        let instance = (self.preparation?.instance)(input, &self.options)?;
        Some(instance.map(|instance| self.puzzle(instance)))
    }

    fn mistakes(&self) -> Vec<Box<dyn host::WrongSolver>> {
        let mut solvers: Vec<Box<dyn host::WrongSolver>> = Vec::new();
        if let Some(list) = self.mistakes {
            for mistake in list(&self.options) {
                solvers.push(Box::new(Mistaken::<P>(mistake)));
            }
        }
        solvers
    }
}

struct Mistaken<P: Problem>(Mistake<P::Instance>);

impl<P: Problem> host::WrongSolver for Mistaken<P> {
    fn info(&self) -> &host::MistakeInfo {
        &self.0.info
    }

    fn attempt(&self, puzzle: &dyn host::Puzzle, way: usize) -> Attempt {
        match Parsed::<P>::instance_of(puzzle) {
            Some(instance) => (self.0.solve)(instance, way),
            None => Attempt::Unknown,
        }
    }

    fn closeness(&self, puzzle: &dyn host::Puzzle) -> Option<u64> {
        Some(self.0.closeness.as_ref()?(Parsed::<P>::instance_of(puzzle)?))
    }
}

struct Parsed<P: Problem> {
    abilities: Abilities<P::Instance>,
    instance: P::Instance,
}

impl<P: Problem> Parsed<P> {
    /// `None` for another variant's puzzle.
    fn instance_of(puzzle: &dyn host::Puzzle) -> Option<&P::Instance> {
        Some(&(puzzle as &dyn Any).downcast_ref::<Self>()?.instance)
    }

    fn if_within(&self, instance: P::Instance, bounds: &Bounds) -> Option<Box<dyn host::Puzzle>> {
        let puzzle: Box<dyn host::Puzzle> = Box::new(Self { abilities: self.abilities, instance });
        puzzle.breach(bounds).is_none().then_some(puzzle)
    }
}

impl<P: Problem> host::Puzzle for Parsed<P> {
    fn solve(&self) -> Result<Text<'_>, SolveError> {
        let answer = P::solve(&self.instance)?;
        Ok(Text::new(move |out| P::format(&self.instance, &answer, out)))
    }

    fn check(&self, output: &str) -> Option<Result<Claim<Cost>, Rejection>> {
        let check = self.abilities.check?;
        Some(check(&self.instance, output))
    }

    fn plain(&self) -> Option<Text<'_>> {
        let write = self.abilities.plain?;
        Some(Text::new(move |out| write(&self.instance, out)))
    }

    fn shrink(&self) -> Items<'_, Text<'_>> {
        let (Some(shrink), Some(write)) = (self.abilities.shrink, self.abilities.plain) else {
            return Box::new(iter::empty());
        };
        let simpler = shrink(&self.instance);
        Box::new(simpler.map(move |instance| Text::new(move |out| write(&instance, out))))
    }

    fn scene(&self) -> Option<host::Scene> {
        let draw = self.abilities.scene?;
        let Scene(scene) = draw(&self.instance);
        Some(scene)
    }

    fn trace<'a>(&'a self, output: &'a str) -> Items<'a, Cell> {
        match self.abilities.trace {
            Some(trace) => trace(&self.instance, output),
            None => Box::new(iter::empty()),
        }
    }

    fn entries(&self, output: &str) -> Vec<(Cell, String)> {
        self.abilities.entries.map(|entries| entries(&self.instance, output)).unwrap_or_default()
    }

    fn why_no_route(&self) -> Option<String> {
        let why_no_route = self.abilities.why_no_route?;
        Some(why_no_route(&self.instance))
    }

    fn answer_kind(&self) -> host::AnswerKind {
        self.abilities.answer_kind
    }

    fn parts<'a>(&self, output: &'a str) -> Vec<host::Part<'a>> {
        let Some(split) = self.abilities.split else { return Vec::new() };
        let mut parts = Vec::new();
        for (instance, output) in split(&self.instance, output) {
            let puzzle = Box::new(Self { abilities: self.abilities, instance });
            parts.push(host::Part { puzzle, output });
        }
        parts
    }

    fn quantities(&self) -> Vec<host::Quantity> {
        self.abilities.bounds.iter().filter_map(|bound| bound.quantity(&self.instance)).collect()
    }

    fn terms(&self) -> Option<host::Terms> {
        let Speech { best_score, reply_limit, .. } = self.abilities.speech?;
        let instance = &self.instance;
        Some(host::Terms { best_score: best_score(instance), reply_limit: reply_limit(instance) })
    }

    fn begin_dialogue(&self) -> Option<Box<dyn host::Session + '_>> {
        Some((self.abilities.speech?.begin)(&self.instance))
    }

    fn as_assumed(&self) -> Option<Text<'_>> {
        let write = self.abilities.plain?;
        let assumed = (self.abilities.speech?.as_assumed)(&self.instance)?;
        Some(Text::new(move |out| write(&assumed, out)))
    }

    fn breach(&self, bounds: &Bounds) -> Option<Breach> {
        self.abilities.bounds.iter().find_map(|bound| bound.breach(&self.instance, bounds))
    }

    fn draw_like(
        &self,
        bounds: &Bounds,
        rng: &mut Rng,
        size: usize,
    ) -> Option<Box<dyn host::Puzzle>> {
        let draw = self.abilities.draw?;
        for tries in 0..MAX_DRAWS {
            // Nothing so small may be within the bounds, as no single cell has distinct ends.
            let size = size.max(1) + tries / 20;
            if let Some(drawn) = self.if_within(draw(&self.instance, bounds, rng, size), bounds) {
                return Some(drawn);
            }
        }
        None
    }

    fn imitate(&mut self, like: &dyn host::Puzzle) {
        if let Some(like) = (like as &dyn Any).downcast_ref::<Self>() {
            (self.abilities.imitate)(&mut self.instance, &like.instance);
        }
    }

    fn mutate(&self, bounds: &Bounds, rng: &mut Rng) -> Option<Box<dyn host::Puzzle>> {
        self.if_within(self.abilities.mutate?(&self.instance, bounds, rng), bounds)
    }
}
