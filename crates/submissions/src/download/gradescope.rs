//! Gradescope: `submission_N` folders, and `submission_metadata.yml` to say whose they are.

use puzzle_base::encoding::decode_lossy;
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::text::is_digits;
use puzzle_base::time::Moment;
use yaml_rust2::{Yaml, YamlLoader};

use super::work::{Entry, Sorted, Work};
use crate::student::{Identity, Student};

const METADATA: &str = "submission_metadata.yml";

pub(super) fn sort(entries: &[Entry]) -> Option<Sorted<'_>> {
    let metadata = entries.iter().find(|entry| entry.name == METADATA).and_then(read_metadata);
    let mut works = Vec::new();
    let mut strays = Vec::new();
    for entry in entries.iter().filter(|entry| entry.name != METADATA) {
        let key = entry.name.strip_suffix(".zip").unwrap_or(&entry.name);
        let Some(number) = key.strip_prefix("submission_").filter(|number| is_digits(number))
        else {
            strays.push(entry);
            continue;
        };
        let mut work = Work::plain(entry);
        let student = metadata.as_ref().and_then(|all| submitters(&all[key], number));
        let mut student =
            student.unwrap_or_else(|| Student::new(None, number, Identity::Anonymous));
        let time = metadata.as_ref().and_then(|all| Moment::parse(&text(&all[key], "created_at")?));
        student.attempts.extend(time.map(|time| (String::new(), time)));
        work.student = Some(student);
        works.push(work);
    }
    let is_convincing = !works.is_empty() && (metadata.is_some() || works.len() >= strays.len());
    is_convincing.then_some(Sorted { works, strays, doubt: None })
}

fn read_metadata(entry: &Entry) -> Option<Yaml> {
    let bytes = files::read(&entry.path, SizeLimit::INPUT).ok()?;
    YamlLoader::load_from_str(&decode_lossy(&bytes)).ok()?.into_iter().next()
}

/// A group is one student, with its names and its ids joined by commas.
fn submitters(submission: &Yaml, number: &str) -> Option<Student> {
    let people = field(submission, "submitters").as_vec().filter(|people| !people.is_empty())?;
    let (mut names, mut ids) = (Vec::new(), Vec::new());
    for person in people {
        names.extend(text(person, "name"));
        ids.extend(text(person, "sid").or_else(|| text(person, "email")));
    }
    let id = if ids.is_empty() { number.to_owned() } else { ids.join(", ") };
    Some(Student::new((!names.is_empty()).then(|| names.join(", ")), id, Identity::School(ids)))
}

/// Ruby writes a key as `:key`.
fn field<'a>(map: &'a Yaml, key: &str) -> &'a Yaml {
    match &map[format!(":{key}").as_str()] {
        Yaml::BadValue => &map[key],
        value => value,
    }
}

fn text(map: &Yaml, key: &str) -> Option<String> {
    match field(map, key) {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
