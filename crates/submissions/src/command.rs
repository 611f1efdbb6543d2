//! The user's own `-- COMMAND ARGS`.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::find_executable;

use super::submission::{Candidate, Prospect, Recipe, Submission};

/// An argument that was taken for a path. That is a guess, so a failure should mention it.
pub struct Rewrite {
    pub typed: OsString,
    pub passed: OsString,
}

impl Submission {
    /// It will run in an empty folder, so words that name a file here become absolute paths.
    pub fn of_command(words: &[OsString]) -> Result<(Self, Vec<Rewrite>)> {
        let Some((program, args)) = words.split_first() else {
            return Err(Diagnostic::new("expected --submission PATH or -- COMMAND"));
        };
        let Some(found) = find_executable(program) else {
            return Err(Diagnostic::new(format!(
                "cannot run `{}`: no such executable; to build a source file, use --submission",
                program.display()
            )));
        };
        let mut command = vec![OsString::from(&found)];
        let mut rewrites = Vec::new();
        for typed in args {
            match absolute_if_here(typed).or_else(|| flag_with_absolute_value(typed)) {
                Some(passed) => {
                    command.push(passed.clone());
                    rewrites.push(Rewrite { typed: typed.clone(), passed });
                }
                None => command.push(typed.clone()),
            }
        }
        let name = words.join(" ".as_ref()).to_string_lossy().into_owned();
        let candidate =
            Candidate::new(name.clone(), Ok(Recipe::Command(command)), Prospect::Program);
        Ok((Self { name, candidates: vec![candidate], ..Self::default() }, rewrites))
    }
}

fn absolute_if_here(word: &OsStr) -> Option<OsString> {
    let path = Path::new(word);
    if path.is_absolute() || !path.exists() {
        return None;
    }
    Some(path::absolute(path).ok()?.into())
}

/// For a word like `--input=maze.txt`.
fn flag_with_absolute_value(word: &OsStr) -> Option<OsString> {
    let (flag, value) = word.to_str()?.split_once('=')?;
    if !flag.starts_with('-') {
        return None;
    }
    let mut rewritten = OsString::from(format!("{flag}="));
    rewritten.push(absolute_if_here(value.as_ref())?);
    Some(rewritten)
}

/// The absolute path in a word like `/a/b` or `--input=/a/b`.
pub(super) fn path_named_by(word: &OsStr) -> Option<PathBuf> {
    let path = match word.to_str().and_then(|word| word.split_once('=')) {
        Some((flag, value)) if flag.starts_with('-') => Path::new(value),
        _ => Path::new(word),
    };
    path.is_absolute().then(|| path.to_owned())
}
