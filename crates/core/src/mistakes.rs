//! The ability to be solved wrongly, as students do.

use crate::host::{MistakeInfo, Parser, Plugin, Puzzle};
use crate::space::Workload;
use crate::{Bounded, Check, VariantBuilder};

/// Lets `audit` find what a problem set misses, and `judge` name what a student did.
pub trait Mistakes: Bounded + Check {
    /// The wrong solvers, the most common first. [`space::mistakes`](crate::space::mistakes) has
    /// those that fit any maze.
    fn mistakes(options: &Self::Options) -> Vec<Mistake<Self::Instance>>;

    /// With this, `audit` also looks for programs that are too slow or too small for the bounds. For
    /// a maze, it is [`Workload::of`] its space.
    fn workload(_instance: &Self::Instance) -> Option<Workload> {
        None
    }

    /// How many states a search has, where the length of the input is no guide to that.
    fn states(_instance: &Self::Instance) -> usize {
        0
    }
}

/// A small wrong solver.
pub struct Mistake<Instance, Answer = String> {
    pub(crate) info: MistakeInfo,
    pub(crate) solve: Box<Solve<Instance, Answer>>,
    pub(crate) closeness: Option<Box<Closeness<Instance>>>,
}

type Solve<Instance, Answer> = dyn Fn(&Instance, usize) -> Attempt<Answer> + Send + Sync;
type Closeness<Instance> = dyn Fn(&Instance) -> u64 + Send + Sync;

/// What a program with a mistake would do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt<Answer = String> {
    /// It gives this answer, which may happen to be right.
    Answers(Answer),
    /// It crashes.
    Crashes,
    /// It would surely run out of time, in any language.
    TimesOut,
    /// The input is too large to tell, or our budget of steps ran out.
    Unknown,
}

impl<Answer> Attempt<Answer> {
    /// The same attempt, with its answer in another form.
    pub fn map<Other>(self, convert: impl FnOnce(Answer) -> Other) -> Attempt<Other> {
        match self {
            Self::Answers(answer) => Attempt::Answers(convert(answer)),
            Self::Crashes => Attempt::Crashes,
            Self::TimesOut => Attempt::TimesOut,
            Self::Unknown => Attempt::Unknown,
        }
    }
}

impl<Answer> From<Answer> for Attempt<Answer> {
    fn from(answer: Answer) -> Self {
        Self::Answers(answer)
    }
}

impl<Instance, Answer> Mistake<Instance, Answer> {
    /// `name` is lower-case words joined by hyphens. `summary` tells the teacher what such a program
    /// does, and `hint` tells its author where to look. Mistakes that no answer can tell apart should
    /// have the same hint.
    ///
    /// `solve` gets the instance and the number of a [way](Self::in_ways), and gives an output.
    pub fn new(
        name: impl Into<String>,
        summary: impl Into<String>,
        hint: impl Into<String>,
        solve: impl Fn(&Instance, usize) -> Attempt<Answer> + Send + Sync + 'static,
    ) -> Self {
        let info =
            MistakeInfo { name: name.into(), summary: summary.into(), hint: hint.into(), ways: 1 };
        Self { info, solve: Box::new(solve), closeness: None }
    }

    /// Programs with this mistake differ in `count` ways, such as the orders in which they try their
    /// moves. A set catches the mistake only if it catches it in every way.
    #[must_use]
    pub fn in_ways(mut self, count: usize) -> Self {
        self.info.ways = count.max(1);
        self
    }

    /// For a mistake that random inputs do not show: a number that grows as an instance comes
    /// closer to showing it. The search for a failing input climbs on it.
    #[must_use]
    pub fn with_closeness(
        self,
        closeness: impl Fn(&Instance) -> u64 + Send + Sync + 'static,
    ) -> Self {
        Self { closeness: Some(Box::new(closeness)), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    list: fn(&Parser) -> Vec<WrongSolver>,
    workload: fn(&Puzzle) -> Option<Workload>,
    states: fn(&Puzzle) -> usize,
}

impl<P: Mistakes> VariantBuilder<P> {
    /// Adds [`Mistakes`], and with it [`Bounded`] and [`Check`].
    pub fn with_mistakes(mut self) -> Self {
        self.abilities.mistakes = Some(Ability {
            list: |parser| {
                P::mistakes(parser.options::<P>()).into_iter().map(WrongSolver::of::<P>).collect()
            },
            workload: |puzzle| P::workload(puzzle.instance::<P>()),
            states: |puzzle| P::states(puzzle.instance::<P>()),
        });
        self.with_bounds().with_check()
    }
}

impl Plugin {
    /// Whether it has [`Mistakes`].
    pub fn has_mistakes(&self) -> bool {
        self.abilities.mistakes.is_some()
    }
}

impl Parser {
    /// [`Mistakes::mistakes`].
    pub fn mistakes(&self) -> Vec<WrongSolver> {
        self.abilities.mistakes.map(|ability| (ability.list)(self)).unwrap_or_default()
    }
}

impl Puzzle {
    /// [`Mistakes::workload`].
    pub fn workload(&self) -> Option<Workload> {
        (self.abilities.mistakes?.workload)(self)
    }

    /// [`Mistakes::states`].
    pub fn states(&self) -> usize {
        self.abilities.mistakes.map_or(0, |ability| (ability.states)(self))
    }
}

/// One of a variant's mistakes. It takes only that variant's puzzles.
#[doc(hidden)]
pub struct WrongSolver(Mistake<Puzzle>);

impl WrongSolver {
    fn of<P: Mistakes>(Mistake { info, solve, closeness }: Mistake<P::Instance>) -> Self {
        let solve = Box::new(move |puzzle: &Puzzle, way| match puzzle.instance.downcast_ref() {
            Some(instance) => solve(instance, way),
            None => Attempt::Unknown,
        });
        let mistake = Mistake { info, solve, closeness: None };
        Self(match closeness {
            Some(measure) => mistake
                .with_closeness(move |puzzle| puzzle.instance.downcast_ref().map_or(0, &measure)),
            None => mistake,
        })
    }

    pub fn info(&self) -> &MistakeInfo {
        &self.0.info
    }

    pub fn attempt(&self, puzzle: &Puzzle, way: usize) -> Attempt {
        (self.0.solve)(puzzle, way)
    }

    /// Grows as `puzzle` comes closer to showing the mistake. `None` if it has no such measure.
    pub fn closeness(&self, puzzle: &Puzzle) -> Option<u64> {
        Some(self.0.closeness.as_ref()?(puzzle))
    }
}
