//! JUnit XML, for CI servers.

use std::io::{self, Write};
use std::time::Duration;

use puzzle_base::text::{Inert, clip};
use quick_xml::events::BytesText;

use super::plain;
use crate::explain::picture::MAX_PICTURES;
use crate::views::{Item, Level, Report};

/// With this, 100,000 failures stay near GitLab's limit of 30 MB a file.
const MAX_MESSAGE_CHARS: usize = 160;

type Xml<'a> = quick_xml::Writer<&'a mut dyn Write>;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let (mut xml, name) =
        (Xml::new_with_indent(out, b' ', 4), format!("grader {}", report.command));
    write_group(&mut xml, "testsuites", &name, &report.items, |xml| write_suites(report, xml))?;
    writeln!(xml.into_inner())
}

/// One for each submission.
fn write_suites(report: &Report, xml: &mut Xml) -> io::Result<()> {
    if report.items.is_empty() {
        return write_group(xml, "testsuite", report.command, &[], |xml| {
            write_skipped(report, xml)
        });
    }
    // Notes are on the whole run, and only a suite has a place for them.
    let mut remarks: Vec<_> = report.notes.iter().map(Inert::to_string).collect();
    let mut explained = 0;
    for items in report.items.chunk_by(|a, b| a.submission == b.submission) {
        let name = Inert::line(items[0].submission.unwrap_or(report.command));
        write_group(xml, "testsuite", name.as_str(), items, |xml| {
            for item in items {
                explained += usize::from(item.explanation.is_some());
                write_case(item, report.command, explained <= MAX_PICTURES, xml)?;
            }
            if explained > MAX_PICTURES {
                remarks
                    .push(format!("Details are left out after the first {MAX_PICTURES} findings."));
            }
            if remarks.is_empty() { Ok(()) } else { write_output(&remarks.join("\n"), xml) }
        })?;
        remarks.clear();
    }
    Ok(())
}

fn write_group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    items: &[Item],
    contents: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let count = |level| items.iter().filter(|item| item.level == level).count().to_string();
    let (failures, errors) = (count(Level::Failure), count(Level::Error));
    let mut counts = [("failures", &*failures), ("errors", &*errors)];
    if tag == "testsuite" {
        counts.reverse();
    }
    let group = xml.create_element(tag).with_attributes([
        ("name", name),
        ("tests", &items.len().max(1).to_string()),
        ("skipped", if items.is_empty() { "1" } else { "0" }),
        counts[0],
        counts[1],
        ("time", &seconds(items.iter().filter_map(|item| item.duration).sum())),
    ]);
    group.write_inner_content(contents).map(drop)
}

/// Jenkins fails a build whose report has no test case, so an empty one gets this.
fn write_skipped(report: &Report, xml: &mut Xml) -> io::Result<()> {
    let attributes = [("name", "no cases"), ("classname", report.command), ("time", "0.000")];
    xml.create_element("testcase").with_attributes(attributes).write_inner_content(|xml| {
        let message = ("message", report.summary.as_str());
        xml.create_element("skipped").with_attribute(message).write_empty().map(drop)
    })?;
    Ok(())
}

fn write_case(item: &Item, command: &str, with_details: bool, xml: &mut Xml) -> io::Result<()> {
    let mut case = xml.create_element("testcase").with_attributes([
        ("name", &*item.id.map_or("build".to_owned(), ToString::to_string)),
        ("classname", class_name(item, command).as_str()),
        ("time", &seconds(item.duration.unwrap_or_default())),
    ]);
    if let Some(file) = &item.file {
        case = case.with_attribute(("file", Inert::line(file).as_str()));
    }
    match (item.level, item.explanation.filter(|_| with_details).map(plain::in_full)) {
        (Level::Error | Level::Failure, details) => {
            case.write_inner_content(|xml| write_failure(item, details.as_deref(), xml))?
        }
        (Level::Notice, Some(details)) => case
            .write_inner_content(|xml| write_output(&format!("{}: {details}", item.label), xml))?,
        _ => case.write_empty()?,
    };
    Ok(())
}

fn write_failure(item: &Item, details: Option<&str>, xml: &mut Xml) -> io::Result<()> {
    let tag = if item.level == Level::Error { "error" } else { "failure" };
    let failure = xml.create_element(tag).with_attributes([
        ("message", &*clip(item.headline().as_str(), MAX_MESSAGE_CHARS)),
        ("type", &item.label),
    ]);
    match details {
        Some(details) => failure.write_text_content(BytesText::new(details)).map(drop),
        None => failure.write_empty().map(drop),
    }
}

fn write_output(text: &str, xml: &mut Xml) -> io::Result<()> {
    xml.create_element("system-out").write_text_content(BytesText::new(text)).map(drop)
}

/// Jenkins splits this at its last dot, into a package and a class. With the command last, a
/// submission is a package under its whole name, and `ada.py` is no class called `py`.
fn class_name(item: &Item, command: &str) -> Inert {
    match item.submission {
        Some(submission) => Inert::line(format_args!("{submission}.{command}")),
        None => Inert::line(command),
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
