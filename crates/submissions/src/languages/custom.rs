//! A language that a course's `grader.toml` adds.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use puzzle_base::diagnostic::Result;
use puzzle_base::toml_file::TomlFile;
use puzzle_core::host;
use toml::Spanned;

use super::language::{Outline, Project, Start, Toolchain, lower_stem};
use super::tokens::is_word_char;
use crate::build_folder::{BuildCommand, BuildFolder};
use crate::failure::{Built, refuse};
use crate::program::Program;

const ENTRY: &str = "{entry}";
const DIR: &str = "{dir}";
/// It stands for several words, so it must be a word of its own.
const SOURCES: &str = "{sources}";

pub struct Custom {
    pub name: String,
    pub build: Option<Template>,
    pub run: Template,
}

/// A command with placeholders. It has at least one word.
pub struct Template(Vec<String>);

impl Template {
    pub fn read(words: &Spanned<Vec<Spanned<String>>>, file: &TomlFile) -> Result<Self> {
        if words.get_ref().is_empty() {
            return Err(file.error(words.span(), "expected a command, found an empty list"));
        }
        for word in words.get_ref() {
            check_placeholders(word.get_ref()).map_err(|why| file.error(word.span(), why))?;
        }
        Ok(Self(words.get_ref().iter().map(|word| word.get_ref().clone()).collect()))
    }

    fn fill_in(
        &self,
        language: &str,
        project: &Project,
        folder: &BuildFolder,
    ) -> Built<BuildCommand> {
        let dir = folder.sources();
        let entry = dir.join(&project.entry().path);
        let mut words: Vec<OsString> = Vec::new();
        for word in &self.0 {
            if word == SOURCES {
                words.extend(project.sources.iter().map(|source| dir.join(&source.path).into()));
            } else {
                // `{entry}` last: a student's file may be called `{dir}`.
                let word = word.replace(DIR, &dir.to_string_lossy());
                words.push(word.replace(ENTRY, &entry.to_string_lossy()).into());
            }
        }
        // A program runs in an empty folder, so `./main` must be found now.
        let command = match dir.join(&words[0]) {
            own if is_in_build(&self.0[0]) && own.is_file() => BuildCommand::new(own),
            _ if is_in_build(&self.0[0]) => {
                return refuse(format!("there is no `{}` to run", self.0[0]));
            }
            _ => BuildCommand::of_installed(language, &[&self.0[0]])?,
        };
        Ok(command.args(&words[1..]))
    }
}

/// Whether a command's first word names a file of the build, and no installed program.
fn is_in_build(word: &str) -> bool {
    word.starts_with(['.', '{'])
}

/// Braces around anything but a word are left alone: a shell or awk may need them.
fn check_placeholders(word: &str) -> std::result::Result<(), String> {
    if word != SOURCES && word.contains(SOURCES) {
        return Err(format!("`{SOURCES}` stands for several words, so it must stand alone"));
    }
    for (at, _) in word.match_indices('{') {
        if let Some(length) = word[at..].find('}')
            && length > 1
            && word[at + 1..at + length].chars().all(|c| c.is_ascii_lowercase())
            && !word[..at].ends_with('$')
        {
            let (found, known) = (&word[at..=at + length], [ENTRY, SOURCES, DIR]);
            if !known.contains(&found) {
                return Err(host::unknown("placeholder", found, &known));
            }
        }
    }
    Ok(())
}

impl Toolchain for Custom {
    /// With no syntax to go by, any file may be the program, and any word may name a file.
    fn outline(&self, path: &Path, text: &str) -> Outline {
        let words: BTreeSet<_> = text.split(|c| !is_word_char(c)).map(str::to_lowercase).collect();
        let stem = lower_stem(path);
        Outline {
            start: Start::Yes,
            reads_input: true,
            uses: words.into_iter().collect(),
            // The word `main` is everywhere, and refers to no file.
            provides: if stem == "main" { Vec::new() } else { vec![stem] },
            ..Outline::default()
        }
    }

    fn tools(&self) -> Vec<&str> {
        let mut tools = vec![self.run.0[0].as_str()];
        if let Some(build) = &self.build {
            tools.push(&build.0[0]);
        }
        tools.retain(|word| !is_in_build(word));
        tools
    }

    fn build(&self, project: &Project, folder: &BuildFolder, _: &[String]) -> Built<Program> {
        if let Some(build) = &self.build {
            folder.run(&build.fill_in(&self.name, project, folder)?)?;
        }
        Ok(Program::new(self.run.fill_in(&self.name, project, folder)?.into_words()))
    }
}
