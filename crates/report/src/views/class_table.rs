//! A class's results, with a row for each submission.

use puzzle_base::text::Inert;
use puzzle_judge::ranking::{Place, Rank, places};
use puzzle_judge::{JudgeResults, Mode, Verdict};

use super::notes;
use super::report::Table;

const NOTHING: &str = "·";

/// It has a column for each verdict that anyone got.
pub fn class_table(results: &JudgeResults) -> Table {
    let submissions = &results.submissions;
    let mut verdicts = Verdict::ALL.to_vec();
    verdicts.retain(|&verdict| submissions.iter().any(|judged| judged.count(verdict) > 0));
    let has_remarks = submissions.iter().any(|judged| !notes::remarks(judged).is_empty());

    let mut header = vec!["submission"];
    match results.mode {
        Mode::WholeInput => header.push("score"),
        Mode::Interactive => {
            header.extend(["rank", "solved", "score", "best possible", "points"]);
            // `solved` stands for it.
            verdicts.retain(|&verdict| verdict != Verdict::Accepted);
        }
    }
    header.extend(verdicts.iter().map(|verdict| verdict.name()));
    if has_remarks {
        header.push("note");
    }

    let max_score = results.max_score();
    let mut rows = Vec::new();
    for Place { submission, rank } in places(results) {
        let judged = &submissions[submission];
        let mut row = vec![Inert::line(&judged.submission.name)];
        if let Some(Rank { rank, solved, mean_score, mean_best_possible_score }) = rank {
            row.extend([Inert::line(rank), Inert::line(solved)]);
            row.extend([mean(mean_score), mean(mean_best_possible_score)]);
        }
        row.push(Inert::line(format_args!("{}/{max_score}", judged.score())));
        for &verdict in &verdicts {
            row.push(match judged.count(verdict) {
                0 => Inert::line(NOTHING),
                count => Inert::line(count),
            });
        }
        if has_remarks {
            row.push(Inert::line(notes::remarks(judged)));
        }
        rows.push(row);
    }
    Table { text_columns: 1, header, rows, levels: Vec::new() }
}

fn mean(score: Option<f64>) -> Inert {
    match score {
        Some(score) => Inert::line(format_args!("{score:.2}")),
        None => Inert::line(NOTHING),
    }
}
