//! The ability to hide an instance from a program, which has to ask about it.

mod track;

use std::borrow::Cow;

pub use self::track::Track;
use crate::host::{self, Plugin, Puzzle, Session, Text};
use crate::{Problem, VariantBuilder};

/// Makes a variant interactive. A program prints one command a line, and reads the replies.
///
/// The grader runs the program, counts the replies and holds it to its limits.
///
/// ```
/// # use puzzle_core::{NoOptions, ParseError, Problem, Scanner, SolveError, Source};
/// # use std::io::{self, Write};
/// use puzzle_core::{Dialogue, Reply, Tally, Variant};
///
/// /// The instance is a secret number.
/// struct Guess;
/// # impl Problem for Guess {
/// #     const NAME: &str = "guess";
/// #     const SUMMARY: &str = "Find a number";
/// #     const SAMPLE: &str = "42\n";
/// #     type Options = NoOptions;
/// #     type Instance = u64;
/// #     type Answer = u64;
/// #     fn parse(source: &mut Source, _: &NoOptions) -> Result<u64, ParseError> {
/// #         Ok(Scanner::new(source).number("a number")?.value())
/// #     }
/// #     fn solve(secret: &u64) -> Result<u64, SolveError> { Ok(*secret) }
/// #     fn format(_: &u64, secret: &u64, out: &mut dyn Write) -> io::Result<()> {
/// #         writeln!(out, "{secret}")
/// #     }
/// # }
///
/// #[derive(Default)]
/// struct Guesses {
///     count: u32,
///     is_found: bool,
/// }
///
/// impl Dialogue for Guess {
///     type Session = Guesses;
///
///     fn begin(_: &u64) -> Guesses {
///         Guesses::default()
///     }
///
///     fn reply(secret: &u64, guesses: &mut Guesses, line: &str) -> Reply {
///         let Ok(guess) = line.trim().parse::<u64>() else { return Reply::none() };
///         guesses.count += 1;
///         guesses.is_found = guess == *secret;
///         match guess.cmp(secret) {
///             std::cmp::Ordering::Less => Reply::line("higher"),
///             std::cmp::Ordering::Greater => Reply::line("lower"),
///             std::cmp::Ordering::Equal => Reply::end(),
///         }
///     }
///
///     fn is_solved(guesses: &Guesses) -> bool {
///         guesses.is_found
///     }
///
///     fn tally(_: &u64, guesses: Guesses) -> Tally {
///         Tally::new(if guesses.is_found { guesses.count.into() } else { 100.0 })
///     }
///
///     fn best_score(_: &u64) -> Result<f64, String> {
///         Ok(1.0)
///     }
///
///     fn reply_limit(_: &u64) -> u64 {
///         64
///     }
/// }
///
/// let variant = Variant::of::<Guess>().with_dialogue().build();
/// ```
pub trait Dialogue: Problem {
    /// What one program has done so far.
    type Session;

    /// The state before the first command.
    fn begin(instance: &Self::Instance) -> Self::Session;

    /// Lines that the program can read before it has printed anything.
    fn greeting(_instance: &Self::Instance) -> String {
        String::new()
    }

    /// Carries out one line, which has no line end and may be anything.
    fn reply(instance: &Self::Instance, session: &mut Self::Session, line: &str) -> Reply;

    /// Whether the program has earned `accepted`. It is asked after each line, and once is enough.
    fn is_solved(session: &Self::Session) -> bool;

    /// What the run has come to, solved or not.
    fn tally(instance: &Self::Instance, session: Self::Session) -> Tally;

    /// The least score of a program that knows the instance.
    ///
    /// # Errors
    /// Why no program can be blamed for failing here. Such a case is worth no points.
    fn best_score(instance: &Self::Instance) -> Result<f64, String>;

    /// After how many replies a run ends, unless the case says otherwise.
    fn reply_limit(instance: &Self::Instance) -> u64;

    /// A generated instance, changed to fit what programs take for granted because they cannot ask
    /// for it. `None` leaves it as it is.
    fn as_assumed(_instance: &Self::Instance) -> Option<Self::Instance> {
        None
    }
}

