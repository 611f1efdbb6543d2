//! `diff` for programs.

use puzzle_course::CaseId;
use puzzle_judge::diff::{FindingRow, Review, SnapshotRow};
use serde::Serialize;

use crate::explain::Explanation;
use crate::views::view::JSON_VERSION;

#[derive(Serialize)]
pub struct Json<'a> {
    version: u32,
    cases: Vec<JsonCase<'a>>,
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    change: &'static str,
    input_changed: bool,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_from: Option<&'a CaseId>,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    id: &'a CaseId,
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_from: Option<&'a CaseId>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cases: &'a [CaseId],
}

impl<'a> Json<'a> {
    pub fn new(review: &'a Review<Explanation>) -> Self {
        let mut json = Self { version: JSON_VERSION, cases: Vec::new(), findings: Vec::new() };
        for SnapshotRow { difference, explanation } in &review.snapshots {
            json.cases.push(JsonCase {
                id: &difference.subject.id,
                change: difference.class.name(),
                input_changed: difference.input_changed,
                message: explanation.diagnostic.to_string(),
                renamed_from: difference.subject.renamed_from.as_ref(),
            });
        }
        for FindingRow { subject, kind, explanation, .. } in &review.findings {
            json.findings.push(JsonFinding {
                id: &subject.id,
                kind: kind.name(),
                message: explanation.words(),
                renamed_from: subject.renamed_from.as_ref(),
                cases: &subject.cases,
            });
        }
        json
    }
}
