//! `cargo xtask new-variant NAME`: a working variant to start from.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use crate::{Result, cargo};

const USAGE: &str = "\
Make a variant's crate from a small working puzzle, register it, and give it a case

Usage: cargo xtask new-variant NAME

NAME is lower-case words joined by hyphens.

Example:
  cargo xtask new-variant ice-slide";

const MAX_NAME_LENGTH: usize = 40;
const REGISTRY_MANIFEST: &str = "crates/registry/Cargo.toml";
const REGISTRY_LIST: &str = "crates/registry/src/lib.rs";
/// The new line of the list goes before this one.
const LIST_END: &str = "        // `cargo xtask new-variant` adds";

/// A file to write, by its path in the workspace.
struct Change {
    path: String,
    /// `None` for a new file.
    old: Option<String>,
    new: String,
}

pub fn run(args: &[OsString]) -> Result<ExitCode> {
    let name = match args {
        [flag] if flag == "--help" || flag == "-h" => {
            println!("{USAGE}");
            return Ok(ExitCode::SUCCESS);
        }
        [name] => name.to_string_lossy(),
        _ => return Err(format!("expected one name\n\n{USAGE}").into()),
    };
    let workspace = cargo::workspace();
    let changes = plan(&workspace, &name)?;
    if let Err(error) = apply(&workspace, &changes).and_then(|()| cargo::update_lock_file()) {
        undo(&workspace, &name, &changes);
        return Err(error);
    }
    for change in &changes {
        println!("{} {}", if change.old.is_some() { "edited " } else { "created" }, change.path);
    }
    println!(
        "Rewrite crates/{name}/src/lib.rs as your puzzle, then run `cargo xtask grade {name}`."
    );
    Ok(ExitCode::SUCCESS)
}

fn folders(name: &str) -> [String; 3] {
    ["crates", "problems", "expected"].map(|parent| format!("{parent}/{name}"))
}

/// Everything that can be known to go wrong does so here, before a file is touched.
fn plan(workspace: &Path, name: &str) -> Result<Vec<Change>> {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    let starts_with_letter = name.starts_with(|c: char| c.is_ascii_lowercase());
    if !(starts_with_letter && name.split('-').all(is_word) && name.len() <= MAX_NAME_LENGTH) {
        let rule =
            format!("lower-case words joined by hyphens, {MAX_NAME_LENGTH} characters at most");
        return Err(format!("{name:?} is no name for a variant: expected {rule}").into());
    }
    if let Some(taken) =
        folders(name).iter().find(|folder| workspace.join(folder).symlink_metadata().is_ok())
    {
        return Err(format!("the name `{name}` is taken: {taken} exists").into());
    }
    if name == "target" {
        return Err("the name `target` is taken: git ignores folders called so".into());
    }

    let from_template = |path: String, template: &str| Change {
        path,
        old: None,
        new: template.replace("__NAME__", name),
    };
    let insert = |path: &str, line: &str, position: &dyn Fn(&str) -> Option<usize>| -> Result<_> {
        let old = fs::read_to_string(workspace.join(path))
            .map_err(|e| format!("cannot read {path}: {e}"))?;
        let at =
            position(&old).ok_or_else(|| format!("cannot find the list of variants in {path}"))?;
        let new = format!("{}{line}\n{}", &old[..at], &old[at..]);
        Ok(Change { path: path.to_owned(), old: Some(old), new })
    };
    let version = env!("CARGO_PKG_VERSION");
    let dependency = format!(r#"puzzle-{name} = {{ path = "../{name}", version = "{version}" }}"#);
    let entry = format!("        puzzle_{}::variant(),", name.replace('-', "_"));
    Ok(vec![
        from_template(
            format!("crates/{name}/Cargo.toml"),
            include_str!("../template/manifest.toml"),
        ),
        from_template(format!("crates/{name}/src/lib.rs"), include_str!("../template/lib.rs")),
        from_template(
            format!("problems/{name}/sample.toml"),
            include_str!("../template/sample.toml"),
        ),
        from_template(
            format!("expected/{name}/sample.snap"),
            include_str!("../template/sample.snap"),
        ),
        insert(REGISTRY_MANIFEST, &dependency, &|text| sorted_position(text, &dependency))?,
        insert(REGISTRY_LIST, &entry, &|text| text.find(LIST_END))?,
    ])
}

/// Where `dependency` goes to keep a manifest's `[dependencies]` in order.
fn sorted_position(manifest: &str, dependency: &str) -> Option<usize> {
    let (_, table) = manifest.split_once("[dependencies]\n")?;
    let before = table
        .split_inclusive('\n')
        .take_while(|line| line.starts_with("puzzle-") && *line < dependency);
    Some(manifest.len() - table.len() + before.map(str::len).sum::<usize>())
}

fn apply(workspace: &Path, changes: &[Change]) -> Result<()> {
    changes.iter().try_for_each(|Change { path, new, .. }| {
        let file = workspace.join(path);
        let written =
            file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, new));
        Ok(written.map_err(|error| format!("cannot write {path}: {error}"))?)
    })
}

/// A step fails where `apply` did not get to it, and the first error is the one worth telling.
fn undo(workspace: &Path, name: &str, changes: &[Change]) {
    for folder in folders(name) {
        let _ = fs::remove_dir_all(workspace.join(folder));
    }
    for Change { path, old, .. } in changes {
        let _ = old.as_ref().map(|old| fs::write(workspace.join(path), old));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(name: &str) -> String {
        plan(&cargo::workspace(), name).err().expect(name).to_string()
    }

    #[test]
    fn a_bad_or_taken_name_gets_no_plan() {
        for name in [
            "",
            "Ice",
            "ice_slide",
            "ice--slide",
            "-ice",
            "ice-",
            "8-puzzle",
            "../x",
            "迷宫",
            &"a".repeat(41),
        ] {
            assert!(refusal(name).contains("is no name"), "{name}");
        }
        for name in ["frog", "core", "grader", "mouse-rectangular", "target"] {
            assert!(refusal(name).contains("is taken"), "{name}");
        }
    }

    #[test]
    fn a_failure_half_way_is_undone() {
        let workspace = std::env::temp_dir().join(format!("xtask-test-{}", std::process::id()));
        let registry = "[dependencies]\npuzzle-a = 1\npuzzle-c = 1\n";
        let setup = [(REGISTRY_MANIFEST, registry), (REGISTRY_LIST, LIST_END)];
        let setup =
            setup.map(|(path, text)| Change { path: path.into(), old: None, new: text.into() });
        apply(&workspace, &setup).unwrap();

        let changes = plan(&workspace, "b").unwrap();
        apply(&workspace, &changes).unwrap();
        let manifest = || fs::read_to_string(workspace.join(REGISTRY_MANIFEST)).unwrap();
        assert!(manifest().lines().nth(2).unwrap().starts_with("puzzle-b = "));
        undo(&workspace, "b", &changes);
        assert_eq!(manifest(), registry);
        assert!(folders("b").iter().all(|folder| !workspace.join(folder).exists()));
        fs::remove_dir_all(workspace).unwrap();
    }
}
