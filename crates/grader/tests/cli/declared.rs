//! Variants that a root declares in `variants/`.

use crate::temp_root::{FROG, Run, TempRoot};

/// Several mazes of digits, each answered by a route alone.
const TOLLS: &str = r#"summary = "Tolls"
tests = "counted"
input = """
{rows} {cols}
{grid}"""
cells = "costs"
answer = "Case {test}: {route}"
sample = "1\n2 2\n12\n31\n"
[bounds]
rows = [2, 4]
cols = [2, 4]
"#;
/// The best routes go right first, for 3, and down first, for 2.
const TWO_TESTS: &str = "2\n2 2\n12\n31\n2 2\n15\n11\n";
const RIGHT_FIRST: &str = "(0,0) (0,1) (1,1)";
const DOWN_FIRST: &str = "(0,0) (1,0) (1,1)";

fn answer(first: &str, second: &str) -> String {
    format!("Case 1: {first}\nCase 2: {second}\n")
}

fn write_case(root: &TempRoot, id: &str, input: &str) {
    root.write(&format!("problems/{id}.toml"), format!("variant = 'tolls'\ninput = {input:?}\n"));
}

fn tolls() -> TempRoot {
    let root = TempRoot::empty();
    root.write("variants/tolls.toml", TOLLS);
    root.write("two.in", TWO_TESTS);
    write_case(&root, "two", TWO_TESTS);
    root
}

fn judge(root: &TempRoot, flags: &str, output: &str) -> Run {
    root.run(&format!("judge two {flags} -- printf '{output}'"))
}

#[test]
fn a_declaration_is_found_from_anywhere_in_its_root_and_in_any_encoding() {
    let (root, right) = (tolls(), answer(RIGHT_FIRST, DOWN_FIRST));
    root.shell("cd problems && $grader solve tolls ../two.in").exits(0).says(&right);
    root.shell("r=$PWD; cd / && $grader --root $r solve tolls $r/two.in").exits(0).says(&right);
    root.shell("rm problems/two.toml; $grader solve tolls two.in").exits(0).says(&right);

    let notepad = format!("\u{feff}{}", TOLLS.replace('\n', "\r\n"));
    let utf16: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    root.write("variants/tolls.toml", utf16);
    root.shell("$grader validate tolls < two.in").exits(42);
}

#[test]
fn a_faulty_declaration_is_placed_and_harms_only_its_variant() {
    let root = tolls();
    root.frog("frog", FROG);
    root.run("grade --accept").exits(0);
    root.write("variants/tolls.toml", TOLLS.replace("tests =", "test ="));
    assert_eq!(root.statuses(""), ["frog pass", "two error"]);
    root.run("grade two").says("variants/tolls.toml:2:1").says("`tests`");
    root.run("variants").exits(0).says("frog").says("variants/tolls.toml:2:1");
}

#[test]
fn a_name_must_be_a_new_word() {
    let root = tolls();
    root.write("variants/frog.toml", TOLLS);
    root.write("variants/my maze.toml", TOLLS);
    root.run("solve frog two.in").exits(2).says("`frog` is a built-in variant");
    root.run("solve 'my maze' two.in").exits(2).says("cannot name a variant");
    root.run("solve tolls two.in").exits(0);
    root.run("declare mouse").exits(2).says("`mouse` is a built-in variant");
    root.run("declare ../up").exits(2).says("cannot name a variant");
}

#[test]
fn declare_makes_a_root_that_grades_clean_and_never_overwrites() {
    let root = TempRoot::empty();
    root.run("declare mine").exits(0);
    assert_eq!(root.statuses(""), ["mine/sample pass"]);
    root.write("variants/mine.toml", TOLLS);
    root.run("declare mine").exits(2).says("never overwrites");
    assert_eq!(root.read("variants/mine.toml"), TOLLS);
}

#[test]
fn init_leaves_declared_variants_alone_and_schema_describes_them() {
    let root = tolls();
    root.run("init").exits(0);
    assert!(root.has("problems/frog") && !root.has("problems/tolls"));
    assert!(root.run("schema variant").json()["properties"]["no_route"].is_object());
    root.run("schema").says("\"tolls\"");
}

#[test]
fn a_set_narrows_the_declared_bounds_and_cannot_widen_them() {
    let (root, tall) = (tolls(), "1\n5 2\n11\n11\n11\n11\n11\n");
    root.write("tall.in", tall);
    root.shell("$grader validate tolls < tall.in").exits(43).says("rows = [2, 4]");
    write_case(&root, "set/tall", tall);
    root.run("grade set").says("(see variants/tolls.toml)");

    root.write("problems/set/set.toml", "[bounds]\nrows = [3, 9]\n");
    root.run("grade set").says("may narrow it, but not widen it");
    root.shell("$grader validate tolls --set set < two.in").exits(43).says("rows = [3, 4]");
    root.write("problems/set/set.toml", "[bounds]\nrows = [5, 9]\n");
    root.run("grade set").says("set.toml:2:1").says("promises [2, 4]");
}

