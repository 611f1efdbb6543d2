//! In which order to try a submission's programs. The best one counts wherever it stands, so a
//! wrong clue costs only time.

use std::cmp::Reverse;
use std::path::Path;

use puzzle_base::order::natural_key;

use crate::languages::{Project, Role};

const SIDE_FOLDERS: [&str; 10] =
    ["test", "tests", "testing", "benches", "examples", "old", "backup", "bak", "draft", "drafts"];

/// The lowest comes first.
pub fn rank(project: &Project) -> impl Ord + use<> {
    let entry = project.entry();
    let stem = entry.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    (
        // An editor's template is called `main` too, but reads no input.
        !project.used().iter().any(|source| source.outline.reads_input),
        entry.outline.role != Role::Ordinary,
        stem.starts_with("test") || stem.ends_with("test") || stem.starts_with("tempcoderunner"),
        entry
            .folder()
            .iter()
            .any(|it| SIDE_FOLDERS.iter().any(|side| it.eq_ignore_ascii_case(side))),
        entry.path.components().count(),
        // A starter is small, and a solution is not.
        Reverse(project.used().iter().map(|source| source.text.len()).sum::<usize>()),
        later_first(&entry.name),
    )
}

/// `v10`, `v2`, `v`.
pub fn later_first(name: &str) -> Reverse<Vec<u8>> {
    Reverse(natural_key(&Path::new(name).with_extension("").to_string_lossy()))
}
