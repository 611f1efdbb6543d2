//! A variant's mistakes as contestants.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::Attempt;
use puzzle_core::host::{MistakeInfo, WrongSolver};
use puzzle_course::Setup;
use puzzle_course::answer::{Assessment, Comparison};
use puzzle_runner::{BadEnding, Limit};

use super::input::Input;
use super::scale::{self, OfScale, Shortfall};
use crate::run::Run;

pub enum Solver {
    /// By the variant.
    Listed(WrongSolver),
    OfScale(OfScale),
}

/// One of the programs that a mistake stands for.
#[derive(Clone, Copy)]
pub struct WrongProgram<'a> {
    pub solver: &'a Solver,
    pub way: usize,
}

/// A mistake's name and a way, which mean the same under any options.
pub type ProgramKey = (String, usize);

impl Solver {
    /// Those of scale come last, if the variant can count its work.
    pub fn all(setup: &Setup) -> Vec<Self> {
        let mut solvers = Vec::from_iter(setup.mistakes().into_iter().map(Self::Listed));
        let usual = Setup::new(setup.variant, Default::default()).ok();
        let sample =
            usual.and_then(|it| it.parse_bytes(setup.variant.info().sample.as_bytes()).ok());
        if sample.is_some_and(|sample| sample.workload().is_some()) {
            let is_new =
                |new: &OfScale| solvers.iter().all(|known| known.info().name != new.info.name);
            let of_scale = Vec::from_iter(scale::all().into_iter().filter(is_new));
            solvers.extend(of_scale.into_iter().map(Self::OfScale));
        }
        solvers
    }

    pub fn info(&self) -> &MistakeInfo {
        match self {
            Self::Listed(solver) => solver.info(),
            Self::OfScale(mistake) => &mistake.info,
        }
    }
}

impl<'a> WrongProgram<'a> {
    /// In the order of `solvers`.
    pub fn all(solvers: &'a [Solver]) -> Vec<Self> {
        let ways =
            |solver: &'a Solver| (0..solver.info().ways).map(move |way| Self { solver, way });
        solvers.iter().flat_map(ways).collect()
    }

    pub fn name(self) -> &'a str {
        &self.solver.info().name
    }

    pub fn key(self) -> ProgramKey {
        (self.name().to_owned(), self.way)
    }

    /// `None` unless it is a mistake of scale.
    pub fn shortfall(self) -> Option<Shortfall> {
        if let Solver::OfScale(mistake) = self.solver { Some(mistake.ways[self.way]) } else { None }
    }

    /// `None` if there is no telling. A shortcut for judging its run, as searches do it so often.
    pub fn passes(self, input: &Input) -> Option<bool> {
        let Solver::Listed(solver) = self.solver else {
            return Some(self.shortfall()?.failure(input.workload()?, input.time_limit).is_none());
        };
        match solver.attempt(input.puzzle(), self.way) {
            Attempt::Answers(output) if output == input.reference.text() => Some(true),
            Attempt::Answers(output) => Some(!matches!(
                input.reference.assess(&output, Comparison::Checker),
                Assessment::Wrong(_)
            )),
            Attempt::Crashes | Attempt::TimesOut => Some(false),
            _ => None,
        }
    }

    pub fn fails(self, input: &Input) -> bool {
        self.passes(input) == Some(false)
    }

    pub fn surely_passes(self, input: &Input) -> bool {
        match self.shortfall() {
            Some(shortfall) => {
                input.workload().is_some_and(|it| shortfall.surely_passes(it, input.time_limit))
            }
            None => self.passes(input) == Some(true),
        }
    }

    /// Grows as `input` comes closer to failing it, if it has such a measure.
    pub fn closeness(self, input: &Input) -> Option<u64> {
        if let Solver::Listed(solver) = self.solver {
            solver.closeness(input.puzzle())
        } else {
            None
        }
    }

    /// On an input that it fails.
    pub fn run(self, input: &Input) -> Result<Run> {
        let attempt = match self.solver {
            Solver::Listed(solver) => Some(solver.attempt(input.puzzle(), self.way)),
            Solver::OfScale(it) => {
                input.workload().and_then(|work| it.ways[self.way].failure(work, input.time_limit))
            }
        };
        let (output, bad_ending) = match attempt {
            Some(Attempt::Answers(output)) => (output.into_bytes(), None),
            Some(Attempt::Crashes) => (Vec::new(), Some(BadEnding::Exited(1))),
            Some(Attempt::TimesOut) => {
                (Vec::new(), Some(BadEnding::Broke(Limit::Cpu(input.time_limit))))
            }
            _ => return Err(Diagnostic::new(format!("`{}` cannot tell", self.name()))),
        };
        Ok(Run { output, bad_ending, ..Run::default() })
    }
}
