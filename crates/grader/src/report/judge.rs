//! The results of `judge`, for reports.

use std::io::{self, Write};

use serde::Serialize;

use super::{EMPTY_SHARD, Item, Level, Report, Results, Table, json, marks, tally};
use crate::cases::CaseId;
use crate::judge::{JudgeRun, Sheet, Verdict};
use crate::text::{Inert, counted};

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    submissions: Vec<JsonSubmission<'a>>,
}

#[derive(Serialize)]
struct JsonSubmission<'a> {
    name: &'a str,
    score: f64,
    max_score: f64,
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kib: u64,
}

impl Results for JudgeRun<'_> {
    fn report(&self) -> Report<'_> {
        let items = self.sheets().flat_map(|sheet| items(sheet, self.is_class)).collect();
        let summary = match self.sheets().next().filter(|_| !self.is_class) {
            _ if self.tasks.is_empty() => EMPTY_SHARD.to_owned(),
            Some(sheet) => {
                let verdicts =
                    tally(Verdict::ALL.map(|verdict| (sheet.count(verdict), verdict.name())));
                let name = &sheet.submission.name;
                format!("{name}: {} of {} points; {verdicts}", sheet.score(), self.max_score())
            }
            None => {
                let perfect = self.sheets().filter(|&sheet| is_perfect(sheet)).count();
                let class = counted(self.submissions.len(), "submission");
                format!(
                    "{class} on {}: {perfect} passed every case",
                    counted(self.tasks.len(), "case")
                )
            }
        };
        let scores = self.is_class.then(|| scores(self));
        Report { scores, ..Report::new("judge", summary, items) }
    }

    fn json(&self) -> impl Serialize {
        let submissions = self.sheets().map(|sheet| JsonSubmission {
            name: &sheet.submission.name,
            score: sheet.score(),
            max_score: self.max_score(),
            cases: Vec::from_iter(sheet.results().map(|(task, trial)| JsonCase {
                id: &task.entry.id,
                verdict: trial.verdict.name(),
                message: json::message(trial.explanation.as_deref()),
                cpu_ms: trial.usage.cpu.as_millis(),
                wall_ms: trial.usage.wall.as_millis(),
                memory_kib: trial.usage.peak_memory_bytes / 1024,
            })),
        });
        Json { version: json::VERSION, submissions: submissions.collect() }
    }

    fn is_success(&self) -> bool {
        self.sheets().all(is_perfect)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        marks::csv(self, out)
    }

    fn write_gradescope(&self, out: &mut dyn Write) -> io::Result<()> {
        marks::gradescope(self, out)
    }
}

fn is_perfect(sheet: Sheet) -> bool {
    sheet.results().all(|(_, trial)| trial.verdict == Verdict::Accepted)
}

fn level(verdict: Verdict) -> Level {
    match verdict {
        Verdict::Accepted => Level::Pass,
        Verdict::Error => Level::Error,
        _ => Level::Failure,
    }
}

/// One for each case, or a single one for a build that failed.
fn items(sheet: Sheet<'_>, is_class: bool) -> Vec<Item<'_>> {
    let name = &*sheet.submission.name;
    let item = |verdict: Verdict, explanation| Item {
        submission: Some(name),
        id: None,
        file: None,
        level: level(verdict),
        label: verdict.name().into(),
        explanation,
    };
    if let Err(failure) = &sheet.submission.program {
        return vec![item(failure.verdict, Some(&failure.explanation))];
    }
    let cases = sheet.results().map(|(task, trial)| Item {
        submission: is_class.then_some(name),
        id: Some(&task.entry.id),
        file: Some(task.entry.file.as_str().into()),
        ..item(trial.verdict, trial.explanation.as_deref())
    });
    cases.collect()
}

fn scores(run: &JudgeRun) -> Table {
    let occurs = |&verdict: &Verdict| run.sheets().any(|sheet| sheet.count(verdict) > 0);
    let verdicts: Vec<_> = Verdict::ALL.into_iter().filter(occurs).collect();
    let row = |sheet: Sheet| {
        let score = format!("{}/{}", sheet.score(), run.max_score());
        let counts = verdicts.iter().map(|&verdict| match sheet.count(verdict) {
            0 => "·".to_owned(),
            count => count.to_string(),
        });
        [sheet.submission.name.clone(), score].into_iter().chain(counts).map(Inert::line).collect()
    };
    let header = ["submission", "score"].into_iter().chain(verdicts.iter().map(|v| v.name()));
    Table { text_columns: 1, header: header.collect(), rows: run.sheets().map(row).collect() }
}
