//! What the chosen cases have in common, as one problem.

use std::collections::BTreeMap;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::host::Promise;
use puzzle_course::{Case, Setup};
use puzzle_judge::{JudgeCase, Test};

use crate::validator;

pub struct Problem<'a> {
    pub setup: &'a Setup<'a>,
    /// The narrowest that all the cases' sets promise.
    pub bounds: BTreeMap<&'a str, Promise>,
    pub cases: Vec<ProblemCase<'a>>,
}

pub struct ProblemCase<'a> {
    pub case: &'a Case<'a>,
    pub test: Test,
    pub is_sample: bool,
}

impl<'a> Problem<'a> {
    pub fn of(chosen: &'a [JudgeCase<'a>]) -> Result<Self> {
        let cases = chosen.iter().map(ProblemCase::of).collect::<Result<Vec<_>>>()?;
        let first = cases.first().ok_or_else(|| Diagnostic::new("no case is chosen"))?;
        let setup = &first.case.setup;
        let mut bounds: BTreeMap<_, _> = first.case.bounds.iter().collect();
        for other in &cases {
            if other.case.setup.options != setup.options {
                return Err(Diagnostic::new(format!(
                    "{} and {} have different options, and a Kattis problem has one checker; \
                     choose with a filter",
                    first.case.id, other.case.id
                )));
            }
            bounds.retain(|name, promise| match promise {
                Promise::Flag(holds) => *holds && other.case.bounds.holds(name),
                Promise::Range { least, most } => {
                    let Some(range) = other.case.bounds.range(name) else { return false };
                    (*least, *most) = (*range.start().min(least), *range.end().max(most));
                    true
                }
            });
        }
        Ok(Self { setup, bounds, cases })
    }
}

impl<'a> ProblemCase<'a> {
    fn of(chosen: &'a JudgeCase<'a>) -> Result<Self> {
        let (case, test) = (chosen.case.as_ref().map_err(Clone::clone)?, chosen.test()?);
        // The package's own validator would reject it.
        if let Some(objection) =
            validator::objection(case.id.as_str(), &test.input, &case.setup, &case.bounds)?
        {
            return Err(objection);
        }
        let is_sample = !chosen.is_hidden() && case.tags.iter().any(|tag| tag == "sample");
        Ok(Self { case, test, is_sample })
    }
}
