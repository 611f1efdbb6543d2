//! What an answer amounts to. Routes tie, so two programs with one mistake may print different text.

use puzzle_core::Attempt;
use puzzle_course::answer::{Assessment, Comparison, Flaw, Reference};

use crate::judgement::{Fault, Judgement, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gist {
    Right,
    MissesRoute,
    /// A legal route, or a bare claim, of this cost, which is not the least.
    Costs(String),
    BadStart,
    /// Which step it is depends on how ties are broken.
    BadStep,
    /// Illegal as a whole, for this reason.
    Illegal(String),
    /// The first wrong test of several, and how it is wrong.
    InTest(usize, Box<Gist>),
    Crash,
    TimeLimit,
    /// No answer at all, or over another limit. No mistake foretells that.
    Other,
}

impl Gist {
    /// `None` for an error of ours, which says nothing about the program.
    pub fn of_judgement(judgement: &Judgement) -> Option<Self> {
        Some(match (judgement.verdict, judgement.fault.as_deref()) {
            (Verdict::Error, _) => return None,
            (_, None | Some(Fault::ExtraText(_))) => Self::Right,
            (_, Some(Fault::Answer(flaw))) => Self::of_flaw(flaw),
            (Verdict::RuntimeError, _) => Self::Crash,
            (Verdict::TimeLimit, _) => Self::TimeLimit,
            _ => Self::Other,
        })
    }

    /// `None` if there is no telling.
    pub fn of_attempt(attempt: &Attempt, reference: &Reference) -> Option<Self> {
        match attempt {
            Attempt::Answers(output) => match reference.assess(output, Comparison::Checker) {
                Assessment::Right => Some(Self::Right),
                Assessment::Wrong(flaw) => Some(Self::of_flaw(&flaw)),
                Assessment::BeatsReference(_) => None,
            },
            Attempt::Crashes => Some(Self::Crash),
            Attempt::TimesOut => Some(Self::TimeLimit),
            _ => None,
        }
    }

    fn of_flaw(flaw: &Flaw) -> Self {
        match flaw {
            Flaw::MissesRoute { .. } => Self::MissesRoute,
            Flaw::NotBest { cost, .. }
            | Flaw::WrongCost { claimed: cost, .. }
            | Flaw::ImpossibleCost { claimed: cost, .. } => Self::Costs(cost.clone()),
            Flaw::Illegal { step: Some(0), .. } => Self::BadStart,
            Flaw::Illegal { step: Some(_), .. } => Self::BadStep,
            Flaw::Illegal { reason, step: None } => Self::Illegal(reason.clone()),
            Flaw::InTest { number, flaw } => match Self::of_flaw(flaw) {
                Self::Other => Self::Other,
                gist => Self::InTest(*number, Box::new(gist)),
            },
            Flaw::Empty
            | Flaw::Unproven { .. }
            | Flaw::TooLong { .. }
            | Flaw::Unreadable { .. }
            | Flaw::Differs { .. } => Self::Other,
        }
    }

    /// Whether a program that has shown `seen` did as this foretells. It may round a cost.
    pub fn foretells(&self, seen: &Self) -> bool {
        match (self, seen) {
            (Self::Costs(exact), Self::Costs(seen)) => exact == seen || rounds_to(exact, seen),
            (Self::InTest(test, gist), Self::InTest(seen_test, seen)) => {
                test == seen_test && gist.foretells(seen)
            }
            _ => self == seen,
        }
    }

    pub fn is_failure(&self) -> bool {
        *self != Self::Right
    }

    /// Whether it takes work on the input to fail in just this way.
    pub fn is_specific(&self) -> bool {
        match self {
            Self::InTest(_, gist) => gist.is_specific(),
            _ => matches!(self, Self::Costs(_) | Self::Illegal(_)),
        }
    }
}

fn rounds_to(exact: &str, rounded: &str) -> bool {
    let (Ok(exact), Some((_, decimals))) = (exact.parse::<f64>(), rounded.split_once('.')) else {
        return false;
    };
    format!("{exact:.*}", decimals.len()) == rounded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_may_be_rounded_but_not_to_a_whole_number() {
        let exact = Gist::Costs("4.24264069".into());
        for (seen, fits) in [("4.24", true), ("4.242641", true), ("4.25", false), ("4", false)] {
            assert_eq!(exact.foretells(&Gist::Costs(seen.into())), fits, "{seen}");
        }
    }
}
