//! A class as a learning platform hands it over.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::submissions::classroom;
use crate::temp_root::TempRoot;
use crate::tools::installed;

pub const RIGHT: &[u8] = b"print('Can not escape!')\n";
pub const WRONG: &[u8] = b"print('[[0, 0]]')\n";
pub const MAIN: &[u8] = b"from search import ANSWER\nprint(ANSWER)\n";
pub const SEARCH: &[u8] = b"ANSWER = 'Can not escape!'\n";
pub const SCRIPT: &[u8] = b"#!/bin/sh\necho 'Can not escape!'\n";

pub type Files<'a> = [(&'a str, &'a [u8])];

pub fn zipped(files: &Files) -> Vec<u8> {
    zipped_with(files, |_| {})
}

pub fn zipped_with(files: &Files, more: impl Fn(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

pub fn class_of(files: &Files) -> TempRoot {
    let root = classroom();
    for (name, contents) in files {
        root.write(&format!("class/{name}"), contents);
    }
    root
}

pub fn judge(root: &TempRoot, class: &str) -> Vec<Value> {
    let report = root.run(&format!("judge --class {class} --report json")).json();
    report["submissions"].as_array().unwrap().clone()
}

/// Each submission as "name: verdict", with its student as in "name (Ann #7 late): verdict".
pub fn summary(submissions: &[Value]) -> Vec<String> {
    let mut lines = Vec::new();
    for submission in submissions {
        let mut line = submission["name"].as_str().unwrap().to_owned();
        let student = &submission["student"];
        if let Some(id) = student["id"].as_str() {
            let late = if student["late"] == json!(true) { " late" } else { "" };
            line += &format!(" ({} #{id}{late})", student["name"].as_str().unwrap_or("?"));
        }
        lines.push(format!("{line}: {}", submission["cases"][0]["verdict"].as_str().unwrap()));
    }
    lines
}

/// The class fares the same as a folder, as a zip, and as a zip of its folder.
#[track_caller]
fn check(files: &Files, expected: &[&str]) {
    if !installed(&["python3"]) {
        return;
    }
    let root = class_of(files);
    root.write("flat.zip", zipped(files));
    let names: Vec<_> = files.iter().map(|(name, _)| format!("wrapped/{name}")).collect();
    let wrapped: Vec<_> = names.iter().zip(files).map(|(name, file)| (&**name, file.1)).collect();
    root.write("wrapped.zip", zipped(&wrapped));
    for class in ["class", "flat.zip", "wrapped.zip"] {
        assert_eq!(summary(&judge(&root, class)), expected, "{class}");
    }
}

#[test]
fn canvas() {
    check(
        &[
            ("ann_101_5001_main-2.py", MAIN),
            ("ann_101_5002_search-0b1e6c1a-93f2-4c7d-8a55-2f1f0e9d7c3b.py", SEARCH),
            ("ann_102_5003_my_1_2_maze.py", RIGHT),
            ("de_la-cruz_LATE_103_5004_work-1.ZIP", &zipped(&[("w/main.py", RIGHT)])),
            ("eve_late_104_5005_main.py", WRONG),
            ("eve_late_104_5006_main-1.py", RIGHT),
            ("fay_105_text.html", b"<p>Sorry</p>"),
            ("grades.csv", b""),
            ("zoe.py", RIGHT),
        ],
        &[
            "ann_101 (ann #101): accepted",
            "ann_102_5003_my_1_2_maze.py (ann #102): accepted",
            "de_la-cruz_LATE_103_5004_work-1.ZIP (de_la-cruz #103 late): accepted",
            "eve_104 (eve #104 late): accepted",
            "fay_105_text.html (fay #105): compile-error",
            "zoe.py: accepted",
        ],
    );
}

#[test]
fn one_odd_name_does_not_change_the_platform() {
    let odd = "bob_2_3_Lab_bob_attempt_2026-10-01-12-00-00_maze.py";
    check(
        &[("ann_1_1_main.py", MAIN), ("ann_1_2_search.py", SEARCH), (odd, RIGHT)],
        &["ann_1 (ann #1): accepted", &format!("{odd} (bob #2): accepted")],
    );
}

#[test]
fn anonymous_canvas() {
    check(
        &[
            ("anon_a7Xk2_5001_main.py", MAIN),
            ("anon_a7Xk2_5002_search.py", SEARCH),
            ("LATE_anon_91234_5003_main.py", RIGHT),
            ("104_5004_main.py", RIGHT),
        ],
        &[
            "104_5004_main.py (? #104): accepted",
            "anon_a7Xk2 (? #a7Xk2): accepted",
            "LATE_anon_91234_5003_main.py (? #91234 late): accepted",
        ],
    );
}

#[test]
fn a_suffix_may_be_the_students_own() {
    if !installed(&["g++", "javac"]) {
        return;
    }
    let java = b"public class Main { public static void main(String[] a) { Say.it(); } }";
    let helper =
        br#"public class Say { static void it() { System.out.println("Can not escape!"); } }"#;
    let root = class_of(&[
        ("ann_101_5001_part-1.cpp", b"#include \"lab-1.h\"\nint main() { say(); }"),
        (
            "ann_101_5002_part-2.cpp",
            b"#include <cstdio>\nvoid say() { puts(\"Can not escape!\"); }",
        ),
        ("ann_101_5003_lab-1.h", b"void say();"),
        ("ann_101_5007_part.cpp", b"int unused;"),
        ("bob_102_5004_Main-1.java", java),
        ("bob_102_5005_Say-1.java", b"public class Say {}"),
        ("bob_102_5006_Say-2.java", helper),
    ]);
    let expected = ["ann_101 (ann #101): accepted", "bob_102 (bob #102): accepted"];
    assert_eq!(summary(&judge(&root, "class")), expected);
}

#[test]
fn a_plain_class_is_not_taken_for_canvas() {
    for [first, second] in [
        ["ann_2026_101_maze.py", "bob_2026_102_maze.py"],
        ["frog_1_2_ann.py", "frog_1_2_bob.py"],
        ["ann.py", "bob_101_5001_maze.py"],
    ] {
        let expected = [format!("{first}: accepted"), format!("{second}: wrong-answer")];
        check(&[(first, RIGHT), (second, WRONG)], &[&expected[0], &expected[1]]);
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_until_the_layout_is_given() {
    if !installed(&["python3"]) {
        return;
    }
    for [first, second] in [
        ["cs1_2026_1001_maze.py", "cs1_2026_1002_maze.py"],
        ["cs1_2026_1001_ann.py", "cs1_2026_1002_bob.py"],
    ] {
        let root = class_of(&[(first, RIGHT), (second, WRONG)]);
        root.run("judge --class class").exits(2).says("--layout plain");
        let apart = [format!("{first}: accepted"), format!("{second}: wrong-answer")];
        assert_eq!(summary(&judge(&root, "class --layout plain")), apart);
        assert_eq!(
            summary(&judge(&root, "class --layout canvas")),
            ["cs1_2026 (cs1 #2026): accepted"]
        );
        root.run("judge --class class --layout moodle").exits(2).says("named as --layout says");
    }

    let root = class_of(&[("week1/ann/a.py", RIGHT), ("week1/bob/a.py", WRONG)]);
    root.run("judge --class class").exits(2).says("--layout plain");
    let apart = ["ann: accepted", "bob: wrong-answer"];
    assert_eq!(summary(&judge(&root, "class --layout plain")), apart);
}

#[test]
fn a_canvas_groups_name_may_end_in_a_number() {
    check(
        &[
            ("7_4563_9004_main.py", RIGHT),
            ("team_1_4561_9001_main.py", MAIN),
            ("team_1_4561_9002_search.py", SEARCH),
            ("team_2_4562_9003_main.py", WRONG),
        ],
        &[
            "7_4563_9004_main.py (7 #4563): accepted",
            "team_1_4561 (team_1 #4561): accepted",
            "team_2_4562_9003_main.py (team_2 #4562): wrong-answer",
        ],
    );
}

#[test]
fn one_students_folder_is_no_wrapper() {
    check(&[("ann/main.py", MAIN), ("ann/search.py", SEARCH)], &["ann: accepted"]);
}

#[test]
fn a_download_may_lie_in_a_folder() {
    if !installed(&["python3"]) {
        return;
    }
    let name = "ann_101_5001_main.py";
    let expected = [format!("{name} (ann #101): accepted")];
    let root = class_of(&[(&format!("a/b/{name}"), RIGHT), ("notes.txt", b"")]);
    root.write("other/submissions.zip", zipped(&[(name, RIGHT)]));
    assert_eq!(summary(&judge(&root, "class")), expected);
    assert_eq!(summary(&judge(&root, "other")), expected);
}

#[test]
fn moodle() {
    check(
        &[
            ("Ann Lee_201_assignsubmission_file/main.py", RIGHT),
            ("Ann Lee_201_assignsubmission_onlinetext/onlinetext.html", b"Done"),
            ("Ann Lee_202_assignsubmission_file_/w.zip", &zipped(&[("w/run", SCRIPT)])),
            ("Participant_203_assignsubmission_onlinetext_onlinetext.html", b"Sorry"),
            ("张 三_204_assignsubmission_file_main.py", MAIN),
            ("张 三_204_assignsubmission_file_search.py", SEARCH),
        ],
        &[
            "Ann Lee_201_assignsubmission_file (Ann Lee #201): accepted",
            "Ann Lee_202_assignsubmission_file_ (Ann Lee #202): accepted",
            "Participant_203_assignsubmission_onlinetext_onlinetext.html (? #203): compile-error",
            "张 三_204 (张 三 #204): accepted",
        ],
    );
}

#[test]
fn text_alone_is_explained() {
    let root = class_of(&[("ann_101_link.html", b"<a></a>")]);
    root.run("judge --class class --report json").says("no file was handed in").says("a link");
}

#[test]
fn blackboard() {
    let receipt = "Name: Ann Lee (a_lee)\r\nFiles:\r\n\tOriginal filename: search.py\r\n\
                   \tFilename: Lab_1_a_lee_attempt_2026-10-02-09-00-00_s20h.py\r\n";
    check(
        &[
            ("Lab_1_a_lee_attempt_2026-10-01-23-00-00_main.py", WRONG),
            ("Lab_1_a_lee_attempt_2026-10-02-09-00-00.txt", receipt.as_bytes()),
            ("Lab_1_a_lee_attempt_2026-10-02-09-00-00_main.py", MAIN),
            ("Lab_1_a_lee_attempt_2026-10-02-09-00-00_s20h.py", SEARCH),
            ("Lab_1_a_ng_attempt_2026-10-01-12-00-00_x.py", RIGHT),
        ],
        &[
            "Lab_1_a_lee (Ann Lee #a_lee): accepted",
            "Lab_1_a_ng_attempt_2026-10-01-12-00-00_x.py (? #a_ng): accepted",
        ],
    );
}

#[test]
fn gradescope() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
  - :name: Bob Ng
    :sid:
    :email: bob@example.com
  :created_at: 2026-10-01 12:00:00.000000000 Z
  :history:
  - :submitters:
    - :name: Somebody Else
      :sid: 9
";
    let programs = [("submission_1/main.py", RIGHT), ("submission_2/main.py", RIGHT)];
    let unnamed = "submission_2 (? #2): accepted";
    check(
        &[programs[0], programs[1], ("submission_metadata.yml", metadata.as_bytes())],
        &["submission_1 (Ann Lee, Bob Ng #007, bob@example.com): accepted", unnamed],
    );
    check(&programs, &["submission_1 (? #1): accepted", unnamed]);
    check(
        &[programs[0], programs[1], ("submission_metadata.yml", b"a: [")],
        &["submission_1 (? #1): accepted", unnamed],
    );
}
