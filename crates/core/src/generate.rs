//! The abilities to write inputs and to make them up.

use std::io::{self, Write};

use crate::{Problem, Rng};

/// Writes an instance as clean text, which is what other people's programs receive.
pub trait Plain: Problem {
    /// Writes text that parses back to the same puzzle.
    fn write_plain(instance: &Self::Instance, out: &mut dyn Write) -> io::Result<()>;
}

/// Makes up inputs, and makes a failing one smaller.
pub trait Generate: Plain {
    /// The kinds of input. Users store seeds, so a released family must never change.
    const FAMILIES: &'static [Family<Self::Instance>];
    /// The largest size that the families can make.
    const MAX_SIZE: usize;

    /// Valid instances a step simpler than `instance`, the boldest steps first.
    ///
    /// Each must be smaller by one fixed measure, so that shrinking ends.
    fn shrink(instance: &Self::Instance) -> impl Iterator<Item = Self::Instance>;
}

/// One kind of generated input.
pub struct Family<Instance> {
    pub(crate) name: &'static str,
    pub(crate) make: Make<Instance>,
}

pub(crate) enum Make<Instance> {
    Anew(fn(&mut Rng, usize) -> Instance),
    LikeSample(fn(&Instance, &mut Rng, usize) -> Instance),
}

impl<Instance> Family<Instance> {
    /// `make` gets a size from 1 to [`Generate::MAX_SIZE`]: for a maze, its longest side.
    pub const fn new(name: &'static str, make: fn(&mut Rng, usize) -> Instance) -> Self {
        Self { name, make: Make::Anew(make) }
    }

    /// `make` also gets the parsed sample, for a variant whose rules are known only at run time.
    pub const fn like_sample(
        name: &'static str,
        make: fn(&Instance, &mut Rng, usize) -> Instance,
    ) -> Self {
        Self { name, make: Make::LikeSample(make) }
    }

    pub(crate) fn make_like(&self, sample: &Instance, rng: &mut Rng, size: usize) -> Instance {
        match self.make {
            Make::Anew(make) => make(rng, size),
            Make::LikeSample(make) => make(sample, rng, size),
        }
    }
}
