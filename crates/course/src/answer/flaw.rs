//! Why an output is not a best answer.

use std::fmt::{self, Display};

use puzzle_base::text::mebibytes;
use puzzle_core::Rejection;
use serde::{Deserialize, Serialize};

use super::wording::Wording;

/// Costs are held as their variant prints them, since each variant has its own type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    Empty,
    /// Far longer than any right answer, and so not read.
    TooLong {
        limit_bytes: u64,
    },
    /// The variant's checker finds no answer in it, for this reason of its own.
    Unreadable {
        reason: String,
    },
    /// The variant's checker finds that it breaks a rule.
    Illegal {
        reason: String,
        step: Option<usize>,
    },
    /// Compared as text, it first differs here.
    Differs {
        line: usize,
        column: usize,
        expected: Continuation,
        found: Continuation,
    },
    /// It says that there is no route.
    MissesRoute {
        /// `None` if our own answer is a bare number that may be no cost.
        best: Option<String>,
        wording: Wording,
    },
    /// It gives a bare cost, where there is no route.
    ImpossibleCost {
        claimed: String,
        wording: Wording,
    },
    /// It gives a bare cost that is not the least.
    WrongCost {
        claimed: String,
        best: String,
        wording: Wording,
    },
    /// It gives a bare cost, where the route is asked for.
    Unproven {
        claimed: String,
        wording: Wording,
    },
    /// A legal route, but a costlier one.
    NotBest {
        cost: String,
        best: String,
    },
    /// The first wrong test of several, counted from 1.
    InTest {
        number: usize,
        flaw: Box<Flaw>,
    },
}

/// How a text goes on from some place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Continuation {
    Text(String),
    EndOfLine,
    EndOfOutput,
}

impl Flaw {
    /// Whether the output is no answer at all.
    pub fn is_unreadable(&self) -> bool {
        matches!(self, Self::Empty | Self::Unreadable { .. })
    }

    /// Whether the route to blame is legal, and only too costly.
    pub fn is_only_costlier(&self) -> bool {
        match self {
            Self::InTest { flaw, .. } => flaw.is_only_costlier(),
            _ => matches!(self, Self::NotBest { .. }),
        }
    }
}

impl From<Rejection> for Flaw {
    fn from(rejection: Rejection) -> Self {
        let reason = rejection.to_string();
        if rejection.is_unreadable() {
            Self::Unreadable { reason }
        } else {
            Self::Illegal { reason, step: rejection.step() }
        }
    }
}

/// Here rather than in `explain`, because a case's own `answer` can have a flaw too.
impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the output is empty"),
            Self::TooLong { limit_bytes } => {
                let limit = mebibytes(*limit_bytes).floor();
                write!(f, "the output is over {limit} MiB, far longer than any right answer")
            }
            Self::Unreadable { reason } | Self::Illegal { reason, .. } => f.write_str(reason),
            Self::Differs { line, column, expected, found } => {
                write!(f, "line {line}, column {column}: expected {expected}, found {found}")
            }
            Self::MissesRoute { best, wording } => {
                let of_cost = best.as_ref().map(|best| wording.of_cost(best)).unwrap_or_default();
                write!(f, "says no {}, but one{of_cost} exists", wording.name)
            }
            Self::ImpossibleCost { claimed, wording } => {
                write!(f, "says {claimed}, but there is no {}", wording.name)
            }
            Self::WrongCost { claimed, best, wording } if wording.is_route() => {
                write!(f, "says {claimed}, but the least cost is {best}")
            }
            Self::WrongCost { claimed, best, .. } => {
                write!(f, "says {claimed}, but {best} is right")
            }
            Self::Unproven { claimed, wording } => {
                write!(f, "says only {claimed}, but the {} itself is asked for", wording.name)
            }
            Self::NotBest { cost, best } => {
                write!(f, "legal, but costs {cost} where {best} is possible")
            }
            Self::InTest { number, flaw } => write!(f, "test {number}: {flaw}"),
        }
    }
}

impl Display for Continuation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "`{text}`"),
            Self::EndOfLine => f.write_str("the end of the line"),
            Self::EndOfOutput => f.write_str("the end of the output"),
        }
    }
}
