//! Our own answer to a puzzle, and how anyone else's measures up to it.

use puzzle_core::host::{Cost, Puzzle};
use puzzle_core::{Claim, Rejection};

use crate::diagnostic::{Diagnostic, Result};
use crate::text::{clip, comparable};

/// A puzzle with an answer that its checker has accepted.
pub struct Reference {
    puzzle: Box<dyn Puzzle>,
    text: String,
    /// `None` if the variant has no checker.
    claim: Option<Claim<Cost>>,
}

pub enum Assessment {
    Right,
    Wrong(Rejection),
    /// Legal, and better than the reference: our fault, never its author's.
    BeatsReference(String),
}

impl Reference {
    pub fn solve(puzzle: Box<dyn Puzzle>) -> Result<Self> {
        let answer = puzzle.solve().map_err(Diagnostic::new)?;
        let text = answer.into_string().map_err(|error| {
            Diagnostic::new(format!("the variant cannot print its answer: {error}"))
        })?;
        let claim = puzzle.check(&text).transpose().map_err(|rejection| {
            Diagnostic::new(format!("the solver's answer fails the checker: {rejection}"))
        })?;
        Ok(Self { puzzle, text, claim })
    }

    pub fn puzzle(&self) -> &dyn Puzzle {
        &*self.puzzle
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn claim(&self) -> Option<&Claim<Cost>> {
        self.claim.as_ref()
    }

    /// By the checker, or by the text if there is none.
    pub fn assess(&self, output: &str) -> Assessment {
        match (self.puzzle.check(output), &self.claim) {
            (Some(Ok(theirs)), Some(ours)) => measure(&theirs, ours),
            (Some(Err(rejection)), _) => Assessment::Wrong(rejection),
            _ => self.assess_exactly(output),
        }
    }

    /// By the text, as snapshots are compared.
    pub fn assess_exactly(&self, output: &str) -> Assessment {
        let (theirs, ours) = (comparable(output), comparable(&self.text));
        if theirs == ours {
            return Assessment::Right;
        }
        if theirs.trim().is_empty() {
            return Assessment::Wrong(Rejection::unreadable("the output is empty"));
        }
        let (mut their_lines, mut our_lines) = (theirs.split('\n'), ours.split('\n'));
        let mut line = 1;
        let (found, expected) = loop {
            match (their_lines.next(), our_lines.next()) {
                (Some(found), Some(expected)) if found == expected => line += 1,
                differing => break differing,
            }
        };
        let pairs = found.unwrap_or_default().chars().zip(expected.unwrap_or_default().chars());
        let same = pairs.take_while(|(a, b)| a == b).count();
        let rest = |text: Option<&str>| match text.map(|text| text.chars().skip(same).take(31)) {
            None => "the end of the output".to_owned(),
            Some(rest) => match String::from_iter(rest).as_str() {
                "" => "the end of the line".to_owned(),
                rest => format!("`{}`", clip(rest, 30)),
            },
        };
        let (column, expected, found) = (same + 1, rest(expected), rest(found));
        let reason = format!("line {line}, column {column}: expected {expected}, found {found}");
        Assessment::Wrong(Rejection::illegal(reason))
    }

    /// Requires that an answer from elsewhere is exactly as good as ours.
    pub fn confirm(&self, given: &str) -> Result<()> {
        match self.assess(given) {
            Assessment::Right => Ok(()),
            Assessment::Wrong(rejection) => {
                Err(Diagnostic::new(format!("the given answer disagrees with ours: {rejection}")))
            }
            Assessment::BeatsReference(how) => {
                Err(Diagnostic::new(format!("the given answer beats ours: {how}")))
            }
        }
    }
}

/// What a claim costs, or `None` if it is that there is no route.
pub fn cost(claim: &Claim<Cost>) -> Option<&Cost> {
    match claim {
        Claim::Route(cost) | Claim::CostOnly(cost) => Some(cost),
        _ => None,
    }
}

fn measure(theirs: &Claim<Cost>, ours: &Claim<Cost>) -> Assessment {
    let wrong = |reason: String| Assessment::Wrong(Rejection::illegal(reason));
    let is_proven = matches!(theirs, Claim::Route(_));
    match (cost(theirs), cost(ours)) {
        (None, None) => Assessment::Right,
        (Some(theirs), Some(ours)) if theirs == ours => Assessment::Right,
        (None, Some(ours)) => wrong(format!("says no route, but one of cost {ours} exists")),
        (Some(theirs), None) if !is_proven => {
            wrong(format!("says {theirs}, but there is no route"))
        }
        (Some(theirs), Some(ours)) if !is_proven => {
            wrong(format!("says {theirs}, but the least cost is {ours}"))
        }
        (Some(theirs), Some(ours)) if theirs > ours => {
            wrong(format!("legal, but costs {theirs} where {ours} is possible"))
        }
        (Some(theirs), Some(ours)) => {
            Assessment::BeatsReference(format!("it is legal and costs {theirs}; ours costs {ours}"))
        }
        (Some(theirs), None) => {
            Assessment::BeatsReference(format!("it is legal and costs {theirs}; we found no route"))
        }
    }
}
