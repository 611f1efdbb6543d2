//! Canvas: `lastfirst[_LATE]_USERID_FILEID_name.ext`, and `..._USERID_text.html`.
//!
//! An anonymous download has no name, and `anon_CODE` for the user's id. A group's files have the
//! group's name, and the id of one member.

use std::collections::{BTreeMap, HashSet};

use puzzle_base::text::is_digits;

use super::work::{Entry, Sorted, Work};
use crate::student::{Identity, Student};

/// What an entry's name says.
#[derive(Clone, Copy)]
struct Item<'a> {
    entry: &'a Entry,
    /// Empty if there is none.
    name: &'a str,
    id: &'a str,
    is_anonymous: bool,
    late: bool,
    /// `None` for a text or a link.
    upload: Option<Upload<'a>>,
}

#[derive(Clone, Copy)]
struct Upload<'a> {
    id: &'a str,
    name: &'a str,
}

pub(super) fn sort(entries: &[Entry]) -> Option<Sorted<'_>> {
    let (students, strays) = by_student(entries);
    let works: Vec<_> = students.iter().map(|items| work(items)).collect();
    (!works.is_empty()).then_some(Sorted { works, strays, doubt: None })
}

/// As [`sort`], unless the entries only happen to have two numbers in their names.
pub(super) fn recognise(entries: &[Entry]) -> Option<Sorted<'_>> {
    let (students, strays) = by_student(entries);
    // `ann_2026_1_maze.py` and `bob_2026_2_maze.py` share a year. An id has one name.
    let ids: HashSet<_> = students.iter().map(|items| items[0].id).collect();
    if 2 * ids.len() <= students.len() {
        return None;
    }
    if students.iter().flatten().any(|item| item.late || item.upload.is_none()) {
        return sort(entries);
    }

    let others = strays.iter().filter(|stray| !stray.is_document()).count();
    let is_minority = entries.len() - strays.len() <= others;
    match students.iter().find_map(|items| two_programs(items)) {
        None if is_minority && students.iter().all(|items| items.len() == 1) => None,
        Some([first, second]) if is_minority || have_one_name(&students) => {
            // No two uploads have one id.
            if first.upload?.id == second.upload?.id && as_group(&[first, second]).is_none() {
                return None;
            }
            let [first, second] = [first, second].map(|item| &item.entry.name);
            let doubt = format!("`{first}` and `{second}` may be from one student, or from two");
            Some(Sorted { doubt: Some(doubt), ..sort(entries)? })
        }
        _ => sort(entries),
    }
}

/// Each student's entries, and those that are nobody's.
fn by_student(entries: &[Entry]) -> (Vec<Vec<Item<'_>>>, Vec<&Entry>) {
    let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        match parse(entry, 0) {
            Some(item) => students.entry((item.name, item.id)).or_default().push(item),
            None => strays.push(entry),
        }
    }
    (students.into_values().collect(), strays)
}

/// Reads the first id from byte `from` on as the user's. Canvas keeps `_NUMBER_` out of the inside
/// of a name, so only the last word of a group's name can pass for one.
fn parse(entry: &Entry, from: usize) -> Option<Item<'_>> {
    let mut start = from;
    for word in entry.name[from..].split('_') {
        let before = entry.name[..start].trim_end_matches('_');
        start += word.len() + 1;
        let after = entry.name.get(start..)?;
        let anonymous = before.strip_suffix("anon").filter(|rest| strip_late(rest).0.is_empty());
        if anonymous.is_none() && !is_id(word) {
            continue;
        }
        let upload = match after.split_once('_') {
            Some((id, name)) if is_id(id) && !name.is_empty() => Some(Upload { id, name }),
            None if after == "text.html" || after == "link.html" => None,
            _ => continue,
        };
        let (name, late) = strip_late(anonymous.unwrap_or(before));
        return Some(Item {
            entry,
            name,
            id: word,
            is_anonymous: anonymous.is_some(),
            late,
            upload,
        });
    }
    None
}

/// A part of a date may start with a zero, and an id does not.
fn is_id(word: &str) -> bool {
    is_digits(word) && !word.starts_with('0')
}

/// The name, and whether it was marked as late.
fn strip_late(name: &str) -> (&str, bool) {
    let name = name.trim_end_matches('_');
    let (rest, last) = name.rsplit_once('_').unwrap_or(("", name));
    if last.eq_ignore_ascii_case("late") { (rest, true) } else { (name, false) }
}

/// Two of a student's entries that could each be somebody's whole work.
fn two_programs<'a>(items: &[Item<'a>]) -> Option<[Item<'a>; 2]> {
    let mut programs = items.iter().filter(|item| items.len() > 1 && item.entry.may_stand_alone());
    Some([*programs.next()?, *programs.next()?])
}

/// Numbers aside, as when names begin with a course or a task: `cs1_2026_1001_maze.py`.
fn have_one_name(students: &[Vec<Item>]) -> bool {
    let letters = |items: &Vec<Item>| items[0].name.replace(|c: char| !c.is_alphabetic(), "");
    let names: HashSet<_> = students.iter().map(letters).collect();
    names.len() == 1 && !students[0][0].is_anonymous
}

/// The same entries, if their first number can be the end of a group's name.
fn as_group<'a>(items: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let mut group = Vec::new();
    for item in items {
        let Upload { id, name } = item.upload.filter(|_| !item.late && !item.is_anonymous)?;
        let again = parse(item.entry, item.entry.name.len() - name.len() - id.len() - 1)?;
        if again.id != id || id != items[0].upload?.id {
            return None;
        }
        group.push(again);
    }
    Some(group)
}

fn work(as_user: &[Item]) -> Work {
    let user = as_user[0];
    let (mut items, mut identity) = (as_user.to_vec(), Identity::Canvas);
    if let Some(group) = as_group(as_user) {
        let member_id = group[0].id.to_owned();
        let (user_name, user_id) = (user.name.to_owned(), user.id.to_owned());
        identity = Identity::CanvasGroupOrUser { member_id, user_name, user_id };
        // This chooses only what reports show.
        if group.len() > 1 || user.name.is_empty() || user.id.len() <= 2 {
            items = group;
        }
    } else if user.is_anonymous {
        identity = Identity::Anonymous;
    }

    let mut work = Work::default();
    for item in &items {
        match item.upload {
            Some(upload) => work.add(item.entry, upload.name),
            None => work.ignore(&item.entry.name, "a text or a link entered in Canvas"),
        }
    }
    let Item { name, id, .. } = items[0];
    let name = (!name.is_empty()).then(|| name.to_owned());
    let late = items.iter().any(|item| item.late);
    let return_address = items
        .iter()
        .rev()
        .find_map(|item| item.entry.name.strip_suffix(item.upload?.name).map(str::to_owned));
    let student = Student { late, return_address, ..Student::new(name, id, identity) };
    let label = student.label();
    work.signed(student, &label)
}
