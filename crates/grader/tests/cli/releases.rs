//! What users stored with a release, and what their programs read from it, still works.
//!
//! Each folder in `tests/frozen` is a root as of one release. Add folders; never edit one.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

fn run_in(root: &Path, args: &str) -> Run {
    Run::of(Sandbox::empty().command(args).current_dir(root))
}

/// Fields may be added, but none of `promised` may change.
#[track_caller]
fn assert_includes(found: &Value, promised: &Value) {
    match promised {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| assert_includes(&found[key], value))
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{found}");
            items.iter().enumerate().for_each(|(index, item)| assert_includes(&found[index], item));
        }
        _ => assert_eq!(found, promised),
    }
}

#[test]
fn every_frozen_root_grades_clean() {
    let roots: Vec<_> = frozen().read_dir().unwrap().map(|root| root.unwrap().path()).collect();
    assert!(!roots.is_empty());
    for root in roots {
        run_in(&root, "grade --check").exits(0);
    }
}

#[test]
fn the_json_of_0_1() {
    let root = frozen().join("0.1");
    let graded = run_in(
        &root,
        "grade --check --tag all-keys --variant frog --shard 1/1 --jobs 1 --report json",
    );
    let case = json!({"id": "frog/all-keys", "status": "pass"});
    assert_includes(&graded.json(), &json!({"version": 1, "cases": [case], "orphans": []}));

    if cfg!(unix) {
        let limits = "--time-limit 5 --memory-limit 99 --output-limit 1";
        let judged =
            run_in(&root, &format!("judge frog/all-keys {limits} --exact --report json -- true"))
                .json();
        let case = json!({"id": "frog/all-keys", "verdict": "wrong-answer"});
        let submission = json!({"name": "true", "score": 0.0, "max_score": 2.5, "cases": [case]});
        assert_includes(&judged, &json!({"version": 1, "submissions": [submission]}));
        let case = &judged["submissions"][0]["cases"][0];
        assert!(["cpu_ms", "wall_ms", "memory_kib"].iter().all(|key| case[key].is_u64()));
    }
}
