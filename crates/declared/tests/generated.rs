//! Inputs that are made up obey their declaration, however odd it is.

use std::collections::BTreeSet;

use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{Attempt, Rng, Source, Variant, conformance};

/// Each has all but `summary`.
const DECLARATIONS: [&str; 6] = [
    r##"input = "{rows} {cols}\n{grid}"
    cells = { "." = 1, "~" = 4, "#" = "wall", "T" = "wall" }
    start = "A"
    goal = "B"
    answer = "{cost}\n{letters}"
    accept = "first"
    sample = "1 3\nA~B"
    "##,
    r#"input = "{size}\n{grid}"
    cells = "costs"
    spaced = true
    count_start = true
    tests = "until-zero"
    answer = "Cave {test}: {cost}"
    sample = "2\n1 300\n2 0\n0"
    bounds = { rows = [2, 9], costs = [0, 300] }
    "#,
    r#"input = "{rows} {cols} {start_row} {start_col} {goal_row} {goal_col} {budget}\n{grid}"
    cells = { 0 = 1, 1 = "wall" }
    moves = ["down", "right", "down-right"]
    move_costs = { down = 2 }
    tests = "counted"
    answer = "{route}"
    no_route = "none"
    sample = "1\n1 2 0 0 0 1 5\n00"
    bounds = { connected = true, distinct_ends = true, budget = [1, 30] }
    "#,
    r#"input = "{rows} {cols}\n{grid}"
    cells = { 0 = 1, 1 = "wall" }
    moves = ["up-left", "up-right", "down-left", "down-right"]
    answer = "{steps}"
    sample = "2 2\n00\n00"
    "#,
    r#"input = "{grid}"
    cells = { "." = 1 }
    start = "S"
    answer = "{length}"
    sample = "S.\n.."
    "#,
    r#"input = "{rows} {cols} {budget}\n{grid}"
    cells = { 0 = 0, 1 = 1 }
    answer = "{cost}"
    sample = "2 2 1\n01\n10"
    bounds = { budget = [0, 6] }
    "#,
];

fn variant(declaration: &str) -> Variant {
    puzzle_declared::variant("odd", &format!("summary = 'Odd'\n{declaration}")).unwrap()
}

fn parse(variant: &Variant, text: &str) -> Puzzle {
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    parser.parse(&mut Source::from_bytes(text.as_bytes())).unwrap_or_else(|e| panic!("{e}\n{text}"))
}

#[test]
fn each_passes_the_conformance_suite() {
    for declaration in DECLARATIONS {
        conformance::check(&variant(declaration)).unwrap_or_else(|e| panic!("{e}\n{declaration}"));
    }
}

#[test]
fn families_keep_within_the_declared_bounds_and_never_change() {
    let mut checksums = Vec::new();
    for variant in DECLARATIONS.map(variant) {
        let (plugin, info) = (variant.plugin(), variant.plugin().info());
        let mut checksum = 0_u32;
        for family in &info.families {
            let mut inputs = BTreeSet::new();
            for seed in 0..40 {
                let text =
                    plugin.generate(family, 1 + seed / 2, seed).unwrap().into_string().unwrap();
                let puzzle = parse(&variant, &text);
                assert!(
                    puzzle.breach(&info.promised).is_none() && puzzle.solve().is_ok(),
                    "{text}"
                );
                for byte in text.bytes() {
                    checksum = checksum.wrapping_mul(31).wrapping_add(byte.into());
                }
                inputs.insert(text);
            }
            assert!(inputs.len() > 10, "{family} of {}", info.sample);
        }
        checksums.push(checksum);
    }
    // Users store seeds.
    assert_eq!(checksums, [2707774998, 485954691, 2787986390, 2998569074, 4177667316, 2717286768]);
}

#[test]
fn state_left_between_tests_shows_only_with_several() {
    let variant = variant(DECLARATIONS[1]);
    let (info, sample) = (variant.plugin().info(), &variant.plugin().info().sample);
    let mistakes = variant.plugin().configure(&Options::new()).unwrap().mistakes();
    for name in
        ["keeps-marks-between-tests", "keeps-best-between-tests", "keeps-cells-between-tests"]
    {
        let mistake = mistakes.iter().find(|mistake| mistake.info().name == name).unwrap();
        let mut failures = 0;
        for seed in 0..200 {
            let drawn =
                parse(&variant, sample).draw_like(&info.promised, &mut Rng::new(seed), 6).unwrap();
            let right = drawn.solve().unwrap().into_string().unwrap();
            if mistake.attempt(&drawn, 0) != Attempt::Answers(right.clone()) {
                assert!(right.lines().count() > 1, "{name}");
                failures += 1;
            }
        }
        assert!(failures > 0, "{name}");
    }
}
