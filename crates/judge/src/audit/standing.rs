//! Says of each mistake whether a set catches it.

use std::collections::HashMap;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_core::host::MistakeInfo;
use puzzle_course::answer::Comparison;
use puzzle_course::{Case, CaseId, LimitChoices};

use super::constant::Constant;
use super::coverage::{Coverage, Scope};
use super::input::Input;
use super::pools::kinds;
use super::search::{Found, Search, Searched};
use super::shrinking::smallest;
use super::wrong_solvers::WrongProgram;
use crate::judgement::Judgement;
use crate::stress::Counterexample;
use crate::test::Test;

pub struct Audit {
    pub variant: String,
    pub cases: usize,
    pub mistakes: Vec<AuditedMistake>,
    /// The cases that catch nothing.
    pub idle: Vec<CaseId>,
    /// Those too large for most wrong solvers to be tried on, which catch no other.
    pub too_large: Vec<CaseId>,
    /// Those on which a failure loses no points.
    pub worthless: Vec<CaseId>,
    pub constant: Option<Constant>,
    /// Whether slow and small programs were looked for only in small mazes, for want of a bound.
    pub lacks_size_bound: bool,
    pub broken: Vec<(CaseId, Diagnostic)>,
}

pub struct AuditedMistake {
    pub info: MistakeInfo,
    pub standing: Standing,
}

pub enum Standing {
    /// Each of these cases fails it in some of its ways, and together they fail it in all.
    Caught { by: Vec<CaseId> },
    GetsThrough {
        /// A small input within the bounds, failed by a wrong program that passes every case.
        witness: Box<Counterexample>,
        /// Whether the cases do fail it in some other way, such as another order of moves.
        is_partly_caught: bool,
    },
    /// No input within the bounds was found on which it fails.
    Harmless,
    /// It could not be searched for, for this reason.
    Unknown(&'static str),
    /// The set lets it pass.
    Allowed,
}

/// `cases` are of one variant.
pub fn audit(cases: &[&Case], searched: &mut Searched) -> Result<Audit> {
    let scopes = guarded(|| Scope::all(cases))?;
    let mut coverage = Coverage::of(&scopes);
    let variant = scopes.first().map_or("", |scope| scope.terms.setup.name()).to_owned();

    let mut open = Vec::new();
    for scope in &scopes {
        let found = guarded(|| Ok(search(scope, coverage.uncaught(&scope.terms), searched)))?;
        open.extend(found.into_iter().map(|(program, found)| (scope, program, found)));
    }
    coverage.try_large_cases(&scopes, |program| {
        open.iter().any(|(_, it, _)| it.key() == program.key())
    });
    open.retain(|(_, program, _)| !coverage.caught.contains(&program.key()));

    let mut mistakes: Vec<AuditedMistake> = Vec::new();
    for info in scopes.iter().flat_map(|scope| &scope.terms.solvers).map(|solver| solver.info()) {
        if mistakes.iter().any(|listed| listed.info.name == info.name) {
            continue;
        }
        let own = open.iter().filter(|(_, program, _)| program.name() == info.name);
        let gravest = own.min_by_key(|(.., found)| !matches!(found, Found::Witness(_)));
        let standing = match (gravest, coverage.cases_that_catch(&info.name)) {
            (Some((scope, program, Found::Witness(input))), by) => {
                let witness = guarded(|| witness(*program, Arc::clone(input), scope))?;
                Standing::GetsThrough { witness, is_partly_caught: !by.is_empty() }
            }
            (Some((.., Found::Unknown(why))), _) => Standing::Unknown(why),
            _ if scopes.iter().any(|scope| scope.terms.allows(&info.name)) => Standing::Allowed,
            (_, []) => Standing::Harmless,
            (_, by) => Standing::Caught { by: by.to_vec() },
        };
        mistakes.push(AuditedMistake { info: info.clone(), standing });
    }
    let has_scale =
        |scope: &Scope| scope.terms.programs().iter().any(|it| it.shortfall().is_some());
    let lacks_size_bound =
        scopes.iter().any(|scope| has_scale(scope) && !scope.terms.bounds_a_size());
    let [idle, too_large] = coverage.idle();
    let Coverage { worthless, broken, constant, .. } = coverage;
    Ok(Audit {
        variant,
        cases: cases.len(),
        mistakes,
        idle,
        too_large,
        worthless,
        constant,
        lacks_size_bound,
        broken,
    })
}

/// Those of `programs` that are not harmless.
fn search<'s>(
    scope: &Scope,
    programs: Vec<WrongProgram<'s>>,
    searched: &mut Searched,
) -> Vec<(WrongProgram<'s>, Found)> {
    if programs.is_empty() {
        return Vec::new();
    }
    let likes = kinds(&scope.cases, scope.terms.setup, scope.terms.bounds);
    let found = Search::new(&scope.terms, likes).witnesses(&programs, searched);
    programs.into_iter().zip(found).filter(|(_, found)| !matches!(found, Found::Nothing)).collect()
}

/// Adds one for each mistake that gets through and has none yet, by the mistake's name.
pub(super) fn find_witnesses(
    scope: &Scope,
    mut uncaught: Vec<WrongProgram>,
    witnesses: &mut HashMap<String, Box<Counterexample>>,
) -> Result<()> {
    uncaught.retain(|program| !witnesses.contains_key(program.name()));
    for (program, found) in search(scope, uncaught, &mut Searched::default()) {
        if let Found::Witness(input) = found
            && !witnesses.contains_key(program.name())
        {
            witnesses.insert(program.name().to_owned(), witness(program, input, scope)?);
        }
    }
    Ok(())
}

/// `input` made small.
fn witness(program: WrongProgram, input: Arc<Input>, scope: &Scope) -> Result<Box<Counterexample>> {
    counterexample(program, &smallest(input, &[program], &scope.terms), scope)
}

pub(super) fn counterexample(
    program: WrongProgram,
    input: &Input,
    scope: &Scope,
) -> Result<Box<Counterexample>> {
    let Some(test) = Test::of_generated(scope.terms.setup, &input.text, LimitChoices::default())?
    else {
        let refused = Diagnostic::new("the variant refuses an input that it has made itself");
        return Err(refused.with_listing(&input.text));
    };
    let run = program.run(input)?;
    let judgement = Judgement::of(&run, &test, Comparison::Checker);
    Ok(Box::new(Counterexample { test, run, judgement }))
}
