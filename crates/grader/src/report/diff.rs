//! The results of `diff`, for reports.

use serde::Serialize;

use super::{Item, Level, Report, Results, Table, json, tally};
use crate::cases::CaseId;
use crate::revision::{Class, DiffRun, Difference};
use crate::text::{Inert, counted};

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    change: &'static str,
    input_changed: bool,
    message: String,
}

impl Results for DiffRun<'_> {
    fn report(&self) -> Report<'_> {
        let classes = self.differences.chunk_by(|a, b| a.class == b.class);
        let counts = tally(classes.map(|same| (same.len(), same[0].class.name())));
        let summary = match self.differences.len() {
            0 => format!("no snapshot differs from {}", self.base),
            count => {
                format!("{} changed since {}: {counts}", counted(count, "snapshot"), self.base)
            }
        };
        let items: Vec<_> = self.differences.iter().map(item).collect();
        let overview = (!items.is_empty()).then(|| overview(&self.differences));
        Report { overview, ..Report::new("diff", summary, items) }
    }

    fn json(&self) -> impl Serialize {
        let cases = self.differences.iter().map(|difference| JsonCase {
            id: &difference.id,
            change: difference.class.name(),
            input_changed: difference.input_changed,
            message: difference.explanation.diagnostic.to_string(),
        });
        Json { version: json::VERSION, cases: cases.collect() }
    }

    fn is_success(&self) -> bool {
        !self.differences.iter().any(|difference| difference.class.is_failure())
    }
}

fn item(difference: &Difference) -> Item<'_> {
    let Difference { id, file, class, input_changed, explanation } = difference;
    let is_edit = matches!(class, Class::Changed(_) | Class::Invalid);
    Item {
        submission: None,
        id: Some(id),
        file: Some(file.into()),
        level: if class.is_failure() { Level::Failure } else { Level::Notice },
        label: match input_changed & is_edit {
            true => format!("{} (input changed)", class.name()).into(),
            false => class.name().into(),
        },
        explanation: Some(explanation),
    }
}

fn overview(differences: &[Difference]) -> Table {
    let row = |Difference { id, class, input_changed, explanation, .. }: &Difference| {
        let input = if *input_changed { "changed" } else { "same" };
        vec![
            Inert::line(class.name()),
            Inert::line(id),
            Inert::line(input),
            explanation.diagnostic.headline(),
        ]
    };
    let header = vec!["change", "case", "input", "what it means"];
    Table { text_columns: header.len(), header, rows: differences.iter().map(row).collect() }
}
