//! A program's stdin. It is a file, not a pipe: nothing can block on a program that does not read.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::path::Path;
use std::time::SystemTime;

pub struct Input {
    pub file: File,
}

impl Input {
    /// In memory where the system can, to spare the disk.
    pub fn create(scratch: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Ok(in_memory) = rustix::fs::memfd_create("stdin", rustix::fs::MemfdFlags::CLOEXEC) {
            return Ok(Self { file: in_memory.into() });
        }
        Ok(Self { file: tempfile::tempfile_in(scratch)? })
    }

    /// Leaves stdin empty.
    pub fn move_to(&mut self, path: &Path) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, &mut File::create_new(path)?)?;
        self.file.set_len(0)
    }

    /// The program's handle, which shares its position with ours.
    pub fn hand_out(&mut self) -> io::Result<File> {
        self.file.rewind()?;
        self.file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        self.file.try_clone()
    }

    /// Mapping the file, or opening `/dev/stdin`, shows only in its time of access.
    pub fn is_unread(&mut self) -> bool {
        let Ok(found) = self.file.metadata() else { return false };
        found.len() > 0
            && found.accessed().is_ok_and(|time| time == SystemTime::UNIX_EPOCH)
            && self.file.stream_position().is_ok_and(|position| position == 0)
    }
}
