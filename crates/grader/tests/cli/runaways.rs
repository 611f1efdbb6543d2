//! Programs that misbehave get the right verdict, and leave nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};
use crate::tools::{MISBEHAVE, quoted};

fn root() -> Sandbox {
    let root = Sandbox::empty();
    root.frog_with("a", "1 3 9\n1 0 1\n", "time_limit = 0.3\nmemory_limit = 64\noutput_limit = 1");
    fs::create_dir(root.path("tmp")).unwrap();
    root
}

#[track_caller]
fn check_in(root: &Sandbox, how: &str, verdict: &str, message: &str) -> Value {
    let mut judge = root.command(&format!("judge --report json -- {} {how}", *MISBEHAVE));
    let run = Run::of(judge.env("TMPDIR", root.path("tmp")).env("TEACHERS_SECRET", "x"));
    let case =
        run.exits((verdict != "accepted").into()).json()["submissions"][0]["cases"][0].take();
    assert_eq!(
        (&case["verdict"], case["message"].as_str().unwrap_or("")),
        (&verdict.into(), message)
    );
    assert_eq!(root.path("tmp").read_dir().unwrap().count(), 0);
    case
}

#[track_caller]
fn check(how: &str, verdict: &str, message: &str) -> Value {
    check_in(&root(), how, verdict, message)
}

#[test]
fn sleeps() {
    for how in ["sleep", "close-pipes-and-sleep"] {
        let case = check(how, "time-limit", "had not ended after 1.6 s");
        assert!(
            case["wall_ms"].as_u64() >= Some(1600) && case["cpu_ms"].as_u64() < Some(300),
            "{case}"
        );
    }
}

#[test]
fn spins() {
    for how in ["spin", "spin-in-child"] {
        let case = check(how, "time-limit", "used over 0.3 s of CPU time");
        assert!((300..1300).contains(&case["cpu_ms"].as_u64().unwrap()), "{case}");
    }
}

#[test]
fn floods_stdout() {
    check("flood", "output-limit", "printed over 1 MiB");
}

#[test]
fn floods_stderr() {
    let root = root();
    root.frog_with("a", "1 3 9\n1 0 1\n", "time_limit = 60\noutput_limit = 1");
    check_in(&root, "flood-stderr", "accepted", "");
}

#[cfg(target_os = "linux")]
#[test]
fn hogs_memory_in_children() {
    let root = root();
    root.frog_with("a", "1 3 9\n1 0 1\n", "time_limit = 10\nmemory_limit = 64");
    check_in(&root, "hog-in-children", "memory-limit", "used over 64 MiB of memory");
}

#[test]
fn crashes_after_a_right_answer() {
    check("crash", "runtime-error", "was killed by SIGABRT\nlast words");
    check("exit-3", "runtime-error", "exited with status 3");
}

#[test]
fn prints_nuls_and_invalid_utf8() {
    let found = "found `\\x00\\x00\u{fffd}\u{fffd}\\x1b[2J`";
    let message = format!("expected a route like `[0,0],[1,0]` or `Can not escape!`, {found}");
    check("binary", "wrong-answer", &message);
}

#[test]
fn never_reads_an_18_mb_input_and_is_charged_only_its_own_memory() {
    let root = root();
    root.write(
        "problems/a.in",
        format!("3000 3000 0\n{}", ("1 ".repeat(3000) + "\n").repeat(3000)),
    );
    root.write("problems/a.toml", "variant = 'frog'\ninput_file = 'a.in'\nstdin = 'verbatim'");
    let kibibytes = |how| check_in(&root, how, "accepted", "")["memory_kib"].as_u64().unwrap();
    assert!(kibibytes("answer") < 16 << 10);
    assert!((40 << 10..56 << 10).contains(&kibibytes("touch-40")));
}

#[test]
fn every_run_gets_an_empty_folder_and_a_small_environment() {
    let root = root();
    root.frog("b", "1 3 9\n1 0 1\n");
    root.run(&format!("judge --jobs 1 -- {} litter", *MISBEHAVE)).exits(0);
    check_in(&root, "litter", "accepted", "");
}

fn living(root: &Sandbox) -> usize {
    let pids = fs::read_to_string(root.path("pids")).unwrap_or_default();
    pids.lines().filter(|pid| root.shell(&format!("kill -0 {pid}")).code == Some(0)).count()
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..3000 {
        if is_so() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("waited in vain until {what}");
}

#[test]
fn leaves_a_child_holding_stdout() {
    let root = root();
    check_in(&root, &format!("leave-children {}", quoted(&root.path("pids"))), "accepted", "");
    assert!(root.read("pids").lines().count() >= 2);
    assert_eq!(living(&root), 0);
}

#[test]
fn an_interrupted_or_killed_grader_leaves_no_process_and_no_folder() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let root = root();
        let program =
            format!("{} leave-children-and-sleep {}", *MISBEHAVE, quoted(&root.path("pids")));
        let mut judge = root.command(&format!("judge --time-limit 100 -- {program}"));
        let mut grader = judge.env("TMPDIR", root.path("tmp")).spawn().unwrap();
        let family = if cfg!(target_os = "linux") { 3 } else { 2 };
        wait_until("the program runs", || living(&root) == family);

        root.shell(&format!("kill -{name} {}", grader.id())).exits(0);
        assert_eq!(grader.wait().unwrap().signal(), Some(number));
        let is_clean = || living(&root) == 0 && root.path("tmp").read_dir().unwrap().count() == 0;
        if name == "KILL" {
            wait_until("the launcher has cleaned up", is_clean);
        }
        assert!(is_clean(), "after SIG{name}");
    }
}
