//! `audit`: the mistakes that a set misses, the cases that it adds, classes and solutions.

use serde_json::{Value, json};

use crate::temp_root::{FROG, TempRoot};
use crate::tools::installed;

const BOUNDS: &str = "[bounds]\nrows = [3, 6]\ncols = [3, 6]\nstamina = [1, 40]\n\
                      open_ends = true\nconnected = true\n";

/// A right frog, by relaxing every move until nothing changes.
const RIGHT: &str = r#"
import sys
n, m, stamina, *cells = map(int, sys.stdin.read().split())
best = {(0, 0): (0, [[0, 0]])}
todo = [(0, 0)]
for r, c in todo:
    for to, price in ((r + 1, c), 0), ((r - 1, c), 3), ((r, c + 1), 1), ((r, c - 1), 1):
        cost = best[r, c][0] + price
        if 0 <= to[0] < n and 0 <= to[1] < m and cells[to[0] * m + to[1]] and cost <= stamina:
            if to not in best or cost < best[to][0]:
                best[to] = (cost, best[r, c][1] + [list(to)])
                todo.append(to)
print(best[0, m - 1][1] if (0, m - 1) in best else "Can not escape!")
"#;
const GIVES_UP: &str = "print('Can not escape!')\n";

fn week() -> TempRoot {
    let root = TempRoot::empty();
    root.write("problems/week/set.toml", BOUNDS);
    root.frog("week/sample", FROG);
    root.run("grade --accept").exits(0);
    root
}

fn report(root: &TempRoot, args: &str, code: i32) -> Value {
    root.run(&format!("audit {args} --report json")).exits(code).json()
}

fn named<'a>(rows: &'a Value, name: &str) -> &'a Value {
    rows.as_array().unwrap().iter().find(|row| row["name"] == name).expect(name)
}

/// The text of each case that was added.
fn added(root: &TempRoot, report: &Value) -> Vec<String> {
    let ids = report["added"].as_array().unwrap().iter();
    ids.map(|id| root.read(&format!("problems/{}.toml", id.as_str().unwrap()))).collect()
}

#[test]
fn a_witness_fails_a_real_program_with_that_mistake() {
    if !installed(&["python3"]) {
        return;
    }
    let root = week();
    let said = report(&root, "week", 1);
    let mistake = named(&said["mistakes"], "needs-spare-stamina");
    assert_eq!((&mistake["caught_by"], &mistake["variant"]), (&json!([]), &json!("frog")));

    root.write("spare.py", RIGHT.replace("cost <= stamina", "cost < stamina"));
    root.run("judge week --submission spare.py").exits(0);
    root.frog("week/witness", mistake["witness"]["input"].as_str().unwrap());
    root.run("judge week --submission spare.py").exits(1).says("wrong-answer week/witness");
    let said = report(&root, "week", 1);
    assert_eq!(
        named(&said["mistakes"], "needs-spare-stamina")["caught_by"],
        json!(["week/witness"])
    );
}

#[test]
fn pages_draw_the_witnesses_and_the_terminal_names_the_next_command() {
    let root = week();
    let run = root.run("audit week --report html=a.html --report markdown=a.md").exits(1);
    let run = run.says("Close the gap with `grader audit week --complete week/found`.");
    assert!(!run.stdout.contains("On this input"));
    assert!(root.read("a.html").contains("<svg"));
    assert!(root.read("a.md").contains("On this input"));
}

#[test]
fn a_set_elsewhere_is_completed_once_and_within_the_audited_bounds() {
    let (root, twin) = (week(), week());
    let first = report(&root, "week --complete extra", 0);
    let cases = added(&root, &first);
    assert!(cases.len() > 1 && cases.iter().all(|case| case.contains("variant = \"frog\"")));
    assert_eq!(cases, added(&twin, &report(&twin, "week --complete extra --jobs 1", 0)));
    assert_eq!(report(&root, "week --complete extra", 0)["added"], json!([]));

    root.write("problems/extra/set.toml", BOUNDS);
    root.run("grade --check").exits(0);
    root.run("audit").exits(0);
}

