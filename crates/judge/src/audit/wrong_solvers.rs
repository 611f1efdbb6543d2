//! A variant's mistakes as contestants.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::Attempt;
use puzzle_core::host::WrongSolver;
use puzzle_course::answer::{Assessment, Comparison, Reference};
use puzzle_runner::{BadEnding, Limit};

use crate::contestant::Contestant;
use crate::run::Run;
use crate::test::Test;

/// One of the programs that a mistake stands for.
#[derive(Clone, Copy)]
pub struct WrongProgram<'a> {
    pub solver: &'a WrongSolver,
    pub way: usize,
}

/// A mistake's name and a way, which mean the same under any options.
pub type ProgramKey = (String, usize);

impl<'a> WrongProgram<'a> {
    /// In the order of `solvers`.
    pub fn all(solvers: &'a [WrongSolver]) -> Vec<Self> {
        let mut programs = Vec::new();
        for solver in solvers {
            programs.extend((0..solver.info().ways).map(|way| Self { solver: &*solver, way }));
        }
        programs
    }

    pub fn name(self) -> &'a str {
        &self.solver.info().name
    }

    pub fn key(self) -> ProgramKey {
        (self.name().to_owned(), self.way)
    }

    /// `None` if there is no telling. A shortcut for judging its run, as searches do it so often.
    pub fn passes(self, reference: &Reference) -> Option<bool> {
        match self.solver.attempt(reference.puzzle(), self.way) {
            Attempt::Answers(output) => Some(!matches!(
                reference.assess(&output, Comparison::Checker),
                Assessment::Wrong(_)
            )),
            Attempt::Crashes | Attempt::TimesOut => Some(false),
            _ => None,
        }
    }

    pub fn fails(self, reference: &Reference) -> bool {
        self.passes(reference) == Some(false)
    }
}

impl Contestant for WrongProgram<'_> {
    fn run(&self, test: &Test) -> Result<Run> {
        let (output, bad_ending) = match self.solver.attempt(test.reference.puzzle(), self.way) {
            Attempt::Answers(output) => (output.into_bytes(), None),
            Attempt::Crashes => (Vec::new(), Some(BadEnding::Exited(1))),
            Attempt::TimesOut => (Vec::new(), Some(BadEnding::Broke(Limit::Cpu(test.limits.cpu)))),
            _ => return Err(Diagnostic::new(format!("`{}` cannot tell", self.name()))),
        };
        Ok(Run { output, bad_ending, ..Run::default() })
    }
}
