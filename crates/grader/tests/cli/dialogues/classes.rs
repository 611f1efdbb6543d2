//! Ranks, reports and marks.

use serde_json::{Value, json};

use super::{DIRECT, DIRECT_SCORE, FIELD, field, judge, maze, mouse};
use crate::temp_root::{FROG, TempRoot};

const WALLED_IN: &str = "\
+---+---+
| S | G |
+---+---+
";

/// The second maze's goal is the end of `DIRECT`'s first move.
fn class() -> TempRoot {
    let root = field();
    maze(&root, "near", FIELD, "options.goal = [0, 2]");
    mouse(&root, "class/a-stops-early", "ask moveForward 2");
    mouse(&root, "class/b-dawdles", &format!("ask turnLeft; ask turnRight; {DIRECT}"));
    mouse(&root, "class/c-direct", DIRECT);
    mouse(&root, "class/d-direct", DIRECT);
    root.write("class/e-notes.pdf", "I ran out of time.");
    root
}

#[test]
fn a_class_is_ranked_by_mazes_solved_and_then_by_score() {
    let report = class().run("judge --interactive --class class --report json").exits(1).json();
    let keys = ["name", "rank", "solved", "mean_score"];
    let submissions = report["submissions"].as_array().unwrap();
    let rows: Vec<Value> = submissions.iter().map(|one| json!(keys.map(|key| &one[key]))).collect();
    // 7.7 and 3.7; a tenth more for each of two turns; 3.3 alone.
    let expected = [
        json!(["c-direct", 1, 2, 5.7]),
        json!(["d-direct", 1, 2, 5.7]),
        json!(["b-dawdles", 3, 2, 5.9]),
        json!(["a-stops-early", 4, 1, 3.3]),
        json!(["e-notes.pdf", 5, 0, null]),
    ];
    assert_eq!(rows, expected);
    // Three half-steps reach the edge of the near goal: 2.75, beside 4.95.
    assert_eq!(submissions[0]["mean_best_possible_score"], 3.85);
    assert_eq!(submissions[4]["cases"][0]["stats"]["score"], 2000.0);
}

#[test]
fn every_report_has_the_ranking() {
    let root = class();
    let run = root.run(
        "judge --interactive --class class --report csv=marks.csv --report markdown=summary.md \
         --report feedback=pages",
    );
    let table = "\
submission     rank  solved  score  best possible  points  wrong-answer  compile-error
c-direct          1       2   5.70           3.85     2/2             ·              ·
d-direct          1       2   5.70           3.85     2/2             ·              ·
b-dawdles         3       2   5.90           3.85     2/2             ·              ·
a-stops-early     4       1   3.30           2.75     1/2             1              ·
e-notes.pdf       5       0      ·              ·     0/2             ·              2
";
    run.exits(1).says(table);
    let csv = root.read("marks.csv");
    assert_eq!(
        csv.lines().nth(3),
        Some(r#""b-dawdles",2,2,"accepted","accepted",3,2,5.9,3.85,"","false","",2,"""#)
    );
    assert!(root.read("summary.md").contains("best possible"));
    let page = root.read("pages/a-stops-early.html");
    assert!(page.contains("moveForward 2 → ack") && page.contains("scored 3.3"), "{page}");
    assert!(!page.contains("c-direct") && !page.contains("A right answer"));
}

#[test]
fn a_hidden_maze_stays_hidden_when_it_is_solved() {
    let root = TempRoot::empty();
    maze(&root, "secret", FIELD, "visibility = 'hidden'");
    mouse(&root, "mouse", DIRECT);
    root.run("judge --interactive --submission mouse --report feedback=pages").exits(0);
    let page = root.read("pages/mouse.html");
    assert!(!page.contains("<svg") && !page.contains("secret") && !page.contains("7.7"), "{page}");
}

#[test]
fn one_dialogue_is_drawn_with_its_best_run() {
    let root = field();
    let detour = "ask turnRight; ask moveForward; ask turnLeft; ask turnLeft; ask moveForward; ask turnRight";
    mouse(&root, "mouse", &format!("{detour}; {DIRECT}"));
    let picture = "
    2 | →   →   G         |
      +   +   +   +   +   +
    1 | ↑                 |
      +   +   +   +   +   +
    0 | S   ∘             |
      +---+---+---+---+---+
    S start   G goal   → best run   ∘ visited
";
    root.run("judge --interactive --submission mouse").exits(0).says(picture);
}

#[test]
fn a_maze_without_a_route_costs_no_points() {
    let root = field();
    root.write("problems/set.toml", "scoring = 'all'");
    maze(&root, "walled-in", WALLED_IN, "");
    mouse(&root, "mouse", DIRECT);
    let run = root.run("judge --interactive --submission mouse --report json");
    assert!(run.stderr.contains("walled-in: no route leads to the goal"), "{}", run.stderr);
    let judged = &run.json()["submissions"][0];
    assert_eq!((&judged["score"], &judged["max_score"]), (&json!(1.0), &json!(1.0)));
    assert_eq!(judged["cases"][1]["verdict"], "wrong-answer");
}

#[test]
fn a_goal_off_the_centre_is_worth_only_the_points_that_it_is_given() {
    let root = field();
    mouse(&root, "mouse", DIRECT);
    for (keys, max_score) in [("", 1.0), ("points = 2", 3.0)] {
        maze(&root, "corner", &FIELD.replacen("|   ", "| G ", 1), keys);
        let run = root.run("judge --interactive --submission mouse --report json");
        assert!(run.stderr.contains("    corner"), "{}", run.stderr);
        assert_eq!(run.json()["submissions"][0]["max_score"], max_score);
        run.says("the goal is at (0, 4), not in the centre");
    }
}

#[test]
fn the_cache_tells_dialogues_and_their_limits_apart() {
    let root = field();
    mouse(&root, "mouse", DIRECT);
    let flags = "--submission mouse --cache cache";
    root.run(&format!("judge {flags}")).exits(1).says("add `--interactive`");
    assert_eq!(judge(&root, flags, "accepted")["cached"], Value::Null);
    let again = judge(&root, flags, "accepted");
    assert_eq!((&again["cached"], &again["stats"]["score"]), (&json!(true), &json!(DIRECT_SCORE)));
    judge(&root, &format!("{flags} --reply-limit 2"), "wrong-answer");
}

#[test]
fn a_variant_without_a_dialogue_is_refused() {
    let root = TempRoot::empty();
    root.frog("a", FROG);
    for command in [
        "judge --interactive -- true",
        "stress frog --interactive -- true",
        "package --interactive --format gradescope --to a.zip",
    ] {
        root.run(command).exits(2).says("frog has no dialogue");
    }
}
