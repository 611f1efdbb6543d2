//! `judge` and `stress` on solutions, right and wrong.

use serde_json::Value;

use crate::temp_root::{FROG, FROG_ANSWER, Run, TempRoot, workspace};
use crate::tools::{SOLVER, quoted};

const MISTAKES_IN_BOTH: [&str; 9] = [
    "first-route",
    "never-unmarks",
    "keeps-dead-ends",
    "no-left",
    "no-right",
    "no-up",
    "no-down",
    "ignores-start-wall",
    "silent",
];
const MISTAKES_IN_FROG: [&str; 5] = [
    "fewest-steps",
    "refuses-exact-stamina",
    "allows-one-too-many",
    "ignores-stamina",
    "swaps-sides",
];

/// Each variant with each mistake that can be made in it.
fn mistakes() -> Vec<(&'static str, &'static str)> {
    let mut mistakes = Vec::new();
    for mistake in MISTAKES_IN_BOTH {
        mistakes.extend([("frog", mistake), ("mouse", mistake)]);
    }
    for mistake in MISTAKES_IN_FROG {
        mistakes.push(("frog", mistake));
    }
    mistakes
}

fn judge_on_shipped_set(variant: &str, approach: &str, flags: &str) -> Run {
    let root = quoted(&workspace());
    TempRoot::empty()
        .run(&format!("judge --root {root} {variant} {flags} -- {} {variant} {approach}", *SOLVER))
}

#[test]
fn another_tie_break_is_accepted_everywhere_unless_the_comparison_is_exact() {
    for variant in ["frog", "mouse"] {
        judge_on_shipped_set(variant, "right", "").exits(0);
        let stress =
            TempRoot::empty().run(&format!("stress {variant} -- {} {variant} right", *SOLVER));
        stress.exits(0).says("No failure on 500 inputs");
    }
    judge_on_shipped_set("mouse", "right", "--exact")
        .exits(1)
        .says("tie-down-right: line 1, column 9: expected `2,1)");
}

#[test]
fn the_shipped_sets_fail_every_common_mistake() {
    for (variant, mistake) in mistakes() {
        judge_on_shipped_set(variant, mistake, "").exits(1).says("wrong-answer");
    }
    for variant in ["frog", "mouse"] {
        judge_on_shipped_set(variant, "exponential", "--time-limit 0.1")
            .exits(1)
            .says("time-limit");
    }
}

#[test]
fn stress_saves_a_small_case_that_fails_each_mistake_and_passes_a_right_program() {
    for (variant, mistake) in mistakes() {
        let root = TempRoot::empty();
        let program = format!("-- {} {variant}", *SOLVER);
        root.run(&format!("stress {variant} --save problems/found.toml {program} {mistake}"))
            .exits(1);
        root.run(&format!("judge {program} {mistake}")).exits(1);
        root.run(&format!("judge {program} right")).exits(0);
        let case: toml::Table = root.read("problems/found.toml").parse().unwrap();
        let numbers = case["input"].as_str().unwrap().split_whitespace().count();
        // The numbers before the maze, and its cells.
        let most = if mistake == "fewest-steps" { 3 + 8 * 9 } else { 5 + 5 * 5 };
        assert!(numbers <= most, "{variant} {mistake}: {case}");
    }
}

#[test]
fn stress_catches_an_exponential_search_and_saves_its_limit() {
    let root = TempRoot::empty();
    let program = format!("-- {} frog exponential", *SOLVER);
    root.run(&format!("stress frog --time-limit 0.1 --save found.toml {program}"))
        .exits(1)
        .says("time-limit");
    assert!(root.read("found.toml").contains("time_limit = 0.1"));
    root.run(&format!("stress frog --save found.toml {program}")).exits(2).says("never overwrites");
}

#[test]
fn stress_shows_the_input_and_both_answers_whatever_the_number_of_jobs() {
    let folder = TempRoot::empty();
    let program = format!("-- {} frog keeps-dead-ends", *SOLVER);
    let shown = folder.run(&format!("stress frog -j 1 {program}")).exits(1).stdout;
    assert_eq!(folder.run(&format!("stress frog -j 3 {program}")).stdout, shown);
    insta::assert_snapshot!(shown);
}

fn field(report: &Value, name: &str) -> Vec<Value> {
    let cases = report["submissions"][0]["cases"].as_array().unwrap();
    cases.iter().map(|case| case[name].clone()).collect()
}

