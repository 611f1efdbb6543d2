//! Copies a submission into its build folder.

use std::fs;
use std::io;
use std::path::Path;

use puzzle_base::diagnostic::Diagnostic;
use walkdir::WalkDir;

use super::build_folder::BuildFolder;
use super::copies::original_of;
use super::failure::{BuildFailure, Built, ours};
use super::submission::DataFile;

/// A larger file beside the sources is a report or a video, which no program needs.
const MAX_DATA_BYTES: u64 = 1 << 20;

pub fn data(files: &[DataFile], folder: &BuildFolder) -> Built<()> {
    for DataFile { from, to } in files.iter().filter(|file| is_small_data(&file.from)) {
        fs::copy(from, folder.place(to)?).map_err(|error| ours("copy", to, &error))?;
    }
    add_original_names(folder)
}

/// Lets a program that opens `words.txt` find the latest upload of that, such as `words-1.txt`.
fn add_original_names(folder: &BuildFolder) -> Built<()> {
    let entries = WalkDir::new(folder.sources()).sort_by(|a, b| b.file_name().cmp(a.file_name()));
    for entry in entries.into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        if let Some(original) = original_of(entry.path())
            && original.symlink_metadata().is_err()
        {
            fs::copy(entry.path(), &original).map_err(|error| ours("copy", &original, &error))?;
        }
    }
    Ok(())
}

pub fn is_small_data(file: &Path) -> bool {
    file.metadata().is_ok_and(|found| found.len() <= MAX_DATA_BYTES)
}

/// All of a folder, since nobody knows what the author's own scripts need.
pub fn everything(from: &Path, to: &BuildFolder) -> Built<()> {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry.map_err(|error| BuildFailure::Ours(Diagnostic::new(error)))?;
        let name = entry.path().strip_prefix(from).unwrap_or(entry.path());
        let (kind, copy) = (entry.file_type(), to.sources().join(name));
        let copied = if kind.is_dir() {
            fs::create_dir(&copy)
        } else if kind.is_symlink() {
            copy_link(entry.path(), &copy)
        } else if kind.is_file() {
            fs::copy(entry.path(), &copy).map(drop)
        } else {
            continue;
        };
        copied.map_err(|error| ours("copy", name, &error))?;
    }
    add_original_names(to)
}

/// Gives the copy of a script what Windows took from it: its run bit and its line ends.
pub fn mend_script(script: &Path) -> Built<()> {
    // A link leads out of the copy, and what is there is not ours to change.
    if !script.symlink_metadata().is_ok_and(|found| found.is_file()) {
        return Ok(());
    }
    let bytes = fs::read(script).map_err(|error| ours("read", script, &error))?;
    if !bytes.starts_with(b"#!") {
        return Ok(());
    }
    let mut mended = make_executable(script);
    if let Ok(text) = str::from_utf8(&bytes)
        && text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'))
    {
        mended = mended.and_then(|()| fs::write(script, text.replace("\r\n", "\n")));
    }
    mended.map_err(|error| ours("write", script, &error))
}

#[cfg(unix)]
fn copy_link(link: &Path, copy: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(link.read_link()?, copy)
}

#[cfg(unix)]
pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(windows)]
fn copy_link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// There a file's name decides.
#[cfg(windows)]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
