//! Temporary folders that go even when the process is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{env, fs, io};

use super::files::TEMPORARY_PREFIX;

static LIVING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct TemporaryFolder(PathBuf);

impl TemporaryFolder {
    pub fn new() -> io::Result<Self> {
        Self::within(&env::temp_dir())
    }

    pub fn within(parent: &Path) -> io::Result<Self> {
        static WATCH: Once = Once::new();
        let mut living = living();
        WATCH.call_once(remove_all_on_signal);
        let path = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(parent)?.keep();
        living.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let mut living = living();
        living.retain(|path| *path != self.0);
        // Nothing more can be done about a folder that stays.
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn living() -> MutexGuard<'static, Vec<PathBuf>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn remove_all_on_signal() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Held to the end, so that a thread that loses its folder reports no error.
            let living = living();
            for folder in living.iter() {
                // It may still be written to.
                for _ in 0..100 {
                    if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                        break;
                    }
                }
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn remove_all_on_signal() {}
