//! What the chosen cases have in common, as one problem.

use std::collections::BTreeMap;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::Bounds;
use puzzle_core::host::Promise;
use puzzle_course::{Case, Marking, Setup};
use puzzle_judge::{JudgeCase, Test};

pub struct Problem<'a> {
    /// Of the first case.
    pub setup: &'a Setup<'a>,
    /// The narrowest that all the cases' sets promise.
    pub bounds: Bounds,
    pub marking: Marking,
    /// There is at least one.
    pub cases: Vec<ProblemCase<'a>>,
}

pub struct ProblemCase<'a> {
    pub case: &'a Case<'a>,
    pub test: Test,
    pub is_hidden: bool,
    pub is_sample: bool,
}

/// A problem's statement, in each form that someone takes.
pub struct Statement {
    pub html: String,
    pub markdown: String,
    /// Without the samples, which a judge adds.
    pub latex: String,
}

impl<'a> Problem<'a> {
    pub fn of(chosen: &'a [JudgeCase<'a>]) -> Result<Self> {
        let cases = chosen.iter().map(ProblemCase::of).collect::<Result<Vec<_>>>()?;
        let first = cases.first().ok_or_else(|| Diagnostic::new("no case is chosen"))?;
        let mut promises: BTreeMap<_, _> = first.case.bounds.iter().collect();
        for other in &cases {
            promises.retain(|name, promise| match promise {
                Promise::Flag(holds) => *holds && other.case.bounds.holds(name),
                Promise::Range { least, most } => {
                    let Some(range) = other.case.bounds.range(name) else { return false };
                    (*least, *most) = (*range.start().min(least), *range.end().max(most));
                    true
                }
            });
        }
        let mut bounds = Bounds::default();
        for (name, promise) in promises {
            bounds.insert(name, promise);
        }
        Ok(Self { setup: &first.case.setup, bounds, marking: JudgeCase::marking(chosen)?, cases })
    }

    /// A `set.toml` with the variant and the bounds.
    pub(super) fn set_file(&self) -> String {
        let mut set = format!("variant = \"{}\"\n\n[bounds]\n", self.setup.name());
        for (name, promise) in self.bounds.iter() {
            let key = if name.is_ascii() { name.to_owned() } else { format!("\"{name}\"") };
            set += &match promise {
                Promise::Range { least, most } => format!("{key} = [{least}, {most}]\n"),
                Promise::Flag(holds) => format!("{key} = {holds}\n"),
            };
        }
        set
    }
}

impl<'a> ProblemCase<'a> {
    fn of(chosen: &'a JudgeCase<'a>) -> Result<Self> {
        let (case, test) = (chosen.case.as_ref().map_err(Clone::clone)?, chosen.test()?);
        let is_hidden = chosen.is_hidden();
        let is_sample = !is_hidden && case.tags.iter().any(|tag| tag == "sample");
        Ok(Self { case, test, is_hidden, is_sample })
    }
}
