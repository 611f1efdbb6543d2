//! Writes cases as `.in` and `.ans` files, with their options beside them.

use std::path::{self, Path};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self};
use puzzle_base::guard::guarded;
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_course::{Catalog, Entry, LimitChoices, Visibility};
use puzzle_judge::Test;

use super::options_file::OptionsFile;

pub enum Exported {
    Written,
    /// A refused input has no answer.
    Skipped,
    Hidden,
    Broken(Diagnostic),
    /// A file with other contents is in the way, so nothing of the case was written.
    Blocked(Diagnostic),
}

pub fn check_target(root: &Root, folder: &Path) -> Result<()> {
    let inside = path::absolute(folder).and_then(|folder| root.confine(&folder));
    if inside.is_ok_and(|inside| inside.starts_with(root.join(PROBLEMS))) {
        return Err(Diagnostic::new(format!(
            "--to is in {PROBLEMS}/, where it could replace the cases' own files"
        )));
    }
    Ok(())
}

/// Fails only if `folder` cannot be written; a broken case is a result.
pub fn export(
    catalog: &Catalog,
    entry: &Entry,
    folder: &Path,
    with_hidden: bool,
) -> Result<Exported> {
    let broken = |error: Diagnostic| match error.location {
        Some(_) => Ok(Exported::Broken(error)),
        None => Ok(Exported::Broken(Diagnostic::new(format!("{}: {error}", entry.id)))),
    };
    let case = match guarded(|| catalog.load_for_programs(entry)) {
        Ok(case) if case.expected_refusal().is_some() => return Ok(Exported::Skipped),
        Ok(case) if case.visibility == Visibility::Hidden && !with_hidden => {
            return Ok(Exported::Hidden);
        }
        Ok(case) => case,
        Err(error) => return broken(error),
    };
    let test = guarded(|| Test::of_case(&case, LimitChoices::default()));
    let (test, options) = match (test, OptionsFile::of(&case.setup).text()) {
        (Ok(test), Ok(options)) => (test, options),
        (Err(error), _) | (_, Err(error)) => return broken(error),
    };

    let input = folder.join(format!("{}.in", entry.id.as_str()));
    let wanted = [
        (input.with_extension("ans"), Some(test.reference.text().as_bytes())),
        (OptionsFile::path_beside(&input), options.as_ref().map(String::as_bytes)),
        (input, Some(&test.input[..])),
    ];
    for (path, bytes) in &wanted {
        if files::is_in_the_way(path, *bytes) {
            let why = format!("{} differs, and is never replaced", path.display());
            return Ok(Exported::Blocked(Diagnostic::new(why)));
        }
    }
    for (path, bytes) in wanted {
        if let Some(bytes) = bytes {
            files::create_unless_present(&path, bytes)?;
        }
    }
    Ok(Exported::Written)
}
