//! `package`: each package's scripts, run as its judge runs them.

use serde_json::Value;

use crate::temp_root::TempRoot;
use crate::tools::say_skipped;

const MAZE: &str = "3 3 10\n1 1 1\n1 1 1\n1 1 1\n";

fn course() -> TempRoot {
    let root = TempRoot::empty();
    root.write("problems/week/set.toml", "variant = 'frog'\n[bounds]\nrows = [3, 3]\n");
    root.write("problems/week/a.toml", format!("tags = ['sample']\ninput = '''\n{MAZE}'''"));
    root.write("problems/week/b.toml", "points = 2\ninput_file = '../../data/b.in'");
    root.write("data/b.in", MAZE);
    root.write("problems/exam/c.toml", "not even TOML");
    root
}

#[test]
fn an_autograder_always_leaves_results() {
    let root = course();
    root.run("package week --format gradescope --to a.zip").exits(0);
    root.run("package week --format gradescope --to a.zip").exits(2).says("exists already");
    let zip = std::fs::File::open(root.path("a.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(root.path("home/source")).unwrap();
    assert!(!root.has("home/source/root/problems/exam"));
    let results = || -> Value {
        root.shell("cd home && source/run_autograder").exits(0);
        serde_json::from_str(&root.read("home/results/results.json")).unwrap()
    };

    root.shell("$grader solve frog data/b.in > answer").exits(0);
    root.write("home/submission/a.py", format!("print('''{}''', end='')", root.read("answer")));
    let judged = results();
    let tests = judged["tests"].as_array().unwrap();
    let scores: Vec<_> = tests.iter().filter_map(|test| test["score"].as_f64()).collect();
    assert_eq!(scores, [1.0, 2.0]);

    root.write("home/source/grader", "#!/bin/sh\nprintf '%s' 'no \"libc\" \\' >&2; exit 1");
    assert!(results()["output"].as_str().unwrap().contains("no \"libc\" \\"));
    root.shell("home/source/setup.sh").exits(1).says("does not run here");
}

#[test]
fn kattis_validators_work_where_they_are_copied() {
    let root = course();
    root.run("package week --format kattis --to Week-1").exits(2).says("try `week1`");
    root.run("package week --format kattis --name 'A & B' --to week1").exits(0).says("are lost");
    assert!(root.read("week1/problem_statement/problem.en.tex").contains("{A \\& B}"));
    assert_eq!(root.read("week1/data/sample/1-week-a.in"), MAZE);
    let moved = "mv week1/*_validators/* . && chmod -x */run */grader && rm -r problems";
    root.shell(&format!("{moved} && validate/build && check/build && mkdir notes")).exits(0);

    root.shell("validate/run < data/b.in").exits(42);
    root.write("tall.in", MAZE.replace("3 3 10", "4 3 10\n1 1 1"));
    root.shell("validate/run < tall.in").exits(43);
    let check = "b=week1/data/secret/2-week-b; check/run $b.in $b.ans notes";
    root.shell(&format!("{check} < $b.ans")).exits(42);
    root.shell(&format!("{check} < /dev/null")).exits(43);
}

#[test]
fn a_declared_variants_validator_works_once_domjudge_has_flattened_it() {
    let root = TempRoot::empty();
    root.run("declare marsh").exits(0);
    root.shell("grep -v '^tags' problems/marsh/sample.toml > problems/marsh/secret.toml").exits(0);
    root.run("package marsh --format kattis --to marsh1").exits(0);
    let flatten = "mkdir flat notes && find marsh1/output_validators -type f -exec cp {} flat \\;";
    root.shell(&format!("{flatten} && rm -r problems variants && sh flat/build")).exits(0);
    let check = "a=$(find marsh1/data -name '*.in' | head -n 1); flat/run $a ${a%.in}.ans notes";
    root.shell(&format!("{check} < ${{a%.in}}.ans")).exits(42);
    root.shell(&format!("{check} < /dev/null")).exits(43);
}

#[cfg(target_os = "linux")]
#[test]
fn without_landlock_an_autograder_keeps_its_cases_and_results_closed() {
    let root = course();
    if root.shell("id -u").stdout != "0\n" {
        return say_skipped("only root can run a program as another user");
    }
    root.run("package week --format gradescope --to a.zip").exits(0);
    let zip = std::fs::File::open(root.path("a.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(root.path("home/source")).unwrap();
    let answer = root.run("solve frog data/b.in").stdout;
    let home = root.path("home").display().to_string();
    for (deed, score) in [
        ("true".to_owned(), 3.0),
        (format!("cat {home}/source/root/problems/week/b.toml >&2"), 0.0),
        (format!("touch {home}/results/mine"), 0.0),
    ] {
        root.write("home/submission/run", format!("#!/bin/sh\n{deed} && printf '{answer}'"));
        root.shell("chmod 755 . && cd home && GRADER_LANDLOCK=0 source/run_autograder").exits(0);
        let results: Value = serde_json::from_str(&root.read("home/results/results.json")).unwrap();
        assert_eq!(results["score"], score, "{deed}: {results}");
        assert!(results["tests"].is_array(), "{results}");
    }
}

#[test]
fn an_interrupted_package_leaves_nothing_behind() {
    let root = TempRoot::empty();
    for seed in 0..40 {
        let recipe = format!("generate = {{ family = 'rooms', size = 500, seed = {seed} }}");
        root.write(&format!("problems/{seed}.toml"), format!("variant = 'mouse'\n{recipe}"));
    }
    let interrupt = "mkdir out tmp; TMPDIR=$PWD/tmp $grader package --format kattis --to out/p & \
        while [ -z \"$(find out tmp -mindepth 1)\" ] && kill -0 $!; do sleep 0.01; done; \
        kill $!; wait $!; echo $?; find out tmp -mindepth 1";
    assert_eq!(root.shell(interrupt).stdout, "143\n");
}
