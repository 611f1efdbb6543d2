//! The ability to say what a program has to do, for a statement.

use crate::host::{Plugin, Puzzle};
use crate::{Problem, VariantBuilder};

/// Words the problem for those who will solve it. The grader adds bounds, limits and samples.
pub trait Describe: Problem {
    /// It must hold for every instance that has the options and the plain form of `like`, and say
    /// nothing else of that one, which may be hidden.
    fn describe(like: &Self::Instance) -> Description;
}

/// The parts of a statement that a variant knows, in Markdown and without headings.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The task, and what each mark means.
    pub rules: String,
    /// The layout of the plain form.
    pub input: String,
    /// What to print, and which answers are right.
    pub output: String,
    /// See [`Self::with_bound`].
    pub bounds: Vec<(String, String)>,
}

impl Description {
    /// One in which each bound goes by its own help.
    pub fn new(
        rules: impl Into<String>,
        input: impl Into<String>,
        output: impl Into<String>,
    ) -> Self {
        Self { rules: rules.into(), input: input.into(), output: output.into(), bounds: Vec::new() }
    }

    /// Words the bound called `name`: a range by the term between its ends, such as `*R*`, and a
    /// flag by its promise.
    #[must_use]
    pub fn with_bound(mut self, name: &str, words: impl Into<String>) -> Self {
        self.bounds.push((name.to_owned(), words.into()));
        self
    }
}

pub(crate) type Ability = fn(&Puzzle) -> Description;

impl<P: Describe> VariantBuilder<P> {
    /// Adds [`Describe`].
    pub fn with_describe(mut self) -> Self {
        self.abilities.describe = Some(|like| P::describe(like.instance::<P>()));
        self
    }
}

impl Plugin {
    /// Whether it has [`Describe`].
    pub fn describes(&self) -> bool {
        self.abilities.describe.is_some()
    }
}

impl Puzzle {
    /// [`Describe::describe`].
    pub fn describe(&self) -> Option<Description> {
        Some(self.abilities.describe?(self))
    }
}
