//! What a variant that is made at run time has in place of a [`Problem`](crate::Problem)'s constants.

use crate::Bounds;

/// For [`VariantBuilder::build_as`](crate::VariantBuilder::build_as).
#[derive(Clone, Debug)]
pub struct Identity {
    pub(crate) name: String,
    pub(crate) summary: String,
    pub(crate) sample: String,
    pub(crate) bounds: Bounds,
    pub(crate) left_out: Vec<&'static str>,
    pub(crate) numbers: Vec<String>,
    pub(crate) answers: Option<(&'static str, bool)>,
}

impl Identity {
    /// As [`NAME`](crate::Problem::NAME), `SUMMARY` and `SAMPLE`.
    pub fn new(
        name: impl Into<String>,
        summary: impl Into<String>,
        sample: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            sample: sample.into(),
            bounds: Bounds::default(),
            left_out: Vec::new(),
            numbers: Vec::new(),
            answers: None,
        }
    }

    /// What every case of the variant must be within. A set may narrow it.
    #[must_use]
    pub fn promising(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    /// Adds a bound on one of the variant's [own numbers](crate::Bounded::own_number).
    #[must_use]
    pub fn with_number(mut self, name: impl Into<String>) -> Self {
        self.numbers.push(name.into());
        self
    }

    /// As [`ANSWER_NAME`](crate::Problem::ANSWER_NAME). Without a cost, an answer is only right or
    /// wrong.
    #[must_use]
    pub fn with_answers(self, name: &'static str, has_cost: bool) -> Self {
        Self { answers: Some((name, has_cost)), ..self }
    }

    /// Leaves out the family or the bound called `name`, which does not fit this variant.
    #[must_use]
    pub fn without(mut self, name: &'static str) -> Self {
        self.left_out.push(name);
        self
    }
}
