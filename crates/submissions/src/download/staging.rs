//! Gives a student's files their own names, and unpacks their archives. The download is only read.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_base::paths::{below, file_name};

use super::work::{Part, Work};
use crate::archive::{Allowance, UnpackError, Zip, unpack_tar};
use crate::copies::free_name;
use crate::failure::{BuildFailure, Built, ours, unread};
use crate::file_kind::FileKind;
use crate::hand_in::{Bundle, HandIn};
use crate::listing::list;

/// For all the archives of one submission together.
pub(super) const LIMIT_BYTES: u64 = 256 << 20;
const MAX_DEPTH: usize = 4;
const MAX_ARCHIVES: usize = 100;

struct Stage<'a> {
    folder: &'a Path,
    hand_in: HandIn,
    allowance: Allowance,
    archive_count: usize,
}

/// `folder` is this work's alone, and is made only if it is needed.
pub(super) fn stage(work: Work, folder: &Path) -> HandIn {
    let Work { name, student, parts, earlier_attempts, ignored, unread } = work;
    let hand_in = HandIn { name, student, bundles: Vec::new(), ignored, unread };
    let allowance = Allowance::new(LIMIT_BYTES);
    let mut stage = Stage { folder, hand_in, allowance, archive_count: 0 };
    for (number, (name, parts)) in
        [(String::new(), parts)].into_iter().chain(earlier_attempts).enumerate()
    {
        if parts.is_empty() {
            continue;
        }
        let gathered = gather(&parts, &folder.join(format!("files-{number}")));
        if let Err(failure) = gathered.and_then(|path| stage.add(Bundle { name, path }, 0)) {
            stage.hand_in.unread.push(failure);
        }
    }
    stage.hand_in
}

impl Stage<'_> {
    /// Each archive in `bundle` becomes a bundle of its own.
    fn add(&mut self, bundle: Bundle, depth: usize) -> Built<()> {
        let mut archives = Vec::new();
        for file in list(&bundle.path)?.files {
            if FileKind::of(&file).is_archive() {
                let name = match bundle.path == file {
                    true => file_name(&file),
                    false => below(&bundle.path, &file),
                };
                archives.push((bundle.shown(&name), file));
            }
        }
        self.hand_in.bundles.push(bundle);

        for (name, archive) in archives {
            self.archive_count += 1;
            if self.archive_count > MAX_ARCHIVES {
                return Err(unread(format!("there are over {MAX_ARCHIVES} archives")));
            }
            let path = self.folder.join(format!("archive-{}", self.archive_count));
            match self.unpack(&archive, &name, depth, &path) {
                Ok(()) => self.add(Bundle { name, path }, depth + 1)?,
                Err(error) => {
                    self.note(&error, &name);
                    // What came out of a bomb would take the room of the students after it.
                    let _ = fs::remove_dir_all(&path);
                }
            }
        }
        Ok(())
    }

    fn unpack(
        &mut self,
        archive: &Path,
        name: &str,
        depth: usize,
        to: &Path,
    ) -> Result<(), UnpackError> {
        let refusal = match FileKind::of(archive) {
            FileKind::OtherArchive(format) => {
                format!("it is a {format} archive, and not a .zip or a .tar.gz")
            }
            _ if depth == MAX_DEPTH => format!("archives lie over {MAX_DEPTH} deep"),
            FileKind::Tar => return unpack_tar(archive, to, &mut self.allowance),
            _ => {
                let mut zip = Zip::open(archive)?;
                if let Err(error) = zip.require_distinct_names() {
                    self.note(&error, name);
                }
                return zip.unpack(to, &mut self.allowance);
            }
        };
        Err(UnpackError::Bad(refusal))
    }

    fn note(&mut self, error: &UnpackError, archive: &str) {
        self.hand_in.unread.push(match error {
            UnpackError::Bad(_) => BuildFailure::Unread(error.about(archive)),
            UnpackError::Ours(_) => BuildFailure::Ours(error.about(archive)),
        });
    }
}

/// Where `parts` lie together under their own names: in `folder`, unless they do so already.
fn gather(parts: &[Part], folder: &Path) -> Built<PathBuf> {
    if let [Part { entry, own_name }] = parts
        && own_name.as_ref().is_none_or(|name| *name == entry.name)
    {
        return std::path::absolute(&entry.path).map_err(|error| ours("find", &entry.path, &error));
    }
    fs::create_dir_all(folder).map_err(|error| ours("create", folder, &error))?;
    for Part { entry, own_name } in parts {
        let target = match own_name {
            None => folder.to_owned(),
            Some(name) if is_plain_name(name) => folder.join(name),
            Some(_) => folder.join(&entry.name),
        };
        if entry.path.is_file() {
            copy(&entry.path, &target)?;
            continue;
        }
        // A folder may be an archive beside it, unpacked under the same name.
        let target = free_name(&target).unwrap_or(target);
        for file in list(&entry.path)?.files {
            copy(&file, &target.join(file.strip_prefix(&entry.path).unwrap_or(&file)))?;
        }
    }
    Ok(folder.to_owned())
}

fn copy(file: &Path, wanted: &Path) -> Built<()> {
    let name = file_name(wanted);
    let target =
        free_name(wanted).ok_or_else(|| unread(format!("too many files are called {name}")))?;
    let folder = target.parent().unwrap_or(&target);
    let copied = fs::create_dir_all(folder).and_then(|()| fs::copy(file, &target));
    copied.map(drop).map_err(|error| ours("copy", file, &error))
}

/// Whether a name, which may come from a receipt, can be that of a file in a folder.
fn is_plain_name(name: &str) -> bool {
    file_name(Path::new(name)) == name && (1..250).contains(&name.len()) && !name.contains('\0')
}
