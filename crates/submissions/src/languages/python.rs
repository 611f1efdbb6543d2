//! Reads and runs Python.

use std::env;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::paths::slashed;

use super::language::{Outline, Project, Role, Start, Toolchain, lower_stem};
use super::tokens::{Syntax, has_any, has_sequence, is_word, offset};
use crate::build_folder::{BuildCommand, BuildFolder, SOURCES};
use crate::failure::{BuildFailure, Built};
use crate::program::Program;

const SYNTAX: Syntax = Syntax {
    line_comment: "#",
    block_comments: &[],
    quotes: &["\"\"\"", "'''", "\"", "'"],
    has_escapes: true,
};

/// On Windows, `python3` is mostly a stub that opens a shop.
const INTERPRETERS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3"] };

const CHECK_SYNTAX: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Windows's module for single keys, as if one had been pressed. The library takes the module for a
/// sign of Windows, so the parts that look are loaded first.
const MSVCRT: &str = "import sys
own = sys.modules['msvcrt']
sys.modules['msvcrt'] = None
import subprocess, getpass
sys.modules['msvcrt'] = own
getch = getche = lambda: b'\\r'
getwch = getwche = lambda: '\\r'
kbhit = lambda: True";

const DRAWING_MODULES: [&str; 6] =
    ["tkinter", "pygame", "turtle", "matplotlib", "setuptools", "flask"];

pub struct Python;

impl Toolchain for Python {
    fn outline(&self, path: &Path, text: &str) -> Outline {
        let tokens = SYNTAX.tokens(text);
        let mut uses = Vec::new();
        for line in logical_lines(text, &tokens) {
            if let ["import" | "from", rest @ ..] = line {
                uses.extend(rest.iter().filter(|word| is_word(word)).map(|w| w.to_lowercase()));
            }
        }
        let reads_input = reads_input(&tokens);
        let imports_tests = uses.iter().any(|name| name == "unittest" || name == "pytest");
        let role = if imports_tests && (!reads_input || has_any(&tokens, &["TestCase", "patch"])) {
            Role::UnitTest
        } else if uses.iter().any(|name| DRAWING_MODULES.contains(&name.as_str())) {
            Role::Accessory
        } else {
            Role::Ordinary
        };
        let (name, start) = match lower_stem(path).as_str() {
            "__init__" => (lower_stem(path.parent().unwrap_or(path)), Start::No),
            stem => (stem.to_owned(), start(text, &tokens)),
        };
        Outline { start, role, reads_input, uses, provides: vec![name] }
    }

    fn tools(&self) -> Vec<&str> {
        vec!["python3", "python", "py", "pypy3"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        let python = BuildCommand::of_tool("Python", INTERPRETERS, "--version")?;
        // A version manager's shim would add its own time to every run.
        let python = folder
            .real_tool(python, &["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"])?;
        let entry = project.entry();
        let check = python.clone().args(["-I", "-W", "ignore", "-c", CHECK_SYNTAX]);
        match folder.run(&check.arg(entry.argument())) {
            Err(BuildFailure::Command { log, .. }) if is_python_2(&entry.text) => {
                let why = "it is Python 2 source, and programs are run with Python 3";
                return Err(BuildFailure::Refused(Diagnostic::new(why).with_listing(&log)));
            }
            checked => checked?,
        };

        let python = python.args(["-B", "-Xutf8"]).args(flags);
        let script = folder.sources().join(&entry.path);
        let waits_for_key = entry.outline.uses.iter().any(|name| name == "msvcrt");
        if waits_for_key {
            folder.write_beside("msvcrt.py", MSVCRT)?;
        }
        if project.sources.len() == 1 && !waits_for_key {
            // Isolated, so that a file called `queue.py` or `heapq.py` does not shadow the library.
            return Ok(Program::new(python.arg("-I").arg(script).into_words()));
        }
        let python = if has_sequence(&SYNTAX.tokens(&entry.text), &["from", "."]) {
            // A relative import works only in a module of a package.
            let module = Path::new(SOURCES).join(&entry.path).with_extension("");
            python.arg("-m").arg(slashed(&module).replace('/', "."))
        } else {
            python.arg(script)
        };
        let search_path = env::join_paths(search_path(project, folder)).unwrap_or_default();
        Ok(Program::new(python.into_words()).with_variable("PYTHONPATH", search_path))
    }
}

/// The author's editor may have started the program from any folder above it, and may have marked
/// others as roots of sources.
fn search_path(project: &Project, folder: &BuildFolder) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for source in project.used() {
        for above in source.folder().ancestors() {
            // The files of a package that is not the entry's must not shadow the library.
            let is_package = project.sources.iter().any(|s| s.path == above.join("__init__.py"));
            let above_entry = project.entry().path.starts_with(above);
            let full = folder.sources().join(above);
            if (above_entry || !is_package) && !folders.contains(&full) {
                folders.push(full);
            }
        }
    }
    folders.push(folder.beside(""));
    folders
}

