//! The files of a package, which appear together or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::slashed;
use puzzle_base::temporary::TemporaryFolder;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// By their paths in the package.
#[derive(Default)]
pub struct Bundle(BTreeMap<PathBuf, Member>);

struct Member {
    contents: Contents,
    mode: u32,
}

enum Contents {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
}

const PLAIN: u32 = 0o644;
const RUNNABLE: u32 = 0o755;

impl Bundle {
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), Member { contents: Contents::Bytes(bytes.into()), mode: PLAIN });
    }

    pub fn add_script(&mut self, path: impl Into<PathBuf>, script: &str) {
        let contents = Contents::Bytes(script.into());
        self.0.insert(path.into(), Member { contents, mode: RUNNABLE });
    }

    pub fn add_this_grader(&mut self, path: impl Into<PathBuf>) -> Result<()> {
        if !cfg!(target_os = "linux") {
            let why = "a package holds this executable, and judges run Linux; make it there";
            return Err(Diagnostic::new(why));
        }
        let grader = std::env::current_exe()
            .map_err(|error| Diagnostic::io("find", "this executable", &error))?;
        self.0.insert(path.into(), Member { contents: Contents::CopyOf(grader), mode: RUNNABLE });
        Ok(())
    }

    /// `source` is a file or a folder.
    pub fn add_copy(&mut self, path: &Path, source: &Path) -> Result<()> {
        for found in WalkDir::new(source).follow_links(true) {
            let found = found.map_err(|error| Diagnostic::io("read", source, &error.into()))?;
            if !found.file_type().is_dir() {
                let below = found.path().components().skip(source.components().count());
                let mode = if which::which(found.path()).is_ok() { RUNNABLE } else { PLAIN };
                let member = Member { contents: Contents::CopyOf(found.path().into()), mode };
                self.0.insert(path.components().chain(below).collect(), member);
            }
        }
        Ok(())
    }

    pub fn write_zip(&self, target: &Path) -> Result<()> {
        publish(target, |staged| {
            let mut zip = ZipWriter::new(File::create_new(staged)?);
            for (path, member) in &self.0 {
                let options = SimpleFileOptions::default().unix_permissions(member.mode);
                // Most of the bytes are the executable's, which a higher level barely shrinks.
                zip.start_file(slashed(path), options.compression_level(Some(1)))?;
                member.write_to(&mut zip)?;
            }
            zip.finish()?;
            Ok(())
        })
    }

    pub fn write_folder(&self, target: &Path) -> Result<()> {
        publish(target, |staged| {
            for (path, member) in &self.0 {
                let path = staged.join(path);
                fs::create_dir_all(path.parent().unwrap_or(staged))?;
                let mut options = File::options();
                #[cfg(unix)]
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, member.mode);
                member.write_to(&mut options.write(true).create_new(true).open(path)?)?;
            }
            Ok(())
        })
    }
}

impl Member {
    fn write_to(&self, sink: &mut impl Write) -> io::Result<()> {
        match &self.contents {
            Contents::Bytes(bytes) => sink.write_all(bytes),
            Contents::CopyOf(path) => {
                let (mut file, _) = files::open(path, SizeLimit::INPUT)
                    .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
                io::copy(&mut file, sink).map(drop)
            }
        }
    }
}

/// Lets `make` work beside `target`, and then moves the result there.
fn publish(target: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    stage_and_move(target, make).map_err(|error| Diagnostic::io("write", target, &error))
}

fn stage_and_move(target: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let target = std::path::absolute(target)?;
    let parent = target.parent().ok_or(ErrorKind::AlreadyExists)?;
    fs::create_dir_all(parent)?;
    let staging = TemporaryFolder::within(parent)?;
    let staged = staging.path().join("package");
    make(&staged)?;
    if staged.is_dir() {
        // This can replace nothing but an empty folder.
        return fs::rename(staged, target);
    }
    Ok(tempfile::TempPath::try_from_path(staged)?.persist_noclobber(target)?)
}
