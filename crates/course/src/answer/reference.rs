//! Our own answer to a puzzle, and how anyone else's measures up to it.

use std::fmt::{self, Display};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::Claim;
use puzzle_core::host::{Cost, Puzzle};
use serde::{Deserialize, Serialize};

use super::exact::first_difference;
use super::flaw::Flaw;
use super::several::{SideBySide, side_by_side};
use super::wording::Wording;
use crate::Case;

/// A puzzle with an answer that its checker has accepted.
pub struct Reference {
    puzzle: Puzzle,
    text: String,
    /// `None` if the variant has no checker.
    claim: Option<Claim<Cost>>,
}

/// How an output is compared with the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// By the checker, or as text if the variant has none.
    Checker,
    /// As text, as snapshots are.
    Exact,
    /// As one of those, but a right answer may have prompts and debug lines around it.
    IgnoringExtraText { is_exact: bool },
}

impl Comparison {
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact | Self::IgnoringExtraText { is_exact: true })
    }

    pub fn ignores_extra_text(self) -> bool {
        matches!(self, Self::IgnoringExtraText { .. })
    }
}

#[derive(Debug, PartialEq)]
pub enum Assessment {
    Right,
    Wrong(Flaw),
    /// Legal, and better than the reference: our fault, never its author's.
    BeatsReference(Improvement),
}

/// A legal route that is cheaper than ours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Improvement {
    pub cost: String,
    /// `None` if we found no route.
    pub our_cost: Option<String>,
    /// Which of several tests it is in, from 1.
    pub test: Option<usize>,
    pub wording: Wording,
}

/// Whose output is measured.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    /// It must show a route wherever we do, unless the variant lets it off.
    Contestant,
    /// A case's `answer` or a jury's, which may be just a published cost.
    Jury,
}

impl Reference {
    pub fn solve(puzzle: Puzzle) -> Result<Self> {
        let answer = puzzle.solve().map_err(Diagnostic::new)?;
        let text = answer.into_string().map_err(|error| {
            Diagnostic::new(format!("the variant cannot print its answer: {error}"))
        })?;
        let claim = puzzle.check(&text).transpose().map_err(|rejection| {
            Diagnostic::new(format!("the solver's answer fails the checker: {rejection}"))
        })?;
        Ok(Self { puzzle, text, claim })
    }

    /// Solves a case, and holds our answer to the case's own `answer`.
    pub fn of_case(case: &Case) -> Result<Self> {
        let reference = Self::solve(case.puzzle()?)?;
        if let Some(given) = case.given_answer()? {
            reference.confirm(&given.value).map_err(|disagreement| given.error(disagreement))?;
        }
        Ok(reference)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn claim(&self) -> Option<&Claim<Cost>> {
        self.claim.as_ref()
    }

    /// Of the output as a whole, with any extra text.
    pub fn assess(&self, output: &str, comparison: Comparison) -> Assessment {
        self.assess_from(Author::Contestant, output, comparison)
    }

    fn assess_from(&self, author: Author, output: &str, comparison: Comparison) -> Assessment {
        if !comparison.is_exact()
            && let Some(ours) = &self.claim
            && let Some(checked) = self.puzzle.check(output)
        {
            return match checked {
                Ok(theirs) => self
                    .assess_tests(author, output)
                    .unwrap_or_else(|| measure(self.puzzle(), author, &theirs, ours)),
                Err(rejection) if rejection.is_unreadable() => Assessment::Wrong(rejection.into()),
                Err(rejection) => match self.assess_tests(author, output) {
                    Some(wrong @ Assessment::Wrong(_)) => wrong,
                    _ => Assessment::Wrong(rejection.into()),
                },
            };
        }
        match first_difference(output, &self.text) {
            Some(flaw) => Assessment::Wrong(flaw),
            None => Assessment::Right,
        }
    }

    /// By the test to blame. `None` if there is one test, or if each of several is right.
    pub(super) fn assess_tests(&self, author: Author, output: &str) -> Option<Assessment> {
        let (SideBySide { number, .. }, assessment) =
            blame(self.puzzle(), author, output, &self.text)?;
        Some(match assessment {
            Assessment::Right => Assessment::Right,
            Assessment::Wrong(flaw) => {
                Assessment::Wrong(Flaw::InTest { number, flaw: Box::new(flaw) })
            }
            Assessment::BeatsReference(how) => {
                Assessment::BeatsReference(Improvement { test: Some(number), ..how })
            }
        })
    }

    /// Requires that an answer from elsewhere is exactly as good as ours.
    pub fn confirm(&self, given: &str) -> Result<()> {
        match self.assess_from(Author::Jury, given, Comparison::Checker) {
            Assessment::Right => Ok(()),
            Assessment::Wrong(flaw) => {
                Err(Diagnostic::new(format!("the given answer disagrees with ours: {flaw}")))
            }
            Assessment::BeatsReference(how) => {
                Err(Diagnostic::new(format!("the given answer beats ours: {how}")))
            }
        }
    }
}

impl Display for Improvement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(number) = self.test {
            write!(f, "test {number}: ")?;
        }
        match &self.our_cost {
            Some(ours) => write!(f, "it is legal and costs {}; ours costs {ours}", self.cost),
            None if self.wording.has_cost => {
                write!(f, "it is legal and costs {}; we found no {}", self.cost, self.wording.name)
            }
            None => write!(f, "it is legal; we found no {}", self.wording.name),
        }
    }
}

