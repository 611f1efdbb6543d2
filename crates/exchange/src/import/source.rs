//! The folder or the zip that tests are imported from.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::is_litter;
use puzzle_base::temporary::TemporaryFolder;
use puzzle_course::Setup;
use puzzle_submissions::unpack_zip;
use walkdir::WalkDir;

/// Room for a few inputs of the largest size, with their answers.
const MAX_UNPACKED_BYTES: u64 = 4 << 30;

/// Its files are known by their paths below it.
pub struct Source {
    /// As the user named it.
    path: PathBuf,
    /// Whether the files in the folders below it count.
    is_deep: bool,
    /// For a zip.
    unpacked: Option<TemporaryFolder>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let unpacked = if path.is_file() {
            Some(unpack(path)?)
        } else {
            path.read_dir().map_err(|error| Diagnostic::io("read", path, &error))?;
            None
        };
        Ok(Self { path: path.to_owned(), is_deep: true, unpacked })
    }

    /// The folder of `file`, without those below it.
    pub fn beside(file: &Path) -> Self {
        Self { path: file.with_file_name(""), is_deep: false, unpacked: None }
    }

    /// In the order of their names.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        let depth = if self.is_deep { usize::MAX } else { 1 };
        let walker = WalkDir::new(self.folder()).max_depth(depth).sort_by_file_name().into_iter();
        for entry in walker.filter_entry(|entry| !is_litter(entry)) {
            let path = entry.map_err(Diagnostic::new)?.into_path();
            if !path.is_dir() {
                files.push(path.strip_prefix(self.folder()).unwrap_or(&path).to_owned());
            }
        }
        Ok(files)
    }

    /// What a message calls the file: never by a temporary folder.
    pub fn shown(&self, file: &Path) -> String {
        self.path.join(file).display().to_string()
    }

    pub fn name(&self) -> String {
        if self.unpacked.is_some() { &self.path } else { self.folder() }.display().to_string()
    }

    pub fn has(&self, file: &Path) -> bool {
        self.folder().join(file).exists()
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>> {
        files::read(&self.folder().join(file), SizeLimit::INPUT)
            .map_err(|error| Diagnostic::io("read", self.shown(file), &error))
    }

    /// Fails, with the reason, unless the variant takes the file as an input.
    pub fn check_puzzle(&self, file: &Path, setup: &Setup) -> Result<()> {
        let name = self.path.join(file);
        let (mut input, _) = files::open(&self.folder().join(file), SizeLimit::INPUT)
            .map_err(|error| Diagnostic::io("read", &name, &error))?;
        setup.read(&name, &mut input)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        match &self.unpacked {
            Some(unpacked) => unpacked.path(),
            None if self.path.as_os_str().is_empty() => Path::new("."),
            None => &self.path,
        }
    }
}

fn unpack(zip: &Path) -> Result<TemporaryFolder> {
    let folder = TemporaryFolder::new().map_err(|error| Diagnostic::io("unpack", zip, &error))?;
    unpack_zip(zip, folder.path(), MAX_UNPACKED_BYTES)
        .map_err(|error| error.about(zip.display()))?;
    Ok(folder)
}
