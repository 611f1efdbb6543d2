//! The abilities to write inputs and to make them up.

use std::io::{self, Write};

use crate::host::{GenerateError, Info, Options, Plugin, Puzzle, Text, unknown};
use crate::{Problem, Rng, Source, VariantBuilder};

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
    name: &'static str,
    make: Make<Instance>,
}

enum Make<Instance> {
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

pub(crate) type WritePlain = fn(&Puzzle, &mut dyn Write) -> io::Result<()>;

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    make: fn(&Plugin, &str, &mut Rng, usize) -> io::Result<Puzzle>,
    shrink: fn(&Puzzle) -> Box<dyn Iterator<Item = Puzzle> + '_>,
}

impl<P: Plain> VariantBuilder<P> {
    /// Adds [`Plain`].
    pub fn with_plain(mut self) -> Self {
        self.abilities.plain = Some(|puzzle, out| P::write_plain(puzzle.instance::<P>(), out));
        self
    }
}

impl<P: Generate> VariantBuilder<P> {
    /// Adds [`Generate`], and with it [`Plain`].
    pub fn with_generate(mut self) -> Self {
        self.info.families = P::FAMILIES.iter().map(|family| family.name).collect();
        self.info.max_size = P::MAX_SIZE;
        self.abilities.generate = Some(Ability {
            make: |plugin, name, rng, size| {
                let family = P::FAMILIES.iter().find(|family| family.name == name);
                let instance = match family.expect("`info` lists only these families").make {
                    Make::Anew(make) => make(rng, size),
                    Make::LikeSample(make) => make(plugin.sample()?.instance::<P>(), rng, size),
                };
                Ok(Puzzle::new::<P>(&plugin.abilities, instance))
            },
            shrink: |puzzle| {
                Box::new(P::shrink(puzzle.instance::<P>()).map(|next| puzzle.with::<P>(next)))
            },
        });
        self.with_plain()
    }
}

impl Plugin {
    /// Whether it has [`Plain`].
    pub fn writes_plain(&self) -> bool {
        self.abilities.plain.is_some()
    }

    /// The plain form of a generated input.
    pub fn generate(&self, family: &str, size: u64, seed: u64) -> Result<Text<'_>, GenerateError> {
        let Info { name, families, max_size: most, .. } = &self.info;
        let Some(Ability { make, .. }) = self.abilities.generate.filter(|_| !families.is_empty())
        else {
            return Err(GenerateError::NoGenerator(name.clone()));
        };
        let Some(family) = families.iter().find(|&&known| known == family) else {
            let message = unknown(&format!("{name} family"), family, families);
            return Err(GenerateError::UnknownFamily(message));
        };
        if !(1..=*most as u64).contains(&size) {
            return Err(GenerateError::Size { variant: name.clone(), size, most: *most });
        }
        Ok(Text::new(move |out| {
            let puzzle = make(self, family, &mut Rng::new(seed), size as usize)?;
            puzzle.into_plain().expect("`Generate` needs `Plain`").write_to(out)
        }))
    }

    fn sample(&self) -> io::Result<Puzzle> {
        let parser = self.configure(&Options::new()).map_err(io::Error::other)?;
        parser.parse(&mut Source::from_bytes(self.info.sample.as_bytes())).map_err(io::Error::other)
    }
}

impl Puzzle {
    /// [`Plain::write_plain`].
    pub fn plain(&self) -> Option<Text<'_>> {
        let write = self.abilities.plain?;
        Some(Text::new(move |out| write(self, out)))
    }

    pub(crate) fn into_plain(self) -> Option<Text<'static>> {
        let write = self.abilities.plain?;
        Some(Text::new(move |out| write(&self, out)))
    }

    /// The plain forms of slightly simpler inputs.
    pub fn shrink(&self) -> impl Iterator<Item = Text<'static>> {
        let simpler = self.abilities.generate.map(|generate| (generate.shrink)(self));
        simpler.into_iter().flatten().filter_map(Self::into_plain)
    }
}
