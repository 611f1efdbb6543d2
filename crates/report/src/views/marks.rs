//! The view for spreadsheets: who earned what on which case.

use puzzle_base::text::Inert;
use puzzle_judge::JudgeResults;
use puzzle_judge::ranking::{Place, places};

/// A header, and a row for each submission: its name, its score, its verdict on each case, what
/// each group paid, and its standing after dialogues. Where any has several programs or an open
/// mark, more columns say so. Last come its id, its lateness and its final mark.
pub fn marks(results: &JudgeResults) -> Vec<Vec<String>> {
    let places = places(results);
    let has_choices = results.submissions.iter().any(|one| !one.other_programs().is_empty());
    let has_open = results.submissions.iter().any(|one| !one.is_complete());

    let mut header = ["name", "score", "max_score"].map(String::from).to_vec();
    header.extend(results.cases.iter().map(|case| cell(case.entry.id.as_str())));
    header.extend(results.groups.iter().map(|group| cell(&format!("group {}", group.name()))));
    if places.iter().any(|place| place.rank.is_some()) {
        header
            .extend(["rank", "solved", "mean_score", "mean_best_possible_score"].map(String::from));
    }
    if has_choices {
        header.extend(["program", "other_programs"].map(String::from));
    }
    header.extend(has_open.then(|| "complete".to_owned()));
    header.extend(["id", "late", "days_late", "final_score", "reason"].map(String::from));

    let (mut rows, max_score) = (vec![header], results.max_score());
    for Place { submission, rank } in places {
        let judged = &results.submissions[submission];
        let mut row =
            vec![cell(&judged.submission.name), judged.score().to_string(), max_score.to_string()];
        row.extend(judged.results.iter().map(|result| result.judgement.verdict.name().to_owned()));
        row.extend(results.groups.iter().map(|group| judged.earned_by_group(group).to_string()));
        if let Some(rank) = rank {
            row.extend([rank.rank, rank.solved].map(|count| count.to_string()));
            for mean in [rank.mean_score, rank.mean_best_possible_score] {
                row.push(mean.map(|mean| mean.to_string()).unwrap_or_default());
            }
        }
        if has_choices {
            row.extend([cell(&judged.candidate().name), cell(&judged.other_programs().join(", "))]);
        }
        row.extend(has_open.then(|| judged.is_complete().to_string()));
        let lateness = &judged.decisions.lateness;
        row.extend([
            cell(judged.submission.student.as_ref().map_or("", |student| &student.id)),
            lateness.is_late().to_string(),
            lateness.days().map(|days| days.to_string()).unwrap_or_default(),
            if judged.is_complete() { judged.final_mark().to_string() } else { String::new() },
            cell(&judged.decisions.reasons().join("; ")),
        ]);
        rows.push(row);
    }
    rows
}

/// An apostrophe tells a spreadsheet that what looks like a formula is text.
fn cell(text: &str) -> String {
    let text = Inert::line(text);
    let is_formula =
        text.as_str().trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