#[test]
fn points_add_up_refusals_are_left_out_and_a_broken_case_is_our_error() {
    let root = TempRoot::empty();
    root.frog_with("a", FROG, "points = 2.5");
    root.frog_with("b", "1 1 0\n1\n", "points = 4");
    root.frog("broken", "nonsense");
    root.frog_with("refused", "nonsense", "expect = 'refused'");
    root.write("answer.txt", FROG_ANSWER);
    let report = root.run("judge --report json -- cat answer.txt").exits(1).json();
    assert_eq!(field(&report, "verdict"), ["accepted", "wrong-answer", "error"]);
    assert_eq!(report["submissions"][0]["score"], 2.5);
    assert_eq!(report["submissions"][0]["max_score"], 7.5);
    insta::assert_snapshot!(root.run("judge -- cat answer.txt").stdout);

    let marks = root.run("judge --report gradescope -- cat answer.txt").json();
    let test = &marks["tests"][1];
    assert_eq!([&test["name"], &test["status"], &test["output_format"]], ["b", "failed", "text"]);
    assert_eq!([&marks["score"], &test["score"], &test["max_score"]], [2.5, 0.0, 4.0]);
}

#[test]
fn programs_get_the_plain_form_unless_the_case_says_verbatim() {
    let root = TempRoot::empty();
    root.frog("clean", "1,2,9 // size\n.#\n");
    root.frog_with("verbatim", "1,2,9 // size\n.#\n", "stdin = 'verbatim'");
    let report = root.run("judge --report json -- sh -c 'cat >&2; exit 1'").json();
    let inputs = ["1 2 9\n1 0", "1,2,9 // size\n.#"];
    assert_eq!(
        field(&report, "message"),
        inputs.map(|input| format!("exited with status 1\n{input}"))
    );
}

#[test]
fn a_job_that_cannot_be_done_is_status_2() {
    let root = TempRoot::graded(&["frog"]);
    root.write("problems/mouse.toml", "variant = 'mouse'\ninput = '1 1 1 1 1 .'");
    root.write("class/a.py", "");
    root.write("class/b.py", "");
    root.run("judge -- true").exits(2).says("several variants (frog, mouse)");
    root.run("judge frog").exits(2).says("--submission");
    root.run("judge frog --class class -- true").exits(2);
    root.run("judge frog -- ./missing").exits(2).says("cannot run `./missing`");
    root.run("judge frog --submission missing.c").exits(2).says("cannot read missing.c");
    root.run("judge frog --class expected/frog.snap").exits(2).says("cannot read");
    root.run("judge frog --class class --report gradescope").exits(2).says("one submission");
    root.run("judge frog --time-limit 0 -- true").exits(2).says("number of seconds");
    root.run("stress frog --save found -- true").exits(2).says("ends in .toml");
    root.run("grade --report csv").exits(2).says("`judge` only");
    root.run("grade --report json --report json").exits(2).says("two reports");
    root.run("grade frog --report json=class").exits(2).says("cannot write class");
    root.run("grade frog --report json=problems/frog.toml").exits(2).says("never replaced");
}

#[test]
fn styles_that_no_one_program_can_give_are_named_with_their_filters() {
    let root = TempRoot::empty();
    let (path, moves) = ("variant = 'mouse'\ninput = '1 1 1 1 1 .'\n", "options.style = 'moves'");
    for id in ["paths/a", "paths/deep/b", "both/c"] {
        root.write(&format!("problems/{id}.toml"), path);
    }
    root.write("problems/both/d.toml", format!("{path}{moves}"));
    let refusal = root.run("judge --variant mouse -- true").exits(2).stderr;
    assert!(
        refusal.contains("3 cases with no options: `grader judge both/c paths --variant mouse`")
    );
    assert!(refusal.contains(r#"1 case with style = "moves": `grader judge both/d --variant"#));
    assert_eq!(root.run("judge both/c paths -- true").stderr, "");

    // frog's checker takes either style, so they clash only as text.
    root.frog("frog/list", FROG);
    root.frog_with("frog/compact", FROG, "options.style = 'compact'");
    assert_eq!(root.run("judge frog -- true").stderr, "");
    root.run("judge frog --exact -- true").says("different styles");
}

#[test]
fn a_command_that_fails_is_told_which_words_became_paths() {
    let root = TempRoot::graded(&["a"]);
    root.write("Main/notes.txt", FROG_ANSWER);
    let rewritten =
        format!("`Main` became `{}`", root.path("Main").canonicalize().unwrap().display());
    for command in ["judge", "stress frog"] {
        root.run(&format!("{command} -- expr Main : ^Main")).exits(1).says(&rewritten);
    }
    assert_eq!(root.run("judge -- cat Main/notes.txt").exits(0).stderr, "");
}
