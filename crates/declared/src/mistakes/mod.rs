//! The ways to get a declared problem wrong. None is listed for one problem: each follows from its
//! rules.

mod between_tests;
mod method;
mod misreading;
mod of_edges;
mod of_rules;
mod of_wording;
mod workload;

use std::collections::HashMap;

use puzzle_core::space::Workload;
use puzzle_core::{Mistake, Mistakes};

use crate::answer;
use crate::finding::Finding;
use crate::maze::Input;
use crate::problem::{Declared, Options};
use crate::rules::{Rules, Tests};

impl Mistakes for Declared {
    fn mistakes(options: &Options) -> Vec<Mistake<Input>> {
        let Some(rules) = &options.0 else { return Vec::new() };
        let mut misreadings = of_wording::all(rules);
        if rules.terrain_moves.is_none() {
            misreadings.extend(of_rules::all(rules));
        }
        // Two rules may be about the same things.
        let mut uses = HashMap::new();
        for misreading in &mut misreadings {
            let count: &mut usize = uses.entry(misreading.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                misreading.name += &format!("-{count}");
            }
        }
        let mut mistakes = Vec::from_iter(
            misreadings.into_iter().filter_map(misreading::Misreading::into_mistake),
        );
        mistakes.extend(method::all(rules));
        if rules.terrain_moves.is_none() {
            mistakes.extend(of_edges::all(rules));
        }
        if rules.tests != Tests::One {
            mistakes.extend(between_tests::all(rules));
        }
        mistakes
    }

    fn workload(input: &Input) -> Option<Workload> {
        let mut tests = input.tests.iter().map(|maze| workload::of_test(&input.rules, maze));
        tests.try_fold(Workload::default(), |sum, test| Some(sum.then(test?)))
    }

    fn states(input: &Input) -> usize {
        input.tests.iter().map(|maze| workload::states(&input.rules, maze)).sum()
    }
}

/// The output for the first tests of `input`, as `rules` word it.
fn write(rules: &Rules, input: &Input, findings: impl IntoIterator<Item = Finding>) -> String {
    let mut output = String::new();
    for ((number, maze), finding) in (input.first_number..).zip(&input.tests).zip(findings) {
        output += answer::text(rules, maze, number, &finding).trim_end_matches('\n');
        output.push('\n');
    }
    output
}

/// A name of the declaration as a word of a mistake's name.
fn word(name: &str) -> String {
    let parts = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let word = Vec::from_iter(parts).join("-").to_lowercase();
    if word.is_empty() { "state".to_owned() } else { word }
}
