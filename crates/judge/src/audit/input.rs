//! An input, with all that it takes to tell which wrong programs fail it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use puzzle_base::diagnostic::Result;
use puzzle_core::host::Puzzle;
use puzzle_core::space::Workload;
use puzzle_core::{Bounds, Rng};
use puzzle_course::answer::Reference;
use puzzle_course::{Case, Recipe};

/// Above this weight, the listed wrong solvers are run only where they have to be.
const MAX_SMALL_WEIGHT: usize = 1 << 13;

pub struct Input {
    /// The plain form. It is empty for a case.
    pub text: String,
    pub reference: Reference,
    /// What makes it, with its text as that makes it.
    pub recipe: Option<(Recipe, String)>,
    /// Its bytes or its states, whichever are more. Effort is counted in this, never in time, so that
    /// a result is the same on every machine.
    pub weight: usize,
    pub time_limit: Duration,
    workload: OnceLock<Option<Workload>>,
}

impl Input {
    /// `None` if it cannot be solved or written, which only a fault in the variant can cause.
    pub fn new(puzzle: Puzzle, time_limit: Duration) -> Option<Self> {
        let text = puzzle.plain()?.into_string().ok()?;
        let input = Self::solved(Reference::solve(puzzle).ok()?, text.len(), time_limit);
        Some(Self { text, ..input })
    }

    pub fn of_case(case: &Case) -> Result<Self> {
        let reference = Reference::of_case(case)?;
        let plain = reference.puzzle().plain().and_then(|plain| plain.into_string().ok());
        Ok(Self::solved(reference, plain.map_or(0, |text| text.len()), case.limits.cpu_time()))
    }

    fn solved(reference: Reference, bytes: usize, time_limit: Duration) -> Self {
        let weight = bytes.max(reference.puzzle().states());
        Self {
            text: String::new(),
            reference,
            recipe: None,
            weight,
            time_limit,
            workload: OnceLock::new(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.reference.puzzle()
    }

    pub fn is_large(&self) -> bool {
        self.weight > MAX_SMALL_WEIGHT
    }

    pub fn workload(&self) -> Option<&Workload> {
        self.workload.get_or_init(|| self.puzzle().workload()).as_ref()
    }

    /// Those of its largest maze.
    pub fn cells(&self) -> u64 {
        self.workload().map_or(0, |workload| workload.sides.iter().product())
    }

    pub fn mutate(&self, bounds: &Bounds, rng: &mut Rng) -> Option<Arc<Self>> {
        Self::new(self.puzzle().mutate(bounds, rng)?, self.time_limit).map(Arc::new)
    }
}
