//! Of the programs in a hand-in the best counts, and what cannot be read leaves the mark open.

use serde_json::{Value, json};

use crate::temp_root::{FROG, FROG_ANSWER, TempRoot};
use crate::tools::installed;

const STARTER: &str = "input()\n# Your code goes here.\nprint('Can not escape!')\n";

/// Of 3 points, the starter earns 1, and a program that always prints the route 2.
fn course() -> Option<TempRoot> {
    let root = TempRoot::empty();
    root.frog("none", "1 3 9\n1 0 1\n");
    root.frog_with("route", FROG, "points = 2");
    installed(&["python3"]).then_some(root)
}

fn solution() -> String {
    format!("print('Can not escape!' if input()[0] == '1' else {:?})\n", FROG_ANSWER.trim())
}

fn judge(root: &TempRoot, flags: &str) -> Value {
    root.run(&format!("judge --submission ann --report json {flags}")).json()["submissions"][0]
        .take()
}

#[test]
fn a_solution_beside_the_starter_counts_and_every_report_says_so() {
    let Some(root) = course() else { return };
    root.write("ann/main.py", STARTER);
    root.write("ann/old/solution.py", solution());
    let ann = judge(&root, "");
    assert_eq!([&ann["score"], &ann["program"]], [&json!(3.0), &json!("old/solution.py")]);
    assert_eq!(ann["other_programs"], json!(["main.py"]));
    for report in ["csv", "markdown", "html", "junit", "github", "gradescope"] {
        let run = root.run(&format!("judge --submission ann --report {report}"));
        run.says("solution.py").says("main.py");
    }
    root.run("judge --submission ann --report feedback=out").says("which is old/solution.py");
    assert!(root.read("out/ann.html").contains("old/solution.py, and not main.py"));
}

#[test]
fn one_program_counts_for_all_the_cases() {
    let Some(root) = course() else { return };
    root.write("ann/main.py", STARTER);
    root.write("ann/route.py", format!("input()\nprint({:?})\n", FROG_ANSWER.trim()));
    assert_eq!(judge(&root, "")["score"], 2.0);
    assert_eq!(judge(&root, "--entry main.py")["score"], 1.0);
    assert_eq!(judge(&root, "--entry maze.py")["complete"], false);
}

#[test]
fn nothing_is_tried_after_full_marks() {
    let Some(root) = course() else { return };
    root.write("ann/maze.py", solution());
    root.write("ann/old/maze.py", format!("open({:?}, 'w')", root.path("ran")));
    assert_eq!(judge(&root, "--sandbox off")["score"], 3.0);
    assert!(!root.has("ran"));
}

#[test]
fn nine_programs_leave_the_mark_open_until_one_is_named() {
    let Some(root) = course() else { return };
    let add = |n: u32| root.write(&format!("ann/v{n}.py"), format!("# {n}\n{}", solution()));
    (1..=8).for_each(add);
    assert_eq!(judge(&root, "")["complete"], true);
    add(9);
    assert_eq!(judge(&root, "")["complete"], false);
    assert_eq!(judge(&root, "--entry v9.py")["score"], 3.0);
}

#[test]
fn what_cannot_be_opened_keeps_any_but_a_full_mark_open() {
    for (name, contents) in [("work.rar", "Rar!\x1a\x07\x00"), ("maze.go", "package main")] {
        let Some(root) = course() else { return };
        root.write(&format!("ann/{name}"), contents);
        assert_eq!(judge(&root, "")["complete"], false, "{name}");
        root.write("ann/main.py", STARTER);
        assert_eq!(judge(&root, "")["complete"], false, "{name}");
        root.run("judge --submission ann").says("is open").says(name);
        root.write("ann/main.py", solution());
        assert_eq!(judge(&root, "")["complete"], true, "{name}");
    }
}

#[test]
fn a_text_file_may_be_the_program_unless_there_is_another() {
    let Some(root) = course() else { return };
    root.write("ann/maze.txt", solution());
    assert_eq!(judge(&root, "")["complete"], false);
    root.write("ann/main.py", STARTER);
    assert_eq!(judge(&root, "")["complete"], true);
}

#[test]
fn a_package_that_is_not_installed_leaves_the_mark_open() {
    let Some(root) = course() else { return };
    root.write("ann/main.py", format!("import mazetools\n{}", solution()));
    assert_eq!(judge(&root, "")["complete"], false);
    root.run("judge --submission ann").says("No module named 'mazetools'").says("install it");
}

#[test]
fn only_a_program_that_never_read_its_input_is_told_so_and_first() {
    let Some(root) = course() else { return };
    for (source, is_told) in [("open('frog.in')", true), ("print(0)", true), (STARTER, false)] {
        root.write("ann/main.py", source);
        let message = judge(&root, "")["cases"][1]["message"].take();
        let message = message.as_str().unwrap();
        assert_eq!(message.starts_with("the program never read its input"), is_told, "{message}");
    }
}

#[test]
fn a_bare_number_counts_in_one_place_for_all_the_cases() {
    let Some(root) = course() else { return };
    for side in [3, 4, 6, 9] {
        let maze = format!("{}\n", "0 ".repeat(side)).repeat(side);
        let case = format!("input = '''{side}\n1 1 1 {side}\n{maze}'''\noptions.style = 'moves'");
        root.write(&format!("problems/moves/{side}.toml"), format!("variant = 'mouse'\n{case}"));
    }
    for (line, score) in [
        ("print('Minimum time:', n - 1)", 4.0),
        ("print(*range(n)); print('最少步数：', n - 1); print('耗时 0.01 秒')", 4.0),
        ("print(*range(100), sep=' or ')", 1.0),
        ("print(*range(100), sep='\\n')", 1.0),
    ] {
        root.write("ann/main.py", format!("n = int(input())\n{line}\n"));
        assert_eq!(judge(&root, "moves --ignore-extra-text")["score"], score, "{line}");
    }
}
