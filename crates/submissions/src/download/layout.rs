//! Recognises whose layout a folder has, and sorts its entries by student.
//!
//! Where a reading might put the work of two students together, the user has to choose.

use std::path::Path;
use std::str::FromStr;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::host;

use super::tree::may_stand_alone;
use super::work::{Entry, Sorted, Work};
use super::{blackboard, canvas, gradescope, moodle};

/// Unzipping and zipping again each add a folder around a download.
const MAX_WRAPPERS: usize = 4;
/// No student is called so.
const PROJECT_PARTS: [&str; 2] = ["src", "run"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Moodle,
    Blackboard,
    Gradescope,
    Canvas,
    /// Each entry is a submission.
    Plain,
}

impl Layout {
    /// The more telling names first.
    const ALL: [(&str, Self); 5] = [
        ("moodle", Self::Moodle),
        ("blackboard", Self::Blackboard),
        ("gradescope", Self::Gradescope),
        ("canvas", Self::Canvas),
        ("plain", Self::Plain),
    ];

    fn sort(self, entries: &[Entry], is_stated: bool) -> Option<Sorted<'_>> {
        match self {
            Self::Moodle => moodle::sort(entries),
            Self::Blackboard => blackboard::sort(entries),
            Self::Gradescope => gradescope::sort(entries),
            Self::Canvas if is_stated => canvas::sort(entries),
            Self::Canvas => canvas::recognise(entries),
            Self::Plain => None,
        }
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        match Self::ALL.into_iter().find(|&(known, _)| known == name) {
            Some((_, layout)) => Ok(layout),
            None => Err(host::unknown("layout", name, &Self::ALL.map(|(known, _)| known))),
        }
    }
}

/// The students of a platform's download, which may be wrapped in folders.
pub(super) fn of_platform(folder: &Path, stated: Option<Layout>) -> Result<Option<Vec<Work>>> {
    let mut layouts = Layout::ALL.to_vec();
    layouts.retain(|&(_, layout)| stated.is_none_or(|stated| stated == layout));
    let mut entries = Entry::list(folder)?;
    let mut outside = Vec::new();
    for _ in 0..=MAX_WRAPPERS {
        // A student may upload a file that another platform named, so the best fit counts.
        let fits = layouts
            .iter()
            .filter_map(|&(name, layout)| Some((name, layout.sort(&entries, stated.is_some())?)));
        if let Some((name, fit)) = fits.min_by_key(|(_, fit)| fit.strays.len()) {
            let Sorted { works, mut strays, doubt } = fit;
            if let Some(doubt) = doubt {
                return Err(Diagnostic::new(format!(
                    "the download can be read in two ways: {doubt}. Give `--layout {name}` for \
                     one, or `--layout plain` for two"
                )));
            }
            strays.extend(&outside);
            return Ok(Some(with_strays(works, &strays)));
        }
        let Some(wrapper) = wrapper(&entries).cloned() else { break };
        // A student's folder that cannot be read must not stop the class.
        let Ok(inside) = Entry::list(&wrapper.path) else { break };
        outside.extend(entries.into_iter().filter(|entry| entry.path != wrapper.path));
        entries = inside;
    }
    Ok(None)
}

/// Each entry is a submission, but all may lie in one more folder, as they mostly do in a zip.
pub(super) fn of_plain(folder: &Path, is_zipped: bool, is_stated: bool) -> Result<Vec<Work>> {
    let top = Entry::list(folder)?;
    let (mut entries, mut outside, mut wrappers) = (top.clone(), Vec::new(), Vec::new());
    while let Some(wrapper) = wrapper(&entries).cloned()
        && !is_called(&wrapper, &PROJECT_PARTS)
        && let Ok(inside) = Entry::list(&wrapper.path)
    {
        outside.extend(entries.into_iter().filter(|entry| entry.path != wrapper.path));
        entries = inside;
        wrappers.push(wrapper);
    }
    let Some(wrapper) = wrappers.last() else { return Ok(top.iter().map(Work::plain).collect()) };

    let programs = Vec::from_iter(entries.iter().filter(|entry| may_stand_alone(&entry.path)));
    // A student's own folder often holds a starter and a solution.
    let is_pair = programs.len() == 2 && programs.iter().all(|entry| !entry.is_folder());
    let is_project = entries.iter().any(|entry| is_called(entry, &PROJECT_PARTS));
    if programs.len() < 2 || (!is_stated && (is_project || (is_pair && !is_zipped))) {
        return Ok(match &wrappers[..] {
            [_, student, ..] if is_zipped => vec![Work::plain(student)],
            _ => top.iter().map(Work::plain).collect(),
        });
    }
    let has_helpers = entries.iter().filter(|entry| !entry.is_document()).count() > programs.len();
    let has_main = entries.iter().any(|entry| is_called(entry, &["main"]));
    if !is_stated && (!is_zipped || has_helpers || has_main) {
        return Err(Diagnostic::new(format!(
            "the download can be read in two ways: `{}` may hold the class, or the programs of one \
             student. Give `--layout plain` for a class, or judge it with --submission",
            wrapper.name
        )));
    }
    Ok(with_strays(entries.iter().map(Work::plain).collect(), &Vec::from_iter(&outside)))
}

fn is_called(entry: &Entry, names: &[&str]) -> bool {
    let stem = entry.path.file_stem().unwrap_or_default();
    names.iter().any(|name| stem.eq_ignore_ascii_case(name))
}

/// The one folder among `entries`, if only documents lie beside it.
fn wrapper(entries: &[Entry]) -> Option<&Entry> {
    let mut others = entries.iter().filter(|entry| !entry.is_document());
    others.next().filter(|only| only.is_folder() && others.next().is_none())
}

/// A stray may be work that came by email, so it is judged unless it is surely no program.
fn with_strays(mut works: Vec<Work>, strays: &[&Entry]) -> Vec<Work> {
    for stray in strays {
        match works.first_mut() {
            Some(first) if stray.is_document() => {
                first.ignore(&stray.name, "in the download, but no student's");
            }
            _ => works.push(Work::plain(stray)),
        }
    }
    works
}
