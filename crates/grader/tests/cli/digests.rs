//! A snapshot knows its input: counts that grow, and cases that are renamed.

use std::fs;

use serde_json::json;

use crate::temp_root::{FROG, FROG_ANSWER, TempRoot};

/// Six moves round a wall.
const MAZE: &str = "3\n1 1 1 3\n0 1 0\n0 1 0\n0 0 0\n";

fn count_case(root: &TempRoot, id: &str, input: &str) {
    let text = format!("variant = 'mouse'\noptions.style = 'moves'\ninput = {input:?}");
    root.write(&format!("problems/{id}.toml"), text);
}

fn edit(root: &TempRoot, file: &str, from: &str, to: &str) {
    let text = root.read(file);
    assert!(text.contains(from), "{text}");
    root.write(file, text.replace(from, to));
}

fn rename(root: &TempRoot, from: &str, to: &str) {
    let [from, to] = [from, to].map(|id| format!("problems/{id}.toml"));
    root.write(&to, root.read(&from));
    fs::remove_file(root.path(&from)).unwrap();
}

fn digest(root: &TempRoot, id: &str) -> String {
    let snapshot = root.read(&format!("expected/{id}.snap"));
    let line = snapshot.lines().find_map(|line| line.strip_prefix("  digest: "));
    line.unwrap().trim_matches('"').to_owned()
}

#[test]
fn the_digest_never_changes_and_ignores_how_the_case_is_written() {
    let root = TempRoot::empty();
    count_case(&root, "plain", MAZE);
    count_case(&root, "crlf", &MAZE.replace('\n', "\r\n"));
    count_case(&root, "unended", MAZE.trim_end());
    root.write("problems/set/set.toml", "variant = 'mouse'\noptions.style = 'moves'");
    root.write("problems/set/map.txt", format!("\u{feff}{MAZE}"));
    root.write("problems/set/file.toml", "points = 3\ninput_file = 'map.txt'");
    root.write("problems/no-option.toml", format!("variant = 'mouse'\ninput = {MAZE:?}"));
    root.run("grade --accept").exits(0);
    for id in ["plain", "crlf", "unended", "set/file"] {
        assert_eq!(digest(&root, id), "efb56df9cbc8ae28626f5a3108b55dd5", "{id}");
    }
    assert_ne!(digest(&root, "no-option"), digest(&root, "plain"));
}

#[test]
fn a_count_that_grows_is_worse_only_on_the_same_input() {
    let root = TempRoot::empty();
    count_case(&root, "a", MAZE);
    root.run("grade").exits(1);
    root.run("accept").exits(0);
    edit(&root, "expected/a.snap", "\n6\n", "\n4\n");
    root.run("grade --accept").exits(1).says("6, where it was 4 on the same input");
    root.write("expected/a.snap.new", "---\nk: v\n---\n6\n");
    root.run("accept").exits(1).says("worse");

    count_case(&root, "a", &MAZE.replace("0 0 0", "0 1 0"));
    assert_eq!(root.statuses(""), ["a outdated"]);
}

#[test]
fn one_count_that_grows_among_several_tests_is_worse() {
    let root = TempRoot::empty();
    let declaration = r#"
        summary = "Counts"
        input = "{rows} {cols}\n{grid}"
        tests = "counted"
        cells = { "." = 1 }
        start = "S"
        goal = "G"
        sample = "1\n1 2\nSG\n"
        answer = "{steps}"
        no_route = "-1"
    "#;
    root.write("variants/counts.toml", declaration);
    root.write("problems/a.toml", "variant = 'counts'\ninput = \"2\\n1 3\\nS.G\\n1 4\\nS..G\\n\"");
    root.run("grade --accept").exits(0);
    edit(&root, "expected/a.snap", "\n2\n3\n", "\n5\n1\n");
    root.run("grade --accept").exits(1).says("test 2: 3, where it was 1 on the same input");
}

