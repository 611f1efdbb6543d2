//! Changes after which `grade` would fail.

use super::{ROUTE_WALLED, assert_says};
use crate::temp_root::{FROG, FROG_ANSWER, FROG_SHORTCUT, TempRoot};

/// Two equal cases, so that no mistake gets through if one is lost.
fn twins() -> TempRoot {
    let root = TempRoot::graded(&["a", "twin"]);
    root.commit();
    root
}

#[test]
fn a_broken_case_is_placed() {
    let root = twins();
    root.frog_with("a", FROG, "pionts = 2");
    assert_says(&root.finds(&["a broken"]), &["problems/a.toml:9:1: unknown key `pionts`"]);
    root.frog("a", &FROG.replace("1 1 0 1", "1 x 0 1"));
    assert_says(&root.finds(&["a broken", "a edited"]), &["problems/a.toml:5:3: "]);
    root.frog_with("a", FROG, "answer = 'Can not escape!'");
    assert_says(&root.finds(&["a broken", "a edited"]), &["disagrees with ours"]);
}

#[test]
fn a_broken_shared_file_is_one_finding() {
    let root = TempRoot::graded(&["x/a", "x/deep/b", "y/c"]);
    root.commit();
    root.write("problems/x/set.toml", "points = 'many'");
    root.write("problems/empty/set.toml", "variant = 'forg'");
    root.write("grader.toml", "[languages.python]\nrun = ['python2']");
    root.write("variants/rat.toml", "summary = 1");
    let files = ["grader.toml", "empty/set.toml", "x/set.toml", "variants/rat.toml"];
    let findings = files.map(|file| format!("{file} broken"));
    let messages = root.finds(&findings.each_ref().map(String::as_str));
    assert_says(&messages, &["problems/x/set.toml:1:10", "Breaks: 2 cases: x/a, x/deep/b"]);
}

#[test]
fn a_broken_input_file_of_forty_cases_is_one_finding() {
    let root = TempRoot::empty();
    root.write("problems/x/maze.in", FROG);
    for number in 0..20 {
        for (folder, path) in [("x", "maze.in"), ("y", "../x/maze.in")] {
            let case = format!("variant = 'frog'\ninput_file = '{path}'\n");
            root.write(&format!("problems/{folder}/{number}.toml"), case);
        }
    }
    root.begin();

    root.edit("problems/x/maze.in", "1 1 0 1", "1 x 0 1");
    let messages = root.finds(&["x/maze.in broken"]);
    assert_says(&messages, &["problems/x/maze.in:3:3: ", "Breaks: 40 cases: x/0, x/1"]);
    root.run("diff --base HEAD").says("1 reason to refuse: 1 broken");

    root.shell("rm problems/x/maze.in").exits(0);
    let messages = root.finds(&["x/maze.in broken"]);
    assert_says(&messages, &["cannot read problems/x/maze.in: ", "Breaks: 40 cases"]);

    // What is a case's own is still told.
    root.edit("problems/x/3.toml", "variant", "pionts = 2\nvariant");
    root.edit("problems/y/4.toml", "variant", "points = 2\nvariant");
    let messages = root.finds(&["x/maze.in broken", "x/3 broken", "y/4 edited"]);
    assert_says(&messages, &["Breaks: 39 cases", "unknown key `pionts`"]);

    root.shell("git checkout -q .").exits(0);
    root.write("problems/set.toml", "[bounds]\nrows = [1, 3]");
    let messages = root.finds(&["x/maze.in broken", "set.toml edited"]);
    assert_says(&messages, &["(see problems/set.toml)", "Breaks: 40 cases"]);
}

#[test]
fn narrower_bounds_and_a_deleted_file_break_untouched_cases() {
    let root = TempRoot::graded(&["x/a"]);
    root.write("problems/b.toml", "variant = 'frog'\ninput_file = '../b.in'");
    root.write("b.in", FROG);
    root.begin();
    root.write("problems/x/set.toml", "[bounds]\nrows = [1, 3]");
    root.shell("rm b.in").exits(0);
    let messages = root.finds(&["b broken", "x/a broken", "x/set.toml edited", "b edited"]);
    assert_says(&messages, &["cannot read ../b.in", "(see problems/x/set.toml)"]);
}

