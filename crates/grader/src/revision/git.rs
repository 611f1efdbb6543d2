//! The files of a root as they were at a git revision.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Result};
use crate::root::{Root, slashed};

pub struct Revision {
    /// Object ids, by path from the root.
    files: HashMap<String, String>,
    reader: Mutex<ObjectReader>,
}

/// One `git cat-file --batch` for all files, since a set can have 100,000.
struct ObjectReader {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Revision {
    pub fn open(root: &Root, name: &str) -> Result<Self> {
        let cannot_run = |error: io::Error| Diagnostic::io("run", "git", &error);
        let git = |args: &[&str]| {
            let mut git = Command::new("git");
            git.current_dir(root.path()).args(args);
            git
        };
        let listing =
            git(&["ls-tree", "-r", "-z", "--end-of-options", name]).output().map_err(cannot_run)?;
        if !listing.status.success() {
            let cause = String::from_utf8_lossy(&listing.stderr);
            return Err(Diagnostic::new(format!("git cannot read the revision `{name}`"))
                .with_listing(&cause));
        }
        let file = |line: &str| {
            let (mode_kind_id, path) = line.split_once('\t')?;
            Some((path.to_owned(), mode_kind_id.split_once(" blob ")?.1.to_owned()))
        };
        let files = String::from_utf8_lossy(&listing.stdout).split('\0').filter_map(file).collect();

        let mut cat_file = git(&["cat-file", "--batch"]);
        let mut process =
            cat_file.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let pipes = process.stdin.take().zip(process.stdout.take().map(BufReader::new));
        let (requests, replies) =
            pipes.ok_or_else(|| cannot_run(io::ErrorKind::BrokenPipe.into()))?;
        Ok(Self { files, reader: Mutex::new(ObjectReader { process, requests, replies }) })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The file at `path` from the root, if there was one.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Option<Vec<u8>>> {
        let path = slashed(&without_dots(path.as_ref()));
        let Some(id) = self.files.get(&path) else { return Ok(None) };
        let bytes = self.reader.lock().unwrap_or_else(PoisonError::into_inner).read(id);
        bytes.map(Some).map_err(|error| Diagnostic::io("read from git", path, &error))
    }
}

impl ObjectReader {
    fn read(&mut self, id: &str) -> io::Result<Vec<u8>> {
        self.requests.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other(header.trim()))?;
        let mut bytes = Vec::new();
        (&mut self.replies).take(size + 1).read_to_end(&mut bytes)?;
        // A newline follows the object.
        if bytes.len() as u64 <= size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for ObjectReader {
    fn drop(&mut self) {
        // It fails only if git has ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            part => plain.push(part),
        }
    }
    plain
}
