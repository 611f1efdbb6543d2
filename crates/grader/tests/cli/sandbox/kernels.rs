//! Older kernels, as the grader is told to see this one.

use serde_json::json;

use super::course::{Course, assert_all_refused, last_cases};
use super::honest::pool;
use crate::temp_root::Run;

fn judge_on(course: &Course, variable: &str, value: &str, flags: &str) -> Run {
    Run::of(course.command(flags).env(variable, value))
}

#[test]
fn every_landlock_enforces_all_of_the_policy() {
    let Some(course) = Course::new() else { return };
    let notes = course.path("private/notes.txt");
    course.student("reads", &format!("open({:?})", course.root.path("expected/a.snap")));
    course.student("truncates", &format!("os.truncate({notes}, 0)"));
    course.student("truncates-by-open", &format!("os.open({notes}, os.O_RDONLY | os.O_TRUNC)"));
    course.student("opens-a-socket", "socket.socket()");
    course.student("signals", "os.kill(os.getppid(), 0)");
    let Some(honest) = Course::new() else { return };
    honest.outside.write("class/pool.py", pool("fork"));

    let flags = format!("--sandbox require --allow-read {notes}");
    for version in ["1", "2", "3", "5"] {
        let run = judge_on(&course, "GRADER_LANDLOCK", version, &flags);
        assert_all_refused(&run);
        let expected = json!({"mode": "require", "confined": true, "not_enforced": []});
        assert_eq!((&run.json()["sandbox"], run.stderr.as_str()), (&expected, ""));
        judge_on(&honest, "GRADER_LANDLOCK", version, "").exits(0);
    }
    assert_eq!(course.outside.read("private/notes.txt"), "private");
}

/// Exactly the programs that go through a reported gap get through.
#[test]
fn a_weaker_kernel_says_what_it_lets_through() {
    let Some(course) = Course::new() else { return };
    let notes = course.path("private/notes.txt");
    course.student("files", &format!("open({notes})"));
    course.student("modes", &format!("os.chmod({notes}, 0o644)"));
    course.student("network", "socket.socket()");
    course.outside.write("class/honest.py", pool("fork"));

    let run = judge_on(&course, "GRADER_SECCOMP", "filter", "");
    assert_eq!(run.stderr.matches("the sandbox cannot keep a program from").count(), 1);
    let (sandbox, cases) = (&run.json()["sandbox"], last_cases(&run));
    assert_eq!(sandbox["confined"], false);
    assert_eq!(cases["honest.py"]["verdict"], "accepted");
    for gap in ["files", "modes", "network"] {
        let is_reported = sandbox["not_enforced"].as_array().unwrap().contains(&gap.into());
        let gets_through = cases[&format!("{gap}.py")]["verdict"] == "accepted";
        assert_eq!([is_reported, gets_through], [gap == "modes"; 2], "{gap}");
    }
    let required = judge_on(&course, "GRADER_SECCOMP", "filter", "--sandbox require");
    required.exits(2).says("is required, but");
}

#[test]
fn nothing_runs_where_files_or_the_network_are_open_unless_the_sandbox_is_off() {
    let Some(course) = Course::new() else { return };
    course.student("writes", &format!("open({}, 'w')", course.path("ran")));
    for (variable, value) in [("GRADER_LANDLOCK", "0"), ("GRADER_SECCOMP", "none")] {
        judge_on(&course, variable, value, "").exits(2).says("--sandbox off").says("grader.toml");
        assert!(!course.outside.has("ran"));
    }
    course.root.write("grader.toml", "sandbox = 'off'");
    judge_on(&course, "GRADER_LANDLOCK", "0", "").exits(0);
}

#[test]
fn the_first_landlock_builds_a_rust_library() {
    let Some(course) = Course::new() else { return };
    course.outside.write("class/ann/Cargo.toml", "[package]\nname = 'frog'");
    course.outside.write("class/ann/src/main.rs", "fn main() { frog::escape() }");
    course
        .outside
        .write("class/ann/src/lib.rs", r#"pub fn escape() { println!("Can not escape!") }"#);
    judge_on(&course, "GRADER_LANDLOCK", "1", "").exits(0);
}

/// Docker's default profile refuses `pidfd_getfd`, and so does the filter that this test adds.
#[test]
fn local_sockets_work_under_dockers_profile() {
    const REFUSE_AND_RUN: &str = "import ctypes, os, struct, sys
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, 438), (6, 0, 0, 0x50001), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0
assert prctl(22, 2, struct.pack('HP', len(rules), ctypes.addressof(code)), 0, 0) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let Some(course) = Course::new() else { return };
    let talk = "server, client = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
server.bind('own'); server.listen(); client.connect('own'); client.send(b'x')
assert server.accept()[0].recv(1) == b'x'";
    course.student("talks", talk);
    let judge = course.command("");
    let mut confined = course.root.program("python3");
    confined.args(["-c", REFUSE_AND_RUN]).arg(judge.get_program()).args(judge.get_args());
    Run::of(&mut confined).exits(0);
}
