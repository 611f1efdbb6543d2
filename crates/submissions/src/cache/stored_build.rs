//! A build folder as a cache entry, to be unpacked in another place.

use std::fs;
use std::path::PathBuf;

use puzzle_base::paths::stays_below;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::key::is_executable;
use crate::build_folder::{BuildFolder, TOOL_CACHE};
use crate::copy::make_executable;
use crate::program::Program;

/// A larger build is made again rather than held in memory.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct StoredBuild {
    origin: String,
    program: Program,
    tools: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    files: Vec<StoredFile>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: PathBuf,
    length: usize,
    is_executable: bool,
}

impl StoredBuild {
    /// With its files' contents, end to end. `None` if it might not work in another place.
    pub fn pack(folder: &BuildFolder, program: &Program) -> Option<(Self, Vec<u8>)> {
        let origin = folder.path().to_str()?.to_owned();
        let (mut folders, mut files, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        let tool_cache = folder.beside(TOOL_CACHE);
        let entries = WalkDir::new(&origin).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| entry.path() != tool_cache) {
            let entry = entry.ok()?;
            let path = entry.path().strip_prefix(&origin).ok()?.to_owned();
            let found = entry.metadata().ok()?;
            if found.is_dir() {
                folders.push(path);
                continue;
            }
            if !found.is_file() || bytes.len() as u64 + found.len() > MAX_BYTES {
                return None;
            }
            let contents = fs::read(entry.path()).ok()?;
            if memchr::memmem::find(&contents, origin.as_bytes()).is_some() {
                return None;
            }
            let is_executable = is_executable(&found);
            files.push(StoredFile { path, length: contents.len(), is_executable });
            bytes.extend(contents);
        }
        let (program, tools) = (program.clone(), folder.tools());
        Some((Self { origin, program, tools, folders, files }, bytes))
    }

    pub fn unpack(self, mut bytes: &[u8], folder: &BuildFolder) -> Option<Program> {
        let within = |path: &PathBuf| stays_below(path).then(|| folder.path().join(path));
        // A machine that has its tools elsewhere builds for itself.
        if !self.tools.iter().all(|tool| tool.exists()) {
            return None;
        }
        for path in &self.folders {
            fs::create_dir_all(within(path)?).ok()?;
        }
        for file in &self.files {
            let path = within(&file.path)?;
            fs::write(&path, bytes.split_off(..file.length)?).ok()?;
            if file.is_executable {
                make_executable(&path).ok()?;
            }
        }
        for tool in self.tools {
            folder.allow_tool(tool);
        }
        let mut program = self.program.moved(&self.origin, folder.path().to_str()?)?;
        program.folder = Some(folder.sources());
        program.policy = folder.policy_for_running(Vec::new());
        Some(program)
    }
}
