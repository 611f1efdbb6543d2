//! The shipped declarations, and the inputs that are made up for them.

use std::collections::BTreeSet;
use std::path::Path;

use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{Source, Variant, conformance};
use puzzle_declared::EXAMPLES;

fn text_of(name: &str) -> &'static str {
    EXAMPLES.iter().find(|(known, _)| *known == name).unwrap().1
}

fn variants() -> impl Iterator<Item = Variant> {
    EXAMPLES.iter().map(|(name, text)| puzzle_declared::variant(name, text).unwrap())
}

fn parse(variant: &Variant, text: &str) -> Puzzle {
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    parser.parse(&mut Source::from_bytes(text.as_bytes())).unwrap_or_else(|e| panic!("{e}\n{text}"))
}

fn generated(variant: &Variant, family: &str, size: u64, seed: u64) -> String {
    variant.plugin().generate(family, size, seed).unwrap().into_string().unwrap()
}

#[test]
fn every_file_is_listed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/declared/variants");
    let files =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let listed = EXAMPLES.iter().map(|(name, _)| format!("{name}.toml"));
    assert_eq!(BTreeSet::from_iter(files), BTreeSet::from_iter(listed));
}

#[test]
fn each_passes_the_conformance_suite() {
    for variant in variants() {
        conformance::check(&variant).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn families_keep_the_promises_and_never_change() {
    let mut checksum = 0_u32;
    for variant in variants() {
        let info = variant.plugin().info();
        for family in &info.families {
            let inputs = BTreeSet::from_iter(
                (0..10).map(|seed| generated(&variant, family, 3 + seed, seed)),
            );
            assert!(inputs.len() > 3 || family == &"serpentine", "{family} of {}", info.name);
            for input in inputs {
                let puzzle = parse(&variant, &input);
                assert!(
                    puzzle.breach(&info.promised).is_none() && puzzle.solve().is_ok(),
                    "{input}"
                );
                checksum = input
                    .bytes()
                    .fold(checksum, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
            }
        }
    }
    // Users store seeds.
    assert_eq!(checksum, 3738918206);
}

#[test]
fn shrinking_keeps_the_promises() {
    for name in ["luogu-p1825", "aoc-2024-16", "boj-14442", "boj-6593", "luogu-p1605", "boj-7576"] {
        let variant = puzzle_declared::variant(name, text_of(name)).unwrap();
        let mut input = generated(&variant, "random", 6, 2);
        let first = input.clone();
        loop {
            let simpler = Vec::from_iter(
                parse(&variant, &input).shrink().map(|it| it.into_string().unwrap()),
            );
            for puzzle in simpler.iter().map(|text| parse(&variant, text)) {
                assert!(
                    puzzle.breach(&variant.plugin().info().promised).is_none()
                        && puzzle.solve().is_ok()
                );
            }
            let Some(next) = simpler.into_iter().next() else { break };
            input = next;
        }
        assert_ne!(input, first);
    }
}

#[test]
fn the_rules_matter_in_most_generated_inputs() {
    for (name, rule, without) in [
        ("boj-1194", "cell in keys", "true"),
        ("boj-14442", "broken += 1", "broken += 99"),
        ("boj-1600", "jumps += 1", "jumps += 99"),
        ("boj-4179", "time < fire", "true"),
        ("abc184-e", r#"{ portal = "optional" }"#, "1"),
        ("aoc-2022-12", "cell <= from + 1", "true"),
    ] {
        let texts = [text_of(name).to_owned(), text_of(name).replace(rule, without)];
        let [ruled, free] = texts.map(|text| puzzle_declared::variant(name, &text).unwrap());
        let inputs = (0..40).map(|seed| generated(&ruled, "random", 12, seed));
        let differing =
            inputs.filter(|input| ruled.answer(input).ok() != free.answer(input).ok()).count();
        assert!(differing > 20, "{name}: {differing} of 40");
    }
}
