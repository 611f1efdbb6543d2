//! Blackboard: `Assignment_user_attempt_TIMESTAMP_name`, beside a receipt that ends in
//! `TIMESTAMP.txt`.

use std::collections::BTreeMap;

use puzzle_base::encoding::decode_lossy;
use puzzle_base::files::start_of;
use puzzle_base::time::Moment;

use super::work::{Entry, Part, Sorted, Work};
use crate::student::{Identity, Student};

/// Each `0` is a digit. Such timestamps sort by time.
const TIMESTAMP: &str = "0000-00-00-00-00-00";
const MAX_RECEIPT_BYTES: u64 = 1 << 20;

struct Name<'a> {
    /// `Assignment_user`. Both may hold `_`.
    head: &'a str,
    timestamp: &'a str,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<Receipt<'a>>,
    /// Each with the end of its name.
    files: Vec<(&'a Entry, &'a str)>,
}

/// By timestamp.
type Attempts<'a> = BTreeMap<&'a str, Attempt<'a>>;

pub(super) fn sort(entries: &[Entry]) -> Option<Sorted<'_>> {
    let mut students: BTreeMap<&str, Attempts> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        let Some(Name { head, timestamp, file }) = parse(&entry.name) else {
            strays.push(entry);
            continue;
        };
        let attempt = students.entry(head).or_default().entry(timestamp).or_default();
        match file {
            Some(file) => attempt.files.push((entry, file)),
            None => attempt.receipt = Some(Receipt::read(entry)),
        }
    }
    let title = title(&students)?;
    let works = students.iter().map(|(head, attempts)| work(head, title, attempts)).collect();
    Some(Sorted { works, strays, doubt: None })
}

fn parse(name: &str) -> Option<Name<'_>> {
    for (start, mark) in name.match_indices("_attempt_") {
        let (timestamp, rest) = name[start + mark.len()..].split_at_checked(TIMESTAMP.len())?;
        if timestamp.replace(|c: char| c.is_ascii_digit(), "0") == TIMESTAMP {
            let file = (rest != ".txt").then(|| rest.strip_prefix('_').unwrap_or(rest));
            return Some(Name { head: &name[..start], timestamp, file });
        }
    }
    None
}

/// The assignment's title with its `_`: what a receipt leaves of a head, or else what all heads
/// share. `None` if there are no students.
fn title<'a>(students: &BTreeMap<&'a str, Attempts>) -> Option<&'a str> {
    for (head, attempts) in students {
        if let Some(title) = signer(attempts).and_then(|student| head.strip_suffix(&student.id)) {
            return Some(title);
        }
    }
    let first = *students.keys().next()?;
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    Some(titles.find(|title| students.keys().all(|head| head.starts_with(title))).unwrap_or(""))
}

fn signer(attempts: &Attempts) -> Option<Student> {
    attempts.values().rev().find_map(|attempt| attempt.receipt.as_ref()?.student())
}

fn work(head: &str, title: &str, attempts: &Attempts) -> Work {
    let (mut work, mut times) = (Work::default(), Vec::new());
    for (age, (timestamp, attempt)) in attempts.iter().rev().enumerate() {
        if let Some(receipt) = &attempt.receipt {
            work.ignore(&receipt.entry.name, "Blackboard's receipt");
        }
        let mut parts = Vec::new();
        for &(entry, name) in &attempt.files {
            let stated = attempt.receipt.as_ref().and_then(|receipt| receipt.original(entry));
            parts.push(Part::called(entry, stated.unwrap_or(name)));
        }
        let name = if age == 0 { String::new() } else { format!("attempt {timestamp}") };
        times.extend(Moment::parse(timestamp).map(|time| (name.clone(), time)));
        match age {
            0 => work.parts = parts,
            _ => work.earlier_attempts.push((name, parts)),
        }
    }
    let student =
        signer(attempts).unwrap_or_else(|| user(None, head.strip_prefix(title).unwrap_or(head)));
    work.signed(Student { attempts: times, ..student }, head)
}

fn user(name: Option<String>, id: &str) -> Student {
    Student::new(name, id, Identity::School(vec![id.to_owned()]))
}

/// Its labels are in the teacher's language, so values are found by their places.
///
/// ```text
/// Name: Ann Lee (a_lee)
/// ...
///     Original filename: my maze.py
///     Filename: Maze_a_lee_attempt_2026-10-01-12-00-00_my20maze.py
/// ```
struct Receipt<'a> {
    entry: &'a Entry,
    /// What follows the label in each line that has one.
    values: Vec<String>,
}

impl<'a> Receipt<'a> {
    fn read(entry: &'a Entry) -> Self {
        let mut values = Vec::new();
        for line in decode_lossy(&start_of(&entry.path, MAX_RECEIPT_BYTES)).lines() {
            if let Some((_, value)) = line.split_once([':', '：']) {
                values.push(value.trim().to_owned());
            }
        }
        Self { entry, values }
    }

    fn student(&self) -> Option<Student> {
        let (name, user) = self.values.first()?.strip_suffix(')')?.rsplit_once('(')?;
        let name = Some(name.trim().to_owned());
        let is_in_name = self.entry.name.contains(&format!("{user}_attempt_"));
        is_in_name.then(|| self::user(name, user))
    }

    fn original(&self, file: &Entry) -> Option<&str> {
        let pair = self.values.windows(2).rfind(|pair| pair[1] == file.name)?;
        // Some browsers send the whole path.
        let name = pair[0].rsplit(['/', '\\']).next()?;
        let extension = file.name.rsplit_once('.').map_or("", |(_, extension)| extension);
        name.ends_with(extension).then_some(name)
    }
}
