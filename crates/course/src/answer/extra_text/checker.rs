//! A variant's checker, on a budget. The budget counts work and not time, so that a verdict is the
//! same on any machine.

use std::cell::Cell;
use std::collections::HashSet;

use puzzle_core::host::Cost;
use puzzle_core::{Claim, Rejection};

use crate::answer::flaw::Flaw;
use crate::answer::reference::{Assessment, Author, Reference, measure};

/// In bytes read. A call costs as much as reading `CALL_COST` of them.
const BUDGET: usize = 192 << 20;
const CALL_COST: usize = 100;
/// A long answer may be read this often on top of that.
const READS_OF_THE_ANSWER: usize = 64;
const LONG_BYTES: usize = 1024;
const CHARS_COMPARED: usize = 32;

/// The output is not shown to hold one right answer: it has none, or two, or it is too long.
pub struct GiveUp;

#[derive(PartialEq)]
pub enum Reading {
    Right,
    /// A whole, legal answer, but not as good as ours.
    Wrong,
    /// It begins as an answer does.
    Broken(Rejection),
    NoAnswer,
}

pub struct Checker<'a> {
    reference: &'a Reference,
    ours: &'a Claim<Cost>,
    /// Those of our answer that are not blank.
    pub our_lines: Vec<&'a str>,
    alphabet: HashSet<char>,
    budget: Cell<usize>,
}

impl<'a> Checker<'a> {
    /// `None` if the variant has no checker.
    pub fn new(reference: &'a Reference) -> Option<Self> {
        let text = reference.text();
        Some(Self {
            reference,
            ours: reference.claim()?,
            our_lines: text.lines().filter(|line| !line.trim().is_empty()).collect(),
            alphabet: text.chars().map(|c| c.to_ascii_lowercase()).collect(),
            budget: Cell::new(
                text.len().saturating_mul(READS_OF_THE_ANSWER).saturating_add(BUDGET),
            ),
        })
    }

    /// Whether two right answers can differ in more than spelling.
    pub fn allows_ties(&self) -> bool {
        matches!(self.ours, Claim::Route(_))
    }

    /// Charges for going through `text` once.
    pub fn charge(&self, text: &str) -> Result<(), GiveUp> {
        self.budget.set(self.budget.get().checked_sub(CALL_COST + text.len()).ok_or(GiveUp)?);
        Ok(())
    }

    pub fn read(&self, text: &str) -> Result<Reading, GiveUp> {
        self.charge(text)?;
        let (puzzle, author) = (self.reference.puzzle(), Author::Contestant);
        Ok(match puzzle.check(text).ok_or(GiveUp)? {
            Ok(theirs) => match measure(puzzle, author, &theirs, self.ours) {
                Assessment::Right if self.reference.assess_tests(author, text).is_none() => {
                    Reading::Right
                }
                // The route may be still to come.
                Assessment::Wrong(flaw @ Flaw::Unproven { .. }) => {
                    Reading::Broken(Rejection::illegal(flaw.to_string()))
                }
                _ => Reading::Wrong,
            },
            Err(rejection) if rejection.is_unreadable() => Reading::NoAnswer,
            Err(rejection) => Reading::Broken(rejection),
        })
    }

    /// Whether `text` is a whole answer, right or wrong.
    pub fn is_answer(&self, text: &str) -> Result<bool, GiveUp> {
        Ok(matches!(self.read(text)?, Reading::Right | Reading::Wrong))
    }

    /// Whether our answer stays right with `text` for its line at `index`.
    pub fn fits_as_line(&self, lines: &[&str], index: usize, text: &str) -> Result<bool, GiveUp> {
        let lines = [&lines[..index], &[text], &lines[index + 1..]].concat();
        Ok(self.read(&lines.join("\n"))? == Reading::Right)
    }

    /// Whether it is worth reading `text`. A long one must begin with what our answer is made of,
    /// or each prompt before a long route would have that route read again.
    pub fn is_worth_reading(&self, text: &str) -> bool {
        let is_ours = |c: char| {
            c.is_whitespace()
                || c.is_ascii_digit()
                || self.alphabet.contains(&c.to_ascii_lowercase())
        };
        text.len() <= LONG_BYTES || text.chars().take(CHARS_COMPARED).all(is_ours)
    }
}
