//! Moodle: `Full Name_ID_assignsubmission_file[_]` is a folder, or the start of a file's name.
//!
//! A group has its own name and id there, and the default group has no id.

use std::collections::BTreeMap;

use puzzle_base::text::is_digits;

use super::work::{Entry, Part, Sorted, Work};
use crate::student::{Identity, Student};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Author<'a> {
    name: &'a str,
    id: &'a str,
}

pub(super) fn sort(entries: &[Entry]) -> Option<Sorted<'_>> {
    let mut students: BTreeMap<Author, Work> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        match parse(&entry.name) {
            Some((author, rest)) => add(students.entry(author).or_default(), entry, rest),
            None => strays.push(entry),
        }
    }
    let mut works = Vec::new();
    for (Author { name, id }, work) in students {
        let is_anonymous = name.trim_end_matches(id).trim_end() == "Participant" || name.is_empty();
        let group_or_id = if id == "0" { String::new() } else { format!("_{id}") };
        let student = Student {
            return_address: Some(format!("{name}{group_or_id}_assignsubmission_file_")),
            ..Student::new((!is_anonymous).then(|| name.to_owned()), id, Identity::Moodle)
        };
        works.push(work.signed(student, &format!("{name}_{id}")));
    }
    (!works.is_empty()).then_some(Sorted { works, strays, doubt: None })
}

/// The author, and the rest of the name from the kind of submission on.
fn parse(name: &str) -> Option<(Author<'_>, &str)> {
    let (author, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = match author.rsplit_once('_') {
        Some((name, id)) if is_digits(id) => (name, id),
        _ => (author, "0"),
    };
    Some((Author { name, id }, rest))
}

fn add(work: &mut Work, entry: &Entry, rest: &str) {
    let Some(rest) = rest.strip_prefix("file") else {
        return work.ignore(&entry.name, "a text entered in Moodle");
    };
    match rest.strip_prefix('_').unwrap_or(rest) {
        "" if entry.path.is_dir() => work.parts.push(Part { entry: entry.clone(), own_name: None }),
        own_name => work.add(entry, own_name),
    }
}
