//! Reading that cannot hang or overrun, and writing that is never half done.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use puzzle_core::host::MAX_INPUT_BYTES;
use tempfile::NamedTempFile;

use super::diagnostic::{Diagnostic, Result};

/// Hidden, so that a leftover is never taken for a case or a snapshot.
pub const TEMPORARY_PREFIX: &str = ".grader-tmp-";

#[derive(Clone, Copy)]
pub struct SizeLimit {
    bytes: u64,
    name: &'static str,
}

impl SizeLimit {
    pub const CASE: Self = Self { bytes: 64 << 20, name: "64 MiB" };
    pub const SHEET: Self = Self { bytes: 16 << 20, name: "16 MiB" };
    pub const INPUT: Self = Self { bytes: MAX_INPUT_BYTES, name: "1 GiB" };
    /// Above the longest route through the largest maze.
    pub const SNAPSHOT: Self = Self { bytes: 4 << 30, name: "4 GiB" };

    pub fn check(self, size: u64) -> io::Result<()> {
        if size <= self.bytes {
            return Ok(());
        }
        Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is over the limit of {}", self.name),
        ))
    }
}

/// Opens a regular file, and gives its size.
pub fn open(path: &Path, limit: SizeLimit) -> io::Result<(File, u64)> {
    let mut options = File::options();
    // Opening a FIFO would otherwise wait for a writer.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    limit.check(metadata.len())?;
    Ok((file, metadata.len()))
}

/// Reads a regular file.
pub fn read(path: &Path, limit: SizeLimit) -> io::Result<Vec<u8>> {
    let (file, size) = open(path, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens a file that the user named on the command line, where a pipe is welcome.
pub fn open_stream(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    SizeLimit::INPUT.check(metadata.len())?;
    Ok(file)
}

/// Reads what [`open_stream`] opens.
pub fn read_named(path: &Path, limit: SizeLimit) -> Result<Vec<u8>> {
    let bytes = open_stream(path).and_then(|stream| read_stream(stream, limit));
    bytes.map_err(|error| Diagnostic::io("read", path, &error))
}

/// Standard input. If it is a file that is too large, that is known before any of it is read.
pub fn open_stdin() -> io::Result<impl Read> {
    #[cfg(unix)]
    {
        let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
        SizeLimit::INPUT.check(File::from(handle).metadata()?.len())?;
    }
    Ok(io::stdin().lock())
}

pub fn read_stream(stream: impl Read, limit: SizeLimit) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit.bytes + 1).read_to_end(&mut bytes)?;
    limit.check(bytes.len() as u64)?;
    Ok(bytes)
}

/// Writes `parts` to `path` in one step, making its folder if need be.
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    // Another run may sweep our temporary file away, taking it for a leftover. Each does so once.
    let mut retries_left = 8;
    loop {
        match replace_once(path, parts) {
            Err(error) if error.kind() == ErrorKind::NotFound && retries_left > 0 => {
                retries_left -= 1;
            }
            result => return result,
        }
    }
}

fn replace_once(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    staged(path, parts)?.persist(path)?;
    Ok(())
}

/// Like [`replace`], but fails with [`ErrorKind::AlreadyExists`] rather than overwrite.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    staged(path, &[contents])?.persist_noclobber(path)?;
    Ok(())
}

/// Writes a file unless there is one already, and says whether it did.
pub fn create_unless_present(path: &Path, contents: &[u8]) -> Result<bool> {
    match create(path, contents) {
        Ok(()) => Ok(true),
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        Err(error) => Err(Diagnostic::io("write", path, &error)),
    }
}

/// Whether something other than `wanted` is at `path`. `None` wants no file there.
pub fn is_in_the_way(path: &Path, wanted: Option<&[u8]>) -> bool {
    let is_wanted = || read(path, SizeLimit::SNAPSHOT).is_ok_and(|found| Some(&*found) == wanted);
    path.symlink_metadata().is_ok() && !is_wanted()
}

/// Writes to a path that the user named. A file appears whole or not at all, and keeps its mode
/// and the links that lead to it; a device or a pipe is written in place.
pub fn write_named(path: &Path, contents: &[u8]) -> Result<()> {
    let written = match replaceable_file(path) {
        Some(file) => match replace_keeping_mode(&file, contents) {
            // A file can be writable where its folder is not, or be a mount point in a container.
            Err(error) if is_refused_by_folder(&error) && file.is_file() => {
                fs::write(path, contents)
            }
            result => result,
        },
        None => fs::write(path, contents),
    };
    written.map_err(|error| Diagnostic::io("write", path, &error))
}

/// Where `path` leads, if that is a regular file or nothing yet.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut file = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `/dev/stdout` leads through these to a file that the shell holds open.
        if file.starts_with("/dev/fd") || file.starts_with("/proc") {
            return None;
        }
        match file.symlink_metadata() {
            Ok(found) if found.is_symlink() => file = file.parent()?.join(file.read_link().ok()?),
            Ok(found) if !found.is_file() => return None,
            _ => return Some(file),
        }
    }
    None
}

fn replace_keeping_mode(file: &Path, contents: &[u8]) -> io::Result<()> {
    let temporary = staged(file, &[contents])?;
    if let Ok(old) = file.metadata() {
        // Renaming asks only the folder, so it would replace a file that is write-protected.
        File::options().write(true).open(file)?;
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.persist(file)?;
    Ok(())
}

fn is_refused_by_folder(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Deletes a file, unless someone else has already.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// A temporary file beside `path`, so that it can be renamed there in one step.
fn staged(path: &Path, parts: &[&[u8]]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut temporary = match temporary_in(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            temporary_in(folder)?
        }
        result => result?,
    };
    for part in parts {
        temporary.as_file_mut().write_all(part)?;
    }
    Ok(temporary)
}

/// Opened by hand for the usual mode; tempfile's own is 0600.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))
}

/// At most `bytes` of a file, to tell its kind by. One that cannot be read gives none; that
/// is reported when it is copied.
pub fn start_of(path: &Path, bytes: u64) -> Vec<u8> {
    let mut start = Vec::new();
    match open(path, SizeLimit::SNAPSHOT) {
        Ok((file, _)) if (&file).take(bytes).read_to_end(&mut start).is_ok() => start,
        _ => Vec::new(),
    }
}
