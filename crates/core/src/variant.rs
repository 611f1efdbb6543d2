//! A [`Problem`] with the abilities that it is said to have.

use std::error::Error;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::host::{Abilities, AnswerKind, Info, Options, Plugin};
use crate::{Identity, Problem, Source, bounds};

/// A puzzle and its abilities, ready to hand to the grader.
pub struct Variant(Plugin);

impl Variant {
    /// Starts with a [`Problem`] and no abilities.
    pub fn of<P: Problem>() -> VariantBuilder<P> {
        let info = Info {
            name: P::NAME.to_owned(),
            summary: P::SUMMARY.to_owned(),
            sample: P::SAMPLE.to_owned(),
            options: P::OPTIONS,
            ..Info::default()
        };
        let answer_kind =
            AnswerKind { name: P::ANSWER_NAME, has_cost: true, accepts_bare_cost: false };
        let abilities = Abilities { answer_kind, ..Abilities::default() };
        VariantBuilder { info, abilities, problem: PhantomData }
    }

    /// Parses, solves and formats `input` with the default options. Handy in tests.
    pub fn answer(&self, input: impl AsRef<[u8]>) -> Result<String, Box<dyn Error>> {
        let parser = self.0.configure(&Options::new())?;
        let puzzle = parser.parse(&mut Source::from_bytes(input.as_ref()))?;
        Ok(puzzle.solve()?.into_string()?)
    }

    #[doc(hidden)]
    pub fn plugin(&self) -> &Plugin {
        &self.0
    }
}

/// Lists the abilities of a [`Variant`].
#[must_use]
pub struct VariantBuilder<P: Problem> {
    pub(crate) info: Info,
    pub(crate) abilities: Abilities,
    problem: PhantomData<fn() -> P>,
}

// Each ability's `with_` method is in that ability's file.
impl<P: Problem> VariantBuilder<P> {
    /// The finished variant, for one that is made at run time. Every case has these `options`, and
    /// can give none of its own.
    pub fn build_as(mut self, identity: Identity, options: P::Options) -> Variant {
        let Identity { name, summary, sample, bounds: promised, left_out, numbers, answers } =
            identity;
        let mut info = Info { name, summary, sample, promised, options: &[], ..self.info };
        info.families.retain(|family| !left_out.contains(family));
        info.bounds.retain(|bound| !left_out.contains(&bound.name.as_str()));
        info.bounds.extend(numbers.into_iter().map(bounds::of_own_number));
        if let Some((name, has_cost)) = answers {
            self.abilities.answer_kind =
                AnswerKind { name, has_cost, ..self.abilities.answer_kind };
        }
        let mut plugin = Plugin::of::<P>(info, self.abilities);
        plugin.fixed_options = Some(Arc::new(options));
        Variant(plugin)
    }

    /// The finished variant.
    pub fn build(self) -> Variant {
        Variant(Plugin::of::<P>(self.info, self.abilities))
    }
}
