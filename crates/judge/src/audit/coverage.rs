//! Runs every wrong program on every case.

use std::collections::{BTreeSet, HashMap};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::order::grouped;
use puzzle_core::Bounds;
use puzzle_core::host::WrongSolver;
use puzzle_course::answer::Reference;
use puzzle_course::{Case, CaseId, Setup};
use rayon::prelude::*;

use super::wrong_solvers::{ProgramKey, WrongProgram};

/// Cases that have the same options and the same bounds.
pub struct Scope<'a> {
    pub setup: &'a Setup<'a>,
    pub bounds: &'a Bounds,
    pub solvers: Vec<WrongSolver>,
    pub cases: Vec<&'a Case<'a>>,
}

#[derive(Default)]
pub struct Coverage {
    pub caught: BTreeSet<ProgramKey>,
    /// By the mistake's name.
    catchers: HashMap<String, Vec<CaseId>>,
    pub idle: Vec<CaseId>,
    pub too_large: Vec<CaseId>,
    pub broken: Vec<(CaseId, Diagnostic)>,
}

impl<'a> Scope<'a> {
    pub fn all(cases: &[&'a Case<'a>]) -> Vec<Self> {
        let mut scopes = Vec::new();
        for cases in grouped(cases.iter().copied(), |case| (&case.setup.options, &case.bounds)) {
            let Case { setup, bounds, .. } = cases[0];
            scopes.push(Self { setup, bounds, solvers: setup.mistakes(), cases });
        }
        scopes
    }
}

impl Coverage {
    pub fn of(scopes: &[Scope]) -> Self {
        let mut coverage = Self::default();
        for scope in scopes {
            let programs = WrongProgram::all(&scope.solvers);
            let cases = scope.cases.par_iter();
            let failed: Vec<_> = cases.map(|case| guarded(|| failing(&programs, case))).collect();
            for (Case { id, .. }, failed) in scope.cases.iter().zip(failed) {
                match failed {
                    Ok(Some(failed)) => coverage.record(id, &failed),
                    Ok(None) => coverage.too_large.push(id.clone()),
                    Err(error) => coverage.broken.push((id.clone(), error)),
                }
            }
        }
        coverage
    }

    fn record(&mut self, id: &CaseId, failed: &[WrongProgram]) {
        if failed.is_empty() {
            self.idle.push(id.clone());
        }
        for program in failed {
            self.caught.insert(program.key());
            let cases = self.catchers.entry(program.name().to_owned()).or_default();
            if cases.last() != Some(id) {
                cases.push(id.clone());
            }
        }
    }

    /// Those of `solvers`' programs that pass every case.
    pub fn uncaught<'s>(&self, solvers: &'s [WrongSolver]) -> Vec<WrongProgram<'s>> {
        let mut programs = WrongProgram::all(solvers);
        programs.retain(|program| !self.caught.contains(&program.key()));
        programs
    }

    /// The cases that fail the mistake in at least one of its ways.
    pub fn cases_that_catch(&self, name: &str) -> &[CaseId] {
        self.catchers.get(name).map_or(&[], Vec::as_slice)
    }
}

/// `None` if no program can tell what it would do.
pub fn failing<'s>(
    programs: &[WrongProgram<'s>],
    case: &Case,
) -> Result<Option<Vec<WrongProgram<'s>>>> {
    let reference = Reference::of_case(case)?;
    let (mut failed, mut is_audited) = (Vec::new(), false);
    for &program in programs {
        let passes = program.passes(&reference);
        is_audited |= passes.is_some();
        if passes == Some(false) {
            failed.push(program);
        }
    }
    Ok(is_audited.then_some(failed))
}
