//! Building what a class hands in.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::temp_root::{Run, TempRoot, workspace};
use crate::tools::{installed, quoted};

/// Its one case is answered by "Can not escape!".
pub fn classroom() -> TempRoot {
    let root = TempRoot::empty();
    root.frog("a", "1 3 9\n1 0 1\n");
    root
}

pub fn script(root: &TempRoot, path: &str, body: &str) {
    root.write(path, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(root.path(path), Permissions::from_mode(0o755)).unwrap();
}

/// Each submission's verdict is the start of its name.
#[track_caller]
pub fn check_class(root: &TempRoot, flags: &str) -> Run {
    let run = root.run(&format!("judge --class class --report json {flags}"));
    let report = run.json();
    let submissions = report["submissions"].as_array().unwrap();
    assert_eq!(submissions.len(), root.path("class").read_dir().unwrap().count());
    for submission in submissions {
        let verdict = submission["cases"][0]["verdict"].as_str().unwrap();
        assert!(submission["name"].as_str().unwrap().starts_with(verdict), "{submission:#}");
    }
    run
}

#[test]
fn one_command_marks_a_class_in_three_languages() {
    if !installed(&["g++", "javac", "python3"]) {
        return;
    }
    let (root, class) =
        (quoted(&workspace()), quoted(&workspace().join("examples/submissions/frog")));
    let folder = TempRoot::empty();
    let cases =
        "frog/sample frog/exact-stamina frog/cheapest-is-not-shortest frog/generated/random";
    let run =
        folder.run(&format!("judge --root {root} {cases} --class {class} --report csv=marks.csv"));
    assert!(run.exits(1).stdout.ends_with("4 submissions on 4 cases: 1 passed every case\n"));
    insta::assert_snapshot!(folder.read("marks.csv"));
}

#[test]
fn untidy_java() {
    if !installed(&["javac"]) {
        return;
    }
    let root = classroom();
    let main = r#"public static void main(String[] a) { System.out.println("Can not escape!"); }"#;
    let chinese = format!("package 作业.one;\r\n// 迷宫\r\npublic class 青蛙 {{ {main} }}");
    root.write("class/accepted 张三.java", encoding_rs::GBK.encode(&chinese).0);
    root.write("class/accepted-bom.JAVA", format!("\u{feff}class Cell {{}} class Go {{ {main} }}"));
    root.write(
        "class/accepted-folder/src/x/A.java",
        format!("package x; class A extends B {{ {main} }}"),
    );
    root.write("class/accepted-folder/src/x/B.java", "package x; public class B {}");
    root.write("class/compile-error.java", "class NoMain {}");
    check_class(&root, "");
}

#[test]
fn untidy_c_and_cpp() {
    if !installed(&["gcc", "g++"]) {
        return;
    }
    let root = classroom();
    // The GBK character ends in the byte of a backslash.
    root.write(
        "class/accepted.c",
        b"#include <stdio.h>\r\nint main() { // \x95\\\r\nputs(\"Can not escape!\"); }",
    );
    root.write("class/accepted-folder/-x.cpp", "#include \"say.h\"\nint main() { say(); }");
    root.write("class/accepted-folder/say.h", "void say();");
    root.write(
        "class/accepted-folder/say.cc",
        "#include <cstdio>\nvoid say() { puts(\"Can not escape!\"); }",
    );
    root.write("class/accepted-folder/__MACOSX/junk.cpp", "junk");
    root.write("class/accepted-folder/debug/CMakeCache.txt", "");
    root.write("class/accepted-folder/debug/probe.c", "int main() {}");
    root.write(
        "class/accepted-capital.C",
        "#include <cstdio>\nint main() { std::puts(\"Can not escape!\"); }",
    );
    root.write("class/compile-error.cpp", "int main() { undeclared(); }");
    check_class(&root, "").says("compile-error.cpp:1:14");
    assert_eq!(root.path("class/accepted-folder").read_dir().unwrap().count(), 5);
}

#[test]
fn untidy_python() {
    if !installed(&["python3"]) {
        return;
    }
    let root = classroom();
    root.write("class/accepted-gbk.py", b"# \xc3\xd4\xb9\xac\r\nprint('Can not escape!')");
    root.write(
        "class/accepted-declared.py",
        b"# coding: latin-1\nprint('Can not escape!' * len('\xe9'))",
    );
    root.write("class/accepted-folder/main.py", "import helper");
    root.write("class/accepted-folder/helper.py", "print(open(__file__[:-2] + 'txt').read())");
    root.write("class/accepted-folder/helper.txt", "Can not escape!");
    root.write("class/accepted-nested/solution.py", "print('Can not escape!')");
    root.write("class/accepted-nested/library/main.py", "");
    root.write("class/compile-error.py", "print 'x'");
    root.write("class/wrong-answer-folder/a.py", "");
    root.write("class/wrong-answer-folder/b.py", "");
    root.write("class/runtime-error.py", "1 / 0");
    check_class(&root, "").says(r#"File \"runtime-error.py\", line 1"#).says("ZeroDivisionError");
}

/// `source` is accepted, and nonsense in the same language does not compile.
#[track_caller]
fn check_language(extension: &str, source: &str) {
    let root = classroom();
    root.write(&format!("class/accepted (1).{extension}"), source);
    root.write(&format!("class/compile-error.{extension}"), "} {{");
    check_class(&root, "");
}

#[test]
fn rust() {
    check_language("rs", r#"fn main() { println!("Can not escape!") }"#);
}

#[test]
fn pascal() {
    if installed(&["fpc"]) {
        check_language("pas", "begin writeln('Can not escape!') end.");
    }
}

#[test]
fn javascript() {
    if installed(&["node"]) {
        check_language("js", "console.log('Can not escape!')");
    }
}

#[test]
fn a_submission_that_hangs_or_is_no_program_costs_only_itself() {
    let root = classroom();
    root.frog("b", "1 3 9\n1 0 1\n");
    script(&root, "class/accepted-executable", "echo 'Can not escape!'");
    script(&root, "class/accepted-built/run", r#"cat "$(dirname "$0")/built""#);
    let count_builds = format!("echo once >> {}", quoted(&root.path("builds")));
    script(
        &root,
        "class/accepted-built/build",
        &format!("{count_builds}; echo 'Can not escape!' > built"),
    );
    script(&root, "class/compile-error-hangs/build", "sleep 600");
    script(&root, "class/time-limit/run", "sleep 600");
    root.write("class/compile-error.docx", "");
    root.write("class/error-unzipped/run", "");
    // Only a free build can leave a count of how often it ran.
    check_class(&root, "--build-time-limit 2 --time-limit 0.2 --sandbox off")
        .says("the build had not ended after 2 s")
        .says("run is not source");
    assert_eq!(root.read("builds"), "once\n");
    assert!(!root.has("class/accepted-built/built"));
}

#[test]
fn a_missing_or_broken_compiler_is_our_error() {
    let root = classroom();
    root.write("a.pas", "begin end.");
    let mut judge = root.command("judge --submission a.pas");
    judge.env("PATH", root.path("bin"));
    Run::of(&mut judge)
        .exits(1)
        .says("error a.pas: Pascal needs `fpc`, which is not installed")
        .says("; 1 error");
    script(&root, "bin/fpc", "echo no version is set; exit 1");
    Run::of(&mut judge)
        .exits(1)
        .says("fpc does not work")
        .says("no version is set")
        .says("; 1 error");
}
