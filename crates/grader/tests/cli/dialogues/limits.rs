//! The limits of a dialogue.

use super::{DIRECT, FIELD, field, judge, judge_script, maze, mouse};
use crate::temp_root::TempRoot;
use crate::tools::installed;

const SPINS: &str = "while :; do ask turnLeft; done";

#[test]
fn the_reply_limit_comes_from_the_flag_the_case_or_the_maze() {
    let root = field();
    mouse(&root, "mouse", SPINS);
    let replies = |flags| judge(&root, flags, "wrong-answer")["stats"]["replies"].take();
    assert_eq!(replies("--submission mouse"), 1000 + 100 * 25);
    maze(&root, "field", FIELD, "reply_limit = 7");
    assert_eq!(replies("--submission mouse"), 7);
    assert_eq!(replies("--submission mouse --reply-limit 9"), 9);
}

#[test]
fn the_last_reply_counts() {
    judge_script(DIRECT, "--reply-limit 3", "accepted");
    judge_script(DIRECT, "--reply-limit 2", "wrong-answer");
}

#[test]
fn a_reply_limit_is_a_whole_positive_number() {
    for bad in ["0", "-1", "2.5"] {
        let root = TempRoot::empty();
        maze(&root, "field", FIELD, &format!("reply_limit = {bad}"));
        root.run("grade --check").exits(1).says("problems/field.toml:2:");
    }
}

#[test]
fn replies_earn_output_unless_a_limit_is_set() {
    // 10 MB in all.
    let redraws = format!(
        "for step in $(seq 200); do yes 'setText 0 0 12' | head -n 3400; ask wasReset; done; {DIRECT}"
    );
    judge_script(&redraws, "", "accepted");
    judge_script(&redraws, "--output-limit 8", "output-limit");
}

#[test]
fn replies_earn_time_unless_a_limit_is_set() {
    if !installed(&["python3"]) {
        return;
    }
    let root = field();
    root.write(
        "slow.py",
        "import time\n\
         while time.process_time() < 2.5:\n    \
             until = time.process_time() + 0.001\n    \
             while time.process_time() < until: pass\n    \
             input('wasReset\\n')\n\
         for command in ['moveForward 2', 'turnRight', 'moveForward 2']: input(command + '\\n')\n",
    );
    judge(&root, "--submission slow.py", "accepted");
    judge(&root, "--submission slow.py --time-limit 2", "time-limit");
}

#[test]
fn time_is_not_saved_up() {
    // 3,000 replies earn 6 s.
    let script = "for step in $(seq 3000); do ask wasReset; done; while :; do :; done";
    let case = judge_script(script, "", "time-limit");
    assert!(case["cpu_ms"].as_u64().unwrap() < 4000, "{case}");
}

#[test]
fn sleep_between_steps_is_free() {
    // Over the 5 s that a program may sleep at once.
    let script = format!("for step in $(seq 30); do sleep 0.2; ask wasReset; done; {DIRECT}");
    judge_script(&script, "", "accepted");
}

#[test]
fn memory_over_the_limit_fails_only_before_the_goal() {
    let hoard = "hoard=$(head -c 40000000 /dev/zero | tr '\\0' x)";
    judge_script(&format!("{hoard}; sleep 1; {DIRECT}"), "--memory-limit 20", "memory-limit");
    let leaks =
        judge_script(&format!("{DIRECT}; sleep 1; {hoard}"), "--memory-limit 20", "accepted");
    assert!(
        leaks["message"].as_str().unwrap().contains("afterwards it used over 20 MiB"),
        "{leaks}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_mouse_cannot_read_its_maze() {
    let root = field();
    let case = root.path("problems/field.toml");
    mouse(&root, "mouse", &format!("cat '{}' >&2 && {{ {DIRECT}; }}", case.display()));
    judge(&root, "--submission mouse --sandbox off", "accepted");
    let report = root.run("judge --interactive --report json --submission mouse").json();
    if report["sandbox"]["confined"] == true {
        assert_eq!(report["submissions"][0]["cases"][0]["verdict"], "runtime-error");
    } else {
        crate::tools::lacks("this kernel cannot confine programs");
    }
}
