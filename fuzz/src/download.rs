//! From a class's download to each student's programs.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use puzzle_submissions::{BuildFailure, Languages, Settings, Submission, read_class};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

static LANGUAGES: LazyLock<Languages> =
    LazyLock::new(|| Languages::new(&Settings::read(None).unwrap()).unwrap());

/// `data` is an archive, or else files to zip: each a line with its name, its contents, and a form
/// feed. Few changes to an archive's bytes get past its checksums.
pub fn download(data: &[u8]) {
    let is_archive = data.starts_with(b"PK")
        || data.starts_with(b"\x1f\x8b")
        || data.get(257..262) == Some(b"ustar");
    let folder = TempDir::new().unwrap();
    let class = folder.path().join("class.zip");
    fs::write(&class, if is_archive { data.to_vec() } else { zipped(data) }).unwrap();

    let hand_ins = read_class(&class, None, &folder.path().join("staging"));
    for entry in folder.path().read_dir().unwrap() {
        let name = entry.unwrap().file_name();
        assert!(name == "class.zip" || name == "staging", "{name:?} has got out");
    }

    let mut names = HashSet::new();
    for hand_in in hand_ins.unwrap_or_default() {
        assert!(names.insert(hand_in.name.clone()), "two submissions have one name");
        let submission = Submission::of(&hand_in, &LANGUAGES, None);
        assert!(!submission.candidates.is_empty(), "nothing says why there is no program");
        let mut failures = submission.unread.clone();
        for candidate in &submission.candidates {
            candidate.entry();
            failures.extend(candidate.recipe.as_ref().err().cloned());
        }
        // The machine is sound.
        assert!(!failures.iter().any(|it| matches!(it, BuildFailure::Ours(_))), "{failures:?}");
    }
}

fn zipped(files: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files.split(|&byte| byte == b'\x0c') {
        let mut parts = file.splitn(2, |&byte| byte == b'\n');
        let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
        // The writer refuses a name that it has had.
        if zip.start_file(name, SimpleFileOptions::default()).is_ok() {
            zip.write_all(parts.next().unwrap_or_default()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
