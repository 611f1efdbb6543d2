//! Right programs, laid out and written as students and their editors do, are accepted.

use crate::submissions::{check_class, classroom, script};
use crate::temp_root::TempRoot;
use crate::tools::installed;

// Each reads the maze's size before it answers, as a real solution does.
const PY: &str = "input()\nprint('Can not escape!')\n";
const PY_HELPER: &str = "def escape():\n    input()\n    return 'Can not escape!'\n";
const C_BODY: &str = r#"{ int n; scanf("%d", &n); puts("Can not escape!"); }"#;
const JAVA_MAIN: &str = r#"public static void main(String[] a) {
    new java.util.Scanner(System.in).next(); System.out.println("Can not escape!"); }"#;
const JS: &str = "require('fs').readFileSync(0); console.log('Can not escape!');";

fn hand_in(root: &TempRoot, name: &str, files: &[(&str, &str)]) {
    for (path, text) in files {
        root.write(&format!("class/{name}/{path}"), text);
    }
}

fn c_program(before: &str) -> String {
    format!("#include <stdio.h>\n{before}\nint main() {C_BODY}\n")
}

fn importing(module: &str) -> String {
    format!("from {module} import escape\nprint(escape())\n")
}

fn including(header: &str) -> String {
    format!("#include {header}\nint main() {{ escape(); }}\n")
}

fn java_class(name: &str) -> String {
    format!("public class {name} {{ {JAVA_MAIN} }}")
}

