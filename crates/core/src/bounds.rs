//! The ability to keep within what a problem's statement promises about its inputs.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::host::{BoundInfo, Breach, Promise, Puzzle, Quantity};
use crate::{Generate, Rng, VariantBuilder};

/// How often a variant is asked for an instance within bounds before we give up.
const MAX_DRAWS: usize = 200;

/// Lets a `set.toml` have `[bounds]`, and makes up inputs within them.
///
/// What these functions make is never stored by its seed, so they may change between releases.
pub trait Bounded: Generate {
    /// The keys that `[bounds]` may have.
    const BOUNDS: &'static [Bound<Self::Instance>];

    /// A random instance with the options of `like`, and with sides up to `size` if `bounds` allow.
    ///
    /// It should mostly be within `bounds`. The grader checks, and asks again if it is not. By default
    /// it is one of any family, made to [imitate](Self::imitate) `like`.
    fn draw(like: &Self::Instance, _: &Bounds, rng: &mut Rng, size: usize) -> Self::Instance {
        let family = &Self::FAMILIES[rng.below(Self::FAMILIES.len())];
        let mut instance = family.make_like(like, rng, size.min(Self::MAX_SIZE));
        Self::imitate(&mut instance, like);
        instance
    }

    /// `instance` with one small random change. It too should mostly be within `bounds`. By default
    /// it is a step simpler, or else a small new one.
    ///
    /// Given one that is smaller than `bounds` allow, it should [enlarge](crate::grid::Edit::enlarging)
    /// that. This is how an audit searches within large lower bounds.
    fn mutate(instance: &Self::Instance, bounds: &Bounds, rng: &mut Rng) -> Self::Instance {
        let simpler = Self::shrink(instance).take(rng.within(1..=32)).last();
        simpler.unwrap_or_else(|| Self::draw(instance, bounds, rng, 4))
    }

    /// The least and the most of a number that only a variant [made at run
    /// time](crate::Identity::with_number) has, if it has one of this name.
    fn own_number(_instance: &Self::Instance, _name: &str) -> Option<RangeInclusive<u64>> {
        None
    }

    /// Where an input has several plain forms, gives a generated `instance` the form of `like`.
    fn imitate(_instance: &mut Self::Instance, _like: &Self::Instance) {}
}

/// One thing that a statement may promise.
pub struct Bound<Instance> {
    name: &'static str,
    help: &'static str,
    measure: Measure<Instance>,
    usual: Option<Promise>,
}

enum Measure<Instance> {
    Range(fn(&Instance) -> RangeInclusive<u64>),
    Number(fn(&Instance) -> u64),
    Flag(fn(&Instance) -> bool),
}

impl<Instance> Measure<Instance> {
    /// The lowest and the highest value. `None` for a flag.
    fn span(&self, instance: &Instance) -> Option<(u64, u64)> {
        match self {
            Self::Range(measure) => Some(measure(instance).into_inner()),
            Self::Number(measure) => Some([measure(instance); 2].into()),
            Self::Flag(_) => None,
        }
    }
}

impl<Instance> Bound<Instance> {
    /// Written as `[least, most]`. `measure` gives the least and the most that an instance has, and
    /// `help` names the quantity: "the number of rows".
    pub const fn range(
        name: &'static str,
        help: &'static str,
        measure: fn(&Instance) -> RangeInclusive<u64>,
    ) -> Self {
        Self { name, help, measure: Measure::Range(measure), usual: None }
    }

    /// Like [`Self::range`], for a quantity that has one value in an instance.
    pub const fn number(
        name: &'static str,
        help: &'static str,
        measure: fn(&Instance) -> u64,
    ) -> Self {
        Self { name, help, measure: Measure::Number(measure), usual: None }
    }

    /// Written as `true`. `help` is the promise: "a route exists".
    pub const fn flag(
        name: &'static str,
        help: &'static str,
        holds: fn(&Instance) -> bool,
    ) -> Self {
        Self { name, help, measure: Measure::Flag(holds), usual: None }
    }

    /// For a range: what a new root promises. The sample must be within it.
    #[must_use]
    pub const fn usually_within(self, least: u64, most: u64) -> Self {
        Self { usual: Some(Promise::Range { least, most }), ..self }
    }

    /// For a flag: a new root promises it. It must hold for the sample.
    #[must_use]
    pub const fn usually_holds(self) -> Self {
        Self { usual: Some(Promise::Flag(true)), ..self }
    }

    /// Its key in `[bounds]`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    fn info(&self) -> BoundInfo {
        let is_flag = matches!(self.measure, Measure::Flag(_));
        BoundInfo {
            name: self.name.to_owned(),
            help: self.help.to_owned(),
            is_flag,
            is_own_number: false,
            usual: self.usual,
        }
    }

    fn quantity(&self, instance: &Instance) -> Option<Quantity> {
        let (lowest, highest) = self.measure.span(instance)?;
        (lowest == highest).then_some(Quantity { name: self.name, value: lowest })
    }

    fn breach(&self, instance: &Instance, bounds: &Bounds) -> Option<Breach> {
        let Self { name, help, .. } = *self;
        match &self.measure {
            Measure::Flag(holds) => (bounds.holds(name) && !holds(instance)).then(|| {
                let message = format!("the bound `{name}` promises that {help}, which is not so");
                Breach { name: name.to_owned(), message }
            }),
            measure => breach_of_range(name, help, bounds.range(name)?, measure.span(instance)?),
        }
    }
}

