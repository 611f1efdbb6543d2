//! The reports that `--report` can ask for. A new one is a file in `formats`, and a kind here.

use std::io::{self, Write};
use std::str::FromStr;

use puzzle_base::root::Root;
use puzzle_base::text::choice;

use super::formats::{csv, feedback, github, gradescope, html, json, junit, markdown};
use super::views::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Json,
    Junit,
    Markdown,
    Html,
    Github,
    Csv,
    Gradebook,
    Gradescope,
    Feedback,
    Sources,
}

impl Kind {
    const ALL: [(&str, Self); 10] = [
        ("json", Self::Json),
        ("junit", Self::Junit),
        ("markdown", Self::Markdown),
        ("html", Self::Html),
        ("github", Self::Github),
        ("csv", Self::Csv),
        ("gradebook", Self::Gradebook),
        ("gradescope", Self::Gradescope),
        ("feedback", Self::Feedback),
        ("sources", Self::Sources),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.into_iter().find(|&(_, kind)| kind == self).map_or("", |(name, _)| name)
    }

    pub fn needs_marks(self) -> bool {
        matches!(
            self,
            Self::Csv | Self::Gradebook | Self::Gradescope | Self::Feedback | Self::Sources
        )
    }

    /// What comes first in a file, but not on standard output. Without a byte order mark, Excel
    /// would garble names like 学生 and José.
    pub fn start_of_file(self) -> &'static str {
        if self == Self::Csv { "\u{feff}" } else { "" }
    }

    pub fn write(self, view: &impl View, root: &Root, out: &mut dyn Write) -> io::Result<()> {
        let judged =
            || view.judged().ok_or_else(|| io::Error::other("this command gives no marks"));
        match self {
            Self::Json => json::write(&view.json(), out),
            Self::Junit => junit::write(&view.report(), out),
            Self::Markdown => markdown::write(&view.report(), out),
            Self::Html => match view.judged() {
                Some(judged) => html::class::write(&view.report(), &judged.class_page(), out),
                None => html::write(&view.report(), out),
            },
            Self::Github => github::write(&view.report(), root, out),
            Self::Csv => csv::write(&judged()?.marks(), out),
            Self::Gradebook => match judged()?.gradebook {
                Some(filled) => out.write_all(&filled.file),
                None => Err(io::Error::other("no gradebook was given")),
            },
            Self::Gradescope => gradescope::write(&judged()?.students(), out),
            Self::Feedback => out.write_all(&feedback::archive(&judged()?.students())?),
            Self::Sources => Err(io::Error::other("sources are a folder")),
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choice("report", name, &Self::ALL)
    }
}
