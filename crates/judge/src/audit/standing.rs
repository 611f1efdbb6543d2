//! Says of each mistake whether a set catches it.

use std::collections::HashMap;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_core::host::MistakeInfo;
use puzzle_course::answer::Comparison;
use puzzle_course::{Case, CaseId, LimitChoices};

use super::completion::smallest;
use super::coverage::{Coverage, Scope};
use super::search::{Search, kinds};
use super::wrong_solvers::WrongProgram;
use crate::contestant::Contestant;
use crate::judgement::Judgement;
use crate::stress::Counterexample;
use crate::test::Test;

pub struct Audit {
    pub variant: String,
    pub cases: usize,
    pub mistakes: Vec<AuditedMistake>,
    /// The cases that catch nothing.
    pub idle: Vec<CaseId>,
    /// The cases that the wrong solvers do not take on.
    pub too_large: Vec<CaseId>,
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
}

/// `cases` are of one variant.
pub fn audit(cases: &[&Case]) -> Result<Audit> {
    let scopes = Scope::all(cases);
    let coverage = Coverage::of(&scopes);
    let variant = scopes.first().map_or("", |scope| scope.setup.name()).to_owned();

    let mut witnesses = HashMap::new();
    for scope in &scopes {
        guarded(|| find_witnesses(scope, coverage.uncaught(&scope.solvers), &mut witnesses))?;
    }
    let mut mistakes: Vec<AuditedMistake> = Vec::new();
    for solver in scopes.iter().flat_map(|scope| &scope.solvers) {
        let info = solver.info();
        if mistakes.iter().any(|listed| listed.info.name == info.name) {
            continue;
        }
        let standing = match (witnesses.remove(&info.name), coverage.cases_that_catch(&info.name)) {
            (Some(witness), by) => {
                Standing::GetsThrough { witness, is_partly_caught: !by.is_empty() }
            }
            (None, []) => Standing::Harmless,
            (None, by) => Standing::Caught { by: by.to_vec() },
        };
        mistakes.push(AuditedMistake { info: info.clone(), standing });
    }
    let Coverage { idle, too_large, broken, .. } = coverage;
    Ok(Audit { variant, cases: cases.len(), mistakes, idle, too_large, broken })
}

/// Adds one for each mistake that gets through and has none yet, by the mistake's name.
pub(super) fn find_witnesses(
    scope: &Scope,
    mut uncaught: Vec<WrongProgram>,
    witnesses: &mut HashMap<String, Box<Counterexample>>,
) -> Result<()> {
    uncaught.retain(|program| !witnesses.contains_key(program.name()));
    if uncaught.is_empty() {
        return Ok(());
    }
    let likes = kinds(&scope.cases, scope.setup, scope.bounds);
    let search = Search::new(&likes, scope.setup, scope.bounds);
    for (&program, found) in uncaught.iter().zip(search.witnesses(&uncaught)) {
        if let Some(input) = found
            && !witnesses.contains_key(program.name())
        {
            let input = smallest(input, &[program], scope.setup, scope.bounds);
            witnesses.insert(program.name().to_owned(), witness(program, &input.text, scope)?);
        }
    }
    Ok(())
}

pub(super) fn witness(
    program: WrongProgram,
    input: &str,
    scope: &Scope,
) -> Result<Box<Counterexample>> {
    let Some(test) = Test::of_generated(scope.setup, input, LimitChoices::default())? else {
        let refused = Diagnostic::new("the variant refuses an input that it has made itself");
        return Err(refused.with_listing(input));
    };
    let run = program.run(&test)?;
    let judgement = Judgement::of(&run, &test, Comparison::Checker);
    Ok(Box::new(Counterexample { test, run, judgement }))
}
