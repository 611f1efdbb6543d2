//! The archives in a class's work, sound and unsound.

use std::io::Write;
use std::os::unix::fs::symlink;

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::downloads::{
    Files, MAIN, RIGHT, SCRIPT, SEARCH, WRONG, class_of, judge, summary, zipped, zipped_with,
};
use crate::submissions::classroom;
use crate::tools::installed;

const RAR: &[u8] = b"Rar!\x1a\x07\x01\x00";

/// Replaces bytes by as many others, for names that the writer would not write.
fn patched(mut zip: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(start) = zip.windows(from.len()).position(|window| window == from) {
        zip[start..start + from.len()].copy_from_slice(to);
    }
    zip
}

/// Judges `files` as one student's folder, and gives the submission's JSON.
#[track_caller]
fn check_student(files: &Files, verdict: &str) -> String {
    let root = class_of(files);
    let report = root.run("judge --submission class --report json").json();
    assert_eq!(report["submissions"][0]["cases"][0]["verdict"], verdict, "{report:#}");
    for (name, contents) in files {
        assert_eq!(std::fs::read(root.path("class").join(name)).unwrap(), *contents);
    }
    report.to_string()
}

#[test]
fn tars_and_notebooks_are_read() {
    if !installed(&["python3", "tar"]) {
        return;
    }
    let notebook = json!({"cells": [
        {"cell_type": "markdown", "source": ["# The frog"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", "answer = 'Can not escape!'"]},
        {"cell_type": "code", "source": "print(answer)"},
    ]});
    let root = class_of(&[("a.ipynb", notebook.to_string().as_bytes())]);
    root.write("work/main.py", MAIN);
    root.write("work/search.py", SEARCH);
    root.shell("tar -cf class/b.tar work && tar -czf class/c.tar.gz work").exits(0);
    root.shell("head -c 60 class/c.tar.gz > class/d.tgz").exits(0);
    let expected = ["a.ipynb: accepted", "b.tar: accepted", "c.tar.gz: accepted", "d.tgz: error"];
    assert_eq!(summary(&judge(&root, "class")), expected);
}

#[test]
fn untidy_zips() {
    if !installed(&["python3"]) {
        return;
    }
    let both =
        zipped(&[("w\\main.py", MAIN), ("w\\search.py", SEARCH), ("__MACOSX/w/x.py", WRONG)]);
    let (right, wrong) = (zipped(&[("main.py", RIGHT)]), zipped(&[("main.py", WRONG)]));
    let twice = patched(zipped(&[("main.py", WRONG), ("mian.py", RIGHT)]), b"mian", b"main");
    let students: [&Files; 12] = [
        &[("work.zip", &zipped(&[("w/main.py", RIGHT), ("w/pyvenv.cfg", b"")]))],
        &[("work.zip", &both)],
        &[("work.rar", &both)],
        &[("work.zip", &twice)],
        &[("a/outer.zip", &zipped(&[("inner.zip", &both)]))],
        &[("work.zip", &wrong), ("work (1).zip", &right)],
        &[("main.py", RIGHT), ("backup.zip", &wrong)],
        &[("main.py", RIGHT), ("old.zip", &zipped(&[("Old.java", b"class Old {}")]))],
        &[("main.py", MAIN), ("w.zip", &zipped(&[("w/main.py", WRONG), ("w/search.py", SEARCH)]))],
        &[("main.py", MAIN), ("helpers.zip", &zipped(&[("search.py", SEARCH)]))],
        &[("main.py", RIGHT), ("main.rar", RAR), ("cut.zip", &right[..40])],
        &[("main.py", RIGHT), ("report.docx", &wrong)],
    ];
    for files in students {
        check_student(files, "accepted");
    }
}

#[test]
fn names_in_gbk_and_cp437() {
    if !installed(&["python3"]) {
        return;
    }
    // The second byte of 淺 is that of a backslash.
    for (name, bytes) in [("淺宫", &b"\x9c\x5c\xb9\xac"[..]), ("süße", b"s\x81\xe1e")] {
        let main = format!("import {name}\n");
        let zip = zipped(&[("main.py", main.as_bytes()), ("QQQQ.py", RIGHT)]);
        check_student(&[("work.zip", &patched(zip, b"QQQQ", bytes))], "accepted");
    }
}

#[test]
fn a_zip_as_the_submission_keeps_its_run_bit() {
    let root = classroom();
    let zip = zipped_with(&[("top/unused.py", WRONG), ("README.md", b"")], |zip| {
        zip.start_file("top/run", SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(SCRIPT).unwrap();
    });
    root.write("work.zip", zip);
    root.run("judge --submission work.zip").exits(0);
}

#[test]
fn bad_archives_name_their_cause_and_leave_the_mark_open() {
    let right = zipped(&[("main.py", RIGHT)]);
    let mut encrypted = right.clone();
    let directory = right.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    encrypted[directory + 8] |= 1;
    let mut damaged = right.clone();
    damaged[directory - 5] ^= 0xff;
    let deep = (0..5).fold(right.clone(), |zip, _| zipped(&[("in.zip", &zip)]));
    for (zip, cause) in [
        (&zipped(&[("main.py", RIGHT), ("..\\up.py", RIGHT)])[..], "climbs out"),
        (&zipped(&[("C:\\main.py", RIGHT)]), "absolute"),
        (&zipped(&[("a", b""), ("a/main.py", RIGHT)]), "both a file and a folder"),
        (&zipped(&[(&"a".repeat(300), RIGHT)]), "no file can have"),
        (&encrypted, "password"),
        (&damaged, "damaged"),
        (&right[..40], "cut short"),
        (&deep, "deep"),
        (RAR, ".rar archive"),
        (b"7z\xbc\xaf\x27\x1c", ".7z archive"),
        (b"\x1f\x8b\x08", "work.zip"),
    ] {
        let report = check_student(&[("work.zip", zip), ("report.pdf", b"")], "error");
        assert!(report.contains(cause), "no {cause:?} in {report}");
    }
}

#[test]
fn a_submissions_zips_share_one_limit() {
    let half = zipped(&[("half.txt", &vec![0; 129 << 20])]);
    let report = check_student(&[("a.zip", &half), ("b.zip", &half)], "error");
    assert!(report.contains("256 MiB"), "{report}");
}

#[test]
fn a_bad_entry_in_the_class_zip_costs_only_its_student() {
    let root = classroom();
    let script = zipped(&[("run", SCRIPT)]);
    let zip = zipped_with(&[("ann.zip", &script), ("bob/../ann.zip", b"")], |zip| {
        zip.add_symlink("eve.py", "ann.zip", SimpleFileOptions::default()).unwrap();
    });
    root.write("class.zip", zip);
    let expected = ["ann.zip: accepted", "bob: error", "eve.py: runtime-error"];
    assert_eq!(summary(&judge(&root, "class.zip")), expected);

    root.write("nobodys.zip", zipped(&[("ann.zip", &script), ("../x.py", RIGHT)]));
    root.run("judge --class nobodys.zip").exits(2).says("climbs out");
    root.write("class.rar", RAR);
    root.run("judge --class class.rar").exits(2).says("unpack it first");
}

#[test]
fn no_link_is_followed_out_of_a_students_folder() {
    let root = class_of(&[("ann/notes.zip", &zipped(&[("notes.txt", b"")]))]);
    root.write("teacher/solution.zip", zipped(&[("run", SCRIPT)]));
    symlink(root.path("teacher/solution.zip"), root.path("class/ann/work.zip")).unwrap();
    symlink(root.path("teacher"), root.path("class/ann/folder")).unwrap();
    root.write("class/bob.zip", zipped(&[("run", SCRIPT)]));
    assert_eq!(summary(&judge(&root, "class")), ["ann: compile-error", "bob.zip: accepted"]);
}