fn breach_of_range(
    name: &str,
    help: &str,
    promised: RangeInclusive<u64>,
    (lowest, highest): (u64, u64),
) -> Option<Breach> {
    let (least, most) = promised.into_inner();
    if lowest > highest || (least <= lowest && highest <= most) {
        return None;
    }
    let found = if lowest < least { lowest } else { highest };
    let message = format!("{help} is {found}, outside the bound `{name} = [{least}, {most}]`");
    Some(Breach { name: name.to_owned(), message })
}

pub(crate) fn of_own_number(name: String) -> BoundInfo {
    BoundInfo {
        help: format!("the number {name}"),
        name,
        is_flag: false,
        is_own_number: true,
        usual: None,
    }
}

/// What one statement promises. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds(BTreeMap<String, Promise>);

impl Bounds {
    /// The range called `name`, if it is promised.
    pub fn range(&self, name: &str) -> Option<RangeInclusive<u64>> {
        match *self.0.get(name)? {
            Promise::Range { least, most } => Some(least..=most),
            Promise::Flag(_) => None,
        }
    }

    /// Whether the flag called `name` is promised.
    pub fn holds(&self, name: &str) -> bool {
        self.0.get(name) == Some(&Promise::Flag(true))
    }

    /// The number nearest to `wanted` that the range called `name` allows.
    pub fn nearest(&self, name: &str, wanted: u64) -> u64 {
        match self.range(name) {
            Some(range) => wanted.min(*range.end()).max(*range.start()),
            None => wanted,
        }
    }

    /// Also promises the range called `name`.
    #[must_use]
    pub fn with_range(mut self, name: &str, range: RangeInclusive<u64>) -> Self {
        self.insert(name, Promise::Range { least: *range.start(), most: *range.end() });
        self
    }

    /// Also promises the flag called `name`.
    #[must_use]
    pub fn with_flag(mut self, name: &str) -> Self {
        self.insert(name, Promise::Flag(true));
        self
    }

    /// The first of these that `instance` is outside.
    #[doc(hidden)]
    pub fn breach<P: Bounded>(&self, instance: &P::Instance) -> Option<Breach> {
        let of_own_number = |name: &String| {
            let span = P::own_number(instance, name)?.into_inner();
            breach_of_range(name, &of_own_number(name.clone()).help, self.range(name)?, span)
        };
        let listed = P::BOUNDS.iter().find_map(|bound| bound.breach(instance, self));
        listed.or_else(|| self.0.keys().find_map(of_own_number))
    }

    #[doc(hidden)]
    pub fn insert(&mut self, name: &str, promise: Promise) {
        self.0.insert(name.to_owned(), promise);
    }

    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = (&str, Promise)> {
        self.0.iter().map(|(name, &promise)| (name.as_str(), promise))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    quantities: fn(&Puzzle) -> Vec<Quantity>,
    breach: fn(&Puzzle, &Bounds) -> Option<Breach>,
    draw: fn(&Puzzle, &Bounds, &mut Rng, usize) -> Puzzle,
    mutate: fn(&Puzzle, &Bounds, &mut Rng) -> Puzzle,
    imitate: fn(&mut Puzzle, &Puzzle),
}

impl<P: Bounded> VariantBuilder<P> {
    /// Adds [`Bounded`], and with it [`Generate`].
    pub fn with_bounds(mut self) -> Self {
        self.info.bounds = P::BOUNDS.iter().map(Bound::info).collect();
        self.abilities.bounds = Some(Ability {
            quantities: |puzzle| {
                let instance = puzzle.instance::<P>();
                P::BOUNDS.iter().filter_map(|bound| bound.quantity(instance)).collect()
            },
            breach: |puzzle, bounds| bounds.breach::<P>(puzzle.instance::<P>()),
            draw: |like, bounds, rng, size| {
                like.with::<P>(P::draw(like.instance::<P>(), bounds, rng, size))
            },
            mutate: |puzzle, bounds, rng| {
                puzzle.with::<P>(P::mutate(puzzle.instance::<P>(), bounds, rng))
            },
            imitate: |puzzle, like| {
                if let (Some(instance), Some(like)) =
                    (puzzle.instance.downcast_mut(), like.instance.downcast_ref())
                {
                    P::imitate(instance, like);
                }
            },
        });
        self.with_generate()
    }
}

impl Puzzle {
    /// Those of the quantities that can be bounded which have one value in it, such as its stamina.
    pub fn quantities(&self) -> Vec<Quantity> {
        self.abilities.bounds.map(|ability| (ability.quantities)(self)).unwrap_or_default()
    }

    /// The first of `bounds` that it is outside.
    pub fn breach(&self, bounds: &Bounds) -> Option<Breach> {
        (self.abilities.bounds?.breach)(self, bounds)
    }

    /// A random puzzle of this one's kind and options, within `bounds`, with sides up to `size` if
    /// they allow. Also `None` if many tries give none.
    pub fn draw_like(&self, bounds: &Bounds, rng: &mut Rng, size: usize) -> Option<Self> {
        let draw = self.abilities.bounds?.draw;
        // Nothing so small may be within the bounds, as no single cell has distinct ends.
        let sizes = (0..MAX_DRAWS).map(|tries| size.max(1) + tries / 20);
        sizes.map(|size| draw(self, bounds, rng, size)).find(|drawn| drawn.breach(bounds).is_none())
    }

    /// This one with a small random change. Also `None` if the change leaves `bounds`.
    pub fn mutate(&self, bounds: &Bounds, rng: &mut Rng) -> Option<Self> {
        let changed = (self.abilities.bounds?.mutate)(self, bounds, rng);
        changed.breach(bounds).is_none().then_some(changed)
    }

    /// [`Bounded::imitate`].
    pub fn imitate(&mut self, like: &Self) {
        if let Some(Ability { imitate, .. }) = self.abilities.bounds {
            imitate(self, like);
        }
    }
}
