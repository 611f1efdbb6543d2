//! Where a gradebook has its students, the column to fill, and that column's maximum.
//!
//! ```text
//! Canvas   Student,ID,...,Maze (8)          Moodle   Identifier,Full name,...,Grade,Maximum Grade
//!              Points Possible,,...,20.00            Participant 201,Ana Li,...,,100.00
//!          "Li, Ana",101,...,
//! ```

use puzzle_base::text::is_digits;
use puzzle_core::host;
use puzzle_judge::lateness::Timing;

use super::sheet::{Row, Sheet, Unfit};
use super::timing::timing;

pub struct Layout {
    pub platform: Platform,
    pub column: usize,
    pub students: Vec<Listed>,
    pub has_decimal_comma: bool,
    /// Moodle's, where it has one.
    pub comment_column: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Canvas,
    Moodle,
}

/// What Moodle says of a grade that cannot be changed, in its most used languages.
const NO: [&str; 16] = [
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nie",
    "nej",
    "nei",
    "ei",
    "ne",
    "нет",
    "ні",
    "hayır",
    "否",
    "いいえ",
    "아니오",
];

/// A student's row.
pub struct Listed {
    pub row: usize,
    pub id: String,
    pub name: String,
    pub maximum: f64,
    pub is_locked: bool,
    /// The school's own ids, where the gradebook has them.
    pub school_ids: Vec<String>,
    /// The cell that has the id, such as `Participant 201`.
    pub identifier: String,
    pub timing: Option<Timing>,
}

impl Layout {
    /// `wanted` is what `--column` says.
    pub fn find(sheet: &Sheet, wanted: Option<&str>) -> Result<Self, Unfit> {
        let [header, rows @ ..] = &sheet.rows[..] else {
            return Err(Unfit {
                line: 1,
                message: "expected a gradebook, found an empty file".into(),
            });
        };
        if header.cells().any(|title| assignment(title).is_some()) {
            canvas(sheet, header, wanted)
        } else if let Some(id_column) = column_called(header, "Identifier")
            .or_else(|| rows.first()?.cells().position(|cell| participant(cell).is_some()))
        {
            moodle(sheet, header, id_column, wanted)
        } else {
            Err(unfit(
                header,
                "expected a gradebook from Canvas, with a column like `Maze (8)`, or Moodle's \
                 grading worksheet, with rows like `Participant 201`",
            ))
        }
    }
}

fn canvas(sheet: &Sheet, header: &Row, wanted: Option<&str>) -> Result<Layout, Unfit> {
    let mut assignments: Vec<_> = header.cells().enumerate().collect();
    assignments.retain(|(_, title)| assignment(title).is_some());
    let column = match (wanted, &assignments[..]) {
        (Some(wanted), _) => choose(header, &assignments, wanted)?,
        (None, [(only, _)])
            if sheet.rows.iter().any(|row| row.cells().any(|it| it == "Points Possible")) =>
        {
            *only
        }
        (None, _) => return Err(ask_for_column(header, &assignments)),
    };
    let others: Vec<_> =
        (0..header.cells().count()).filter(|&it| assignment(header.cell(it)).is_none()).collect();
    // It comes after the name in every language, and other ids must not be taken for it.
    let id_column = column_called(header, "ID").or(others.get(1).copied()).unwrap_or(1);
    let name = |row: &Row| {
        if let Some(column) = column_called(header, "Student") {
            return row.cell(column).to_owned();
        }
        let columns = others.iter().filter(|&&it| it < id_column);
        Vec::from_iter(columns.map(|&it| row.cell(it)).filter(|it| !it.is_empty())).join(", ")
    };
    // Above it, there may be a row on when marks are posted.
    let mut before_students =
        sheet.rows[1..].iter().take_while(|row| row.cell(id_column).is_empty());
    let Some(maxima) = before_students.find(|row| !name(row).is_empty()) else {
        return Err(unfit(
            header,
            "expected an `ID` column, and a `Points Possible` row without an id",
        ));
    };
    let maximum = maximum(maxima, column)?;
    let school_columns = ["SIS User ID", "SIS Login ID"].map(|title| column_called(header, title));

    let mut students = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(1) {
        let id = without_zero_fraction(row.cell(id_column));
        if is_digits(id) {
            let school_ids = school_columns.iter().flatten();
            students.push(Listed {
                row: index,
                id: id.to_owned(),
                name: name(row),
                maximum,
                is_locked: false,
                identifier: id.to_owned(),
                timing: None,
                school_ids: school_ids
                    .map(|&it| without_zero_fraction(row.cell(it)).into())
                    .collect(),
            });
        } else if !id.is_empty() {
            let why = "a spreadsheet may have rewritten it; export the gradebook again";
            return Err(unfit(row, &format!("expected an id, found `{id}`: {why}")));
        }
    }
    let has_decimal_comma = has_decimal_comma(sheet, maxima.cell(column));
    Ok(Layout {
        platform: Platform::Canvas,
        column,
        students,
        has_decimal_comma,
        comment_column: None,
    })
}

