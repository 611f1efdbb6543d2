//! A [`Problem`] with the abilities that it is said to have.

use std::any::TypeId;
use std::error::Error;
use std::sync::Arc;

use crate::dialogue::{Dialogue, Speech};
use crate::erased::{Abilities, Typed};
use crate::host::{self, Cost, Info, Options};
use crate::prepare::Preparation;
use crate::{Bound, Bounded, Bounds, Check, Claim, Draw, Generate, Identity, Mistakes, Plain};
use crate::{NoCost, Prepare, Problem, Scenarios, Several, Source, scenarios};

/// A puzzle and its abilities, ready to hand to the grader.
pub struct Variant(Box<dyn host::Plugin>);

impl Variant {
    /// Starts with a [`Problem`] and no abilities.
    pub fn of<P: Problem>() -> VariantBuilder<P> {
        let info = Info {
            name: P::NAME.to_owned(),
            summary: P::SUMMARY.to_owned(),
            sample: P::SAMPLE.to_owned(),
            options: P::OPTIONS,
            families: Vec::new(),
            max_size: 0,
            checks: false,
            writes_plain: false,
            draws: false,
            bounds: Vec::new(),
            promised: Bounds::default(),
            has_mistakes: false,
            has_dialogue: false,
            prepares: false,
            scenarios: None,
        };
        let abilities = Abilities {
            answer_kind: host::AnswerKind {
                name: P::ANSWER_NAME,
                has_cost: true,
                accepts_bare_cost: false,
            },
            check: None,
            plain: None,
            shrink: None,
            scene: None,
            trace: None,
            entries: None,
            why_no_route: None,
            speech: None,
            bounds: &[],
            draw: None,
            mutate: None,
            imitate: |_, _| {},
            split: None,
        };
        VariantBuilder(Typed {
            info,
            families: &[],
            mistakes: None,
            preparation: None,
            fixed_options: None,
            abilities,
        })
    }

    /// Parses, solves and formats `input` with the default options. Handy in tests.
    pub fn answer(&self, input: impl AsRef<[u8]>) -> Result<String, Box<dyn Error>> {
        let parser = self.0.configure(&Options::new())?;
        let puzzle = parser.parse(&mut Source::from_bytes(input.as_ref()))?;
        Ok(puzzle.solve()?.into_string()?)
    }

    #[doc(hidden)]
    pub fn plugin(&self) -> &dyn host::Plugin {
        &*self.0
    }
}

/// Lists the abilities of a [`Variant`].
#[must_use]
pub struct VariantBuilder<P: Problem>(Typed<P>);

impl<P: Problem> VariantBuilder<P> {
    /// Adds [`Check`].
    pub fn with_check(mut self) -> Self
    where
        P: Check,
    {
        self.0.info.checks = true;
        self.0.abilities.answer_kind.has_cost = TypeId::of::<P::Cost>() != TypeId::of::<NoCost>();
        self.0.abilities.answer_kind.accepts_bare_cost = P::ACCEPTS_BARE_COST;
        self.0.abilities.check = Some(|instance, output| {
            Ok(match P::check(instance, output)? {
                Claim::Route(cost) => Claim::Route(Cost::of::<P>(cost)),
                Claim::CostOnly(cost) => Claim::CostOnly(Cost::of::<P>(cost)),
                Claim::NoRoute => Claim::NoRoute,
            })
        });
        self
    }

    /// Adds [`Plain`].
    pub fn with_plain(mut self) -> Self
    where
        P: Plain,
    {
        self.0.info.writes_plain = true;
        self.0.abilities.plain = Some(P::write_plain);
        self
    }

    /// Adds [`Generate`], and with it [`Plain`].
    pub fn with_generate(mut self) -> Self
    where
        P: Generate,
    {
        self.0.info.families = P::FAMILIES.iter().map(|family| family.name).collect();
        self.0.info.max_size = P::MAX_SIZE;
        self.0.families = P::FAMILIES;
        self.0.abilities.shrink = Some(|instance| Box::new(P::shrink(instance)));
        self.with_plain()
    }

    /// Adds [`Draw`].
    pub fn with_draw(mut self) -> Self
    where
        P: Draw,
    {
        self.0.info.draws = true;
        self.0.abilities.scene = Some(P::scene);
        self.0.abilities.trace = Some(|instance, output| Box::new(P::trace(instance, output)));
        self.0.abilities.entries = Some(P::entries);
        self.0.abilities.why_no_route = Some(P::why_no_route);
        self
    }

    /// Adds [`Bounded`], and with it [`Generate`].
    pub fn with_bounds(mut self) -> Self
    where
        P: Bounded,
    {
        self.0.info.bounds = P::BOUNDS.iter().map(Bound::info).collect();
        self.0.abilities.bounds = P::BOUNDS;
        self.0.abilities.draw = Some(<P as Bounded>::draw);
        self.0.abilities.mutate = Some(P::mutate);
        self.0.abilities.imitate = P::imitate;
        self.with_generate()
    }

    /// Adds [`Mistakes`], and with it [`Bounded`] and [`Check`].
    pub fn with_mistakes(mut self) -> Self
    where
        P: Mistakes,
    {
        self.0.info.has_mistakes = true;
        self.0.mistakes = Some(P::mistakes);
        self.with_bounds().with_check()
    }

    /// Adds [`Several`], and with it [`Check`].
    pub fn with_several(mut self) -> Self
    where
        P: Several,
    {
        self.0.abilities.split = Some(P::split);
        self.with_check()
    }

    /// Adds [`Dialogue`].
    pub fn with_dialogue(mut self) -> Self
    where
        P: Dialogue,
    {
        self.0.info.has_dialogue = true;
        self.0.abilities.speech = Some(Speech::of::<P>());
        self
    }

    /// Adds [`Prepare`].
    pub fn with_prepare(mut self) -> Self
    where
        P: Prepare,
    {
        self.0.info.prepares = true;
        self.0.preparation = Some(Preparation::new());
        self
    }

    /// Adds [`Scenarios`].
    pub fn with_scenarios(mut self) -> Self
    where
        P: Scenarios,
    {
        self.0.info.scenarios = Some(scenarios::format_of::<P>());
        self
    }

    /// The finished variant, for one that is made at run time. Every case has these `options`, and
    /// can give none of its own.
    pub fn build_as(mut self, identity: Identity, options: P::Options) -> Variant {
        let Identity { name, summary, sample, bounds: promised, left_out } = identity;
        let mut info = Info { name, summary, sample, promised, options: &[], ..self.0.info };
        info.families.retain(|family| !left_out.contains(family));
        info.bounds.retain(|bound| !left_out.contains(&bound.name));
        self.0.fixed_options = Some(Arc::new(options));
        Variant(Box::new(Typed { info, ..self.0 }))
    }

    /// The finished variant.
    pub fn build(self) -> Variant {
        Variant(Box::new(self.0))
    }
}
