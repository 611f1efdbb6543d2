//! Runs the wrong programs on the cases.

use std::collections::{BTreeSet, HashMap, HashSet};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::order::grouped;
use puzzle_course::{Case, CaseId};
use rayon::prelude::*;

use super::constant::{self, Answer, Constant};
use super::input::Input;
use super::search::Terms;
use super::wrong_solvers::{ProgramKey, WrongProgram};

/// Cases that have the same options, bounds and allowed mistakes.
pub struct Scope<'a> {
    pub terms: Terms<'a>,
    pub cases: Vec<&'a Case<'a>>,
}

#[derive(Default)]
pub struct Coverage {
    pub caught: BTreeSet<ProgramKey>,
    /// By the mistake's name.
    catchers: HashMap<String, Vec<CaseId>>,
    /// Those that only the mistakes of scale have been tried on.
    large: Vec<CaseId>,
    small: Vec<CaseId>,
    /// Those on which a failure loses no points.
    pub worthless: Vec<CaseId>,
    pub broken: Vec<(CaseId, Diagnostic)>,
    /// Of the largest maze that is worth points.
    pub most_cells: u64,
    pub constant: Option<Constant>,
}

/// What is kept of one case.
struct Tried<'s> {
    failed: Vec<WrongProgram<'s>>,
    is_large: bool,
    cells: u64,
    answer: Answer,
}

impl<'a> Scope<'a> {
    pub fn all(cases: &[&'a Case<'a>]) -> Result<Vec<Self>> {
        let allowed = |case: &'a Case| Vec::from_iter(case.allowed.iter().map(|name| &name.value));
        let mut scopes = Vec::new();
        for cases in grouped(cases.iter().copied(), |&case| {
            (&case.setup.options, &case.bounds, allowed(case))
        }) {
            let Case { setup, bounds, allowed, .. } = cases[0];
            // The limit that most of them have, which a new case would have too.
            let limits = grouped(&cases, |case| case.limits.cpu_time());
            let usual = limits
                .iter()
                .rev()
                .max_by_key(|alike| alike.len())
                .map_or(cases[0], |alike| alike[0]);
            scopes.push(Self {
                terms: Terms::new(setup, bounds, usual.limits.cpu_time(), allowed)?,
                cases,
            });
        }
        Ok(scopes)
    }
}

/// Those of `cases` on which a failure loses points, their own or their group's.
pub fn paying<'c, 'a>(cases: &[&'c Case<'a>]) -> Vec<&'c Case<'a>> {
    let has_points = |case: &Case| case.points.get() > 0.0;
    let groups: HashSet<_> =
        cases.iter().filter(|case| has_points(case)).flat_map(|case| &case.group).collect();
    let pays = |case: &&Case| {
        has_points(case) || case.group.as_ref().is_some_and(|it| groups.contains(it))
    };
    cases.iter().copied().filter(pays).collect()
}

impl Coverage {
    pub fn of(scopes: &[Scope]) -> Self {
        let all = Vec::from_iter(scopes.iter().flat_map(|scope| scope.cases.iter().copied()));
        let paying: HashSet<_> = paying(&all).into_iter().map(|case| &case.id).collect();
        Self::counting(scopes, |id| paying.contains(id))
    }

    /// Of cases that are known to be worth points, in a group or alone.
    pub fn of_paying(scopes: &[Scope]) -> Self {
        Self::counting(scopes, |_| true)
    }

    fn counting(scopes: &[Scope], pays: impl Fn(&CaseId) -> bool + Sync) -> Self {
        let (mut coverage, mut answers) = (Self::default(), Vec::new());
        for scope in scopes {
            let programs = scope.terms.programs();
            let attempt = |case: &&Case| {
                let programs = if pays(&case.id) { &programs[..] } else { &[] };
                guarded(|| Ok(Tried::of(programs, &Input::of_case(case)?)))
            };
            let tried: Vec<_> = scope.cases.par_iter().with_max_len(1).map(attempt).collect();
            for (&case, tried) in scope.cases.iter().zip(tried) {
                match tried {
                    Err(error) => coverage.broken.push((case.id.clone(), error)),
                    Ok(_) if !pays(&case.id) => coverage.worthless.push(case.id.clone()),
                    Ok(Tried { failed, is_large, cells, answer }) => {
                        coverage.record(&case.id, &failed);
                        if is_large { &mut coverage.large } else { &mut coverage.small }
                            .push(case.id.clone());
                        coverage.most_cells = coverage.most_cells.max(cells);
                        answers.push((case, answer));
                    }
                }
            }
        }
        Self { constant: constant::best(&answers), ..coverage }
    }

    /// Runs on them the listed programs that are `wanted`, each until one catches it.
    pub fn try_large_cases(&mut self, scopes: &[Scope], wanted: impl Fn(WrongProgram) -> bool) {
        for scope in scopes {
            for case in &scope.cases {
                if !self.large.contains(&case.id) {
                    continue;
                }
                let mut programs = self.uncaught(&scope.terms);
                programs.retain(|&program| program.shortfall().is_none() && wanted(program));
                if programs.is_empty() {
                    break;
                }
                self.record(&case.id, &guarded(|| failing(&programs, case)).unwrap_or_default());
            }
        }
    }

    fn record(&mut self, id: &CaseId, failed: &[WrongProgram]) {
        for program in failed {
            self.caught.insert(program.key());
            let cases = self.catchers.entry(program.name().to_owned()).or_default();
            if cases.last() != Some(id) {
                cases.push(id.clone());
            }
        }
    }

    /// Those that pass every case, and are not allowed to.
    pub fn uncaught<'s>(&self, terms: &'s Terms) -> Vec<WrongProgram<'s>> {
        let mut programs = terms.programs();
        programs.retain(|program| !self.caught.contains(&program.key()));
        programs
    }

    /// The cases that fail the mistake in at least one of its ways.
    pub fn cases_that_catch(&self, name: &str) -> &[CaseId] {
        self.catchers.get(name).map_or(&[], Vec::as_slice)
    }

    /// The small cases, and the large ones, that have caught nothing.
    pub fn idle(&self) -> [Vec<CaseId>; 2] {
        let busy: HashSet<_> = self.catchers.values().flatten().collect();
        [&self.small, &self.large]
            .map(|ids| ids.iter().filter(|id| !busy.contains(id)).cloned().collect())
    }
}

impl<'s> Tried<'s> {
    fn of(programs: &[WrongProgram<'s>], input: &Input) -> Self {
        let is_tried = |program: &WrongProgram| !input.is_large() || program.shortfall().is_some();
        Self {
            failed: programs.iter().copied().filter(|it| is_tried(it) && it.fails(input)).collect(),
            is_large: input.is_large(),
            cells: if programs.is_empty() { 0 } else { input.cells() },
            answer: constant::answer(input.reference.text()),
        }
    }
}

pub fn failing<'s>(programs: &[WrongProgram<'s>], case: &Case) -> Result<Vec<WrongProgram<'s>>> {
    let input = Input::of_case(case)?;
    let least = if input.is_large() { 1 } else { usize::MAX };
    Ok(programs
        .par_iter()
        .with_min_len(least)
        .filter(|program| program.fails(&input))
        .copied()
        .collect())
}
