//! Marks, for a spreadsheet.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};
use puzzle_base::text::Inert;

use crate::views::Marks;

/// A row for each submission: its name, its score, its verdict on each case, what each group
/// paid, and its standing after dialogues. Where any has several programs or an open mark, more
/// columns say so.
pub fn write(marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
    // Quoted, so that a spreadsheet that splits on `;` finds no formula after one.
    let mut table =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    let mut header = ["name", "score", "max_score"].map(String::from).to_vec();
    header.extend(marks.case_ids.iter().map(|id| cell(id.as_str())));
    header.extend(marks.group_names.iter().map(|name| cell(&format!("group {name}"))));
    if marks.submissions.iter().any(|submission| submission.rank.is_some()) {
        header
            .extend(["rank", "solved", "mean_score", "mean_best_possible_score"].map(String::from));
    }
    let has_choices = marks.submissions.iter().any(|one| !one.other_programs.is_empty());
    let has_open = marks.submissions.iter().any(|one| !one.is_complete);
    if has_choices {
        header.extend(["program", "other_programs"].map(String::from));
    }
    header.extend(has_open.then(|| "complete".to_owned()));
    table.write_record(header)?;
    for submission in &marks.submissions {
        let mut row =
            vec![cell(submission.name), submission.score.to_string(), marks.max_score.to_string()];
        row.extend(submission.cases.iter().map(|case| case.verdict.to_owned()));
        row.extend(submission.groups.iter().map(f64::to_string));
        if let Some(rank) = submission.rank {
            row.extend([rank.rank, rank.solved].map(|count| count.to_string()));
            for mean in [rank.mean_score, rank.mean_best_possible_score] {
                row.push(mean.map(|mean| mean.to_string()).unwrap_or_default());
            }
        }
        if has_choices {
            row.extend([cell(submission.program), cell(&submission.other_programs.join(", "))]);
        }
        row.extend(has_open.then(|| submission.is_complete.to_string()));
        table.write_record(row)?;
    }
    // Through memory, so that a closed pipe is still known as one.
    out.write_all(&table.into_inner().map_err(|failure| failure.into_error())?)
}

/// An apostrophe tells a spreadsheet that what looks like a formula is text.
fn cell(text: &str) -> String {
    let text = Inert::line(text);
    let is_formula =
        text.as_str().trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
