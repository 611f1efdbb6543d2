//! The mistakes that a set caught, and that get through it after a change.
//!
//! It gives what two whole audits would. But only the programs that the lost cases failed are run on
//! the other cases, and each only until one fails it.

use std::collections::{BTreeSet, HashMap};

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_core::host::MistakeInfo;
use puzzle_course::{Case, CaseId};
use rayon::prelude::*;

use super::coverage::{Coverage, Scope, failing};
use super::input::Input;
use super::standing::{counterexample, find_witnesses};
use super::wrong_solvers::{ProgramKey, WrongProgram};
use crate::stress::Counterexample;

/// Most programs fail early, so the first batch of cases is small, and each is twice the last.
const FIRST_BATCH: usize = 4;

/// The cases of one variant that are worth points. The set was `gone` and `untouched`, and is `come` and `untouched`.
pub struct SetChange<'a> {
    /// Those of `gone` that have no equal in `come`.
    pub lost: Vec<&'a Case<'a>>,
    pub gone: Vec<&'a Case<'a>>,
    pub come: Vec<&'a Case<'a>>,
    pub untouched: Vec<&'a Case<'a>>,
}

pub struct Loss {
    pub mistake: MistakeInfo,
    /// Those of the lost cases that failed it. There is at least one.
    pub was_caught_by: Vec<CaseId>,
    pub witness: Box<Counterexample>,
}

struct Programs(BTreeSet<ProgramKey>);

impl SetChange<'_> {
    pub fn losses(&self) -> Result<Vec<Loss>> {
        let lost = Scope::all(&self.lost)?;
        let mut coverage = Coverage::of_paying(&lost);
        coverage.try_large_cases(&lost, |_| true);
        let now = Scope::all(&[&self.come[..], &self.untouched].concat())?;
        let mut escaped = Programs(coverage.caught.clone()).passing(&now);
        if escaped.0.is_empty() {
            return Ok(Vec::new());
        }

        // A mistake that got through in another of its ways was not caught at all.
        let before = Scope::all(&[&self.gone[..], &self.untouched].concat())?;
        let all = before.iter().flat_map(|scope| scope.terms.programs());
        let of_escaped =
            all.filter(|program| escaped.0.iter().any(|(name, _)| name == program.name()));
        let other_ways = Programs(
            of_escaped
                .map(WrongProgram::key)
                .filter(|key| !coverage.caught.contains(key))
                .collect(),
        );
        let mut got_through = HashMap::new();
        other_ways.passing(&before).find_witnesses(&before, &mut got_through)?;
        escaped.0.retain(|(name, _)| !got_through.contains_key(name));

        // A set that has no case left is held to the options and bounds that it had.
        let scopes = if now.is_empty() { &lost } else { &now };
        let mut witnesses = HashMap::new();
        for scope in scopes {
            for program in escaped.within(scope) {
                if !witnesses.contains_key(program.name()) {
                    let ids = coverage.cases_that_catch(program.name());
                    let found = guarded(|| self.lost_witness(program, ids, scope))?;
                    witnesses.extend(found.map(|witness| (program.name().to_owned(), witness)));
                }
            }
        }
        escaped.find_witnesses(scopes, &mut witnesses)?;

        let mut losses = Vec::new();
        for solver in lost.iter().flat_map(|scope| &scope.terms.solvers) {
            let mistake = solver.info();
            if let Some(witness) = witnesses.remove(&mistake.name) {
                let was_caught_by = coverage.cases_that_catch(&mistake.name).to_vec();
                losses.push(Loss { mistake: mistake.clone(), was_caught_by, witness });
            }
        }
        Ok(losses)
    }

    /// One of the lost cases `ids`, if it still fails `program` under the options and bounds of
    /// `scope`. That saves a search, and shows the reviewer what was lost.
    fn lost_witness(
        &self,
        program: WrongProgram,
        ids: &[CaseId],
        scope: &Scope,
    ) -> Result<Option<Box<Counterexample>>> {
        for case in self.lost.iter().filter(|old| ids.contains(&old.id)) {
            if let Ok(puzzle) = scope.terms.setup.parse_bytes(&case.input_as_written()?)
                && puzzle.breach(scope.terms.bounds).is_none()
                && let Some(input) = Input::new(puzzle, scope.terms.time_limit)
                && program.fails(&input)
                && scope.terms.is_fair(&input)
            {
                return counterexample(program, &input, scope).map(Some);
            }
        }
        Ok(None)
    }
}

impl Programs {
    fn within<'s>(&self, scope: &'s Scope) -> Vec<WrongProgram<'s>> {
        let mut programs = scope.terms.programs();
        programs.retain(|&program| self.0.contains(&program.key()));
        programs
    }

    /// Those that no case fails. A broken case fails none.
    fn passing(mut self, scopes: &[Scope]) -> Self {
        for scope in scopes {
            let (mut cases, mut batch_size) = (&scope.cases[..], FIRST_BATCH);
            let mut programs = self.within(scope);
            while !cases.is_empty() && !programs.is_empty() {
                let (batch, rest) = cases.split_at(batch_size.min(cases.len()));
                let failed =
                    batch.par_iter().filter_map(|case| guarded(|| failing(&programs, case)).ok());
                for program in failed.flatten_iter().collect::<Vec<_>>() {
                    self.0.remove(&program.key());
                }
                (cases, batch_size, programs) = (rest, 2 * batch_size, self.within(scope));
            }
        }
        self
    }

    fn find_witnesses(
        &self,
        scopes: &[Scope],
        witnesses: &mut HashMap<String, Box<Counterexample>>,
    ) -> Result<()> {
        for scope in scopes {
            guarded(|| find_witnesses(scope, self.within(scope), witnesses))?;
        }
        Ok(())
    }
}
