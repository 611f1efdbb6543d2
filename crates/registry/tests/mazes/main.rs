//! mouse and frog, seen through the same interface as the grader uses.

mod checkers;
mod oracle;
mod spellings;

use proptest::test_runner::{Config, RngSeed};
use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{ParseError, Source, Variant};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn parse(variant: &Variant, style: Option<&str>, input: &[u8]) -> Result<Puzzle, ParseError> {
    let mut options = Options::new();
    if let Some(style) = style {
        options.insert("style".into(), style.into());
    }
    variant.plugin().configure(&options).unwrap().parse(&mut Source::from_bytes(input))
}

fn solve(puzzle: &Puzzle) -> String {
    puzzle.solve().unwrap().into_string().unwrap()
}
