//! The teacher's page. The marks are plain HTML; a script builds the rest from data, on demand.

use std::io::{self, Write};

use maud::{Markup, PreEscaped, html};

use crate::formats::web::{self, Policy};
use crate::views::{ClassPage, Report};

pub fn write(report: &Report, class: &ClassPage, out: &mut dyn Write) -> io::Result<()> {
    // Without a `<`, no text can end the script element.
    let data = serde_json::to_string(class)?.replace('<', "\\u003c");
    let body = html! {
        h1 { (class.title) }
        p.summary { (report.summary) }
        nav hidden {
            input #filter type="search" placeholder="Filter by name, verdict or note" aria-label="Filter";
            a #to-students href="#view=students" { "Students" }
            a #to-cases href="#view=cases" { "Cases" }
            output #shown {}
        }
        main tabindex="-1" {
            @match report.scores.as_ref().filter(|_| class.is_interactive) {
                Some(ranking) => (super::table(ranking)),
                None => (marks(class)),
            }
            noscript { p.note { "The failures need JavaScript." } }
        }
        @for note in &report.notes { p.note { (note) } }
        @if class.lacks_pictures {
            p.note { "To keep this page small, the pictures of the later cases are left out." }
        }
        script #data type="application/json" { (PreEscaped(data)) }
        @if class.is_interactive { script type="module" { (PreEscaped(include_str!("replay.js"))) } }
        script type="module" { (PreEscaped(include_str!("class.js"))) }
    };
    let title = format!("{}: {}", class.title, report.summary);
    let style = concat!(include_str!("page.css"), include_str!("class.css"));
    write!(out, "{}", web::page(Policy::OwnScripts, &title, style, &body))
}

fn marks(class: &ClassPage) -> Markup {
    html! {
        table {
            thead { tr { th.text { "student" } th { "score" } th { "failed" } } }
            tbody { @for student in &class.students { tr {
                td.text { (student.name) small { (student.remarks) } }
                td { (student.score) "/" (class.max_score) }
                td { (student.failures.len()) }
            } } }
        }
    }
}
