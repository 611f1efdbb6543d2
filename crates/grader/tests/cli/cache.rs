//! `judge --cache`

use crate::temp_root::{FROG, FROG_ANSWER, FROG_SHORTCUT, TempRoot};
use crate::tools::installed;

const JUDGE: &str = "judge --class class --cache cache --sandbox off --report json";

/// Each build adds a line to `builds`.
fn root_with_student() -> TempRoot {
    let root = TempRoot::empty();
    root.frog("a", FROG);
    let log = root.path("builds");
    root.write("class/ana/build", format!("#!/bin/sh\necho built >> '{}'\n", log.display()));
    root.write("class/ana/run", format!("#!/bin/sh\nprintf '{FROG_ANSWER}'\n"));
    root
}

fn cached(root: &TempRoot, flags: &str) -> Vec<bool> {
    let report = root.run(&format!("{JUDGE} {flags}")).json();
    let cases = report["submissions"][0]["cases"].as_array().unwrap();
    assert_eq!(cases[0]["verdict"], "accepted");
    cases.iter().map(|case| case["cached"] == true).collect()
}

#[test]
fn a_new_case_or_limit_is_run_without_a_new_build() {
    let root = root_with_student();
    assert_eq!(cached(&root, ""), [false]);
    root.frog("b", FROG_SHORTCUT);
    assert_eq!(cached(&root, ""), [true, false]);
    assert_eq!(cached(&root, "--time-limit 7"), [false, false]);
    assert_eq!(root.read("builds"), "built\n");
}

#[test]
fn a_changed_submission_or_a_damaged_entry_is_a_miss() {
    let root = root_with_student();
    cached(&root, "");
    root.write("class/ana/data", "new");
    assert_eq!(cached(&root, ""), [false]);
    root.shell("for entry in cache/*/*; do echo >> $entry; done").exits(0);
    assert_eq!(cached(&root, ""), [false]);
    assert_eq!(cached(&root, ""), [true]);
}

#[test]
fn reports_for_people_count_the_cached_runs() {
    let root = root_with_student();
    cached(&root, "");
    for report in ["", "--report markdown", "--report html"] {
        root.run(&JUDGE.replace("--report json", report)).says("1 run came from the cache");
    }
}

#[test]
fn a_near_miss_gets_a_second_try_and_is_never_cached() {
    if !installed(&["python3"]) {
        return;
    }
    let root = TempRoot::empty();
    root.frog_with("a", FROG, "time_limit = 2");
    // It counts its own CPU time, and so does not depend on the machine's speed.
    let tries = root.path("tries");
    let slow_at_first = format!(
        "import os, time\nslow = not os.path.exists({tries:?})\nprint(file=open({tries:?}, 'a'))\n\
         while slow and time.process_time() < 2.1: pass\nprint({:?})",
        FROG_ANSWER.trim()
    );
    root.write("class/ana.py", slow_at_first);
    assert_eq!(cached(&root, ""), [false]);
    assert_eq!(root.read("tries"), "\n\n");
    assert_eq!(cached(&root, ""), [false]);
}

#[test]
fn a_cache_that_cannot_be_written_only_warns() {
    let root = root_with_student();
    root.write("cache", "a file");
    root.run(JUDGE).exits(0).says("write to the cache");
}

#[test]
fn a_killed_run_resumes() {
    let root = root_with_student();
    root.frog("b", FROG_SHORTCUT);
    // The first run of case `b` says that it has begun, and then waits to be killed.
    let begun = root.path("begun");
    let wait = format!("touch '{0}'; sleep 60", begun.display());
    let is_first_of_b = format!("[ ! -e '{}' ] && grep -q '1 1 1 1'", begun.display());
    let run = format!("#!/bin/sh\nif {is_first_of_b}; then {wait}; fi\nprintf '{FROG_ANSWER}'\n");
    root.write("class/ana/run", run);
    let killed = format!(
        "$grader {JUDGE} --jobs 1 --time-limit 50 & \
         while [ ! -e begun ] && kill -0 $!; do sleep 0.05; done; kill -9 $!"
    );
    root.shell(&killed).exits(0);
    assert_eq!(cached(&root, "--time-limit 50"), [true, false]);
}

#[test]
fn a_build_from_the_cache_runs_in_every_language() {
    let answer = format!("{:?}", FROG_ANSWER.trim_end());
    let java = format!(
        "class Main {{ public static void main(String[] a) {{ System.out.println({answer}); }} }}"
    );
    let c = format!("#include <stdio.h>\nint main(void) {{ puts({answer}); }}");
    for (tool, file, source) in [
        ("gcc", "main.c", c),
        ("javac", "Main.java", java),
        ("node", "main.js", format!("console.log({answer});")),
        ("python3", "main.py", format!("print({answer})")),
        ("rustc", "main.rs", format!("fn main() {{ println!({answer}); }}")),
    ] {
        if !installed(&[tool]) {
            continue;
        }
        let root = TempRoot::empty();
        root.write(&format!("class/ana/{file}"), source);
        let judge = "judge --class class --cache cache --time-limit 20 --report json";
        root.frog("a", FROG);
        root.run(judge).exits(0);
        root.frog("b", &FROG.replace("10", "11"));
        let report = root.run(judge).exits(0).json();
        let cases = &report["submissions"][0]["cases"];
        assert!(cases[0]["cached"] == true && cases[1]["cached"] != true, "{tool}: {report}");
    }
}

#[test]
fn a_command_is_run_again_when_a_file_that_it_names_changes() {
    let root = TempRoot::empty();
    root.frog("a", FROG);
    let verdict_and_cached = || {
        let report = root.run("judge --cache cache --report json -- sh mine.sh").json();
        let case = &report["submissions"][0]["cases"][0];
        (case["verdict"] == "accepted", case["cached"] == true)
    };
    root.write("mine.sh", "echo wrong");
    assert_eq!(verdict_and_cached(), (false, false));
    assert_eq!(verdict_and_cached(), (false, true));
    root.write("mine.sh", format!("printf '{FROG_ANSWER}'"));
    assert_eq!(verdict_and_cached(), (true, false));
}
