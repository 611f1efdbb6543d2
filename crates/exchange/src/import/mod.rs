//! Turns other judges' tests into cases: `source` lists the files, `test_file` reads their names,
//! `pairing` gives inputs their answers, `case_names` names the cases and `case_files` writes them.
//! A benchmark's lists of cases go through `scenarios` instead, whose inputs `maps` finds.

mod case_files;
mod case_names;
mod maps;
mod pairing;
mod scenarios;
mod source;
mod test_file;

use std::path::{Component, Path};

use self::case_names::case_names;
use self::pairing::{Pair, Pairing};
pub use self::scenarios::Scenarios;
use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_lossy;
use puzzle_course::Setup;

use self::source::Source;
use super::options_file::OptionsFile;

#[derive(Default)]
pub struct Imported {
    /// Inputs, or scenarios.
    pub files: usize,
    /// Those made from scenarios.
    pub cases: usize,
    pub with_answer: usize,
    /// Inputs whose plain form, which programs get, has other words than their file.
    pub rewritten: usize,
    /// One for each file that found no use, and for each guess.
    pub warnings: Vec<Diagnostic>,
    /// One for each file that was left out.
    pub errors: Vec<Diagnostic>,
}

/// A set's name must stay below `problems/`, and not be hidden from the walk.
pub fn check_set_name(name: &Path) -> Result<()> {
    for part in name.components() {
        if !matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")) {
            return Err(Diagnostic::new(
                "--set must be a plain name, such as `week1` or `2026/week1`",
            ));
        }
    }
    Ok(())
}

/// Makes a case in the folder `set` of each input in `source`, a folder or a zip. Never overwrites.
pub fn import(setup: &Setup, source: &Path, set: &Path) -> Result<Imported> {
    let source = Source::open(source)?;
    let Pairing { mut pairs, mut warnings } = Pairing::of(&source, setup)?;
    for bare in pairs.extract_if(.., |pair| pair.answer.is_none() && setup.variant.takes_answer()) {
        let input = source.shown(&bare.input.path);
        warnings.push(Diagnostic::new(format!("{input} is left out, since it has no answer")));
    }
    let mut imported = Imported { files: pairs.len(), warnings, ..Imported::default() };
    for (pair, name) in pairs.iter().zip(case_names(&pairs)) {
        imported.with_answer += usize::from(pair.answer.is_some());
        let input = source.shown(&pair.input.path);
        if name.is_numbered {
            let message = format!("{input} becomes `{}`, since its name is taken", name.stem);
            imported.warnings.push(Diagnostic::new(message));
        }
        match import_pair(setup, &source, pair, set, &name.stem) {
            Ok(is_rewritten) => imported.rewritten += usize::from(is_rewritten),
            Err(error) => {
                let message = format!("{input} is not imported: {}", error.headline());
                imported.errors.push(Diagnostic::new(message));
            }
        }
    }
    Ok(imported)
}

/// Writes the case, and says whether its plain form differs from its file.
fn import_pair(
    setup: &Setup,
    source: &Source,
    pair: &Pair,
    set: &Path,
    stem: &str,
) -> Result<bool> {
    let path = &pair.input.path;
    if path.to_str().is_none() {
        return Err(Diagnostic::new("its name is not UTF-8"));
    }
    let exported = exported_setup(setup, source, path)?;
    let setup = exported.as_ref().unwrap_or(setup);
    let input = source.read(path)?;
    let answer = pair.answer.as_deref().map(|answer| source.read(answer)).transpose()?;
    let folder = set.join(path.with_file_name(""));
    case_files::write(setup, &input, answer.as_deref(), &folder, stem)?;
    Ok(plain_form_differs(setup, &input))
}

/// `given`, with the options that `export` has left beside `input`, if there are any.
fn exported_setup<'v>(
    given: &Setup<'v>,
    source: &Source,
    input: &Path,
) -> Result<Option<Setup<'v>>> {
    let path = OptionsFile::path_beside(input);
    if !source.has(&path) {
        return Ok(None);
    }
    let file = OptionsFile::parse(&source.shown(&path), &source.read(&path)?)?;
    Ok(Some(file.under(given)?))
}

/// Whether programs would read other words than the file has, such as `1 0` for `.#`.
fn plain_form_differs(setup: &Setup, written: &[u8]) -> bool {
    if let Ok(puzzle) = setup.parse_bytes(written)
        && let Some(plain) = puzzle.plain()
        && let Ok(plain) = plain.into_string()
    {
        return !plain.split_whitespace().eq(decode_lossy(written).split_whitespace());
    }
    false
}
