//! Students' names as file names that every file system takes and keeps apart.

use std::collections::HashSet;

/// Leaves room for a number and the extension, in 255 bytes.
const MAX_STEM_BYTES: usize = 120;

/// One for each of `names`, in their order.
pub fn file_names(names: &[impl AsRef<str>], ending: &str) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut files = Vec::new();
    for name in names {
        let stem = stem(name.as_ref());
        let (mut file, mut number) = (format!("{stem}{ending}"), 1);
        // Both ways, so that `ß` meets `ss`, and `ς` meets `σ`.
        while !taken.insert(file.to_lowercase().to_uppercase()) {
            number += 1;
            file = format!("{stem}-{number}{ending}");
        }
        files.push(file);
    }
    files
}

fn stem(name: &str) -> String {
    let safe = name.replace(|c: char| !c.is_alphanumeric() && !" -.,'()".contains(c), "_");
    let stem = safe[..safe.floor_char_boundary(MAX_STEM_BYTES)].trim_matches([' ', '.', '-']);
    if stem.is_empty() || is_windows_device(stem) { format!("_{stem}") } else { stem.to_owned() }
}

fn is_windows_device(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or(stem).trim_end().to_ascii_lowercase();
    let word = word.strip_suffix(char::is_numeric).unwrap_or(&word);
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&word)
}

#[cfg(test)]
mod tests {
    use super::file_names;

    #[test]
    fn names_are_safe_and_distinct() {
        let names = ["Ana Li", "ana li", "Ana Li-2", "../x", "..", "COM1.py", "学生"];
        let stems = ["Ana Li", "ana li-2", "Ana Li-2-2", "_x", "_", "_COM1.py", "学生"];
        assert_eq!(file_names(&names, ".html"), stems.map(|stem| format!("{stem}.html")));
    }
}
