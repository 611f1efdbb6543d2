//! The small commands.

use std::fs::File;

use crate::temp_root::{FROG, FROG_ANSWER, Run, TempRoot};

#[test]
fn solve_reads_a_file_or_stdin_and_needs_no_root() {
    let folder = TempRoot::empty();
    folder.write("a.in", FROG);
    assert_eq!(folder.run("solve frog a.in").exits(0).stdout, FROG_ANSWER);
    for option in ["style=compact", r#"'style="compact"'"#] {
        let mut solve = folder.command(&format!("solve frog --option {option}"));
        let run = Run::of(solve.stdin(File::open(folder.path("a.in")).unwrap()));
        assert_eq!(run.stdout, "[0,0],[1,0],[1,1],[2,1],[2,2],[2,3],[1,3],[0,3]\n");
    }
}

#[test]
fn solve_refuses_with_status_2_and_nothing_on_stdout() {
    let folder = TempRoot::empty();
    folder.write("a.in", "2 2 9\n1 1\n迷宫\t\x1b[31m\n");
    let run = folder.run("solve frog a.in").exits(2);
    assert_eq!(run.stdout, "");
    insta::assert_snapshot!(run.stderr);
    folder.run("solve frog missing.in").exits(2).says("cannot read missing.in");
    folder.run("solve frog .").exits(2).says("cannot read .");
    folder.run("solve frog a.in --option stlye=list").exits(2).says("did you mean `style`?");
    folder.run("solve frog a.in --option style").exits(2).says("KEY=VALUE");
}

#[test]
fn init_makes_a_root_that_grades_clean_and_never_overwrites() {
    let folder = TempRoot::empty();
    folder.run("init 'my course'").exits(0).says("`grader --root 'my course' grade`");
    folder.run("--root 'my course' grade").exits(0);
    folder.write("my course/problems/frog/sample.toml", "mine");
    folder.run("init 'my course'").exits(0).says("kept");
    assert_eq!(folder.read("my course/problems/frog/sample.toml"), "mine");
}

#[test]
fn show_draws_the_route_or_says_why_there_is_none() {
    let root = TempRoot::graded(&["set/a", "set/b"]);
    insta::assert_snapshot!(root.run("show set/a").exits(0).stdout);
    root.run("show set").exits(2).says("holds 2 cases");
    for (input, why) in [
        (&*FROG.replace("10", "8"), "the cheapest route costs 9, but the stamina is 8"),
        ("1 3 9\n101", "walls cut the goal off"),
        ("1 3 9\n011", "the start is on a wall"),
        ("1 3 9\n110", "the goal is on a wall"),
    ] {
        root.frog("set/b", input);
        root.run("show problems/set/b.toml").exits(0).says(why);
    }
}

#[test]
fn variants_lists_options_families_and_abilities() {
    let run = TempRoot::empty().run("variants").exits(0).says("frog: ").says("option style = ");
    run.says("families: random, perfect, rooms, serpentine, traps").says("abilities: check");
}

#[test]
fn the_schema_has_every_key_and_variant() {
    let schema = TempRoot::empty().run("schema").exits(0).json();
    let keys: Vec<_> = schema["properties"].as_object().unwrap().keys().cloned().collect();
    let expected = "answer answer_file audit bounds description expect generate input input_file \
                    label marking memory_limit options output_limit points reply_limit scoring stdin tags \
                    time_limit variant visibility";
    assert_eq!(keys.join(" "), expected);
    assert_eq!(schema["additionalProperties"], false);
    assert!(schema["properties"]["variant"]["enum"].as_array().unwrap().contains(&"frog".into()));
}

#[test]
fn every_command_has_an_example_and_completions() {
    let folder = TempRoot::empty();
    let completions = folder.run("completions bash").exits(0).stdout;
    for command in folder.commands() {
        let help = folder.run(&format!("{command} --help")).exits(0).stdout;
        let (_, example) = help.split_once("Example").unwrap();
        assert!(example.contains(&format!("grader {command}")), "{help}");
        assert!(completions.contains(&format!("grader,{command})")), "{command}");
    }
}

fn through_xtask(root: &TempRoot, args: &str) -> Run {
    Run::of(root.command(args).env("GRADER_INVOKED_AS", "cargo xtask"))
}

#[test]
fn hints_and_help_name_the_command_as_it_was_run() {
    let root = TempRoot::empty();
    root.frog("a", FROG);
    through_xtask(&root, "grade").says("`cargo xtask accept`");
    through_xtask(&root, "grade a --variant frog --check")
        .says("`cargo xtask grade --accept a --variant frog`");
    through_xtask(&root, "grade --help")
        .says("Usage: cargo xtask grade")
        .says("  cargo xtask grade mouse");
}
