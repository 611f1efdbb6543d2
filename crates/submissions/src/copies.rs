//! Names that a browser, a file manager or Canvas gives to a second copy.

use std::path::{Path, PathBuf};

const COPY_SUFFIXES: [&str; 8] =
    [" - copy", " copy", "_copy", " - 副本", " - コピー", " - kopie", " - copia", " - copie"];

/// `Main.java` for `Main (1).java`, `Main - Copy.java` or `Main-1.java`. `None` for a name that
/// has no such mark. The mark may be the author's own, so a file is tried under both names.
pub fn original_of(path: &Path) -> Option<PathBuf> {
    let full = path.file_stem()?.to_str()?;
    let mut stem = full;
    while let Some(shorter) = without_number(stem)
        .or_else(|| without_copy_word(stem))
        .or_else(|| without_upload_mark(stem))
    {
        stem = shorter;
    }
    if stem.is_empty() || stem == full {
        return None;
    }
    Some(path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default()))
}

/// `path`, or the name of a copy if a file is there. `None` if there are too many copies.
pub fn free_name(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let copies = (1..100).map(|number| {
        let copy = path.with_file_name(format!("{stem} ({number})"));
        copy.with_added_extension(path.extension().unwrap_or_default())
    });
    std::iter::once(path.to_owned()).chain(copies).find(|name| !name.is_file())
}

/// Canvas adds `-N` or `-UUID` to a name that the student has uploaded before.
fn without_upload_mark(stem: &str) -> Option<&str> {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";

    if let Some((before, end)) = stem.split_at_checked(stem.len().wrapping_sub(UUID.len()))
        && end.replace(|c: char| c.is_ascii_hexdigit(), "0") == UUID
    {
        return Some(before);
    }
    let (before, number) = stem.rsplit_once('-')?;
    number.parse::<u8>().is_ok().then_some(before)
}

fn without_number(stem: &str) -> Option<&str> {
    let (before, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u8>().ok()?;
    Some(before.trim_end())
}

/// macOS counts on after the word: `main copy 2`.
fn without_copy_word(stem: &str) -> Option<&str> {
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    for suffix in COPY_SUFFIXES {
        if let Some((before, end)) = stem.split_at_checked(stem.len().wrapping_sub(suffix.len()))
            && end.eq_ignore_ascii_case(suffix)
        {
            return Some(before);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marks_of_a_copy_are_taken_off() {
        for copy in [
            "a/Main (1).java",
            "a/Main(2).java",
            "a/Main - Copy (2).java",
            "a/Main copy 2.java",
            "a/Main-1-2.java",
        ] {
            assert_eq!(original_of(copy.as_ref()), Some("a/Main.java".into()), "{copy}");
        }
        for own in ["lab 2.py", "copy.py", "(1).py", "f(x).py", "maze (2026).py"] {
            assert_eq!(original_of(own.as_ref()), None, "{own}");
        }
    }
}
