use puzzle_core::Rng;
use puzzle_core::host::Options;

use super::*;
use crate::{Recipe, Registry, Setup};

const FROG: &str = "2 3 5\n1 0 1\n1 1 1\n";
const FROG_ROUTE: &str = "[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]";
const MOUSE: &str = "3\n1 1 1 3\n0 1 0\n0 1 0\n0 0 0\n";
const MOUSE_ROUTE: &str = "(1,1)->(2,1)->(3,1)->(3,2)->(3,3)->(2,3)->(1,3)";
const FROG_WITHOUT_ROUTE: &str = "2 3 4\n1 0 1\n1 1 1\n";
const MOUSE_WITHOUT_ROUTE: &str = "2\n1 1 2 2\n0 1\n1 0\n";
const MICROMOUSE: &str = "+---+---+\n|     G |\n+   +   +\n| S     |\n+---+---+\n";

struct Puzzle {
    input: String,
    reference: Reference,
}

impl Puzzle {
    fn new(variant: &str, style: Option<&str>, input: &str) -> Self {
        let registry = Registry::new(puzzle_registry::variants());
        let options = Options::from_iter(style.map(|style| ("style".to_owned(), style.into())));
        let setup = Setup::new(registry.get(variant).unwrap(), options).unwrap();
        let reference = Reference::solve(setup.parse_bytes(input.as_bytes()).unwrap()).unwrap();
        Self { input: input.to_owned(), reference }
    }

    fn find(&self, output: &str, comparison: Comparison) -> Option<Found> {
        find_right_answer(output, &self.input, &self.reference, comparison)
    }

    fn forgives(&self, output: &str, comparison: Comparison) -> bool {
        self.find(output, comparison).is_some()
    }

    /// How many numbers follow the answer, for each place where it stands.
    fn places(&self, output: &str) -> Vec<usize> {
        let found = self.find(&output.replace("<>", &self.input), Comparison::Checker);
        let Some(Found::At(places)) = found else { return Vec::new() };
        let from_end = |place| match place {
            Place::FromEnd(after) => Some(after),
            Place::InLine { .. } => None,
        };
        places.into_iter().filter_map(from_end).collect()
    }

    /// In each output, `@` stands for the first line of our answer and `<>` for the input.
    #[track_caller]
    fn check(&self, forgiven: &[&str], refused: &[&str]) {
        let ours = self.reference.text().lines().next().unwrap();
        let mut mistakes = Vec::new();
        for (outputs, expected) in [(forgiven, true), (refused, false)] {
            for output in outputs {
                let text = output.replace('@', ours).replace("<>", &self.input);
                if self.forgives(&text, Comparison::Checker) != expected {
                    mistakes.push((output, expected));
                }
            }
        }
        assert!(mistakes.is_empty(), "{mistakes:#?}");
    }
}

#[test]
fn a_route_on_one_line() {
    Puzzle::new("frog", None, FROG).check(
        &[
            "Enter rows: Enter row 1: @Press any key . . .",
            "> @, done",
            "\x1b[2J\x1b[32m@\x1b[0m",
            "at [1, 0]\n[DEBUG] queue [[1, 0], [1, 1]]\n@\ncost 5\n12",
            "From [0, 0] to [0, 2]: @ (cost 5)",
            "@ @\n[0,0],[1,0],[1,1],[1,2],[0,2]",
            "Path:\n[0,0],\n[1,0],\n[1,1],\n[1,2],\n[0,2]\nBye",
            "[[1, 0, 1], [1, 1, 1]]\n@",
            "[1, 0, 1]\n[1, 1, 1]\n@",
            // Other text that is no whole answer takes nothing from a route.
            "[[0, 0], [0, 1], [0, 2]]\n@",
            "Maybe [[0, 0], [0, 1], [0, 2]] or @",
            "[[0, 0]]\n@",
            "debug: [[0, 0], [0, 1], [0, 2]]\n@",
            "x [0,0],[1,0],[1,1],[1,2],[0,2] [0,3]",
        ],
        &[
            "",
            "Enter rows:",
            "Can not escape!\n@",
            "@ Can not escape!",
            "[[9, 9], [0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]",
            "x [0,0],[1,0],[0,0],[1,0],[1,1],[1,2],[0,2]",
            "x [0,0],[1,0],[1,1],[1,2],[0,2],[0,3]",
            "[5,5],\n[0,0],[1,0],[1,1],[1,2],[0,2]",
        ],
    );
}

