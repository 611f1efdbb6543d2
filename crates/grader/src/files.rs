//! Reading that cannot hang or overrun, and writing that is never half done.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use puzzle_core::host::MAX_INPUT_BYTES;
use tempfile::NamedTempFile;

/// Hidden, so that a leftover is never taken for a case or a snapshot.
pub const TEMPORARY_PREFIX: &str = ".grader-tmp-";

#[derive(Clone, Copy)]
pub struct SizeLimit {
    bytes: u64,
    name: &'static str,
}

impl SizeLimit {
    pub const CASE: Self = Self { bytes: 64 << 20, name: "64 MiB" };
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

/// Standard input. If it is a file that is too large, that is known before any of it is read.
pub fn open_stdin() -> io::Result<impl Read> {
    #[cfg(unix)]
    {
        let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
        SizeLimit::INPUT.check(File::from(handle).metadata()?.len())?;
    }
    Ok(io::stdin().lock())
}

/// Reads a stream of at most the size of an input.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    SizeLimit::INPUT.check(bytes.len() as u64)?;
    Ok(bytes)
}

/// Writes `parts` to `path` in one step, making its folder if need be.
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let attempt = || staged(path, parts)?.persist(path).map(drop).map_err(|failure| failure.error);
    // Another run may sweep our temporary file away, taking it for a leftover. Each does so once.
    let swept =
        |result: &io::Result<()>| matches!(result, Err(e) if e.kind() == ErrorKind::NotFound);
    (0..8).map(|_| attempt()).find(|result| !swept(result)).unwrap_or_else(attempt)
}

/// Like [`replace`], but fails with [`ErrorKind::AlreadyExists`] rather than overwrite.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    staged(path, &[contents])?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Deletes a file, unless someone else has already.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn staged(path: &Path, parts: &[&[u8]]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened by hand for the usual mode; tempfile's own is 0600.
    let make = || {
        tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| File::create_new(path))
    };
    let mut temporary = match make() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| make())?
        }
        result => result?,
    };
    parts.iter().try_for_each(|part| temporary.as_file_mut().write_all(part))?;
    Ok(temporary)
}
