//! Builds C and C++.

use std::path::Path;

use super::c_shims;
use super::c_source::{self, lower_name};
use super::language::{Outline, Project, Role, SourceFile, Start, Toolchain};
use crate::build_folder::{BINARY, BuildCommand, BuildFolder};
use crate::failure::{BuildFailure, Built};
use crate::program::Program;
use crate::repair_names::{HEADER, in_authors_words};

/// With this check, gcc no longer takes the end of a function that lacks its `return` for a place
/// that is never reached. It costs nothing, and needs no library.
const OPTIMISED: &[&str] = &["-O2", "-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];
/// As an editor builds, where such a function gives back whatever it computed last. Newer compilers
/// must be told not to stop there, and each refuses the others' flag.
const UNOPTIMISED: &[&[&str]] =
    &[&["-O0", "-fno-unreachable-traps"], &["-O0", "-fno-strict-return"], &["-O0"]];

/// On Windows the linker fixes the stack's size, and by default too low for a recursive search.
const SYSTEM_FLAGS: &[&str] = if cfg!(windows) { &["-Wl,--stack,134217728"] } else { &[] };

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Cpp,
}

#[derive(Clone, Copy)]
struct Standard {
    dialect: Dialect,
    flags: &'static [&'static str],
    /// Whether the header of [`c_shims`] comes before each source.
    is_lenient: bool,
}

const fn strict(dialect: Dialect, flags: &'static [&'static str]) -> Standard {
    Standard { dialect, flags, is_lenient: false }
}

const fn lenient(dialect: Dialect, flags: &'static [&'static str]) -> Standard {
    Standard { dialect, flags, is_lenient: true }
}

/// In the order in which they are tried. The default is first.
const C_STANDARDS: &[Standard] = &[
    strict(Dialect::C, &["-std=gnu17"]),
    strict(Dialect::C, &["-std=gnu2x", "-include", "stdbool.h"]),
    lenient(Dialect::C, &["-std=gnu99", "-fcommon", "-fgnu89-inline", "-fpermissive"]),
    // Some editors compile every file as C++.
    lenient(Dialect::Cpp, &["-std=gnu++17", "-fpermissive"]),
];

/// Older standards leave names such as `size`, `data`, `next` and `move` free for globals.
const CPP_STANDARDS: &[Standard] = &[
    strict(Dialect::Cpp, &["-std=gnu++17"]),
    strict(Dialect::Cpp, &["-std=gnu++20"]),
    lenient(Dialect::Cpp, &["-std=gnu++17", "-fpermissive"]),
    lenient(Dialect::Cpp, &["-std=gnu++11", "-fpermissive"]),
    lenient(Dialect::Cpp, &["-std=gnu++98", "-fpermissive"]),
];

impl Dialect {
    fn compiler(self) -> Built<BuildCommand> {
        match self {
            Self::C => BuildCommand::of_tool("C", &["gcc", "clang", "cc"], "--version"),
            Self::Cpp => BuildCommand::of_tool("C++", &["g++", "clang++", "c++"], "--version"),
        }
    }
}

impl Toolchain for Dialect {
    fn outline(&self, path: &Path, text: &str) -> Outline {
        c_source::outline(path, text)
    }

    fn tools(&self) -> Vec<&str> {
        vec!["gcc", "g++", "clang", "clang++", "cc", "c++", "make", "cmake"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        for source in &project.sources {
            if let Some(text) = c_source::mended(source, &project.sources) {
                folder.write(&source.path, text.as_bytes())?;
            }
        }
        let units = choices_of_units(project);
        let own = [&units[0][..], &project.used()].concat();
        let header = folder.write_beside(HEADER, &c_shims::header(&own))?;
        let binary = folder.beside(BINARY);

        let standards = if *self == Self::C { C_STANDARDS } else { CPP_STANDARDS };
        let mut standards = standards.to_vec();
        // A course that names its standard means it. Its flag comes after ours, and so wins.
        if flags.iter().any(|flag| flag.starts_with("-std=")) {
            standards = vec![standards[0], standards[2]];
        }
        let levels = if project.is_optimised { &[OPTIMISED] } else { UNOPTIMISED };

        let (mut attempts, mut precompiled) = (Vec::new(), None);
        for standard in standards {
            let compiler = match standard.dialect.compiler() {
                Ok(compiler) => compiler,
                Err(_) if standard.dialect != *self => continue,
                Err(missing) => return Err(missing),
            };
            for (units, level) in
                units.iter().flat_map(|units| levels.iter().map(move |it| (units, it)))
            {
                let mut command =
                    compiler.clone().args(*level).args(["-Wreturn-type", "-DONLINE_JUDGE"]);
                command = command.args(standard.flags);
                if attempts.is_empty() && *self == Self::Cpp && project.is_optimised {
                    let alike = command.clone().arg("-pthread").args(flags);
                    precompiled = folder.context.precompiled.for_cpp(units, &alike, folder);
                }
                if standard.is_lenient {
                    command = command.arg("-include").arg(&header);
                }
                command = command.args(units.iter().map(|unit| unit.argument()));
                // Libraries among the flags must follow the files that need them.
                command = command.args(["-idirafter", ".", "-pthread", "-lm"]);
                command = command.args(SYSTEM_FLAGS).args(flags);
                attempts.push(command.arg("-o").arg(&binary));
            }
        }
        let log = folder.with_shortcut(precompiled, &attempts).map_err(|mut failure| {
            if let BuildFailure::Command { log, .. } = &mut failure {
                *log = in_authors_words(log);
            }
            failure
        })?;
        let mut program = Program::new(vec![binary.into()]);
        program.lacks_return = project.is_optimised && log.contains("[-Wreturn-type]");
        Ok(program)
    }
}

/// The sets of files that may make up the program, the likeliest first.
fn choices_of_units(project: &Project) -> Vec<Vec<&SourceFile>> {
    let used = project.used();
    let (mut likely, mut only_used, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for source in &project.sources {
        let is_entry = source.path == project.entry().path;
        if !is_entry && matches!(source.outline.role, Role::Header | Role::UnitTest) {
            continue;
        }
        all.push(source);
        // A source that another includes would be defined twice.
        let name = lower_name(&source.path);
        let is_included = used.iter().any(|user| user.outline.uses.contains(&name));
        if is_entry || (source.outline.start != Start::Yes && !is_included) {
            likely.push(source);
            if used.iter().any(|file| file.path == source.path) {
                only_used.push(source);
            }
        }
    }
    // A scrap may be broken, and a second `main` may be behind an `#ifdef`.
    let mut choices = vec![likely];
    for other in [only_used, all] {
        if other.len() != choices[0].len() {
            choices.push(other);
        }
    }
    choices
}
