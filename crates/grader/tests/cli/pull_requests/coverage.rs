//! Mistakes that a set no longer catches, against whole audits of both sides.

use std::collections::BTreeSet;

use super::assert_says;
use crate::temp_root::{FROG, TempRoot};

const SET: &str = include_str!("../../../../../problems/assignments/frog/set.toml");

/// `week1` catches every mistake, and `week2` has the same cases.
fn course() -> TempRoot {
    let root = TempRoot::empty();
    root.write("problems/week1/set.toml", SET);
    root.frog("week1/sample", FROG);
    root.run("audit week1 --complete week1/found").exits(0);
    root.shell("cp -R problems/week1 problems/week2").exits(0);
    root.begin();
    root
}

/// The names on the lines of `command`'s usual output that hold `words`.
fn named(root: &TempRoot, command: &str, words: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for line in root.run(command).stdout.lines().filter(|line| line.contains(words)) {
        let name = line.split('`').nth(1).or(line.split(' ').next());
        names.extend(name.map(str::to_owned));
    }
    names
}

fn getting_through(root: &TempRoot) -> BTreeSet<String> {
    named(root, "audit week1", "  NOT")
}

fn reported(root: &TempRoot) -> BTreeSet<String> {
    named(root, "diff --base HEAD", "now gets through the set week1;")
}

#[test]
fn each_removal_reports_what_two_audits_differ_in() {
    let root = course();
    let (mut before, mut losses) = (BTreeSet::new(), 0);
    for id in root.run("list week1/found").stdout.lines() {
        root.shell(&format!("rm problems/{id}.toml expected/{id}.snap")).exits(0);
        let after = getting_through(&root);
        assert_eq!(reported(&root), &after - &before, "{id}");
        root.run("diff --base HEAD --strict").exits((after != before).into());
        losses += after.len() - before.len();
        before = after;
        root.commit();
    }
    assert!(losses > 5, "{before:?}");
}

#[test]
fn an_edit_loses_a_mistake_and_the_next_step_mends_that() {
    let root = TempRoot::empty();
    root.write("problems/week1/set.toml", SET);
    root.frog_with("week1/tight", &FROG.replace("10", "9"), "description = 'No stamina to spare'");
    root.begin();
    root.frog_with("week1/tight", FROG, "description = 'No stamina to spare'");
    let run = root.run("diff --base HEAD --strict").exits(1);
    root.run("diff --base HEAD").exits(0).says("now gets through");
    let mend = "audit week1 --variant frog --complete week1/found";
    assert_says(&run.stdout, &["`needs-spare-stamina` now gets through", "No stamina to", mend]);
    root.run(mend).exits(0);
    root.run("diff --base HEAD --strict").exits(0);
}

#[test]
fn a_set_may_be_renamed_or_retired_but_not_emptied_into_another() {
    let root = TempRoot::empty();
    for set in ["week1", "week2"] {
        root.write(&format!("problems/{set}/set.toml"), SET);
    }
    root.frog("week1/tight", &FROG.replace("10", "9"));
    root.frog("week1/sample", FROG);
    root.frog("week2/ample", &FROG.replace("10", "20"));
    root.begin();
    let strict_after = |script: &str| {
        root.shell("git reset -q --hard && git clean -qfd").exits(0);
        root.shell(&format!("cd problems && {script} && $grader grade --accept; $grader prune"));
        root.run("diff --base HEAD --strict")
    };
    strict_after("mv week1 first").exits(0);
    strict_after("rm -r week1").exits(0);
    strict_after("mv week1/tight.toml week2").exits(1).says("gets through the set week1");
    strict_after("mv week1 first && rm first/tight.toml")
        .exits(1)
        .says("through the set first; it was caught by week1/tight\n");
}

#[test]
fn a_set_is_followed_to_its_renamed_variant() {
    let root = TempRoot::empty();
    root.run("declare marsh").exits(0);
    root.commit();
    root.shell("mv variants/marsh.toml variants/bog.toml").exits(0);
    root.edit("problems/marsh/sample.toml", "\"marsh\"", "\"bog\"");
    root.finds(&["variants/bog.toml edited", "variants/marsh.toml edited", "marsh/sample edited"]);
}

#[test]
fn a_lifted_bound_asks_for_an_audit() {
    let root = TempRoot::empty();
    root.write("problems/week1/set.toml", SET);
    root.frog("week1/sample", FROG);
    root.begin();
    root.edit("problems/week1/set.toml", "open_ends = true", "");
    let messages = root.finds(&["week1/set.toml edited"]);
    assert_says(&messages, &["bounds.open_ends true → unset", "check with `grader audit`"]);
}