#[test]
fn a_set_may_be_deleted_but_not_the_last() {
    let root = TempRoot::graded(&["x/a", "y/b"]);
    root.write("problems/x/set.toml", "variant = 'frog'");
    root.write("problems/y/set.toml", "variant = 'frog'");
    root.commit();
    root.shell("rm -r problems/x expected/x").exits(0);
    root.finds(&["x/set.toml edited"]);
    root.run("grade --check").exits(0);

    root.shell("rm -r problems/y expected/y").exits(0);
    let messages = root.finds(&["problems broken", "x/set.toml edited", "y/set.toml edited"]);
    assert_says(&messages, &["no case is left, so `grade` fails; the base has 2"]);
    root.run("grade --check").exits(2);

    // A later pull request is not to blame.
    root.commit();
    root.finds(&[]);
}

#[test]
fn a_new_snapshot_that_is_not_the_best_says_what_is_possible() {
    let root = twins();
    root.frog("b", FROG_SHORTCUT);
    root.snapshot("b", FROG_ANSWER);
    assert_says(
        &root.finds(&["b not-best", "b edited"]),
        &["costs 9 where 6 is possible", "--accept b`"],
    );
    root.run("grade --accept b").exits(0);
    root.finds(&["b edited"]);
}

#[test]
fn an_added_case_is_shown_with_its_keys_and_its_input() {
    let root = twins();
    root.frog_with("b", FROG_SHORTCUT, "points = 100\ntime_limit = 0.001\nvisibility = 'hidden'");
    root.run("grade --accept").exits(0);
    assert_says(&root.finds(&["b edited"]), &["100", "0.001", "hidden"]);
    root.run("diff --base HEAD").says("1 1 1 1");
}

#[test]
fn a_case_without_a_snapshot_is_unguarded_and_the_reverse_is_an_orphan() {
    let root = TempRoot::graded(&["a", "gone", "twin"]);
    root.commit();
    root.shell("rm expected/a.snap problems/gone.toml; echo ignored.toml > .gitignore").exits(0);
    root.frog("new", FROG_SHORTCUT);
    root.frog("ignored", ROUTE_WALLED);
    root.finds(&[
        "a unguarded",
        "ignored unguarded",
        "new unguarded",
        "gone orphan",
        "ignored edited",
        "new edited",
    ]);
}

#[test]
fn an_untouched_snapshot_that_is_now_illegal_is_drawn_on_the_new_maze() {
    let root = twins();
    root.frog("a", ROUTE_WALLED);
    let messages = root.finds(&["a stale", "a edited"]);
    assert_says(&messages, &["step 4, [2, 1] to [2, 2], enters a wall"]);
    root.run("diff --base HEAD").says("2 ██→ X*").says("X bad step 4   * changed");

    root.frog("a", FROG_SHORTCUT);
    root.finds(&["a not-best", "a edited"]);
    root.frog_with("a", FROG, "options.style = 'compact'");
    assert_says(&root.finds(&["a stale", "a edited"]), &["not what the solver prints"]);
}

#[test]
fn a_count_that_grows_on_the_same_input_is_worse() {
    let case = "variant = 'mouse'\noptions.style = 'moves'\ninput = '3 1 1 1 3 0 1 0 0 1 0 0 0 0'";
    for has_digest in [true, false] {
        let root = TempRoot::empty();
        root.write("problems/count.toml", case);
        root.run("grade --accept").exits(0);
        if !has_digest {
            root.snapshot("count", "6\n");
        }
        root.edit("expected/count.snap", "\n6\n", "\n4\n");
        root.commit();
        root.edit("expected/count.snap", "\n4\n", "\n6\n");
        let run = root.run("diff --base HEAD --report json").exits(1);
        let class = if has_digest { "worse" } else { "outdated" };
        assert_eq!(run.json()["cases"][0]["change"], class);
        root.run("diff --base HEAD --strict").exits(1).says("6, where it was 4 on the same input");

        root.shell(
            "mv problems/count.toml problems/b.toml; mv expected/count.snap expected/b.snap",
        );
        root.finds(&["b worse"]);
    }
}

#[test]
fn a_base_without_a_root_has_only_additions() {
    let checkout = TempRoot::empty();
    checkout.write("README", "");
    checkout.commit();
    checkout.write("course/problems/a.toml", format!("variant = 'frog'\ninput = {FROG:?}"));
    checkout.run("diff --root course --base HEAD --strict").exits(1).says("--root course grade");
    checkout.run("grade --root course --accept").exits(0);
    checkout.run("diff --root course --base HEAD --strict").exits(0).says("1 added");
}