#[test]
fn no_route() {
    Puzzle::new("frog", None, FROG_WITHOUT_ROUTE).check(
        &["Enter the mazeCan not escape!", "<>@\n@", "at [0, 0]\n@"],
        &[&format!("{FROG_ROUTE}\n@"), &format!("@ {FROG_ROUTE}"), "Path: [0,0],[1,0]\n@"],
    );
}

#[test]
fn a_route_of_one_cell_is_not_found_in_a_longer_one() {
    Puzzle::new("frog", None, "1 1 0\n1\n")
        .check(&["Path: @"], &[FROG_ROUTE, "Path: [[0, 0], [0, 1]]"]);
    Puzzle::new("mouse", None, "2\n1 1 1 1\n0 0\n0 0\n")
        .check(&["Path: @\n1"], &["(1,1)->(1,2)\n1"]);
}

#[test]
fn a_route_and_its_count() {
    Puzzle::new("mouse", None, MOUSE).check(
        &[
            "Path: @\nLength: 7",
            "@\nvisited 12 cells\n7\nBye",
            "@\ndebug: 12\n7",
            "@\ncells seen: 12\n7",
            "@\n12 nodes expanded\n7",
            "Path @ has 7 cells",
            "@\n7\n<>",
            "0 -1 6\n1 -1 5\n@\n7",
            "start (1,1), goal (1,3)\n@\n7\n@\n7",
            // Other text that is no whole answer takes nothing from a route.
            "@\n7\n8",
            "@\n8\n@\n7",
            "-1\n@\n7",
            "(0,0)->(1,0)\n2\n@\n7",
        ],
        &[
            "Path: @",
            "x\n@\n8",
            "x\n@\n17",
            "x\n@\nvisited 7 cells\n8",
            "@\n7\nNo path",
            "(1,2)->@\n7",
            "x @->(1,2)\n7",
        ],
    );
}

#[test]
fn a_bare_number_has_its_place_from_the_end_whatever_the_words() {
    let puzzle = Puzzle::new("mouse", Some("moves"), MOUSE);
    for (output, places) in [
        ("Enter n: Enter row 1: Enter row 2: 6", &[0][..]),
        ("Minimum time: 6", &[0]),
        ("debug: 6", &[0]),
        ("答案是6", &[0]),
        ("<>6", &[0]),
        ("6\n<>", &[0]),
        ("visited 12 cells\n6\nTime: 0.3 ms", &[1]),
        ("6\n6", &[0, 1]),
        ("5 or 6 or 7 or 8", &[2]),
        ("x 16", &[]),
        ("x -6", &[]),
        ("x 6.5", &[]),
    ] {
        assert_eq!(puzzle.places(output), places, "{output}");
    }
}

#[test]
fn a_number_for_no_route_has_its_place_too() {
    let puzzle = Puzzle::new("mouse", Some("moves"), MOUSE_WITHOUT_ROUTE);
    assert_eq!(puzzle.places("<>-1"), [0]);
    assert_eq!(puzzle.places("Answer: -1\ntried 3 cells"), [1]);
    assert_eq!(puzzle.places("Answer: 2"), [0; 0]);
}

#[test]
fn moves_as_letters() {
    Puzzle::new("micromouse", None, MICROMOUSE).check(
        &[
            "<>Route: NE\nTotal moves: 2, turns: 1",
            "we see n = 2\nNE\nnew best\nmoves: 2, turns: 1",
            "Start: S\nN E\nmoves: 2, turns: 1\nPress Enter",
            "\u{fffd}FNE\nmoves: 2, turns: 1",
            // Other text that is no whole answer takes nothing from a route.
            "WW\nNE\nmoves: 2, turns: 1",
            "Route: S NE\nmoves: 2, turns: 1",
            "NE\nmoves: 3, turns: 1\nmoves: 2, turns: 1",
        ],
        &[
            "EN\nmoves: 2, turns: 2\nNE\nmoves: 2, turns: 1",
            "x SNE\nmoves: 2, turns: 1",
            "No path\nNE\nmoves: 2, turns: 1",
        ],
    );
}

