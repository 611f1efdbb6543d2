//! The reports that `--report` can ask for. A new one is a file in `formats`, and a kind here.

use std::io::{self, Write};
use std::str::FromStr;

use puzzle_base::root::Root;
use puzzle_core::host;

use super::formats::{csv, github, gradescope, html, json, junit, markdown};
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
}

impl Kind {
    const ALL: [Self; 9] = [
        Self::Json,
        Self::Junit,
        Self::Markdown,
        Self::Html,
        Self::Github,
        Self::Csv,
        Self::Gradebook,
        Self::Gradescope,
        Self::Feedback,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Junit => "junit",
            Self::Markdown => "markdown",
            Self::Html => "html",
            Self::Github => "github",
            Self::Csv => "csv",
            Self::Gradebook => "gradebook",
            Self::Gradescope => "gradescope",
            Self::Feedback => "feedback",
        }
    }

    pub fn needs_marks(self) -> bool {
        matches!(self, Self::Csv | Self::Gradebook | Self::Gradescope | Self::Feedback)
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
            Self::Feedback => Err(io::Error::other("feedback is a folder of pages")),
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match Self::ALL.into_iter().find(|kind| kind.name() == name) {
            Some(kind) => Ok(kind),
            None => Err(host::unknown("report", name, &Self::ALL.map(Self::name))),
        }
    }
}