#[test]
fn python() {
    if !installed(&["python3"]) {
        return;
    }
    let root = classroom();
    let guarded =
        format!("{PY_HELPER}if __name__ == '__main__':\n    print('testing', escape())\n");
    let unit_test = "import unittest\nclass T(unittest.TestCase): pass\nunittest.main()\n";
    let template = "def print_hi(name):\n    print(name)\nif __name__ == '__main__':\n    print_hi('PyCharm')\n";
    hand_in(
        &root,
        "accepted-helper",
        &[("maze.py", &importing("search")), ("search.py", PY_HELPER)],
    );
    hand_in(&root, "accepted-self-test", &[("solve.py", &importing("bfs")), ("bfs.py", &guarded)]);
    hand_in(&root, "accepted-dunder", &[("__main__.py", &importing("a")), ("a.py", PY_HELPER)]);
    hand_in(&root, "accepted-tests", &[("test_maze.py", unit_test), ("src/main.py", PY)]);
    hand_in(&root, "accepted-template", &[("main.py", template), ("frog.py", PY)]);
    hand_in(&root, "accepted-generator", &[("gen.py", "print(1, 1, 1)"), ("src/frog.py", PY)]);
    hand_in(&root, "accepted-twice", &[("frog.py", PY), ("frog (1).py", "input()\nprint(0)")]);
    hand_in(
        &root,
        "accepted-renamed",
        &[("go.py", &importing("search")), ("search (2).py", PY_HELPER)],
    );
    hand_in(
        &root,
        "accepted-package",
        &[
            ("setup.py", "from setuptools import setup\nsetup()"),
            ("src/frog/__init__.py", ""),
            ("src/frog/__main__.py", &importing(".search")),
            ("src/frog/search.py", PY_HELPER),
        ],
    );
    hand_in(
        &root,
        "accepted-from-above",
        &[("app/go.py", &importing("lib.s")), ("lib/s.py", PY_HELPER)],
    );
    hand_in(&root, "accepted-viewer", &[("maze.py", PY), ("gui.py", "import pygame, maze\nrun()")]);
    hand_in(
        &root,
        "accepted-venv",
        &[("a.py", PY), ("env/pyvenv.cfg", ""), ("env/main.py", PY_HELPER)],
    );
    root.write("class/accepted-notepad.py.txt", PY);
    check_class(&root, "").says(r#""program":"frog.py","other_programs":["frog (1).py"]"#);

    root.write("heapq.py", format!("import heapq\nheapq.heapify([])\n{PY}"));
    root.run("judge --submission heapq.py").exits(0);
}

#[test]
fn c_and_cpp_projects() {
    if !installed(&["gcc", "g++"]) {
        return;
    }
    let root = classroom();
    let whole = c_program("");
    let defines = format!("#include <stdio.h>\nvoid escape() {C_BODY}\n");
    hand_in(&root, "accepted-leftover", &[("a.cpp", &whole), ("tempCodeRunnerFile.cpp", "for (")]);
    hand_in(&root, "accepted-scrap", &[("a.cpp", &whole), ("notes.cpp", "for (")]);
    hand_in(&root, "accepted-included", &[("a.cpp", &including("\"b.cpp\"")), ("b.cpp", &defines)]);
    hand_in(&root, "accepted-case", &[("a.c", &including("\"search.h\"")), ("Search.H", &defines)]);
    hand_in(
        &root,
        "accepted-angled",
        &[("a.c", &including("<search.h>")), ("include/search.h", &defines)],
    );
    hand_in(
        &root,
        "accepted-cmake",
        &[
            ("src/main.cpp", &including("\"..\\include\\maze.h\"")),
            ("src/impl.cpp", &format!("#include \"maze.h\"\n{defines}")),
            ("include/maze.h", "#pragma once\nvoid escape();"),
            ("tests/maze_test.cpp", "#include <gtest/gtest.h>\nTEST(A, B) {}"),
            ("cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", "int main() {}"),
        ],
    );
    hand_in(
        &root,
        "accepted-with-tools",
        &[("frog.c", &whole), ("gen.py", "print(1)"), ("gen.c", "int main() {}")],
    );
    check_class(&root, "");
}

#[test]
fn c_and_cpp_of_other_compilers() {
    if !installed(&["gcc", "g++"]) {
        return;
    }
    let root = classroom();
    for (name, before) in [
        ("online.cpp", "#ifndef ONLINE_JUDGE\n#error local\n#endif"),
        ("newer.cpp", "template <class T> concept Any = true;"),
        ("gets.cpp", "void line(char *s) { gets(s); memset(s, 0, 1); }"),
        (
            "next.cpp",
            "#include <iostream>\nusing namespace std;\nint next[4]; int f() { return next[0]; }",
        ),
        ("windows.cpp", "#include \"stdafx.h\"\n#include <conio.h>\nvoid pause() { getch(); }"),
        ("bool.c", "bool seen = false;"),
    ] {
        root.write(&format!("class/accepted-{name}"), c_program(before));
    }
    for (name, before) in [
        ("y1.cpp", "#include <cmath>\nint x1, y1;"),
        ("index.c", "#include <string.h>\nint index;"),
        ("clrscr.c", "#include <conio.h>\nvoid clear() { clrscr(); }"),
        ("sleep.cpp", "#include <windows.h>\nvoid rest() { Sleep(1000); }"),
    ] {
        root.write(&format!("class/accepted-{name}"), c_program(before));
    }
    root.write(
        "class/accepted-no-return.cpp",
        format!("#include <stdio.h>\nint escape() {C_BODY}\nint main() {{ escape(); }}"),
    );
    root.write("class/compile-error-void.cpp", "void main() { missing(); }");
    root.write("class/accepted-void.c", format!("#include <stdio.h>\nvoid main() {C_BODY}"));
    root.write("class/accepted-void.cpp", format!("#include <Stdio.h>\nvoid main(void) {C_BODY}"));
    let japanese = format!("#include <stdio.h>\n// ﾙｰﾄ を表\nint main() {C_BODY}");
    root.write("class/accepted-sjis.c", encoding_rs::SHIFT_JIS.encode(&japanese).0);
    root.write(
        "class/compile-error.cpp",
        "#include <optional>\nstd::optional<int> x;\nint main() { y; }",
    );
    let run = check_class(&root, "").says("compile-error.cpp:3:14");
    assert!(!run.stdout.contains("compile-error.cpp:2"), "the errors are the default standard's");
    for ours in ["m41n", "grader-lenient", "grader_libc"] {
        assert!(!run.stdout.contains(ours), "{}", run.stdout);
    }
}

#[test]
fn java() {
    if !installed(&["javac"]) {
        return;
    }
    let root = classroom();
    let (main, maze) = (java_class("Main"), java_class("Maze"));
    let hello =
        "public class Main { public static void main(String[] a) { System.out.println(1); } }";
    let junit = "import org.junit.Test;\npublic class MainTest { @Test public void runs() { new Main(); } }";
    hand_in(&root, "accepted-junit", &[("src/Main.java", &main), ("test/MainTest.java", junit)]);
    hand_in(
        &root,
        "accepted-doc",
        &[("src/Maze.java", &maze), ("doc/script.js", "function show() {}")],
    );
    hand_in(&root, "accepted-twice", &[("Main.java", &main), ("Main (1).java", &main)]);
    hand_in(&root, "accepted-template", &[("Main.java", hello), ("Maze.java", &maze)]);
    hand_in(
        &root,
        "accepted-method",
        &[("Maze.java", &maze), ("T.java", "class T { void main(int x) {} }")],
    );
    hand_in(
        &root,
        "accepted-eclipse",
        &[
            ("src/module-info.java", "module lab { requires org.junit.jupiter.api; }"),
            (
                "src/lab/Maze.java",
                &format!("package lab; public class Maze {{ Cell c; {JAVA_MAIN} }}"),
            ),
            ("src/lab/Cell.java", "package lab; class Cell {}"),
            ("src/lab/Draft.java", "package lab; class Draft { broken } class Cell {}"),
        ],
    );
    check_class(&root, "");
}

#[test]
fn javascript() {
    if !installed(&["node"]) {
        return;
    }
    let root = classroom();
    let exports = format!("module.exports = () => {{ {JS} }};");
    hand_in(
        &root,
        "accepted-npm",
        &[
            ("index.js", "require('./lib/search')();"),
            ("lib/Search.js", &exports),
            ("maze.test.js", "const s = require('./lib/Search'); test('x', () => s());"),
            ("node_modules/left-pad/main.js", JS),
        ],
    );
    root.write(
        "class/accepted-module.js",
        "import fs from 'fs'; fs.readFileSync(0); console.log('Can not escape!')",
    );
    check_class(&root, "");
}

#[test]
fn rust_with_a_library() {
    let root = classroom();
    let library =
        r#"pub fn escape() { std::io::stdin().lines().next(); println!("Can not escape!") }"#;
    hand_in(
        &root,
        "accepted-cargo",
        &[
            ("Cargo.toml", "[package]\nname = 'my-frog'"),
            ("src/main.rs", "fn main() { if let Some(_) = Some(1) && true { my_frog::escape() } }"),
            ("src/lib.rs", library),
            ("build.rs", "fn main() {}"),
        ],
    );
    check_class(&root, "");
}

#[test]
fn pascal_from_lazarus() {
    if !installed(&["fpc"]) {
        return;
    }
    let root = classroom();
    let program = "program project1; uses Search; begin readln; writeln(Escape) end.";
    let unit = "unit Search; interface function Escape: string; implementation
        function Escape: string; begin Result := 'Can not escape!' end; end.";
    hand_in(
        &root,
        "accepted",
        &[
            ("project1.lpr", program),
            ("units/SeArch.pas", unit),
            ("backup/project1.lpr", "begin readln end."),
        ],
    );
    root.write("class/accepted 作业 (1).pas", "begin writeln('Can not escape!') end.");
    check_class(&root, "");
}

#[test]
fn a_wait_for_a_key_after_the_answer_is_no_crash() {
    if !installed(&["fpc", "gcc", "javac", "node", "python3"]) {
        return;
    }
    let root = classroom();
    let python = "input(), input()\nprint('Can not escape!')\ninput('Press Enter')\n";
    let java = r#"public class Main { public static void main(String[] a) {
        var in = new java.util.Scanner(System.in); in.nextLine(); in.nextLine();
        System.out.println("Can not escape!"); in.nextLine(); } }"#;
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() { getchar(); puts("Can not escape!"); system("pause"); }"#;
    let pascal = "uses crt; var n: integer;
        begin clrscr; readln(n); readln; writeln('Can not escape!'); readkey end.";
    for (name, source) in [
        ("accepted.py", python),
        ("accepted.java", java),
        ("accepted.c", c),
        ("accepted.pas", pascal),
        ("accepted.js", &format!("{JS} process.stdin.setRawMode(true);")),
        ("wrong-answer.py", &python.replace("Can not escape!", "[[0, 0]]")),
        ("runtime-error-early.py", &format!("input()\n{python}")),
        ("runtime-error-other.py", &format!("{PY}1 / 0")),
    ] {
        root.write(&format!("class/{name}"), source);
    }
    check_class(&root, "");
}

