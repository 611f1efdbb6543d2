//! What the teacher sees of an audit.

use puzzle_base::text::Inert;
use puzzle_course::{CaseId, some_of};
use puzzle_judge::Findings;
use puzzle_judge::audit::{Audit, AuditedMistake, Standing};
use serde::Serialize;

use super::json::Json;
use super::rows::Row;
use super::summary::{notes, summary};
use crate::explain::Explanation;
use crate::views::report::{Item, Level, Report, Table};
use crate::views::view::View;

/// Of the cases that catch one mistake.
const IDS_SHOWN: usize = 2;

pub struct AuditView<'a> {
    findings: &'a Findings,
    broken: Vec<(&'a CaseId, Explanation)>,
    mistakes: Vec<Row>,
    /// Submissions and solutions.
    programs: Vec<Row>,
}

impl<'a> AuditView<'a> {
    pub fn new(findings: &'a Findings) -> Self {
        let broken = findings.broken.iter().map(|(id, error)| (id, error.clone().into())).collect();
        let mut view = Self { findings, broken, mistakes: Vec::new(), programs: Vec::new() };
        for audit in &findings.audits {
            for mistake in &audit.mistakes {
                view.mistakes.extend(Row::of_mistake(&view.name(audit, mistake), mistake));
            }
        }
        if let Some(class) = &findings.class {
            for member in &class.members {
                view.programs.extend(Row::of_member(member, class, &findings.added_for_class));
            }
        }
        view.programs.extend(findings.solutions.iter().map(Row::of_solution));
        view
    }

    fn name(&self, audit: &Audit, mistake: &AuditedMistake) -> String {
        match self.findings.audits.len() {
            1 => mistake.info.name.clone(),
            _ => format!("{}: {}", audit.variant, mistake.info.name),
        }
    }

    /// Those that get through come first.
    fn table(&self) -> Option<Table> {
        let mut rows = Vec::new();
        for audit in &self.findings.audits {
            for mistake in &audit.mistakes {
                let (level, words) = match &mistake.standing {
                    Standing::Caught { by } => (Level::Pass, some_of(by, IDS_SHOWN)),
                    Standing::GetsThrough { is_partly_caught, .. } => {
                        let by = if *is_partly_caught { "NOT ALWAYS" } else { "NOTHING" };
                        (Level::Failure, Inert::line(format!("{by}: {}", mistake.info.summary)))
                    }
                    Standing::Unknown(why) => {
                        (Level::Error, Inert::line(format!("UNKNOWN: {why}.")))
                    }
                    Standing::Harmless | Standing::Allowed => continue,
                };
                rows.push((level, vec![Inert::line(self.name(audit, mistake)), words]));
            }
        }
        rows.sort_by_key(|&(level, _)| level);
        let (header, (levels, rows)): (_, (_, Vec<_>)) =
            (vec!["mistake", "caught by"], rows.into_iter().unzip());
        (!rows.is_empty()).then_some(Table { text_columns: header.len(), header, rows, levels })
    }

    fn report_with<'s>(&'s self, mistakes: &'s [Row]) -> Report<'s> {
        let mut items = Vec::new();
        for (id, explanation) in &self.broken {
            items
                .push(Item { id: Some(id), ..Item::new(Level::Error, "error", Some(explanation)) });
        }
        items.extend(mistakes.iter().chain(&self.programs).map(Row::item));
        let findings = self.findings;
        let mut report = Report::new("audit", findings.is_success(), summary(findings), items);
        report.subject = (!findings.folder.is_empty()).then(|| Inert::line(&findings.folder));
        report.scores = self.table();
        report.notes = notes(findings);
        report
    }
}

impl View for AuditView<'_> {
    fn report(&self) -> Report<'_> {
        self.report_with(&self.mistakes)
    }

    /// A dozen pictures would push the table off the screen.
    fn for_terminal(&self) -> Report<'_> {
        self.report_with(&[])
    }

    fn json(&self) -> impl Serialize {
        Json::new(self.findings)
    }
}
