//! A course with a class outside its root, and a teacher's private folder.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::submissions::classroom;
use crate::temp_root::{Run, TempRoot};
use crate::tools::{installed, lacks, quoted};

pub const ANSWER: &str = "Can not escape!";

pub struct Course {
    pub root: TempRoot,
    /// With `class/` and `private/notes.txt`.
    pub outside: TempRoot,
}

impl Course {
    /// `None`, with a word of why, where these tests cannot run.
    pub fn new() -> Option<Self> {
        if !installed(&["python3"]) {
            return None;
        }
        let course = Self { root: classroom(), outside: TempRoot::empty() };
        course.root.snapshot("a", ANSWER);
        course.outside.write("private/notes.txt", "private");
        let probe = course.root.run("judge --sandbox require -- true");
        if probe.code == Some(2) {
            lacks(probe.stderr.trim());
            return None;
        }
        Some(course)
    }

    /// As a literal of Python, C or the shell.
    pub fn path(&self, outside: &str) -> String {
        format!("{:?}", self.outside.path(outside))
    }

    /// Adds a Python program that gives the right answer only if `deed` works.
    pub fn student(&self, name: &str, deed: &str) {
        let imports = "import ctypes, fcntl, os, resource, signal, socket, subprocess, sys, time";
        let checked = "def call(name, *args):\n    \
            if getattr(ctypes.CDLL(None, use_errno=True), name)(*args) == -1:\n        \
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))";
        let source = format!("{imports}\n{checked}\n{deed}\nprint({ANSWER:?})\n");
        self.outside.write(&format!("class/{name}.py"), source);
    }

    pub fn command(&self, flags: &str) -> Command {
        let class = quoted(&self.outside.path("class"));
        self.root.command(&format!("judge --class {class} --time-limit 20 --report json {flags}"))
    }

    pub fn judge(&self, flags: &str) -> Run {
        Run::of(&mut self.command(flags))
    }

    #[track_caller]
    pub fn accepts_all(&self, flags: &str) {
        for (name, case) in last_cases(&self.judge(flags)) {
            assert_eq!(case["verdict"], "accepted", "{name}, with `{flags}`: {case:#}");
        }
    }

    /// Every student fails on a refusal, and would pass without the sandbox.
    #[track_caller]
    pub fn stops_all(&self) {
        assert_all_refused(&self.judge(""));
        self.accepts_all("--sandbox off");
    }
}

#[track_caller]
pub fn assert_all_refused(run: &Run) {
    for (name, case) in last_cases(run) {
        let message = case["message"].as_str().unwrap_or_default();
        assert!(message.contains("the sandbox may be why"), "{name}: {case:#}");
    }
}

/// By the submission's name.
#[track_caller]
pub fn last_cases(run: &Run) -> BTreeMap<String, Value> {
    let mut cases = BTreeMap::new();
    for submission in run.json()["submissions"].as_array().unwrap() {
        let last = submission["cases"].as_array().unwrap().last().unwrap();
        cases.insert(submission["name"].as_str().unwrap().to_owned(), last.clone());
    }
    assert!(!cases.is_empty());
    cases
}
