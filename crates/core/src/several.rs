//! The ability to hold several tests in one input.

use crate::host::{Part, Puzzle};
use crate::{Check, VariantBuilder};

/// Lets the grader judge, name and draw one test of an input that has several.
pub trait Several: Check {
    /// Each test as an instance of its own, with the part of `output` that answers it.
    ///
    /// Checking a test with its part must give what checking the whole says of that test. Where the
    /// output cannot be followed any further, one part has all the rest, and the later ones are
    /// empty. Gives nothing for an instance of one test.
    fn split<'a>(instance: &Self::Instance, output: &'a str) -> Vec<(Self::Instance, &'a str)>;
}

pub(crate) type Ability = for<'a> fn(&Puzzle, &'a str) -> Vec<Part<'a>>;

impl<P: Several> VariantBuilder<P> {
    /// Adds [`Several`], and with it [`Check`].
    pub fn with_several(mut self) -> Self {
        self.abilities.several = Some(|whole, output| {
            let tests = P::split(whole.instance::<P>(), output).into_iter();
            tests.map(|(test, output)| Part { puzzle: whole.with::<P>(test), output }).collect()
        });
        self.with_check()
    }
}

impl Puzzle {
    /// Each test with its part of `output`. Nothing unless there are several.
    pub fn parts<'a>(&self, output: &'a str) -> Vec<Part<'a>> {
        self.abilities.several.map(|split| split(self, output)).unwrap_or_default()
    }
}