#[test]
fn another_best_route_is_right_alone_but_neither_exact_nor_beside_ours() {
    let puzzle = Puzzle::new("mouse", None, "2\n1 1 2 2\n0 0\n0 0\n");
    let other = "Path: (1,1)->(1,2)->(2,2)\n3\n";
    puzzle.check(&[other], &[&format!("{other}@\n3")]);
    assert!(!puzzle.forgives(other, Comparison::Exact));
    assert!(puzzle.forgives("Path: (1,1)->(2,1)->(2,2)\r\nCells: 3\r\n", Comparison::Exact));
}

#[test]
fn a_flood_is_searched_only_as_far_as_the_budget_goes() {
    let puzzle = Puzzle::new("mouse", None, MOUSE);
    let answer = format!("\n{MOUSE_ROUTE}\n7");
    assert!(puzzle.forgives(&("visiting (2,3)\n".repeat(2000) + &answer), Comparison::Checker));
    assert!(!puzzle.forgives(&("a ".repeat(1 << 21) + &answer), Comparison::Checker));
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.below(choices.len())]
}

/// `answer`, with a prompt before each line and debug lines around it.
fn with_extra_text(rng: &mut Rng, answer: &str) -> String {
    const PROMPTS: [&str; 7] =
        ["", "Enter rows: ", "Answer: ", "请输入：", "Größe? ", ">>> ", "\u{fffd}\u{fffd}: "];
    const LINES: [&str; 7] = [
        "",
        "\n",
        "Solving...\n",
        "debug: n=3\n",
        "visited 12 cells\n",
        "[dbg] at (2,3)\n",
        "----\n",
    ];
    let mut text = pick(rng, &LINES).to_owned();
    for line in answer.lines() {
        text += &format!("{}{line}\n{}", pick(rng, &PROMPTS), pick(rng, &LINES));
    }
    text + pick(rng, &["", "Press any key to continue . . .\n"])
}

#[test]
fn any_answer_is_found_in_extra_text_but_never_beside_another() {
    let registry = Registry::new(puzzle_registry::variants());
    let mut rng = Rng::new(1);
    for (variant, style, no_route) in [
        ("frog", None, "Can not escape!"),
        ("frog", Some("compact"), "Can not escape!"),
        ("mouse", None, "No path"),
        ("mouse", Some("moves"), "-1"),
        ("micromouse", None, "No path"),
    ] {
        let plugin = registry.get(variant).unwrap();
        let mut previous = no_route.to_owned();
        for seed in 0..300 {
            let family = pick(&mut rng, &plugin.info().families).to_owned();
            let recipe = Recipe { family, size: rng.within(1..=9) as u64, seed };
            let puzzle = Puzzle::new(variant, style, &recipe.text(plugin).unwrap());
            let echo = pick(&mut rng, &["", &puzzle.input]);
            let right = format!("{echo}{}", with_extra_text(&mut rng, puzzle.reference.text()));
            assert!(puzzle.forgives(&right, Comparison::Checker), "{right}");

            // The answer to the previous maze is mostly wrong or illegal for this one. A bare
            // number is right or wrong only with its program's other outputs.
            for other in [no_route, &previous] {
                if style == Some("moves") || puzzle.reference.confirm(other).is_ok() {
                    continue;
                }
                let wrong = format!("{}\n", other.trim());
                let mut outputs = vec![with_extra_text(&mut rng, &wrong)];
                if other == no_route {
                    outputs.extend([format!("{wrong}{right}"), format!("{right}{wrong}")]);
                }
                for output in outputs {
                    assert!(!puzzle.forgives(&output, Comparison::Checker), "{output}");
                }
            }
            previous = puzzle.reference.text().to_owned();
        }
    }
}

#[test]
fn prompts_before_a_long_route_do_not_hide_it() {
    let registry = Registry::new(puzzle_registry::variants());
    let recipe = Recipe { family: "serpentine".to_owned(), size: 300, seed: 1 };
    let puzzle = Puzzle::new("mouse", None, &recipe.text(registry.get("mouse").unwrap()).unwrap());
    let prompts: String = (0..300).map(|row| format!("Row {row}: ")).collect();
    let output = prompts + puzzle.reference.text();
    assert_eq!(puzzle.find(&output, Comparison::Checker), Some(Found::Proven));
}