/// The first of several tests that `output` gets wrong, or else the first in which it beats `best`.
///
/// A wrong test comes first, so that a gain in one test never makes up for a loss in another.
pub fn test_to_blame<'a>(
    puzzle: &Puzzle,
    output: &'a str,
    best: &'a str,
) -> Option<(SideBySide<'a>, Assessment)> {
    blame(puzzle, Author::Contestant, output, best)
}

fn blame<'a>(
    puzzle: &Puzzle,
    author: Author,
    output: &'a str,
    best: &'a str,
) -> Option<(SideBySide<'a>, Assessment)> {
    if output == best {
        return None;
    }
    let mut beaten = None;
    for test in side_by_side(puzzle, output, best) {
        let assessment = match (test.puzzle.check(test.first)?, test.puzzle.check(test.second)?) {
            (Ok(theirs), Ok(ours)) => measure(puzzle, author, &theirs, &ours),
            (Err(rejection), Ok(_)) => Assessment::Wrong(rejection.into()),
            // The variant cannot split its own answer, which must not count against anyone.
            (_, Err(_)) => return None,
        };
        match assessment {
            Assessment::Right => {}
            Assessment::Wrong(_) => return Some((test, assessment)),
            Assessment::BeatsReference(_) => beaten = beaten.or(Some((test, assessment))),
        }
    }
    beaten
}

/// What a claim costs, or `None` if it is that there is no route.
pub fn cost(claim: &Claim<Cost>) -> Option<&Cost> {
    match claim {
        Claim::Route(cost) | Claim::CostOnly(cost) => Some(cost),
        _ => None,
    }
}

pub(super) fn measure(
    puzzle: &Puzzle,
    author: Author,
    theirs: &Claim<Cost>,
    ours: &Claim<Cost>,
) -> Assessment {
    // Only a route can beat the reference: a bare number proves nothing.
    let is_proven = matches!(theirs, Claim::Route(_));
    let is_ours_proven = matches!(ours, Claim::Route(_));
    let needs_proof =
        is_ours_proven && author == Author::Contestant && !puzzle.answer_kind().accepts_bare_cost;
    let wording = Wording::of(puzzle);
    let flaw = match (cost(theirs), cost(ours)) {
        (None, None) => return Assessment::Right,
        (Some(theirs), _) if needs_proof && !is_proven => {
            Flaw::Unproven { claimed: theirs.to_string(), wording }
        }
        (Some(theirs), Some(ours)) if theirs == ours => return Assessment::Right,
        (Some(theirs), Some(ours)) if !is_proven && theirs.is_near(ours) => {
            return Assessment::Right;
        }
        (None, Some(ours)) => {
            let best = (is_ours_proven || wording.is_route()).then(|| ours.to_string());
            Flaw::MissesRoute { best, wording }
        }
        (Some(theirs), None) if !is_proven => {
            Flaw::ImpossibleCost { claimed: theirs.to_string(), wording }
        }
        (Some(theirs), Some(ours)) if !is_proven => {
            Flaw::WrongCost { claimed: theirs.to_string(), best: ours.to_string(), wording }
        }
        (Some(theirs), Some(ours)) if theirs > ours => {
            Flaw::NotBest { cost: theirs.to_string(), best: ours.to_string() }
        }
        (Some(theirs), ours) => {
            let our_cost = ours.map(Cost::to_string);
            let how = Improvement { cost: theirs.to_string(), our_cost, test: None, wording };
            return Assessment::BeatsReference(how);
        }
    };
    Assessment::Wrong(flaw)
}
