//! The one problem that stands for every declaration.

use std::io::{self, Write};
use std::sync::Arc;

use puzzle_core::grid::Route;
use puzzle_core::space::Space;
use puzzle_core::{ParseError, Plain, Problem, SolveError, Source};
use serde::{Deserialize, Deserializer};

use crate::maze::Input;
use crate::rules::Rules;
use crate::{answer, plain, read};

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
    type Answer = Vec<Option<Route>>;

    fn parse(source: &mut Source, options: &Options) -> Result<Input, ParseError> {
        match &options.0 {
            Some(rules) => read::input(source, rules),
            None => Err(source.next_place().error("the variant has no declaration")),
        }
    }

    fn solve(input: &Input) -> Result<Self::Answer, SolveError> {
        let mut routes = Vec::with_capacity(input.tests.len());
        for (number, maze) in (input.first_number..).zip(&input.tests) {
            let terrain = maze.terrain(&input.rules);
            let route = terrain.best_route()?;
            if route.is_none() && input.rules.no_route.is_none() {
                let test = match input.tests.len() {
                    1 => "the maze".to_owned(),
                    _ => format!("test {number}"),
                };
                let why = terrain.why_no_route();
                return Err(SolveError::new(format!(
                    "{test} has no route ({why}), and the declaration has no `no_route` to answer \
                     with"
                )));
            }
            routes.push(route);
        }
        Ok(routes)
    }

    fn format(input: &Input, routes: &Self::Answer, out: &mut dyn Write) -> io::Result<()> {
        answer::write(input, routes, out)
    }
}

impl Plain for Declared {
    fn write_plain(input: &Input, out: &mut dyn Write) -> io::Result<()> {
        plain::write(input, out)
    }
}