/// What a program gets for one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply(pub(crate) host::Reply);

impl Reply {
    /// One line, without its end.
    pub fn line(text: impl Into<Cow<'static, str>>) -> Self {
        Self(host::Reply::Line(text.into()))
    }

    /// Nothing, and the dialogue goes on.
    pub fn none() -> Self {
        Self(host::Reply::None)
    }

    /// Nothing, and the program is stopped.
    pub fn end() -> Self {
        Self(host::Reply::End)
    }
}

/// The figures of one run.
#[derive(Clone, Debug)]
pub struct Tally(pub(crate) host::Tally);

impl Tally {
    /// A lower `score` is better.
    pub fn new(score: f64) -> Self {
        Self(host::Tally { score, stats: Vec::new(), shortfall: None, track: None })
    }

    /// Adds a figure to `stats` in the JSON report.
    #[must_use]
    pub fn with_stat(mut self, name: &'static str, value: f64) -> Self {
        self.0.stats.push(host::Stat { name, value });
        self
    }

    /// Says what a program that has not solved the puzzle has failed to do, as in "never reached
    /// the goal".
    #[must_use]
    pub fn with_shortfall(self, words: impl Into<String>) -> Self {
        Self(host::Tally { shortfall: Some(words.into()), ..self.0 })
    }

    /// Adds where the program went in the variant's [`Scene`](crate::Scene), for a picture and a
    /// replay.
    #[must_use]
    pub fn with_track(self, track: Track) -> Self {
        Self(host::Tally { track: Some(track.record), ..self.0 })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    begin: fn(&Puzzle) -> Box<dyn Session + '_>,
    best_score: fn(&Puzzle) -> Result<f64, String>,
    reply_limit: fn(&Puzzle) -> u64,
    as_assumed: fn(&Puzzle) -> Option<Puzzle>,
}

impl<P: Dialogue> VariantBuilder<P> {
    /// Adds [`Dialogue`].
    pub fn with_dialogue(mut self) -> Self {
        self.abilities.dialogue = Some(Ability {
            begin: |puzzle| {
                let instance = puzzle.instance::<P>();
                Box::new(Begun::<P> { instance, session: P::begin(instance) })
            },
            best_score: |puzzle| P::best_score(puzzle.instance::<P>()),
            reply_limit: |puzzle| P::reply_limit(puzzle.instance::<P>()),
            as_assumed: |puzzle| Some(puzzle.with::<P>(P::as_assumed(puzzle.instance::<P>())?)),
        });
        self
    }
}

impl Plugin {
    /// Whether it has [`Dialogue`].
    pub fn has_dialogue(&self) -> bool {
        self.abilities.dialogue.is_some()
    }
}

impl Puzzle {
    /// [`Dialogue::begin`].
    pub fn begin_dialogue(&self) -> Option<Box<dyn Session + '_>> {
        Some((self.abilities.dialogue?.begin)(self))
    }

    /// [`Dialogue::best_score`].
    pub fn best_score(&self) -> Option<Result<f64, String>> {
        Some((self.abilities.dialogue?.best_score)(self))
    }

    /// [`Dialogue::reply_limit`].
    pub fn reply_limit(&self) -> Option<u64> {
        Some((self.abilities.dialogue?.reply_limit)(self))
    }

    /// Its plain form, as programs in a dialogue assume it. Also `None` if it needs no change.
    pub fn as_assumed(&self) -> Option<Text<'_>> {
        (self.abilities.dialogue?.as_assumed)(self)?.into_plain()
    }
}

struct Begun<'a, P: Dialogue> {
    instance: &'a P::Instance,
    session: P::Session,
}

impl<P: Dialogue> Session for Begun<'_, P> {
    fn greeting(&self) -> String {
        P::greeting(self.instance)
    }

    fn reply(&mut self, line: &str) -> host::Reply {
        P::reply(self.instance, &mut self.session, line).0
    }

    fn is_solved(&self) -> bool {
        P::is_solved(&self.session)
    }

    fn tally(self: Box<Self>) -> host::Tally {
        P::tally(self.instance, self.session).0
    }
}
