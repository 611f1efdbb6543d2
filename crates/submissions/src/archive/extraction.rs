//! Writes an archive's entries below one folder, and within an allowance.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::paths::slashed;

use crate::copies::free_name;

/// Files and folders. A project with its virtual environment has some tens of thousands.
const MAX_ENTRIES: u64 = 100_000;
const MAX_PATH_PARTS: usize = 100;

#[derive(Debug)]
pub enum UnpackError {
    /// The archive is at fault.
    Bad(String),
    /// The machine is, as when the temporary folder is full.
    Ours(io::Error),
}

impl UnpackError {
    pub fn about(&self, archive: impl Display) -> Diagnostic {
        let why: &dyn Display = match self {
            Self::Bad(why) => why,
            Self::Ours(error) => error,
        };
        Diagnostic::new(format!("cannot unpack {archive}: {why}"))
    }
}

/// How much may come out of one archive, or of several together. Stated sizes can lie, so this
/// counts what does come out.
pub struct Allowance {
    limit_bytes: u64,
    pub bytes: u64,
    pub entries: u64,
}

impl Allowance {
    pub fn new(limit_bytes: u64) -> Self {
        Self { limit_bytes, bytes: 0, entries: 0 }
    }

    pub fn bytes_left(&self) -> u64 {
        self.limit_bytes.saturating_sub(self.bytes)
    }

    pub(super) fn spend(&mut self, bytes: u64, entries: u64) -> Result<(), UnpackError> {
        self.bytes += bytes;
        self.entries += entries;
        let excess = if self.entries > MAX_ENTRIES {
            format!("{MAX_ENTRIES} files")
        } else if self.bytes <= self.limit_bytes {
            return Ok(());
        } else if self.limit_bytes.is_multiple_of(1 << 20) {
            format!("{} MiB", self.limit_bytes >> 20)
        } else {
            format!("{} bytes", self.limit_bytes)
        };
        Err(UnpackError::Bad(format!("it unpacks to more than the limit of {excess}")))
    }
}

/// What an entry of an archive says of itself.
pub(super) struct Header<'a> {
    /// With `/` between its parts. It may lead anywhere.
    pub name: &'a str,
    pub mode: u32,
    pub is_folder: bool,
}

/// Writes one entry below the folder `to`, which exists. `__MACOSX` is left out, and a second file
/// of one name is kept as a copy.
pub(super) fn extract(
    Header { name, mode, is_folder }: Header,
    mut contents: impl Read,
    to: &Path,
    allowance: &mut Allowance,
) -> Result<(), UnpackError> {
    // Dropbox lists the root itself.
    if name == "/" {
        return Ok(());
    }
    let path = enclosed(name)?;
    if path.iter().any(|part| part == "__MACOSX") {
        return Ok(());
    }
    if is_folder {
        return create_folders(to, &path, allowance);
    }
    create_folders(to, path.parent().unwrap_or(Path::new("")), allowance)?;
    allowance.spend(0, 1)?;

    let target = free_name(&to.join(&path))
        .ok_or_else(|| UnpackError::Bad(format!("too many of its files are called `{name}`")))?;
    let mut file = create_file(&target, mode).map_err(|error| uncreated(&path, error))?;
    let mut buffer = [0; 32 << 10];
    loop {
        let count = match contents.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(count) => count,
            Err(error) if is_the_machines(&error) => return Err(UnpackError::Ours(error)),
            Err(error) => return Err(UnpackError::Bad(format!("`{name}` is damaged ({error})"))),
        };
        allowance.spend(count as u64, 0)?;
        file.write_all(&buffer[..count]).map_err(UnpackError::Ours)?;
    }
}

/// Whether a failure to read is the system's. A damaged offset also makes it refuse a seek.
pub(super) fn is_the_machines(error: &io::Error) -> bool {
    error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput
}

/// The entry's name as a path that stays below the folder that it is joined to.
fn enclosed(name: &str) -> Result<PathBuf, UnpackError> {
    let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
    let mut path = PathBuf::new();
    for part in Path::new(name).components() {
        match part {
            Component::CurDir => {}
            Component::Normal(part) if !has_drive => path.push(part),
            Component::ParentDir => {
                return Err(UnpackError::Bad(format!("`{name}` climbs out of its folder")));
            }
            _ => return Err(UnpackError::Bad(format!("`{name}` is an absolute path"))),
        }
    }
    if path.iter().count() > MAX_PATH_PARTS {
        return Err(UnpackError::Bad(format!("its folders are over {MAX_PATH_PARTS} deep")));
    }
    Ok(path)
}

fn create_folders(to: &Path, folders: &Path, allowance: &mut Allowance) -> Result<(), UnpackError> {
    let mut path = PathBuf::new();
    for part in folders {
        path.push(part);
        let folder = to.join(&path);
        if !folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            allowance.spend(0, 1)?;
            fs::create_dir(folder).map_err(|error| uncreated(&path, error))?;
        }
    }
    Ok(())
}

/// Of the `mode`, only whether the file may be run is kept.
fn create_file(path: &Path, #[cfg_attr(not(unix), allow(unused))] mode: u32) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o644 | (mode & 0o111));
    options.write(true).create_new(true).open(path)
}

fn uncreated(path: &Path, error: io::Error) -> UnpackError {
    let name = slashed(path);
    match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::IsADirectory => {
            UnpackError::Bad(format!("`{name}` is both a file and a folder"))
        }
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
            UnpackError::Bad(format!("no file can have the name `{name}`"))
        }
        _ => UnpackError::Ours(error),
    }
}
