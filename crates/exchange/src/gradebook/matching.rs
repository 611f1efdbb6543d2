//! Whose row is whose. Ids decide; a name can only confirm what kind of id it is.

use std::collections::{HashMap, HashSet};

use puzzle_submissions::{Identity, Student};

use super::layout::{Layout, Listed, Platform, column_called};
use super::sheet::Sheet;

/// For each listed student, the indices of the submissions that may be theirs. An index twice
/// says that it may as well be another's.
pub type Matches = Vec<Vec<usize>>;

/// `class` has the student of each submission. The error is why no row is anybody's.
pub fn matches(
    sheet: &Sheet,
    layout: &Layout,
    class: &[Option<&Student>],
) -> Result<Matches, String> {
    let known: Vec<_> =
        class.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).collect();
    let Some(&(_, first)) = known.first() else {
        return Err("marks are matched by id, and these submissions have none; give --class the \
                    download from Canvas or Moodle with its names unchanged, and perhaps --layout"
            .to_owned());
    };
    if known.iter().all(|(_, student)| student.identity == Identity::Anonymous) {
        return Err(
            "the download is anonymous, so it has no id that a gradebook has; download it \
                    again once names are shown"
                .to_owned(),
        );
    }
    let matches = match (layout.platform, first.identity == Identity::Moodle) {
        (Platform::Canvas, false) => in_canvas(&layout.students, &known),
        // Groups and participants are numbered apart, so a group's id may well be somebody's.
        (Platform::Moodle, true) => match by_moodle_group(sheet, &layout.students, &known) {
            Some(matches) => matches,
            None => by_moodle_id(&layout.students, &known)?,
        },
        (Platform::Canvas, true) => {
            return Err("it is Canvas's gradebook, and the download is Moodle's".to_owned());
        }
        (Platform::Moodle, false) => {
            return Err("it is Moodle's worksheet, and the download is not Moodle's".to_owned());
        }
    };
    if matches.iter().all(Vec::is_empty) {
        let id = &first.id;
        return Err(format!(
            "it has none of the class's ids, such as {id}; is it of another course or assignment?"
        ));
    }
    Ok(matches)
}

fn in_canvas(rows: &[Listed], class: &[(usize, &Student)]) -> Matches {
    let by_id: HashMap<_, _> = rows.iter().map(|row| (row.id.as_str(), row)).collect();
    let (mut of_id, mut of_school_id) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for &(index, student) in class {
        let id = match &student.identity {
            Identity::Canvas => &student.id,
            Identity::CanvasGroupOrUser { member_id, user_name, user_id } => {
                match (by_id.get(&**user_id), by_id.contains_key(&**member_id)) {
                    (Some(row), _) if are_alike(&row.name, user_name) => user_id,
                    (_, true) => member_id,
                    _ => &student.id,
                }
            }
            Identity::School(ids) => {
                for id in ids {
                    of_school_id.entry(id.to_lowercase()).or_default().push(index);
                }
                continue;
            }
            Identity::Moodle | Identity::Anonymous => continue,
        };
        of_id.entry(id).or_default().push(index);
    }

    let mut matches = Vec::new();
    for row in rows {
        let mut theirs = of_id.get(&row.id).cloned().unwrap_or_default();
        // A gradebook that is made by hand has the school's ids in its only column of ids.
        let own =
            if row.school_ids.is_empty() { std::slice::from_ref(&row.id) } else { &row.school_ids };
        theirs.extend(own.iter().filter_map(|id| of_school_id.get(&id.to_lowercase())).flatten());
        theirs.dedup();
        matches.push(theirs);
    }
    matches
}

/// `None` unless a column names the download's groups.
fn by_moodle_group(sheet: &Sheet, rows: &[Listed], class: &[(usize, &Student)]) -> Option<Matches> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for &(index, student) in class {
        if let Some(name) = &student.name {
            by_name.entry(as_in_a_download(name)).or_default().push(index);
        }
    }
    let cell = |row: &Listed, column| sheet.rows[row.row].cell(column);
    let has_groups = |&column: &usize| {
        rows.iter().any(|row| {
            let text = cell(row, column);
            text != row.name && by_name.contains_key(&as_in_a_download(text))
        })
    };
    // In another language, the column has another title.
    let header = &sheet.rows[0];
    let mut columns = column_called(header, "Group").into_iter().chain(0..header.cells().count());
    let column = columns.find(has_groups)?;

    let mut spellings = HashMap::<_, HashSet<_>>::new();
    for row in rows {
        let group = cell(row, column);
        spellings.entry(as_in_a_download(group)).or_default().insert(group);
    }
    let mut matches = Vec::new();
    for row in rows {
        let group = as_in_a_download(cell(row, column));
        let theirs = by_name.get(&group).map_or(&[][..], Vec::as_slice);
        // Once for each group that has this name in a download, so that two leave it ambiguous.
        matches.push(theirs.repeat(spellings[&group].len()));
    }
    Some(matches)
}

fn by_moodle_id(rows: &[Listed], class: &[(usize, &Student)]) -> Result<Matches, String> {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for &(index, student) in class {
        by_id.entry(&student.id).or_default().push((index, student));
    }
    let (mut matches, mut alike, mut unlike) = (Vec::new(), 0, 0);
    for row in rows {
        let theirs = by_id.get(&row.id).map_or(&[][..], Vec::as_slice);
        for name in theirs.iter().filter_map(|(_, student)| student.name.as_ref()) {
            // Names may be hidden in one of the two.
            let is_alike = are_alike(name, &row.name)
                || row.name.ends_with(&row.id)
                || name.ends_with(&row.id);
            if is_alike {
                alike += 1;
            } else {
                unlike += 1;
            }
        }
        matches.push(theirs.iter().map(|&(index, _)| index).collect());
    }
    if unlike > alike {
        return Err(
            "its rows have the download's ids under other names. If that is of groups, the \
                    worksheet needs its `Group` column, with the same groups"
                .to_owned(),
        );
    }
    Ok(matches)
}

/// Moodle takes out of a group's name what a file's name cannot have.
fn as_in_a_download(name: &str) -> String {
    let kept = name.replace("&amp;", "").replace("amp;", "").replace('_', " ");
    let kept = kept.replace(['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'], "");
    Vec::from_iter(kept.split_whitespace()).join(" ")
}

/// Whether one has all the letters of the other, as `Li, Ana` has those of `liana`. Those outside
/// ASCII may not have survived a spreadsheet.
fn are_alike(first: &str, second: &str) -> bool {
    let [mut shorter, mut longer] = [first, second].map(|name| {
        Vec::from_iter(
            name.bytes().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase()),
        )
    });
    if shorter.len() > longer.len() {
        std::mem::swap(&mut shorter, &mut longer);
    }
    if 2 * shorter.len() < longer.len() {
        return false;
    }
    for letter in shorter {
        let Some(at) = longer.iter().position(|&it| it == letter) else { return false };
        longer.swap_remove(at);
    }
    true
}
