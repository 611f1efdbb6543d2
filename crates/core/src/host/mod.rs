//! The grader's view of a variant: text in, text out.
//!
//! This module serves `puzzle-grader` of the same version and may change in any release.

mod dialogue;
pub mod markdown;
mod plugin;
mod scene;

use std::any::Any;
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::io::{self, Write};

pub use self::dialogue::{Reply, Session, Spot, Stat, Tally, TrackRecord, TrackStep};
pub(crate) use self::plugin::Abilities;
pub use self::plugin::{Parser, Plugin, Puzzle};
pub use self::scene::{Leg, Marks, Scene, Shades};
pub use crate::mistakes::WrongSolver;
use crate::place::head;
pub use crate::reader::quoted;
pub use crate::source::MAX_INPUT_BYTES;
use crate::{Bounds, Check, OptionInfo, ParseError, Source};

pub type Options = serde_json::Map<String, serde_json::Value>;

/// What a variant says about itself.
#[derive(Debug, Default)]
pub struct Info {
    pub name: String,
    pub summary: String,
    pub sample: String,
    pub options: &'static [OptionInfo],
    /// Empty without the Generate ability.
    pub families: Vec<&'static str>,
    pub max_size: usize,
    /// Empty without the Bounded ability.
    pub bounds: Vec<BoundInfo>,
    /// What every case must be within, whatever its set says.
    pub promised: Bounds,
    pub scenarios: Option<ScenarioFormat>,
}

#[derive(Clone, Copy, Debug)]
pub struct ScenarioFormat {
    pub extension: &'static str,
    pub read: fn(&mut Source) -> Result<Vec<ListedCase>, ParseError>,
}

/// The inside of a [`crate::ListedCase`].
#[derive(Clone, Debug)]
pub struct ListedCase {
    pub input_path: String,
    pub answer: String,
    pub options: Options,
    pub quantities: Vec<Quantity>,
}

#[derive(Clone, Debug)]
pub struct BoundInfo {
    pub name: String,
    /// A range's quantity, or a flag's promise.
    pub help: String,
    pub is_flag: bool,
    pub(crate) is_own_number: bool,
    /// What a new root promises.
    pub usual: Option<Promise>,
}

/// The value of one key in `[bounds]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Promise {
    Range {
        least: u64,
        most: u64,
    },
    /// `false` promises nothing.
    Flag(bool),
}

/// An input is outside the bound called `name`. The message names it too.
#[derive(Clone, Debug)]
pub struct Breach {
    pub name: String,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct MistakeInfo {
    pub name: String,
    /// For the teacher.
    pub summary: String,
    /// For the student.
    pub hint: String,
    /// How many programs it stands for, such as one for each order of moves.
    pub ways: usize,
}

/// An input that has been read once for cases that differ in their options.
pub trait Prepared: Any + Send + Sync {
    /// It may grow as cases are solved.
    fn memory_bytes(&self) -> usize;
}

/// A number that describes an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// Its key in `[bounds]`.
    pub name: &'static str,
    pub value: u64,
}

/// What a variant says of its answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnswerKind {
    pub name: &'static str,
    /// False if they are only right or wrong.
    pub has_cost: bool,
    pub accepts_bare_cost: bool,
}

/// One test of several, and what an output says of it.
pub struct Part<'a> {
    pub puzzle: Puzzle,
    pub output: &'a str,
}

/// Text that is yet to be written, so that 100 MB of it need not be held in memory.
pub struct Text<'a>(Box<WriteText<'a>>);

type WriteText<'a> = dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a;

impl<'a> Text<'a> {
    pub(crate) fn new(write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self(Box::new(write))
    }

    pub fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        self.0(out)
    }

    pub fn into_string(self) -> io::Result<String> {
        let mut buffer = FallibleBuffer(Vec::new());
        self.write_to(&mut buffer)?;
        String::from_utf8(buffer.0).map_err(io::Error::other)
    }
}

/// Under a cap on memory, a huge text is an error of its case, not the end of the process.
struct FallibleBuffer(Vec<u8>);

impl Write for FallibleBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A [`Check::Cost`](crate::Check::Cost) of any variant. Costs of two variants do not compare.
pub struct Cost(Box<dyn AnyCost>);

trait AnyCost: Any + Display + Send + Sync {
    fn compare(&self, other: &dyn Any) -> Option<Ordering>;
    fn is_near(&self, least: &dyn Any) -> bool;
}

struct CostOf<P: Check>(P::Cost);

impl<P: Check> AnyCost for CostOf<P> {
    fn compare(&self, other: &dyn Any) -> Option<Ordering> {
        Some(self.0.cmp(&other.downcast_ref::<Self>()?.0))
    }

    fn is_near(&self, least: &dyn Any) -> bool {
        least.downcast_ref::<Self>().is_some_and(|least| P::is_near(&self.0, &least.0))
    }
}

impl<P: Check> Display for CostOf<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Cost {
    pub(crate) fn of<P: Check>(cost: P::Cost) -> Self {
        Self(Box::new(CostOf::<P>(cost)))
    }

    /// Whether this one, claimed with no route, may stand for the `least`.
    pub fn is_near(&self, least: &Self) -> bool {
        self.0.is_near(&*least.0)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.compare(&*other.0)
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct OptionError {
    /// The option to blame, if it is one alone.
    pub key: Option<String>,
    pub(crate) message: String,
}

#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("{0} has no generator")]
    NoGenerator(String),
    #[error("{0}")]
    UnknownFamily(String),
    #[error("size {size} is outside the limits of {variant}: from 1 to {most}")]
    Size { variant: String, size: u64, most: usize },
}

/// The one of `known` that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Cut short, since a name may be as long as the input and comparing takes quadratic time.
    let name = head(name).to_lowercase();
    let mut nearest = None;
    let mut likeness_to_beat = 0.75;
    for candidate in known {
        let likeness = strsim::jaro_winkler(&name, candidate);
        if likeness > likeness_to_beat {
            nearest = Some(candidate);
            likeness_to_beat = likeness;
        }
    }
    nearest
}

/// Says that `name` is no known `kind`, with the nearest known name or else all of them.
pub fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let hint = match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("expected one of: {}", known.join(", ")),
    };
    format!("unknown {kind} `{}`; {hint}", head(name))
}

/// An error in a TOML file, in the file's terms and not serde's, with the nearest name in place of
/// them all.
pub fn reworded(message: &str) -> String {
    // What a bare word is told if it begins like `false`, `true`, `inf` or `nan`.
    if message.starts_with("invalid boolean") || message.starts_with("invalid float") {
        return "expected a string in quotes, a number or a boolean".to_owned();
    }
    for (opening, kind) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some(rest) = message.strip_prefix(opening)
            && let Some((name, expected)) = rest.rsplit_once("`, expected ")
        {
            // Every second piece is between backquotes.
            let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
            return unknown(kind, name, &known);
        }
    }
    message.replace("expected i64", "expected a whole number")
}