#[test]
fn accepting_renews_a_stale_digest_but_adds_none() {
    let root = TempRoot::graded(&["a", "bare"]);
    root.snapshot("bare", FROG_ANSWER);
    let (first, bare) = (digest(&root, "a"), root.read("expected/bare.snap"));
    root.frog("a", &FROG.replace("10", "11"));
    root.run("grade").exits(0);
    assert_eq!(digest(&root, "a"), first);
    root.run("grade --accept").exits(0);
    assert_ne!(digest(&root, "a"), first);
    assert_eq!(root.read("expected/bare.snap"), bare);
}

#[test]
fn samples_get_todays_digest_and_only_a_declarations_rules_count() {
    let root = TempRoot::empty();
    root.run("init").exits(0);
    root.run("declare own").exits(0);
    let digests = || ["frog/sample", "mouse/sample", "own/sample"].map(|id| digest(&root, id));
    let written = digests();
    edit(&root, "variants/own.toml", "fewest moves\"", "least moves\" # Reworded.");
    root.run("grade --accept").exits(0);
    assert_eq!(digests(), written);

    edit(&root, "variants/own.toml", "no_route = \"-1\"", "no_route = \"none\"");
    root.run("grade --accept").exits(0);
    assert_ne!(digest(&root, "own/sample"), written[2]);
}

#[test]
fn a_renamed_case_is_one_row_and_accepting_moves_its_snapshot() {
    for accept in ["accept", "grade --accept", "grade --accept new/b"] {
        let root = TempRoot::graded(&["a"]);
        rename(&root, "a", "new/b");
        let told = root.run("grade").exits(1).says("renamed new/b: it was a").transcript();
        assert!(!told.contains("orphan"), "{told}");
        let report = root.run("grade --report json").json();
        assert_eq!(report["cases"][0]["renamed_from"], "a");
        assert_eq!(report["orphans"], json!(["a"]));
        root.run("prune").exits(0).says("kept expected/a.snap");

        root.run(accept).exits(0);
        assert!(!root.has("expected/a.snap"));
        assert!(root.read("expected/new/b.snap").contains("problems/new/b.toml"));
        root.run("grade --check").exits(0);
    }
}

#[test]
fn a_rename_hides_no_regression_in_any_shard() {
    let root = TempRoot::empty();
    count_case(&root, "a", MAZE);
    root.run("grade --accept").exits(0);
    edit(&root, "expected/a.snap", "\n6\n", "\n4\n");
    rename(&root, "a", "b");
    root.run("grade --accept").exits(1).says("changed (worse) b: renamed from a");
    let shards = ["1/2", "2/2"].map(|shard| root.statuses(&format!("--shard {shard}")));
    assert_eq!(shards.concat(), ["b worse"]);
    assert!(root.has("expected/a.snap") && !root.has("expected/b.snap"));
}

#[test]
fn between_equal_inputs_nothing_is_guessed() {
    let two_cases = TempRoot::graded(&["a"]);
    rename(&two_cases, "a", "b");
    two_cases.frog("c", FROG);
    let two_snapshots = TempRoot::graded(&["a", "c"]);
    rename(&two_snapshots, "a", "b");
    fs::remove_file(two_snapshots.path("problems/c.toml")).unwrap();
    for root in [two_cases, two_snapshots] {
        let report = root.run("grade --accept --report json b").exits(0).json();
        assert_eq!(report["cases"][0].get("renamed_from"), None);
        assert!(root.has("expected/a.snap"));
    }
}

#[test]
fn every_shipped_snapshot_has_a_digest() {
    let mut count = 0;
    for folder in ["expected", "examples/declared/expected"] {
        for entry in walkdir::WalkDir::new(crate::temp_root::workspace().join(folder)) {
            let path = entry.unwrap().into_path();
            if path.extension() == Some("snap".as_ref()) {
                assert!(std::fs::read_to_string(&path).unwrap().contains("digest:"), "{path:?}");
                count += 1;
            }
        }
    }
    assert!(count > 100);
}
