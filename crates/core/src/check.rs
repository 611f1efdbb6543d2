//! The ability to check someone else's answer.

use std::any::TypeId;
use std::fmt::{self, Display};

use crate::grid::Cell;
use crate::host::{Cost, Plugin, Puzzle};
use crate::{Problem, VariantBuilder};

/// Reads an answer from any source and finds out what it is worth.
///
/// The grader compares that with what its own answer is worth, so a checker needs no search. It
/// should share none with the solver: that is what lets it catch a broken one.
pub trait Check: Problem {
    /// What a route costs; less is better. It is shown as in "costs 12 where 9 is possible".
    /// [`NoCost`] where every legal answer is as good as any other.
    type Cost: Ord + Display + Send + Sync + 'static;

    /// Whether a [`Claim::CostOnly`] may be right where our own answer shows a route. Otherwise
    /// only a case's `answer` may be so bare.
    const ACCEPTS_BARE_COST: bool = false;

    /// Follows `output` step by step. Accepts every legal route, whatever it costs.
    fn check(instance: &Self::Instance, output: &str) -> Result<Claim<Self::Cost>, Rejection>;

    /// Whether a cost that comes with no route may stand for the `least`, as a rounded one may.
    /// The costs of routes are always compared exactly.
    fn is_near(claimed: &Self::Cost, least: &Self::Cost) -> bool {
        claimed == least
    }
}

/// What a readable, legal answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim<Cost> {
    /// A legal route, or any other answer that proves itself, of this cost.
    Route(Cost),
    /// A cost, with no route to prove it.
    CostOnly(Cost),
    /// That there is no route.
    NoRoute,
}

/// The cost of an answer that is only right or wrong. Messages do not mention it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NoCost;

impl Display for NoCost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("nothing")
    }
}

impl Claim<NoCost> {
    /// A legal answer.
    pub const SOLVED: Self = Self::Route(NoCost);
    /// That there is none.
    pub const UNSOLVABLE: Self = Self::NoRoute;
}

/// Why an output is not a legal answer, in the puzzle's terms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Rejection {
    reason: String,
    step: Option<usize>,
    cell: Option<Cell>,
    unreadable: bool,
}

impl Rejection {
    /// An answer that breaks a rule.
    pub fn illegal(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), step: None, cell: None, unreadable: false }
    }

    /// An output that is no answer at all.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self { unreadable: true, ..Self::illegal(reason) }
    }

    /// Names the first bad step, for pictures. Step 1 is the first move; 0 is a wrong start.
    #[must_use]
    pub fn at_step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Names the first wrong cell of an answer that fills in cells, for pictures.
    #[must_use]
    pub fn at_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The first wrong cell, if one is to blame.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The first bad step, if one is to blame.
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// Whether the output is no answer at all.
    pub fn is_unreadable(&self) -> bool {
        self.unreadable
    }
}

pub(crate) type Ability = fn(&Puzzle, &str) -> Result<Claim<Cost>, Rejection>;

impl<P: Check> VariantBuilder<P> {
    /// Adds [`Check`].
    pub fn with_check(mut self) -> Self {
        self.abilities.check = Some(|puzzle, output| {
            Ok(match P::check(puzzle.instance::<P>(), output)? {
                Claim::Route(cost) => Claim::Route(Cost::of::<P>(cost)),
                Claim::CostOnly(cost) => Claim::CostOnly(Cost::of::<P>(cost)),
                Claim::NoRoute => Claim::NoRoute,
            })
        });
        self.abilities.answer_kind.has_cost = TypeId::of::<P::Cost>() != TypeId::of::<NoCost>();
        self.abilities.answer_kind.accepts_bare_cost = P::ACCEPTS_BARE_COST;
        self
    }
}

impl Plugin {
    /// Whether it has [`Check`].
    pub fn checks(&self) -> bool {
        self.abilities.check.is_some()
    }
}

impl Puzzle {
    /// [`Check::check`].
    pub fn check(&self, output: &str) -> Option<Result<Claim<Cost>, Rejection>> {
        Some(self.abilities.check?(self, output))
    }
}
