//! The commands and output in the README and `docs/` are what the binary really does.
//!
//! Each page runs in a fresh copy of the problem sets. In a `console` block, a line with `$ ` is a
//! command and the lines after it are its output, where `[..]` stands for any text and `...` for
//! any lines. A block whose first line is `# problems/...`, `# variants/...` or `# course/...` is
//! written to that file.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use crate::submissions::script;
use crate::temp_root::{GRADER, TempRoot, workspace};
use crate::tools::{installed, quoted};

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![workspace().join("README.md")];
    for entry in workspace().join("docs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some("md".as_ref()) {
            pages.push(path);
        }
    }
    pages
}

fn checkout() -> TempRoot {
    let copy = TempRoot::empty();
    let folders =
        ["problems", "expected", "examples"].map(|folder| quoted(&workspace().join(folder)));
    copy.shell(&format!(
        "cp -R {} . && find expected -name '*.snap.new' -delete",
        folders.join(" ")
    ))
    .exits(0);
    // Stands in for `cargo xtask`, which would build the grader again.
    script(&copy, ".bin/cargo", r#"shift; GRADER_INVOKED_AS='cargo xtask' exec grader "$@""#);
    symlink(GRADER, copy.path(".bin/grader")).unwrap();
    copy.commit();
    copy
}

/// `example` is a command, and then the lines that it must print.
fn check_example(copy: &TempRoot, example: &str) {
    let command = example.lines().next().unwrap();
    let output = copy.shell(&format!("PATH=\"$PWD/.bin:$PATH\"; exec 2>&1; {command}")).stdout;
    // The command is on both sides, so that a difference shows which example it is in.
    let found = format!("{command}\n{output}");
    let assert = snapbox::Assert::new().normalize_paths(false);
    assert.eq(format!("{}\n", found.trim_end()), format!("{}\n", example.trim_end()));
}

#[test]
fn every_example_gives_the_output_shown() {
    if !installed(&["git", "g++", "javac", "python3"]) {
        return;
    }
    let mut commands_run = 0;
    for page in pages() {
        let (text, copy) = (fs::read_to_string(&page).unwrap(), checkout());
        // Every second piece is inside a fence.
        for block in text.split("\n```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap();
            if ["# problems/", "# variants/", "# course/"].iter().any(|it| body.starts_with(it)) {
                let path = body["# ".len()..].lines().next().unwrap();
                copy.write(path, format!("{body}\n"));
            }
            if language == "console" {
                for example in format!("\n{body}").split("\n$ ").skip(1) {
                    check_example(&copy, example);
                    commands_run += 1;
                }
            }
        }
    }
    assert!(commands_run > 20, "the examples were not found");
}

#[test]
fn the_picture_is_the_one_that_the_product_draws() {
    if !installed(&["python3"]) {
        return;
    }
    let submission = quoted(&workspace().join("examples/submissions/frog/fewest-steps.py"));
    let (root, case) = (quoted(&workspace()), "frog/cheapest-is-not-shortest");
    let page = TempRoot::empty()
        .run(&format!("judge --root {root} {case} --submission {submission} --report html"));
    let picture = fs::read_to_string(workspace().join("docs/fewest-steps.svg")).unwrap();
    assert!(picture.starts_with("<svg"));
    let (_, data) = page.stdout.split_once(r#"type="application/json">"#).unwrap();
    let data: serde_json::Value = serde_json::from_str(data.split_once('<').unwrap().0).unwrap();
    let mut drawn = String::new();
    for piece in data["students"][0]["failures"][0]["picture"].as_array().unwrap() {
        drawn += data["texts"][piece.as_u64().unwrap() as usize].as_str().unwrap();
    }
    assert_eq!(drawn, picture);
}

/// The cells of each row of the table whose first column has this `heading`.
fn table<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let start = page.find(&format!("| {heading} |")).expect(heading);
    let mut rows = Vec::new();
    for line in page[start..].lines().skip(2) {
        let Some(cells) = line.strip_prefix("| ") else { break };
        rows.push(cells.split(" | ").collect());
    }
    rows
}

fn code_spans(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

/// The whole words of `text` that are long flags.
fn flags_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with("--") && *word != "--")
}

/// The ways to call each command, such as `diff --base REV`.
fn synopses(reference: &str) -> Vec<&str> {
    let mut synopses = Vec::new();
    for row in table(reference, "Command") {
        synopses.extend(code_spans(row[0]));
    }
    synopses
}

fn command_of(synopsis: &str) -> &str {
    synopsis.split(' ').next().unwrap()
}

/// Those in the command's own synopses, and those that the table of flags gives to it.
fn documented_flags<'a>(reference: &'a str, command: &str) -> BTreeSet<&'a str> {
    let mut flags = BTreeSet::from(["--help"]);
    let mut takes_filter = false;
    for synopsis in synopses(reference) {
        if command_of(synopsis) == command {
            flags.extend(flags_in(synopsis));
            takes_filter |= synopsis.contains("FILTER");
        }
    }
    for row in table(reference, "Flag") {
        let applies = match row[1] {
            "all" => true,
            "with FILTER" => takes_filter,
            commands => code_spans(commands).any(|name| name == command),
        };
        if applies {
            flags.extend(flags_in(row[0]));
        }
    }
    flags
}

/// Those that a line of `help` defines, and not those that it only mentions.
fn defined_flags(help: &str) -> BTreeSet<&str> {
    let mut flags = BTreeSet::new();
    for line in help.lines() {
        // Flags start in one of two columns: `  -j, --jobs` and `      --root`.
        if line.starts_with("  -") || line.starts_with("      --") {
            flags.insert(flags_in(line).next().expect(line));
        }
    }
    flags
}

#[test]
fn the_reference_has_exactly_the_commands_and_flags_that_exist() {
    let reference = fs::read_to_string(workspace().join("docs/commands.md")).unwrap();
    let folder = TempRoot::empty();
    let commands = folder.commands();
    let documented: BTreeSet<_> = synopses(&reference).into_iter().map(command_of).collect();
    assert_eq!(documented, commands.iter().map(String::as_str).collect());
    for command in &commands {
        let help = folder.run(&format!("{command} --help")).exits(0).stdout;
        assert_eq!(documented_flags(&reference, command), defined_flags(&help), "{command}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.starts_with("https://") || page.with_file_name(target).exists(),
                "{target}"
            );
        }
    }
}
