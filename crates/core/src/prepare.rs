//! The ability to read a file once for all the cases that use it.

use std::any::Any;
use std::sync::Arc;

use crate::host::{Parser, Plugin, Prepared, Puzzle};
use crate::{ParseError, Problem, Source, VariantBuilder};

/// For a puzzle whose cases share a large input and differ in their options, as queries share a map.
///
/// [`Problem::parse`] must give what these two steps give, so it should call them.
pub trait Prepare: Problem {
    /// All that does not depend on the options. Threads share it.
    type Prepared: Send + Sync + 'static;

    /// Reads one input, all of it.
    fn prepare(source: &mut Source) -> Result<Self::Prepared, ParseError>;

    /// The instance for one case.
    fn instance(
        prepared: &Arc<Self::Prepared>,
        options: &Self::Options,
    ) -> Result<Self::Instance, ParseError>;

    /// About how much memory it holds, so that the grader knows how many it can keep.
    fn memory_bytes(prepared: &Self::Prepared) -> usize;
}

type Parse<T> = Result<T, ParseError>;

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    prepare: fn(&mut Source) -> Parse<Arc<dyn Prepared>>,
    parse: fn(&Parser, &dyn Prepared) -> Option<Parse<Puzzle>>,
}

impl<P: Prepare> VariantBuilder<P> {
    /// Adds [`Prepare`].
    pub fn with_prepare(mut self) -> Self {
        self.abilities.prepare = Some(Ability {
            prepare: |source| Ok(Arc::new(PreparedBy::<P>(Arc::new(P::prepare(source)?)))),
            parse: |parser, prepared| {
                let PreparedBy::<P>(prepared) = (prepared as &dyn Any).downcast_ref()?;
                let instance = P::instance(prepared, parser.options::<P>());
                Some(instance.map(|instance| Puzzle::new::<P>(&parser.abilities, instance)))
            },
        });
        self
    }
}

impl Plugin {
    /// Whether it has [`Prepare`].
    pub fn prepares(&self) -> bool {
        self.abilities.prepare.is_some()
    }
}

impl Parser {
    /// [`Prepare::prepare`].
    pub fn prepare(&self, source: &mut Source) -> Option<Parse<Arc<dyn Prepared>>> {
        Some((self.abilities.prepare?.prepare)(source))
    }

    /// Like `parse`, from what a parser of the same variant has prepared.
    pub fn parse_prepared(&self, input: &dyn Prepared) -> Option<Parse<Puzzle>> {
        (self.abilities.prepare?.parse)(self, input)
    }
}

struct PreparedBy<P: Prepare>(Arc<P::Prepared>);

impl<P: Prepare> Prepared for PreparedBy<P> {
    fn memory_bytes(&self) -> usize {
        P::memory_bytes(&self.0)
    }
}