fn reads_input(tokens: &[&str]) -> bool {
    has_any(tokens, &["stdin", "fileinput", "raw_input", "'/dev/stdin'", "\"/dev/stdin\""])
        || has_sequence(tokens, &["input", "("])
        || has_sequence(tokens, &["open", "(", "0"])
        || has_sequence(tokens, &["read", "(", "0"])
}

/// Tokens by line, where a line goes on for as long as a bracket is open.
fn logical_lines<'t, 's>(text: &str, tokens: &'t [&'s str]) -> Vec<&'t [&'s str]> {
    let mut lines = Vec::new();
    let (mut first, mut depth) = (0, 0_usize);
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let end = offset(text, token) + token.len();
        let ends_line = match tokens.get(index + 1) {
            Some(next) => depth == 0 && text[end..offset(text, next)].contains(['\n', '\r']),
            None => true,
        };
        if ends_line {
            lines.push(&tokens[first..=index]);
            first = index + 1;
        }
    }
    lines
}

/// A module only defines things. A script also does something at its top level.
fn start(text: &str, tokens: &[&str]) -> Start {
    let (mut imports, mut defines, mut calls) = (false, false, false);
    for line in logical_lines(text, tokens) {
        let before = &text[..offset(text, line[0])];
        if !(before.is_empty() || before.ends_with(['\n', '\r'])) {
            continue;
        }
        match line {
            ["import" | "from", ..] => imports = true,
            ["def" | "class" | "async" | "@", ..] => defines = true,
            ["if" | "for" | "while" | "with" | "try" | "print", ..] => return Start::Yes,
            [docstring] if !is_word(docstring) => {}
            _ if line.contains(&"=") && !reads_input(line) => {
                defines = true;
                calls |= line.windows(2).any(|pair| is_word(pair[0]) && pair[1] == "(");
            }
            _ => return Start::Yes,
        }
    }
    // A file of nothing but imports is there to run what it imports.
    if imports && !defines {
        Start::Yes
    } else if calls {
        Start::Doubtful
    } else {
        Start::No
    }
}

fn is_python_2(text: &str) -> bool {
    let tokens = SYNTAX.tokens(text);
    let has_old_statement = tokens.windows(3).any(|window| match window {
        ["print", next, _] => next.starts_with(['"', '\'', '>']) || is_word(next),
        ["except", _, ","] | [_, "<", ">"] => true,
        _ => false,
    });
    let ends_in_print = matches!(tokens[..], [.., "print", last] if last != ")" && last != "(");
    has_old_statement || ends_in_print || has_any(&tokens, &["raw_input", "xrange"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_told_from_a_module() {
        for (text, expected) in [
            (
                "'''Search.'''\nimport heapq\nMOVES = [\n(0, 1),\n]\ndef f():\n    print(1)",
                Start::No,
            ),
            ("def main():\n    pass\n\nmain()\n", Start::Yes),
            ("def main(): pass\nif __name__ == '__main__':\n    main()", Start::Yes),
            ("n = int(input())", Start::Yes),
            ("import maze", Start::Yes),
            ("def f(): print(1)\nresult = f()", Start::Doubtful),
            ("# print(1)\n", Start::No),
        ] {
            assert_eq!(Python.outline("a.py".as_ref(), text).start, expected, "{text}");
        }
    }

    #[test]
    fn python_2_is_told_from_a_slip_in_python_3() {
        for old in ["print 'x'", "print x, y\n", "try: f()\nexcept E, e: pass", "if a <> b: f()"] {
            assert!(is_python_2(old), "{old}");
        }
        assert!(!is_python_2("print("));
        assert!(!is_python_2("print('x'\nif x\n    print(1) # print x"));
    }
}