#[test]
fn stress_keeps_within_the_declared_bounds() {
    let root = tolls();
    root.run("stress tolls --runs 20 --save problems/found.toml -- echo no").exits(1);
    root.run("grade found --accept").exits(0);
}

#[test]
fn the_wrong_test_is_named_and_drawn() {
    let root = tolls();
    judge(&root, "", &answer(RIGHT_FIRST, DOWN_FIRST).to_uppercase()).exits(0);
    let costlier = answer(RIGHT_FIRST, RIGHT_FIRST);
    judge(&root, "--report html", &costlier).exits(1).says(r">test 2\u003c/text>");
    root.write("out", costlier);
    root.run("check tolls two.in out").exits(1).says("test 2: legal, but costs 6 where 2 is");

    let diagonal = judge(&root, "--report html", &answer(RIGHT_FIRST, "(0,0) (1,1)"));
    assert!(!diagonal.says("test 2: ").says("bad step 1").stdout.contains("test 2: test"));
}

#[test]
fn extra_text_excuses_no_wrong_test() {
    let (root, flag) = (tolls(), "--ignore-extra-text");
    judge(&root, flag, &format!("Ready?\n{}", answer(RIGHT_FIRST, DOWN_FIRST))).exits(0);
    judge(&root, flag, &format!("Ready?\n{}", answer(RIGHT_FIRST, RIGHT_FIRST))).exits(1);
}

#[test]
fn a_change_is_classed_by_its_test() {
    let root = tolls();
    root.snapshot("two", &answer(RIGHT_FIRST, RIGHT_FIRST));
    assert_eq!(root.statuses(""), ["two better"]);
    root.run("grade --check").says("test 2: costs 2, down from 6");
}

#[test]
fn one_test_that_got_worse_outweighs_a_larger_gain_in_another() {
    let root = tolls();
    root.run("grade --accept").exits(0);
    root.snapshot("two", &answer(RIGHT_FIRST, RIGHT_FIRST));
    root.commit();
    root.snapshot("two", &answer(DOWN_FIRST, DOWN_FIRST));
    root.run("diff --base main").exits(1).says("worse").says("test 1: costs 4, but the old");
}

#[test]
fn show_draws_one_test_with_its_costs() {
    let root = tolls();
    root.run("show two").exits(0).says("0 S1 ↓2\n1  3 G1\n").says("test 1");
    root.run("show two --test 2").exits(0).says("0 S1  5\n1 →1 G1\n").says("costs 2");
    root.run("show two --test 3").exits(2).says("the input has 2 tests");
}

#[test]
fn a_diagonal_is_drawn_as_a_step() {
    let root = tolls();
    root.write("variants/tolls.toml", format!("moves = ['down-right', 'down', 'right']\n{TOLLS}"));
    write_case(&root, "slope", "1\n3 3\n111\n111\n111\n");
    root.run("show slope --svg slope.svg").exits(0).says("↘");
    assert_eq!(root.read("slope.svg").matches("l34 34").count(), 2);
}

#[cfg(unix)]
#[test]
fn prompts_between_the_answers_to_several_tests_are_extra_text() {
    let root = TempRoot::empty();
    let sample = "3\n1 2\n00\n1 4\n0000\n1 3\n000\n";
    let declaration = "summary = 'x'\ninput = \"{rows} {cols}\\n{grid}\"\ncells = { 0 = 1 }\n\
                       tests = 'counted'\nanswer = '{steps}'";
    root.write("variants/row.toml", format!("{declaration}\nsample = {sample:?}"));
    root.write("problems/a.toml", format!("variant = 'row'\ninput = {sample:?}"));
    for (printed, status) in [
        (r"Enter size: 1\nEnter size: 3\nEnter size: 2\nBye\n", 0),
        (r"Maze\n1\n\nMaze\n3\n\nMaze\n2\n", 0),
        (r"Enter size: 1\nEnter size: 2\nEnter size: 3\n", 1),
        (r"Enter size: 1\nEnter size: 4\nEnter size: 3\nEnter size: 2\n", 1),
        (r"Enter size: 1\nEnter size: 3\nEnter size: 2\nEnter size: 5\n", 1),
        (r"Enter size: 1\nEnter size: 3\n", 1),
    ] {
        root.run(&format!("judge --ignore-extra-text -- printf '{printed}'")).exits(status);
    }
}
