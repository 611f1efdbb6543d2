//! The one problem that stands for every declaration.

use std::io::{self, Write};
use std::sync::Arc;

use puzzle_core::{Describe, Description, ParseError, Plain, Problem, SolveError, Source};
use serde::{Deserialize, Deserializer};

use crate::finding::Finding;
use crate::maze::Input;
use crate::rules::Rules;
use crate::{answer, draw, plain, read};

pub struct Declared;

/// The declaration fixes them. They are `None` only if deserialized, which `build_as` never does.
pub struct Options(pub Option<Arc<Rules>>);

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Ok(Self(None))
    }
}

impl Problem for Declared {
    // Each declaration has its own of these three.
    const NAME: &str = "declared";
    const SUMMARY: &str = "";
    const SAMPLE: &str = "";

    type Options = Options;
    type Instance = Input;
    type Answer = Vec<Finding>;

    fn parse(source: &mut Source, options: &Options) -> Result<Input, ParseError> {
        match &options.0 {
            Some(rules) => read::input(source, rules),
            None => Err(source.next_place().error("the variant has no declaration")),
        }
    }

    fn solve(input: &Input) -> Result<Self::Answer, SolveError> {
        let mut findings = Vec::with_capacity(input.tests.len());
        for (number, maze) in (input.first_number..).zip(&input.tests) {
            let finding = Finding::of(&input.rules, maze)?;
            if matches!(finding, Finding::NoRoute) && input.rules.no_route.is_none() {
                let test = match input.tests.len() {
                    1 => "the maze".to_owned(),
                    _ => format!("test {number}"),
                };
                let why = draw::why_no_route(&input.rules, maze);
                return Err(SolveError::new(format!(
                    "{test} has no route ({why}), and the declaration has no `no_route` to answer \
                     with"
                )));
            }
            findings.push(finding);
        }
        Ok(findings)
    }

    fn format(input: &Input, findings: &Self::Answer, out: &mut dyn Write) -> io::Result<()> {
        answer::write(input, findings, out)
    }
}

impl Plain for Declared {
    fn write_plain(input: &Input, out: &mut dyn Write) -> io::Result<()> {
        plain::write(input, out)
    }
}

impl Describe for Declared {
    fn describe(like: &Input) -> Description {
        Description::clone(&like.rules.description)
    }
}
