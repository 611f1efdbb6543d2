//! The commands and output in the README and `docs/` are what the binary really does.
//!
//! Each page runs in a fresh copy of the problem sets. In a `console` block, a line with `$ ` is a
//! command and the lines after it are its output, where `[..]` stands for any text and `...` for
//! any lines. A block whose first line is `# problems/...` is written to that file.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use crate::sandbox::{GRADER, Sandbox, workspace};
use crate::submissions::script;
use crate::tools::{installed, quoted};

fn pages() -> Vec<PathBuf> {
    let docs = workspace().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([workspace().join("README.md")]).collect()
}

fn checkout() -> Sandbox {
    let copy = Sandbox::empty();
    let folders =
        ["problems", "expected", "examples"].map(|folder| quoted(&workspace().join(folder)));
    copy.shell(&format!(
        "cp -R {} . && find expected -name '*.snap.new' -delete",
        folders.join(" ")
    ))
    .exits(0);
    script(&copy, ".bin/cargo", r#"shift; GRADER_INVOKED_AS='cargo xtask' exec grader "$@""#);
    symlink(GRADER, copy.path(".bin/grader")).unwrap();
    copy.commit();
    copy
}

#[test]
fn every_example_gives_the_output_shown() {
    if !installed(&["git", "g++", "javac", "python3"]) {
        return;
    }
    let mut commands_run = 0;
    for page in pages() {
        let (text, copy) = (fs::read_to_string(&page).unwrap(), checkout());
        for block in text.split("\n```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap();
            if let Some(path) =
                body.lines().next().and_then(|line| line.strip_prefix("# problems/"))
            {
                copy.write(&format!("problems/{path}"), format!("{body}\n"));
            }
            for example in
                format!("\n{body}").split("\n$ ").skip(1).filter(|_| language == "console")
            {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let output =
                    copy.shell(&format!("PATH=\"$PWD/.bin:$PATH\"; exec 2>&1; {command}")).stdout;
                let (found, expected) =
                    ([command, &output].join("\n"), [command, shown].join("\n"));
                let assert = snapbox::Assert::new().normalize_paths(false);
                assert.eq(format!("{}\n", found.trim_end()), format!("{}\n", expected.trim_end()));
                commands_run += 1;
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
    let page = Sandbox::empty()
        .run(&format!("judge --root {root} {case} --submission {submission} --report html"));
    let picture = fs::read_to_string(workspace().join("docs/fewest-steps.svg")).unwrap();
    assert!(picture.starts_with("<svg"));
    page.says(&picture);
}

#[test]
fn every_command_and_flag_is_documented_and_every_link_leads_somewhere() {
    let reference = fs::read_to_string(workspace().join("docs/commands.md")).unwrap();
    let folder = Sandbox::empty();
    for command in folder.commands() {
        assert!(reference.contains(&format!("`{command}")), "{command}");
        let help = folder.run(&format!("{command} --help")).stdout;
        let flags = help.split_whitespace().filter(|word| word.starts_with("--"));
        for flag in flags.map(|word| word.trim_end_matches(|c: char| !c.is_alphabetic())) {
            assert!(reference.contains(flag), "{command} {flag}");
        }
    }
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