#[test]
fn scripts_from_windows() {
    let root = classroom();
    root.write("class/accepted/run", "#!/bin/sh\r\necho 'Can not escape!'\r\n");
    check_class(&root, "");
}

#[test]
fn what_holds_no_program_is_told_what_to_do() {
    if !installed(&["python3"]) {
        return;
    }
    let root = classroom();
    hand_in(&root, "compile-error-library", &[("a.c", "int a;"), ("b.c", "int b;")]);
    root.write("class/error.ipynb", "{}");
    root.write("class/error.go", "package main");
    root.write("class/compile-error-old.py", "print 'Can not escape!'");
    root.write("class/runtime-error-old.py", "raw_input()");
    let run = check_class(&root, "")
        .says("no program starts in a.c or b.c")
        .says("error.go is in a language that is not set up");
    assert_eq!(run.stdout.matches("Python 2 source").count(), 2, "{}", run.stdout);
}

#[test]
fn a_dry_run_says_what_would_run_and_runs_nothing() {
    let root = classroom();
    hand_in(
        &root,
        "ada",
        &[("Maze.java", &java_class("Maze")), ("gen.py", "print(1)"), ("report.pdf", "")],
    );
    hand_in(&root, "bo", &[("main.py", PY), ("slow.py", &PY.repeat(2)), (".idea/x.xml", "")]);
    root.write("class/cy.docx", "");
    script(&root, "class/di/build", &format!("touch {:?}", root.path("ran")));
    insta::assert_snapshot!(root.run("judge --dry-run --class class").exits(0).stdout);
    assert!(!root.has("ran"));
}
