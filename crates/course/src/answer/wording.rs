//! The words in which a variant's answers are spoken of.

use puzzle_core::host::Puzzle;
use serde::{Deserialize, Serialize};

const ROUTE: &str = "route";

/// A sentence puts no "a" straight before the name, which may need "an".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    /// Such as "route" or "solution".
    pub name: Box<str>,
    /// False if an answer is only right or wrong.
    pub has_cost: bool,
}

impl Wording {
    pub fn of(puzzle: &Puzzle) -> Self {
        let kind = puzzle.answer_kind();
        Self { name: kind.name.into(), has_cost: kind.has_cost }
    }

    /// Only of a route is it known that a bare number is a cost, and not a count.
    pub fn is_route(&self) -> bool {
        &*self.name == ROUTE
    }

    /// " of cost 5", or nothing.
    pub fn of_cost(&self, cost: &str) -> String {
        if self.has_cost { format!(" of cost {cost}") } else { String::new() }
    }
}

impl Default for Wording {
    fn default() -> Self {
        Self { name: ROUTE.into(), has_cost: true }
    }
}