#[test]
fn a_new_case_says_only_what_its_set_does_not_and_overwrites_nothing() {
    let twin = week();
    let names = report(&twin, "week --complete week/found", 0)["added"].clone();
    let (case, snapshot) = (names[0].as_str().unwrap(), names[1].as_str().unwrap());

    let root = week();
    root.write("problems/week/set.toml", format!("variant = 'frog'\ntime_limit = 1\n{BOUNDS}"));
    root.frog(case, FROG);
    root.write(&format!("expected/{snapshot}.snap"), "mine");
    let before = root.read(&format!("problems/{case}.toml"));
    let said = report(&root, "week --complete week/found", 0);
    assert_eq!(said["added"][0], format!("{case}-2"));
    assert_eq!(said["added"][1], format!("{snapshot}-2"));
    assert_eq!(root.read(&format!("problems/{case}.toml")), before);
    assert_eq!(root.read(&format!("expected/{snapshot}.snap")), "mine");
    for text in added(&root, &said) {
        let keys: toml::Table = text.parse().unwrap();
        assert_eq!(Vec::from_iter(keys.keys()), ["description", "input", "label"]);
    }
}

#[test]
fn a_set_that_cannot_take_the_cases_is_refused() {
    let root = week();
    root.write("problems/mice/set.toml", "variant = 'mouse'\n");
    root.write("problems/large/set.toml", "[bounds]\nrows = [50, 60]\n");
    root.run("audit week --complete mice").exits(2).says("the set is for mouse");
    root.run("audit week --complete large").exits(2).says("no input fits both");
    root.run("audit week --complete ../out").exits(2).says("cannot be a set");
    assert_eq!(root.run("list").stdout, "week/sample\n");
}

#[test]
fn a_broken_case_fails_a_complete_set() {
    let root = week();
    root.run("audit week --complete week").exits(0);
    root.write("problems/week/unreadable.toml", "input = ");
    root.frog("week/thin", "1 1 5\n1\n");
    root.run("audit week").exits(1).says("2 broken cases").says("rows = [3, 6]");
}

#[test]
fn a_class_gets_one_case_for_a_mistake_that_two_students_share() {
    if !installed(&["python3"]) {
        return;
    }
    let root = week();
    let listed = added(&root, &report(&root, "week --complete week/listed", 0)).concat();
    let rows = (3..=6).find(|rows| !listed.contains(&format!("\n{rows} 6 "))).unwrap();
    let odd = RIGHT.replace("<= stamina", &format!("<= stamina and (n, m) != ({rows}, 6)"));
    for (name, source) in [("ann", &*odd), ("bob", &odd), ("cy", RIGHT), ("di", GIVES_UP)] {
        root.write(&format!("class/{name}.py"), source);
    }
    let statuses = |said: &Value| -> Vec<Value> {
        said["class"].as_array().unwrap().iter().map(|row| row["status"].clone()).collect()
    };
    let said = report(&root, "week --class class --runs 150", 1);
    assert_eq!(statuses(&said), ["gets-through", "gets-through", "no-failure-found", "caught"]);

    let said = report(&root, "week --class class --runs 150 --complete week/found", 0);
    assert_eq!(statuses(&said), ["now-caught", "now-caught", "no-failure-found", "caught"]);
    let [case] = &added(&root, &said)[..] else { panic!("{said}") };
    assert!(
        case.contains(&format!("\n{rows} 6 ")) && !case.contains("ann") && !case.contains("bob"),
        "{case}"
    );
    root.run("grade --check").exits(0);
    root.run("judge week --class class").exits(1).says("1 passed every case");
}

#[test]
fn solutions_must_get_the_verdicts_that_their_folders_name() {
    if !installed(&["python3"]) {
        return;
    }
    let root = week();
    root.run("audit week --complete week").exits(0);
    root.write("ours/accepted/a.py", RIGHT);
    root.write("ours/wrong_answer/b.py", GIVES_UP);
    root.write("ours/run_time_error/c.py", "raise SystemExit(3)\n");
    root.write("ours/slow/d.py", RIGHT);
    let run = root.run("audit week --solutions ours").exits(0).says("3 of 3 solutions as expected");
    run.says("naming no verdict: slow.")
        .says("% of the time limit")
        .says("Proposed: `time_limit = 1`");

    root.write("ours/wrong_answer/right.py", RIGHT);
    root.write("ours/run_time_error/unbuilt.py", "def (\n");
    let said = report(&root, "week --solutions ours", 1);
    for (name, verdict) in
        [("wrong_answer/right.py", "accepted"), ("run_time_error/unbuilt.py", "compile-error")]
    {
        let row = named(&said["solutions"], name);
        assert_eq!((&row["verdict"], &row["as_expected"]), (&json!(verdict), &json!(false)));
    }
    assert_eq!(named(&said["solutions"], "accepted/a.py")["slowest"]["limit_ms"], 2000);
    root.run("audit week --solutions ours/slow").exits(2).says("there are no solutions");
}

#[test]
fn added_cases_are_hidden_if_any_audited_case_is() {
    let root = TempRoot::empty();
    root.frog_with("week/a", FROG, "visibility = 'hidden'");
    root.run("audit week --complete found").exits(0);
    root.run("export --to out");
    assert!(root.has("problems/found") && !root.has("out/found"));
}

