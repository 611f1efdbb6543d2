//! The ability to take the answer from the case, for a problem that has no solver.

use crate::host::{Plugin, Puzzle};
use crate::{Check, VariantBuilder};

/// The right answer is a case's `answer`, which `solve` then only hands back.
pub trait GivenAnswer: Check {
    /// Called after `parse`, wherever there is an answer.
    fn give(instance: &mut Self::Instance, answer: &str);
}

pub(crate) type Ability = fn(&mut Puzzle, &str);

impl<P: GivenAnswer> VariantBuilder<P> {
    /// Adds [`GivenAnswer`], and with it [`Check`].
    pub fn with_given_answer(mut self) -> Self {
        self.abilities.given = Some(|puzzle, answer| {
            if let Some(instance) = puzzle.instance.downcast_mut() {
                P::give(instance, answer);
            }
        });
        self.with_check()
    }
}

impl Plugin {
    /// Whether it has [`GivenAnswer`].
    pub fn takes_answer(&self) -> bool {
        self.abilities.given.is_some()
    }
}

impl Puzzle {
    /// Whether its variant has [`GivenAnswer`].
    pub fn takes_answer(&self) -> bool {
        self.abilities.given.is_some()
    }

    /// [`GivenAnswer::give`].
    pub fn give(&mut self, answer: &str) {
        if let Some(give) = self.abilities.given {
            give(self, answer);
        }
    }
}
