//! Cases that are renamed or moved.

use serde_json::{Value, json};

use super::assert_says;
use crate::temp_root::{FROG, FROG_ANSWER, TempRoot};

/// Each as `[id, change, renamed_from]`.
fn rows(root: &TempRoot) -> Value {
    let report = root.run("diff --base HEAD --report json").json();
    let cases = report["cases"].as_array().unwrap().iter();
    cases.map(|case| json!([case["id"], case["change"], case["renamed_from"]])).collect()
}

#[test]
fn a_rename_is_one_row_for_people_even_without_a_digest() {
    let root = TempRoot::empty();
    root.frog("old", FROG);
    root.snapshot("old", FROG_ANSWER);
    root.commit();
    root.shell("mv problems/old.toml problems/new.toml").exits(0);
    assert_says(&root.finds(&["new unguarded"]), &["renamed from old", "has not moved"]);

    root.run("grade --accept");
    root.finds(&["old orphan"]);
    root.run("prune").exits(0);
    root.finds(&[]);
    assert_eq!(rows(&root), json!([["old", "removed", null], ["new", "added", "old"]]));
    let shown =
        root.run("diff --base HEAD").says("1 snapshot changed since HEAD: 1 renamed").stdout;
    assert!(!shown.contains("removed") && !shown.contains("added"), "{shown}");
}

#[test]
fn a_move_shows_what_the_case_now_inherits() {
    let root = TempRoot::graded(&["a"]);
    root.write("problems/hard/set.toml", "points = 3");
    root.commit();
    root.shell("mv problems/a.toml problems/hard && $grader grade --accept").exits(0);
    assert_says(&root.finds(&["hard/a edited"]), &["renamed from a; points 1 → 3"]);
}

#[test]
fn of_two_cases_with_the_same_input_neither_is_guessed() {
    let root = TempRoot::graded(&["a", "b"]);
    root.commit();
    root.shell("mv problems/a.toml problems/c.toml; mv expected/a.snap expected/c.snap").exits(0);
    root.shell("rm problems/b.toml expected/b.snap").exits(0);
    root.finds(&["c edited"]);
    let unpaired = json!([["a", "removed", null], ["b", "removed", null], ["c", "added", null]]);
    assert_eq!(rows(&root), unpaired);
}
