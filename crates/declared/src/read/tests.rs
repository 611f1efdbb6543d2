use std::io::{self, Read};

use puzzle_core::Rng;

use super::*;
use crate::fixtures::rules;
use crate::plain;

const SIZED: &str = "{rows} {cols}\n{grid}";

/// Puts a piece boundary between any two bytes.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..1])
    }
}

fn read(rules: &Arc<Rules>, text: &str) -> Result<Input, ParseError> {
    input(&mut Source::from_reader(&mut Trickle(text.as_bytes())), rules)
}

fn plain_form(input: &Input) -> String {
    let mut out = Vec::new();
    plain::write(input, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Each spelling is the same input as `plain`, which is its plain form.
#[track_caller]
fn reads(rules: Rules, plain: &str, spellings: &[&str]) {
    let rules = Arc::new(rules);
    let expected = read(&rules, plain).unwrap();
    assert_eq!(plain_form(&expected), plain);
    for &text in spellings.iter().chain([&plain.replace('\n', "\r\n").as_str()]) {
        assert_eq!(
            read(&rules, text).map(|input| input.tests),
            Ok(expected.tests.clone()),
            "{text}"
        );
    }
}

#[track_caller]
fn refuses(rules: Rules, cases: &[(&str, &str)]) {
    let rules = Arc::new(rules);
    for (text, message) in cases {
        assert_eq!(
            read(&rules, text).err().map(|error| error.to_string()).as_deref(),
            Some(*message)
        );
    }
}

fn marked(rules: Rules) -> Rules {
    Rules { start: End::Mark('A'), goal: End::Mark('B'), is_spaced: false, ..rules }
}

#[test]
fn a_maze_of_bits_is_read_in_every_spelling_of_mouse() {
    let spellings = [
        "\u{feff}Maze one\n2, 3 // size\n\n010 // top\n001",
        "2 3 0 1 0 0 0 1",
        "2 3\n010 001",
        "２　３\n[[０，１，０],\n [0, 0, 1]]",
        "2\n3\n.#.\n..X\n",
    ];
    reads(rules(SIZED, "01"), "2 3\n0 1 0\n0 0 1\n", &spellings);
    reads(rules("{grid}", "01"), "0 1\n0 0\n", &["Maze 1\n01\n\n00\n"]);
}

#[test]
fn a_cell_may_look_like_a_separator_or_a_comment() {
    let spellings = ["3, 2 // size\n,,\n// a note\n// // slashes\n\"(\n"];
    reads(rules(SIZED, "\"(,/"), "3 2\n, ,\n/ /\n\" (\n", &spellings);
    reads(Rules { is_spaced: false, ..rules(SIZED, " #") }, "2 3\n   \n # \n", &[]);
}

#[test]
fn costs_are_spaced_or_packed() {
    reads(
        rules(SIZED, "costs"),
        "2 3\n1 2 3\n4 5 0\n",
        &["2 3\n123\n450", "2 3 123450", "2 3 123 450"],
    );
    reads(rules(SIZED, "costs"), "2 2\n12 34\n1000000000 7\n", &["2 2 12 34 1000000000 7"]);
    reads(rules("{grid}", "costs"), "12\n34\n", &[]);
    reads(marked(rules("{grid}", "costs")), "A2\n3B\n", &["A 2\n3 B"]);
}

#[test]
fn fields_and_words_may_stand_anywhere() {
    let worded = rules("Maze {rows}x{cols}\n{grid}\nfuel={budget}", "#.");
    reads(worded, "Maze 1x2\n. #\nfuel=7\n", &["Title\nMAZE 1 X 2\n.#\nFuel = 7"]);
    let after = rules("{grid}\n{start_row} {start_col}\n{rows} {cols}", "01");
    reads(after, "0 1\n1 0\n1 1\n2 2\n", &["01\n10\n\n1 1 2 2\n\n"]);
    reads(rules("{size} {grid} {budget}", "01"), "2 0 1\n0 0 1\n", &["2 0 1 0 0 1"]);
    reads(rules("{grid}\nEND", "#."), ". #\n. .\nEND\n", &[".#\n..\nend"]);
}

#[test]
fn several_tests_end_as_declared() {
    let with = |tests, template, cells| Rules { tests, ..rules(template, cells) };
    let counted = with(Tests::Counted, SIZED, "01");
    reads(counted, "2\n1 2\n0 1\n1 1\n0\n", &["2 1 2 0 1 1 1 0"]);
    let until_zero = with(Tests::UntilZero, "{rows} {cols}\n{budget}\n{grid}", "01");
    reads(until_zero, "1 1\n0\n0\n0 0\n", &["1 1 0 0", "1 1 0 0 0", "1 1 0\n0\n0 0 0"]);
    reads(with(Tests::UntilZero, "{budget}\n{grid}", "#."), "1\n.\n0\n#\n0\n", &["1\n.\n\n0\n#"]);
    reads(with(Tests::UntilEnd, "{grid}", ",."), ".\n.\n\n, ,\n", &[".\n// c\n.\n\n\n,,\n\n"]);
    let fields_last = with(Tests::UntilEnd, "{grid}\n{goal_row} {goal_col}", "01");
    reads(fields_last, "0 0\n0 1\n0 1\n\n0\n0 0\n", &[]);
}

#[test]
fn faults_are_placed() {
    let cases = [
        ("2 2\nA.\n.x", "3:1: expected a cell (`#`, `.`, `A` or `B`), found `.x`"),
        ("2 2\nA.\nB", "3:2: expected 2 cells in row 2, found 1 cell"),
        ("2 2\nA.\nB..", "3:3: expected 2 cells in row 2, found 3 cells"),
        ("2 2\nA.\n..", "2:1: expected `B` for the goal in this maze, found none"),
        (
            "2 2\nAB\n.A",
            "3:2: expected one `A` for the start, found a second (the first is on line 2)",
        ),
        ("1 2\nAB\n..", "3:1: expected the end of the input after 1 row, found `..`"),
        ("16384 16384\n", "2:1: expected row 1 of 16384, found the end of the input"),
        ("16385 16384", "1:1: a maze of 16385 by 16384 is over the limit of 2^28 cells"),
    ];
    refuses(marked(rules(SIZED, "#.")), &cases);
    let cases = [
        ("0", "1:1: expected the number of tests, at least 1, found 0"),
        (
            "2\n1 1\n5\n1 1\n1000000001",
            "5:1: test 2: expected a cell (a number from 0 to 1000000000), found `1000000001`",
        ),
        ("2\n1 1\n5", "4:1: test 2: expected the number of rows, found the end of the input"),
        (
            "2\n1 1\n5\n16384 16384",
            "4:1: test 2: a maze of 16384 by 16384 is over the limit of 2^28 cells, with those before it",
        ),
    ];
    refuses(Rules { tests: Tests::Counted, ..rules(SIZED, "costs") }, &cases);
    let cases = [
        ("..\n1 at 0 0", "2:1: expected the size of a maze of 1 by 2, found 1"),
        (".\n1 to 0 0", "2:3: expected `at`, found `to`"),
        (".\n1 at 0 1", "2:8: expected the start's column, from 0 to 0, found 1"),
    ];
    refuses(rules("{grid}\n{size} at {start_row} {start_col}", "#."), &cases);
    let costly = Rules {
        terrain_moves: Some(puzzle_core::grid::Moves::new([(
            puzzle_core::grid::Direction::Down,
            u32::MAX.into(),
        )])),
        ..rules("{grid}", "costs")
    };
    let message = "1:1: a route through this maze could cost 2^64 or more, which is over the limit";
    refuses(costly, &[("1 1 1 1 1000000000", message)]);
}

/// A comment keeps a row off the fast paths, and changes nothing else.
#[test]
fn plain_rows_are_read_and_refused_as_any_others() {
    let rng = &mut Rng::new(1);
    let legends: [(&str, &[&str]); 5] = [
        ("01", &["0", "1"]),
        ("#.", &["#", "."]),
        ("#,.~", &["#", ",", ".", "~"]),
        ("costs", &["0", "5", "9"]),
        ("costs", &["0", "17", "255", "256"]),
    ];
    let mut accepted = 0;
    for _ in 0..1500 {
        let (cells, words) = legends[rng.below(legends.len())];
        let rules = Arc::new(Rules { is_spaced: rng.chance(70), ..rules(SIZED, cells) });
        let (cols, gap) = ([1, 2, 3, 63, 64, 65][rng.below(6)], ["", " "][rng.below(2)]);
        let mut rows = Vec::new();
        for _ in 0..3 {
            let mut row =
                Vec::from_iter((0..cols).map(|_| words[rng.below(words.len())])).join(gap);
            if rng.chance(15) {
                let at = rng.below(row.len());
                row.replace_range(at..=at, ["", " ", "2", ".", ",", "é"][rng.below(6)]);
            }
            rows.push(row);
        }
        let [fast, general] = ["\n", " // c\n"].map(|end| {
            let input = read(&rules, &format!("3 {cols}\n{}{end}", rows.join(end)));
            input.map(|input| input.tests).map_err(|error| error.to_string())
        });
        assert_eq!(fast, general, "{rows:?}");
        accepted += usize::from(fast.is_ok());
    }
    assert!((500..1300).contains(&accepted), "{accepted}");
}
