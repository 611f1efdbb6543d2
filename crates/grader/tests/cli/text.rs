//! The variant whose answer is the case's own.

use crate::submissions::script;
use crate::temp_root::TempRoot;

fn course() -> TempRoot {
    let root = TempRoot::empty();
    root.write("tests/1.in", "\u{feff}1 2\r\n");
    root.write("tests/1.ans", "possible\r\n0.50");
    root.write("tests/2.in", "no answer");
    root.run("import text tests --set sums --option tolerance=0.01")
        .exits(0)
        .says("2.in is left out");
    root
}

#[test]
fn a_program_gets_clean_input_and_is_compared_word_by_word() {
    let root = course();
    root.run("grade --accept").exits(0);
    script(&root, "right", "[ \"$(cat)\" = '1 2' ] && echo ' possible 0.505'");
    root.run("judge --submission right").exits(0);
    root.run("judge -- echo possible 0.52").exits(1).says("expected `0.50`, found `0.52`");
    root.run("handout sums --to out").exits(0).says("does not say what to do");
    assert!(root.read("out/statement.md").contains("off by 0.01"));
    root.run("--root out try right").exits(0);
}

#[test]
fn extra_text_may_only_come_before_the_answer_and_never_change_it() {
    let root = course();
    for (output, status) in [
        ("Numbers? possible 0.5", 0),
        ("n:possible 0.5", 0),
        ("Enter two numbers\npossible\n0.5", 0),
        ("not possible 0.5", 1),
        ("impossible\npossible 0.5", 1),
        ("1\npossible 0.5", 1),
        ("possible 0.5 0.6", 1),
    ] {
        root.run(&format!("judge --ignore-extra-text -- echo '{output}'")).exits(status);
    }
}

#[test]
fn a_packages_checker_goes_by_the_answer_file() {
    let root = course();
    root.run("package sums --format kattis --to sums").exits(0);
    let check = "sums/output_validators/check/run sums/data/secret/*.in sums/data/secret/*.ans .";
    root.shell(&format!("echo possible 0.499 | {check}")).exits(42);
    root.shell(&format!("echo possible 0.4 | {check}")).exits(43);
    root.shell("sums/input_validators/validate/run < sums/data/secret/1-sums-1.in").exits(42);
}

#[test]
fn what_needs_an_understanding_says_that_there_is_none() {
    let root = course();
    root.run("solve text tests/1.in").exits(2).says("no understanding");
    root.run("stress text -- cat").exits(2).says("no generator");
    root.run("audit").exits(2).says("no mistakes are listed for text");
    root.write("problems/sums/bare.toml", "variant = 'text'\ninput = '1'");
    root.run("judge sums/bare -- cat").exits(1).says("mark is open");
}

#[test]
fn a_roots_own_variant_of_that_name_keeps_its_meaning() {
    let root = TempRoot::empty();
    root.run("declare maze").exits(0);
    root.write("variants/text.toml", root.read("variants/maze.toml"));
    root.write(
        "problems/a.toml",
        root.read("problems/maze/sample.toml").replace("\"maze\"", "\"text\""),
    );
    root.run("grade --accept").exits(0);
}
