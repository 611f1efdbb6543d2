//! Builds Java.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::java_source::JavaFile;
use super::language::{Outline, Project, Role, SourceFile, Start, Toolchain};
use super::tokens::{has_any, has_sequence, is_word};
use crate::build_folder::{BuildCommand, BuildFolder};
use crate::failure::Built;
use crate::program::{Program, Runtime};

const JVM_FLAGS: [&str; 8] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // A small, serial heap keeps resident memory near what the program really holds.
    "-Xms8m",
    "-XX:+UseSerialGC",
    // Most of the heap is for what lives long, so that one large array fits.
    "-XX:NewRatio=7",
    "-XX:-UsePerfData",
    // Else a stack overflow takes six times the stack's memory to report.
    "-XX:StackReservedPages=0",
    // The JVM ignores `TMPDIR`, and a confined program cannot write to /tmp.
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
];

pub struct Java;

impl Toolchain for Java {
    fn outline(&self, _: &Path, text: &str) -> Outline {
        let file = JavaFile::read(text);
        let tokens = &file.tokens;
        let role = if has_any(tokens, &["junit", "testng"]) {
            Role::UnitTest
        } else if has_any(tokens, &["JFrame", "javafx"]) {
            Role::Accessory
        } else {
            Role::Ordinary
        };
        // Any word may be a class of another file.
        let words: BTreeSet<_> = tokens.iter().filter(|token| is_word(token)).collect();
        let foreign = words.into_iter().filter(|word| !file.types.contains(word));
        Outline {
            start: file.start(),
            role,
            reads_input: has_sequence(tokens, &[".", "in"])
                || has_any(tokens, &["readln", "StdIn"]),
            uses: foreign.map(|word| word.to_string()).collect(),
            provides: file.types.iter().map(|name| name.to_string()).collect(),
        }
    }

    fn file_name(&self, source: &SourceFile) -> Option<String> {
        Some(format!("{}.java", JavaFile::read(&source.text).public_type?))
    }

    fn main_classes(&self, source: &SourceFile) -> Vec<String> {
        JavaFile::read(&source.text).main_classes().into_iter().map(str::to_owned).collect()
    }

    fn tools(&self) -> Vec<&str> {
        vec!["java", "javac"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        let javac = BuildCommand::of_tool("Java", &["javac"], "-version")?;
        let java = BuildCommand::of_tool("Java", &["java"], "-version")?;
        // A shim that finds `javac` with the home folder to go by may not find `java` without it.
        folder.try_out(&java)?;
        let classes = folder.create_beside("classes")?;
        let javac = javac
            // The compiler runs for under a second, so a quick start matters more than its top speed.
            .args(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"])
            .args(["-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        let precompiled = folder.context.precompiled.for_java(&javac, folder);
        let javac =
            javac.arg("-d").arg(&classes).args(flags.iter().filter(|flag| !is_for_jvm(flag)));
        folder.with_shortcut(
            precompiled,
            &[javac.args(units(project).into_iter().map(SourceFile::argument))],
        )?;

        // The sources' folder too, for `getResource`.
        let mut class_path = classes.into_os_string();
        let separator = if cfg!(windows) { ";" } else { ":" };
        class_path.extend([separator.as_ref(), folder.sources().as_os_str()]);
        let java = java
            .args(JVM_FLAGS)
            .args(flags.iter().filter(|flag| is_for_jvm(flag) || *flag == "--enable-preview"))
            .arg("-cp")
            .arg(class_path)
            .arg(main_class(project));
        Ok(Program::new(java.into_words()).on(Runtime::Jvm))
    }
}

/// With its package.
fn main_class(project: &Project) -> String {
    let entry = JavaFile::read(&project.entry().text);
    let class = match project.main_class.as_deref().or(entry.main_classes().first().copied()) {
        None | Some("") => project.entry().path.file_stem().unwrap_or_default().to_string_lossy(),
        Some(class) => class.into(),
    };
    format!("{}{class}", entry.package)
}

fn is_for_jvm(flag: &str) -> bool {
    ["-D", "-XX:", "-Xm", "-Xss", "-ea", "-da", "-enableassertions"]
        .iter()
        .any(|opening| flag.starts_with(opening))
}

/// The files that the entry needs. Where two declare the same class, as an old draft and its
/// successor do, the one nearer to the entry is taken.
fn units(project: &Project) -> Vec<&SourceFile> {
    let entry = project.entry();
    let mut used = project.used();
    used.sort_by_key(|source| {
        let is_program = source.outline.start != Start::No;
        (source.path != entry.path, source.folder() != entry.folder(), is_program)
    });
    let mut declared = HashSet::new();
    let mut units = Vec::new();
    for source in used {
        let file = JavaFile::read(&source.text);
        let names: Vec<_> = file.types.iter().map(|name| file.package.clone() + name).collect();
        if !names.iter().any(|name| declared.contains(name)) {
            declared.extend(names);
            units.push(source);
        }
    }
    // What only a dropped file needed may not even compile.
    entry.with_all_it_uses(&units)
}
