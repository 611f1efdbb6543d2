//! Writes one imported case, and the files that it names.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_course::{Draft, Setup};

/// Longer text goes in a file beside the case, where it does not drown the other keys.
const MAX_INLINE_BYTES: usize = 8 << 10;

/// Writes `stem.toml` in `folder`. If any file is in the way, nothing is written.
pub fn write(
    setup: &Setup,
    input: &[u8],
    answer: Option<&[u8]>,
    folder: &Path,
    stem: &str,
) -> Result<()> {
    if stem.eq_ignore_ascii_case("set") {
        return Err(Diagnostic::new("set.toml is no case, so give it another name"));
    }
    let (input_name, answer_name) = (format!("{stem}.in"), format!("{stem}.ans"));
    let mut draft =
        Draft { variant: Some(setup.name()), options: setup.options.clone(), ..Draft::default() };
    let mut planned = Vec::new();
    draft.input = inline(input);
    if draft.input.is_none() {
        draft.input_file = Some(&input_name);
        planned.push((folder.join(&input_name), input));
    }
    if let Some(answer) = answer {
        draft.answer = inline(answer);
        if draft.answer.is_none() {
            draft.answer_file = Some(&answer_name);
            planned.push((folder.join(&answer_name), answer));
        }
    }
    // The case file comes last, so that it never names a file that is not there.
    let toml = draft.to_toml()?;
    planned.push((folder.join(format!("{stem}.toml")), toml.as_bytes()));

    create_all(&planned)
}

/// If any file is in the way, nothing is written.
pub fn create_all(planned: &[(PathBuf, &[u8])]) -> Result<()> {
    for (path, bytes) in planned {
        // What an earlier import wrote may stay.
        if files::is_in_the_way(path, Some(bytes)) {
            return Err(Diagnostic::new(format!("{} exists and differs", path.display())));
        }
    }
    for (path, bytes) in planned {
        files::create_unless_present(path, bytes)?;
    }
    Ok(())
}

/// The text, if it can stand in a case file and read as it does now.
fn inline(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?;
    let is_plain = text.chars().all(|c| c == '\n' || !(c.is_control() || c == '\u{feff}'));
    (text.len() <= MAX_INLINE_BYTES && is_plain).then_some(text)
}
