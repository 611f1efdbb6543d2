//! Unpacks a class's own zip, so that a bad entry costs only the student whose it is.

use std::fs;
use std::path::{Component, Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::file_name;

use super::staging::LIMIT_BYTES;
use super::work::Work;
use crate::archive::{Allowance, UnpackError, Zip};
use crate::failure::BuildFailure;
use crate::file_kind::FileKind;

pub(super) const MAX_CLASS_GIB: u64 = 8;
const MAX_CLASS_ENTRIES: u64 = 1_000_000;

#[derive(Default)]
pub(super) struct ClassZip {
    faults: Vec<BadEntry>,
}

struct BadEntry {
    /// An empty file that stands for it, or the last folder on its way.
    place: PathBuf,
    why: Diagnostic,
}

impl ClassZip {
    pub fn unpack(path: &Path, to: &Path) -> Result<Self> {
        let named = |error: UnpackError| error.about(path.display());
        let mut zip = Zip::open(path).map_err(named)?;
        zip.require_distinct_names().map_err(named)?;
        fs::create_dir_all(to).map_err(|error| Diagnostic::io("create", to, &error))?;
        let mut faults = Vec::new();
        let (mut bytes, mut entries) = (0, 0);
        for index in 0..zip.entry_count() {
            let mut allowance = Allowance::new(LIMIT_BYTES);
            match zip.unpack_entry(index, to, &mut allowance) {
                Ok(()) => {}
                Err(error @ UnpackError::Bad(_)) => {
                    faults.push(BadEntry {
                        place: mark_place(&zip.name(index), to),
                        why: named(error),
                    });
                }
                Err(ours) => return Err(named(ours)),
            }
            bytes += allowance.bytes;
            entries += allowance.entries.max(1);
            if bytes > MAX_CLASS_GIB << 30 || entries > MAX_CLASS_ENTRIES {
                return Err(Diagnostic::new(format!(
                    "{} unpacks to over {MAX_CLASS_GIB} GiB or {MAX_CLASS_ENTRIES} files; unpack \
                     it first",
                    path.display()
                )));
            }
        }
        // If nothing came out, as with a password, no student is to blame.
        match faults.iter().find(|fault| bytes == 0 || fault.place == to) {
            Some(fault) => Err(fault.why.clone()),
            None => Ok(Self { faults }),
        }
    }

    pub fn charge_faults(self, mut works: Vec<Work>) -> Result<Vec<Work>> {
        for BadEntry { place, why } in self.faults {
            for work in &mut works {
                let earlier = work.earlier_attempts.iter().flat_map(|(_, parts)| parts);
                let mut paths = work.parts.iter().chain(earlier).map(|part| &part.entry.path);
                if paths.clone().any(|path| *path != place && path.starts_with(&place)) {
                    // It lies above the students.
                    return Err(why);
                }
                if !paths.any(|path| place.starts_with(path)) {
                    continue;
                }
                if FileKind::of(&place) == FileKind::Document {
                    work.ignore(&file_name(&place), format!("unreadable ({})", why.message));
                } else {
                    work.unread.push(BuildFailure::Unread(why.clone()));
                }
            }
        }
        Ok(works)
    }
}

/// Makes as much of a bad entry's path as lies below `to`, so that its student is still found.
fn mark_place(name: &str, to: &Path) -> PathBuf {
    let mut place = to.to_owned();
    let mut parts =
        Path::new(name).components().filter(|part| *part != Component::CurDir).peekable();
    while let Some(Component::Normal(part)) = parts.next() {
        let next = place.join(part);
        let made = match parts.peek() {
            _ if next.is_dir() => true,
            Some(_) => next.exists() || fs::create_dir(&next).is_ok(),
            None => fs::write(&next, "").is_ok(),
        };
        if !made {
            break;
        }
        place = next;
    }
    place
}