fn status_of(said: &Value, name: &str) -> Option<bool> {
    let row = said["mistakes"].as_array().unwrap().iter().find(|row| row["name"] == name)?;
    Some(row["caught_by"] != json!([]))
}

#[test]
fn a_case_of_no_points_catches_nothing_unless_its_group_has_some() {
    let root = week();
    assert_eq!(status_of(&report(&root, "week", 1), "never-moves-down"), Some(true));
    root.frog_with("week/sample", FROG, "points = 0");
    let said = report(&root, "week", 1);
    assert_eq!(status_of(&said, "never-moves-down"), Some(false));
    assert_eq!(said["worthless"], json!(["week/sample"]));

    root.write("problems/week/set.toml", format!("scoring = 'all'\n{BOUNDS}"));
    root.frog("week/flat", "3 3 9\n1 1 1\n0 0 0\n0 0 0\n");
    assert_eq!(status_of(&report(&root, "week", 1), "never-moves-down"), Some(true));
}

#[test]
fn diff_tells_when_a_guarding_case_loses_its_points() {
    if !installed(&["git"]) {
        return;
    }
    let root = week();
    root.commit();
    root.frog_with("week/sample", FROG, "points = 0");
    root.run("diff --base HEAD --strict").exits(1).says("never-moves-down");
}

#[test]
fn large_bounds_get_recipes_that_are_worst_for_slow_programs() {
    let root = TempRoot::empty();
    root.write(
        "problems/set.toml",
        "variant = 'mouse'\n[bounds]\nrows = [2, 350]\ncols = [2, 350]\n",
    );
    root.write("problems/sample.toml", "input = \"2\\n1 1 2 2\\n0 0\\n0 0\"");
    let slow = ["tries-every-route", "list-for-set", "recurses-too-deep", "arrays-too-small"];
    let said = report(&root, "--complete found", 0);
    assert_eq!(slow.map(|name| status_of(&said, name)), [Some(true); 4]);
    let cases = added(&root, &said);
    assert!(cases.len() <= 20 && cases.iter().all(|case| case.len() < 2000));
    assert!(cases.iter().any(|case| case.contains("size = 350")));
    assert_eq!(report(&root, "--complete found", 0)["added"], json!([]));
}

#[test]
fn an_allowed_mistake_is_listed_and_passes_what_is_added() {
    if !installed(&["python3"]) {
        return;
    }
    let root = week();
    root.write("problems/week/set.toml", format!("{BOUNDS}[audit]\nallow = ['ignores-stamina']"));
    let said = report(&root, "week --complete week/found", 0);
    assert_eq!(
        (status_of(&said, "ignores-stamina"), &said["allowed"][0]["name"]),
        (None, &json!("ignores-stamina"))
    );
    root.write("tireless.py", RIGHT.replace(" and cost <= stamina", ""));
    root.run("judge week --submission tireless.py").exits(0);

    root.write("problems/week/set.toml", "[audit]\nallow = ['tries-every-rout']");
    root.run("audit week").exits(2).says("set.toml:2").says("did you mean `tries-every-route`?");
}

#[test]
fn what_cannot_be_searched_is_unknown() {
    let root = week();
    root.write("problems/week/set.toml", "[bounds]\nrows = [3, 9000]\ncols = [3, 9000]\n");
    let said = report(&root, "week --complete week/found", 1);
    assert!(named(&said["mistakes"], "list-for-set")["unknown"].as_str().unwrap().contains("2^24"));
}

#[test]
fn the_score_of_a_constant_is_told() {
    let root = week();
    for name in ["tired", "weary"] {
        root.frog(&format!("week/{name}"), "3 3 1\n1 1 1\n0 0 0\n0 0 0\n");
    }
    root.run("audit week").says("A program that always prints `Can not escape!` scores 2 of 3.");
}

#[test]
fn another_order_of_moves_is_found_though_no_neighbours_in_it_compete() {
    let root = TempRoot::empty();
    let rules = "summary = 'Two by two'\ninput = \"{rows} {cols}\\n{grid}\"\ncells = { '.' = 1, '#' = 'wall' }\n\
                 answer = '{letters}'\naccept = 'first'\nsample = \"2 2\\n.#\\n..\"\n\
                 bounds = { rows = [2, 2], cols = [2, 2] }";
    root.write("variants/tiny.toml", rules);
    root.write("problems/a.toml", "variant = 'tiny'\ninput = \"2 2\\n.#\\n..\"");
    assert_eq!(status_of(&report(&root, "a", 1), "other-order-of-moves"), Some(false));
}
