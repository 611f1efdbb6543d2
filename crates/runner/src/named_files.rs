//! Files in the working folder that take the place of stdin and stdout.

use std::fs::File;
use std::io::{Read, Take};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{BadEnding, Job, Limit, Outcome};

/// Each is a plain name. A dialogue has neither.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    /// It gets the input, and stdin is empty.
    pub input: Option<String>,
    /// It is the output, and stdout is dropped.
    pub output: Option<String>,
}

impl Job {
    /// The named files are ours to ask for, so they take none of the room that it has for its own.
    #[must_use]
    pub fn with_room_for(mut self, input: &[u8]) -> Self {
        if let Some(policy) = self.policy.as_mut().filter(|_| self.files != NamedFiles::default()) {
            policy.max_written_bytes += input.len() as u64 + self.limits.output_bytes;
        }
        self
    }
}

/// Once all the program's processes have ended. What is wrong with the file goes into `outcome`.
pub fn open_output(job: &Job, folder: &Path, outcome: &mut Outcome) -> Option<Take<File>> {
    let name = job.files.output.as_ref()?;
    let (path, limit) = (folder.join(name), job.limits.output_bytes);
    // We are not confined, so a link would have us read for the program what it may not.
    let is_own = folder.symlink_metadata().is_ok_and(|it| it.is_dir());
    let found = path.symlink_metadata().ok().filter(|it| is_own && it.is_file());
    let Some((found, file)) = found.and_then(|found| Some((found, File::open(&path).ok()?))) else {
        outcome.missing_output = Some(name.clone());
        return None;
    };
    if found.len() > limit
        && !matches!(outcome.bad_ending, Some(BadEnding::Broke(Limit::Memory(_))))
    {
        outcome.bad_ending = Some(BadEnding::Broke(Limit::Output(limit)));
    }
    Some(file.take(limit))
}
