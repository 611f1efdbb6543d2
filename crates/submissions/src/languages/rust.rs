//! Reads and builds Rust, with rustc alone: a cargo project builds if it has no dependencies.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::language::{Outline, Project, Role, SourceFile, Start, Toolchain, lower_stem};
use super::tokens::{Syntax, has_any, outside_braces};
use crate::build_folder::{BINARY, BuildCommand, BuildFolder};
use crate::failure::Built;
use crate::program::Program;

/// A `'` is more often a lifetime than a character.
const SYNTAX: Syntax = Syntax { quotes: &["'\"'", "\""], ..Syntax::LIKE_C };
/// In the order in which they are tried.
const EDITIONS: [&str; 3] = ["--edition=2021", "--edition=2024", "--edition=2015"];

pub struct Rust;

impl Toolchain for Rust {
    fn outline(&self, path: &Path, text: &str) -> Outline {
        let tokens = SYNTAX.tokens(text);
        let mut outline =
            Outline { reads_input: has_any(&tokens, &["stdin"]), ..Outline::default() };
        for at in outside_braces(&tokens) {
            match tokens[at..] {
                ["fn", "main", "(", ..] => outline.start = Start::Yes,
                ["mod", name, ";", ..] => outline.uses.push(name.to_lowercase()),
                _ => {}
            }
        }
        if outline.start == Start::No && has_any(&tokens, &["main"]) {
            outline.start = Start::Doubtful;
        }
        match lower_stem(path).as_str() {
            "build" => outline.role = Role::Accessory,
            "mod" => outline.provides.push(lower_stem(path.parent().unwrap_or(path))),
            stem => outline.provides.push(stem.to_owned()),
        }
        // A package's programs get its library without a `mod`.
        if outline.start == Start::Yes {
            outline.uses.push("lib".to_owned());
        }
        outline
    }

    fn tools(&self) -> Vec<&str> {
        vec!["rustc", "cargo", "cc"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        let rustc = BuildCommand::of_tool("Rust", &["rustc"], "--version")?;
        let mut rustc = rustc.args(["-O", "-Awarnings", "--cfg=ONLINE_JUDGE"]).args(flags);
        if let Some((library, name)) = library(project, folder) {
            let archive = folder.beside("libown.rlib");
            let command = rustc.clone().args(["--crate-type=lib", "--crate-name", &name, "-o"]);
            let command = command.arg(&archive).arg(library.argument());
            // The program may not need it; if it does, its own errors will say so.
            let built = folder.first_that_works(&in_each_edition(&command, flags));
            if let Some(ours) = built.as_ref().err().filter(|failure| failure.leaves_mark_open()) {
                return Err(ours.clone());
            }
            if built.is_ok() {
                let mut pair = OsString::from(format!("{name}="));
                pair.push(archive);
                rustc = rustc.arg("--extern").arg(pair);
            }
        }
        let binary = folder.beside(BINARY);
        let command = rustc.args(["--crate-name=main", "-o"]).arg(&binary);
        folder
            .first_that_works(&in_each_edition(&command.arg(project.entry().argument()), flags))?;
        Ok(Program::new(vec![binary.into()]))
    }
}

fn in_each_edition(command: &BuildCommand, flags: &[String]) -> Vec<BuildCommand> {
    if flags.iter().any(|flag| flag.starts_with("--edition")) {
        return vec![command.clone()];
    }
    EDITIONS.iter().map(|edition| command.clone().arg(edition)).collect()
}

/// The `src/lib.rs` of the entry's package, and the name under which it is used.
fn library<'p>(project: &'p Project, folder: &BuildFolder) -> Option<(&'p SourceFile, String)> {
    for package in project.entry().folder().ancestors() {
        let Ok(manifest) = fs::read_to_string(folder.sources().join(package).join("Cargo.toml"))
        else {
            continue;
        };
        let manifest: toml::Table = manifest.parse().ok()?;
        let name = ["lib", "package"].iter().find_map(|table| manifest.get(*table)?.get("name"))?;
        let library = project.sources.iter().find(|s| s.path == package.join("src/lib.rs"))?;
        return Some((library, name.as_str()?.replace('-', "_")));
    }
    None
}
