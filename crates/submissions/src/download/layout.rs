//! Recognises whose layout a folder has, and sorts its entries by student.
//!
//! Where a reading might put the work of two students together, the user has to choose.

use std::path::Path;
use std::str::FromStr;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::choice;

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
        choice("layout", name, &Self::ALL)
    }
}

/// The entries of a download, inside the folders that wrap it.
struct Contents {
    entries: Vec<Entry>,
    /// The documents beside the wrappers.
    outside: Vec<Entry>,
}

impl Contents {
    fn of(folder: &Path) -> Result<Self> {
        Ok(Self { entries: Entry::list(folder)?, outside: Vec::new() })
    }

    /// Goes into the one folder among the entries, if only documents lie beside it.
    fn unwrap_once(&mut self) -> Option<Entry> {
        let mut others = self.entries.iter().filter(|entry| !entry.is_document());
        let wrapper =
            others.next().filter(|only| only.is_folder() && others.next().is_none())?.clone();
        // A student's folder that cannot be read must not stop the class.
        let beside = std::mem::replace(&mut self.entries, Entry::list(&wrapper.path).ok()?);
        self.outside.extend(beside.into_iter().filter(|entry| entry.path != wrapper.path));
        Some(wrapper)
    }
}

/// The students of a platform's download, which may be wrapped in folders.
pub(super) fn of_platform(folder: &Path, stated: Option<Layout>) -> Result<Option<Vec<Work>>> {
    let mut layouts = Layout::ALL.to_vec();
    layouts.retain(|&(_, layout)| stated.is_none_or(|stated| stated == layout));
    let mut contents = Contents::of(folder)?;
    for _ in 0..=MAX_WRAPPERS {
        // A student may upload a file that another platform named, so the best fit counts.
        let fits = layouts.iter().filter_map(|&(name, layout)| {
            Some((name, layout.sort(&contents.entries, stated.is_some())?))
        });
        if let Some((name, fit)) = fits.min_by_key(|(_, fit)| fit.strays.len()) {
            let Sorted { works, mut strays, doubt } = fit;
            if let Some(doubt) = doubt {
                return Err(Diagnostic::new(format!(
                    "the download can be read in two ways: {doubt}. Give `--layout {name}` for \
                     one, or `--layout plain` for two"
                )));
            }
            strays.extend(&contents.outside);
            return Ok(Some(with_strays(works, &strays)));
        }
        if contents.unwrap_once().is_none() {
            break;
        }
    }
    Ok(None)
}

/// Each entry is a submission, but all may lie in one more folder, as they mostly do in a zip.
pub(super) fn of_plain(folder: &Path, is_zipped: bool, is_stated: bool) -> Result<Vec<Work>> {
    let mut contents = Contents::of(folder)?;
    let as_given = contents.entries.iter().map(Work::plain).collect();
    let mut wrappers = Vec::new();
    while !contents
        .entries
        .iter()
        .any(|entry| entry.is_folder() && is_called(entry, &PROJECT_PARTS))
        && let Some(wrapper) = contents.unwrap_once()
    {
        wrappers.push(wrapper);
    }
    let Some(innermost) = wrappers.last() else { return Ok(as_given) };
    let Contents { entries, outside } = &contents;
    match (&wrappers[..], holder(entries, is_zipped, is_stated)) {
        ([_, student, ..], Holder::Student) if is_zipped => Ok(vec![Work::plain(student)]),
        (_, Holder::Student) => Ok(as_given),
        (_, Holder::Class) => {
            Ok(with_strays(entries.iter().map(Work::plain).collect(), &Vec::from_iter(outside)))
        }
        (_, Holder::Either) => Err(Diagnostic::new(format!(
            "the download can be read in two ways: `{}` may hold the class, or the programs of one \
             student. Give `--layout plain` for a class, or judge it with --submission",
            innermost.name
        ))),
    }
}

/// Whose a lone folder is.
enum Holder {
    Student,
    Class,
    Either,
}

fn holder(entries: &[Entry], is_zipped: bool, is_stated: bool) -> Holder {
    let programs = Vec::from_iter(entries.iter().filter(|entry| entry.may_stand_alone()));
    let has = |names: &[&str]| entries.iter().any(|entry| is_called(entry, names));
    // A student's own folder often holds a starter and a solution.
    let is_pair = programs.len() == 2 && programs.iter().all(|entry| !entry.is_folder());
    let has_helpers = entries.iter().filter(|entry| !entry.is_document()).count() > programs.len();
    if programs.len() < 2 || (!is_stated && (has(&PROJECT_PARTS) || (is_pair && !is_zipped))) {
        Holder::Student
    } else if is_stated || (is_zipped && !has_helpers && !has(&["main"])) {
        Holder::Class
    } else {
        Holder::Either
    }
}

fn is_called(entry: &Entry, names: &[&str]) -> bool {
    let stem = entry.path.file_stem().unwrap_or_default();
    names.iter().any(|name| stem.eq_ignore_ascii_case(name))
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
