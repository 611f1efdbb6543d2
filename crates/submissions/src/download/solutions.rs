//! A teacher's own programs, sorted into folders as in a Kattis package.

use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};

use super::staging;
use super::work::{Entry, Work};
use crate::hand_in::HandIn;

/// A `Kind` is what the name of a folder means to the caller.
pub struct Solutions<Kind> {
    /// Each is named `folder/entry`.
    pub sorted: Vec<(Kind, HandIn)>,
    /// The names of all else that stands beside the known folders.
    pub unknown: Vec<String>,
}

/// Each entry of each of the `known` folders in `top`. Copies go below `staging`.
pub fn read_solutions<Kind: Copy>(
    top: &Path,
    known: &[(&str, Kind)],
    staging: &Path,
) -> Result<Solutions<Kind>> {
    let (mut sorted, mut unknown) = (Vec::new(), Vec::new());
    for folder in Entry::list(top)? {
        let Some(&(_, kind)) = known.iter().find(|(name, _)| *name == folder.name) else {
            unknown.push(folder.name);
            continue;
        };
        for entry in Entry::list(&folder.path)? {
            let copy = staging.join(format!("solution-{}", sorted.len()));
            let mut hand_in = staging::stage(Work::plain(&entry), &copy);
            hand_in.name = format!("{}/{}", folder.name, hand_in.name);
            sorted.push((kind, hand_in));
        }
    }
    if sorted.is_empty() {
        let folders: Vec<_> = known.iter().map(|(name, _)| format!("{name}/")).collect();
        return Err(Diagnostic::new(format!(
            "there are no solutions in {}; expected them in any of {}",
            top.display(),
            folders.join(", ")
        )));
    }
    Ok(Solutions { sorted, unknown })
}
