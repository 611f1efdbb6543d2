//! From a class, as a learning platform hands it over, to each student's own files.
//!
//! ```text
//! zip ──> folder ──> entries ──> a Work for each student ──> HandIn
//!   class_zip            layout, and a platform's file   staging
//! ```

mod blackboard;
mod canvas;
mod class_zip;
mod gradescope;
mod layout;
mod moodle;
mod solutions;
mod staging;
mod work;

use std::collections::HashSet;
use std::path::Path;

use self::class_zip::{ClassZip, MAX_CLASS_GIB};
pub use self::layout::Layout;
pub use self::solutions::{Solutions, read_solutions};
use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::order::natural_key;

use self::work::{Entry, Work};
use super::archive::{Allowance, unpack_tar};
use super::file_kind::FileKind;
use super::hand_in::HandIn;

/// Each student's work in a zip or a folder, in natural order. Copies go below `staging`, which
/// need not exist.
pub fn read_class(class: &Path, layout: Option<Layout>, staging: &Path) -> Result<Vec<HandIn>> {
    let mut works = sort(class, layout, &staging.join("class"))?;
    if works.is_empty() {
        return Err(Diagnostic::new(format!("there are no submissions in {}", class.display())));
    }
    works.sort_by_cached_key(|work| natural_key(&work.name));

    let mut names = HashSet::new();
    let mut hand_ins = Vec::new();
    for (number, mut work) in works.into_iter().enumerate() {
        while !names.insert(work.name.clone()) {
            work.name = format!("{} ({number})", work.name);
        }
        hand_ins.push(staging::stage(work, &staging.join(number.to_string())));
    }
    Ok(hand_ins)
}

pub fn read_submission(path: &Path, staging: &Path) -> Result<HandIn> {
    let real = path.canonicalize().map_err(|error| Diagnostic::io("read", path, &error))?;
    // A path like `.` has no name to call the submission by.
    let path = if path.file_name().is_some() { path.to_owned() } else { real };
    Ok(staging::stage(Work::plain(&Entry::new(path)), &staging.join("submission")))
}

fn sort(class: &Path, layout: Option<Layout>, unpacked: &Path) -> Result<Vec<Work>> {
    let is_archive = FileKind::of(class).is_archive();
    let (folder, faults) = match is_archive {
        true => (unpacked, unpack(class, unpacked)?),
        false => (class, ClassZip::default()),
    };
    if let Some(works) = layout::of_platform(folder, layout)? {
        return faults.charge_faults(works);
    }
    // A lone archive is a student's, unless it turns out to be a platform's download.
    let inner = unpacked.with_extension("inner");
    if let [only] = &Entry::list(folder)?[..]
        && FileKind::of(&only.path).is_archive()
        && let Ok(faults) = unpack(&only.path, &inner)
        && let Some(works) = layout::of_platform(&inner, layout)?
    {
        return faults.charge_faults(works);
    }
    if layout.is_some_and(|layout| layout != Layout::Plain) {
        let class = class.display();
        return Err(Diagnostic::new(format!("nothing in {class} is named as --layout says")));
    }
    faults.charge_faults(layout::of_plain(folder, is_archive, layout.is_some())?)
}

fn unpack(archive: &Path, to: &Path) -> Result<ClassZip> {
    let shown = archive.display().to_string();
    match FileKind::of(archive) {
        FileKind::OtherArchive(format) => {
            Err(Diagnostic::new(format!("{shown} is a {format} archive; unpack it first")))
        }
        FileKind::Tar => {
            unpack_tar(archive, to, &mut Allowance::new(MAX_CLASS_GIB << 30))
                .map_err(|error| error.about(shown))?;
            Ok(ClassZip::default())
        }
        _ => ClassZip::unpack(archive, to),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::failure::BuildFailure;

    fn canvas_class() -> tempfile::TempDir {
        let class = tempfile::tempdir().unwrap();
        for name in ["ann_101_5001_a.py", "ann_101_5002_a-1.py", "ann_101_text.html", "marks.csv"] {
            fs::write(class.path().join(name), "").unwrap();
        }
        class
    }

    #[test]
    fn a_folder_that_we_cannot_write_to_is_our_fault() {
        let class = canvas_class();
        let ann =
            read_class(class.path(), None, &class.path().join("marks.csv")).unwrap().remove(0);
        assert!(matches!(ann.unread[..], [BuildFailure::Ours(_)]));
    }
}