fn moodle(
    sheet: &Sheet,
    header: &Row,
    id_column: usize,
    wanted: Option<&str>,
) -> Result<Layout, Unfit> {
    let titles: Vec<_> = header.cells().enumerate().filter(|&(it, _)| it != id_column).collect();
    let column = match wanted {
        Some(wanted) => choose(header, &titles, wanted)?,
        None => choose(header, &titles, "Grade").map_err(|_| ask_for_column(header, &titles))?,
    };
    // In every language, the columns come in this order.
    let maximum_column = column_called(header, "Maximum Grade").unwrap_or(column + 1);
    let lock_column = column_called(header, "Grade can be changed").unwrap_or(maximum_column + 1);
    let is_translated = column_called(header, "Maximum Grade").is_none();
    let time_column = column_called(header, "Last modified (submission)")
        .or(is_translated.then_some(lock_column + 1));
    let status_column = column_called(header, "Status");
    // An anonymous worksheet has the status where the name would be.
    let next = Some(id_column + 1).filter(|&next| !matches!(header.cell(next), "Status" | "Grade"));
    let name_column = column_called(header, "Full name").or(next).unwrap_or(id_column);

    let mut students = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(1) {
        if let Some(id) = participant(row.cell(id_column)) {
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            students.push(Listed {
                row: index,
                id: id.to_owned(),
                name: row.cell(name_column).to_owned(),
                maximum: maximum(row, maximum_column)?,
                is_locked: NO.contains(&&*row.cell(lock_column).to_lowercase()),
                school_ids: Vec::new(),
                identifier: row.cell(id_column).to_owned(),
                timing: Some(timing(cell(status_column), cell(time_column))),
            });
        }
    }
    let first_maximum = students.first().map_or("", |it| sheet.rows[it.row].cell(maximum_column));
    let has_decimal_comma = has_decimal_comma(sheet, first_maximum);
    let comment_column = column_called(header, "Feedback comments");
    Ok(Layout { platform: Platform::Moodle, column, students, has_decimal_comma, comment_column })
}

pub fn column_called(header: &Row, title: &str) -> Option<usize> {
    header.cells().position(|cell| cell.eq_ignore_ascii_case(title))
}

/// A spreadsheet may save the id 101 as `101.0`.
pub fn without_zero_fraction(id: &str) -> &str {
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if is_digits(whole) => whole,
        _ => id,
    }
}

/// By the whole header, or by an assignment's title or id alone.
fn choose(header: &Row, columns: &[(usize, &str)], wanted: &str) -> Result<usize, Unfit> {
    let lower = wanted.trim().to_lowercase();
    let mut matching = columns.to_vec();
    matching.retain(|(_, text)| {
        let text = text.to_lowercase();
        text == lower || assignment(&text).is_some_and(|(title, id)| title == lower || id == lower)
    });
    match matching[..] {
        [(only, _)] => Ok(only),
        [] => {
            let titles: Vec<_> = columns.iter().map(|&(_, text)| text).collect();
            Err(unfit(header, &host::unknown("column", wanted, &titles)))
        }
        _ => Err(ask_for_column(header, &matching)),
    }
}

fn ask_for_column(header: &Row, columns: &[(usize, &str)]) -> Unfit {
    let titles: Vec<_> = columns.iter().map(|(_, text)| format!("`{text}`")).collect();
    unfit(header, &format!("name the column to fill with --column: one of {}", titles.join(", ")))
}

/// The title and the id in a header like `Maze (8)`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    is_digits(id).then_some((title.trim_end(), id))
}

/// The id in `Participant 201`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (word.contains(char::is_alphabetic) && word.len() < cell.len()).then(|| &cell[word.len()..])
}

fn maximum(row: &Row, column: usize) -> Result<f64, Unfit> {
    let text = row.cell(column);
    number(text).filter(|&maximum| maximum > 0.0).ok_or_else(|| {
        unfit(row, &format!("expected the column's maximum, a number above 0, found `{text}`"))
    })
}

pub fn number(text: &str) -> Option<f64> {
    // The last mark is the decimal one. Any before it only groups thousands.
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}', '\u{202f}'], "");
    let is_number = is_digits(whole.trim_start_matches('-')) && is_digits(fraction);
    format!("{whole}.{fraction}").parse().ok().filter(|_| is_number)
}

fn has_decimal_comma(sheet: &Sheet, maximum: &str) -> bool {
    match maximum.rfind(['.', ',']) {
        Some(mark) => maximum[mark..].starts_with(','),
        None => sheet.has_semicolons(),
    }
}

fn unfit(row: &Row, message: &str) -> Unfit {
    Unfit { line: row.line, message: message.to_owned() }
}
