//! The files of a root as they were at a git revision.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::{slashed, without_dots};
use puzzle_base::root::Root;

const LINK_MODE: &str = "120000";
const MAX_LINKS: usize = 40;

pub struct Revision {
    /// Object ids, by path from the root.
    files: HashMap<String, String>,
    /// Those of the files that are symbolic links.
    links: HashSet<String>,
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
        let (mut files, mut links) = (HashMap::new(), HashSet::new());
        // Each record is `MODE KIND ID<tab>PATH`. A submodule is no blob.
        for record in records(root, name, &["ls-tree", "-r", "-z", "--end-of-options", name])? {
            if let Some((object, path)) = record.split_once('\t')
                && let Some((mode, id)) = object.split_once(" blob ")
            {
                files.insert(path.to_owned(), id.to_owned());
                if mode == LINK_MODE {
                    links.insert(path.to_owned());
                }
            }
        }
        let reader = ObjectReader::start(root).map_err(cannot_run)?;
        Ok(Self { files, links, reader: Mutex::new(reader) })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The file at `path` from the root, if there was one. Links lead where they led then.
    pub fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let mut path = without_dots(path);
        for _ in 0..MAX_LINKS {
            let Some(link) = path.ancestors().find(|part| self.links.contains(&slashed(part)))
            else {
                return self.blob(&path);
            };
            let target = self.blob(link)?.unwrap_or_default();
            let target = link.with_file_name("").join(&*String::from_utf8_lossy(&target));
            path = without_dots(&target.join(path.strip_prefix(link).unwrap_or(&path)));
        }
        Ok(None)
    }

    fn blob(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let Some(id) = self.files.get(&slashed(path)) else { return Ok(None) };
        let bytes = self.reader.lock().unwrap_or_else(PoisonError::into_inner).read(id);
        bytes.map(Some).map_err(|error| Diagnostic::io("read from git", path, &error))
    }
}

/// The paths from the root that may not be as in `revision`, committed or not.
pub fn suspects(root: &Root, revision: &str) -> Result<HashSet<String>> {
    let diff = ["diff", "--name-only", "-z", "--relative", "--no-renames", "--end-of-options"];
    let mut paths =
        HashSet::from_iter(records(root, revision, &[&diff[..], &[revision, "--", "."]].concat())?);
    // Any tag but `H` is of a file that is untracked, or that git was told not to look at.
    let ls_files = ["ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"];
    for record in records(root, revision, &ls_files)? {
        if let Some((tag, path)) = record.split_once(' ')
            && tag != "H"
        {
            paths.insert(path.to_owned());
        }
    }
    Ok(paths)
}

fn git(root: &Root, args: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.current_dir(root.path()).args(args);
    git
}

fn cannot_run(error: io::Error) -> Diagnostic {
    Diagnostic::io("run", "git", &error)
}

/// What a command with `-z` prints.
fn records(root: &Root, revision: &str, args: &[&str]) -> Result<Vec<String>> {
    let listing = git(root, args).output().map_err(cannot_run)?;
    if !listing.status.success() {
        let error = Diagnostic::new(format!("git cannot read the revision `{revision}`"));
        return Err(error.with_listing(&String::from_utf8_lossy(&listing.stderr)));
    }
    Ok(String::from_utf8_lossy(&listing.stdout).split_terminator('\0').map(str::to_owned).collect())
}

impl ObjectReader {
    fn start(root: &Root) -> io::Result<Self> {
        let mut cat_file = git(root, &["cat-file", "--batch"]);
        let mut process = cat_file.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (Some(requests), Some(replies)) = (process.stdin.take(), process.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self { process, requests, replies: BufReader::new(replies) })
    }

    fn read(&mut self, id: &str) -> io::Result<Vec<u8>> {
        self.requests.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        // The header is `ID KIND SIZE`, or git's complaint.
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
