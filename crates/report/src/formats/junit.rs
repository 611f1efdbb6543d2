//! JUnit XML, for CI servers.

use std::io::{self, Write};
use std::time::Duration;

use puzzle_base::text::{Inert, clip};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::plain;
use crate::explain::picture::MAX_PICTURES;
use crate::views::{Item, Level, Report};

/// With this, 100,000 failures stay near GitLab's limit of 30 MB a file.
const MAX_MESSAGE_CHARS: usize = 160;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = quick_junit::Report::new(format!("grader {}", report.command));
    let mut explained = 0;
    for items in report.items.chunk_by(|a, b| a.submission == b.submission) {
        let name = Inert::line(items[0].submission.unwrap_or(report.command));
        let mut suite = TestSuite::new(name.as_str());
        suite.set_time(total_time(items));
        for item in items {
            explained += usize::from(item.explanation.is_some());
            suite.add_test_case(test_case(item, report.command, explained <= MAX_PICTURES));
        }
        // Notes are on the whole run, and only a suite has a place for them.
        let notes = report.notes.iter().filter(|_| xml.test_suites.is_empty());
        let mut remarks: Vec<_> = notes.map(Inert::to_string).collect();
        if explained > MAX_PICTURES {
            remarks.push(format!("Details are left out after the first {MAX_PICTURES} findings."));
        }
        if !remarks.is_empty() {
            suite.set_system_out(remarks.join("\n"));
        }
        xml.add_test_suite(suite);
    }
    if report.items.is_empty() {
        xml.add_test_suite(empty_suite(report));
    }
    xml.set_time(total_time(&report.items));
    // Through memory, so that a closed pipe is still known as one.
    writeln!(out, "{}", xml.to_string().map_err(io::Error::other)?.trim_end())
}

fn total_time(items: &[Item]) -> Duration {
    items.iter().filter_map(|item| item.duration).sum()
}

/// Jenkins fails a build whose report has no test case, so this has one that is skipped.
fn empty_suite(report: &Report) -> TestSuite {
    let mut status = TestCaseStatus::skipped();
    status.set_message(report.summary.as_str());
    let mut case = TestCase::new("no cases", status);
    case.set_classname(report.command).set_time(Duration::ZERO);
    let mut suite = TestSuite::new(report.command);
    suite.set_time(Duration::ZERO).add_test_case(case);
    suite
}

/// Jenkins splits this at its last dot, into a package and a class. With the command last, a
/// submission is a package under its whole name, and `ada.py` is no class called `py`.
fn class_name(item: &Item, command: &str) -> Inert {
    match item.submission {
        Some(submission) => Inert::line(format_args!("{submission}.{command}")),
        None => Inert::line(command),
    }
}

fn test_case(item: &Item, command: &str, with_details: bool) -> TestCase {
    let details = item.explanation.filter(|_| with_details).map(plain::in_full);
    let mut status = match item.level {
        Level::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        Level::Failure => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Level::Notice | Level::Pass => TestCaseStatus::success(),
    };
    // A success ignores these.
    status.set_type(&*item.label);
    status.set_message(&*clip(item.headline().as_str(), MAX_MESSAGE_CHARS));
    if let Some(details) = &details {
        status.set_description(details);
    }

    let mut case = TestCase::new(item.id.map_or("build".to_owned(), ToString::to_string), status);
    case.set_classname(class_name(item, command).as_str());
    case.set_time(item.duration.unwrap_or_default());
    if let Some(file) = &item.file {
        case.extra.insert("file".into(), Inert::line(file).as_str().into());
    }
    if let (Level::Notice, Some(details)) = (item.level, details) {
        case.set_system_out(format!("{}: {details}", item.label));
    }
    case
}
