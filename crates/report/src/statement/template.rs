//! Markdown with fields such as `{{input}}`.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Tag};
use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode;
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::{has_extension, slashed};
use puzzle_base::root::Root;
use puzzle_core::host;

use super::fields::Fields;
use super::parser;
use crate::formats::web::data_url;

const FIELDS: [&str; 6] = ["rules", "input", "output", "bounds", "limits", "samples"];
const IMAGES: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("svg", "image/svg+xml"),
];

pub struct Template {
    /// From the root.
    path: String,
    text: String,
}

/// Each format has its own way with samples.
pub enum Part {
    Markdown(String),
    Samples,
}

impl Part {
    pub fn markdown(&self) -> Option<&str> {
        match self {
            Self::Markdown(text) => Some(text),
            Self::Samples => None,
        }
    }
}

impl Template {
    /// It has a section for each field that is not empty.
    pub fn usual(title: &str, fields: &Fields) -> Self {
        let mut text = format!("# {title}\n\n{{{{rules}}}}\n");
        for (heading, field, is_empty) in [
            ("Input", "input", fields.input.is_empty()),
            ("Output", "output", fields.output.is_empty()),
            ("Bounds", "bounds", fields.bounds.is_empty()),
            ("Limits", "limits", false),
            ("Samples", "samples", fields.samples.is_empty()),
        ] {
            if !is_empty {
                text += &format!("\n## {heading}\n\n{{{{{field}}}}}\n");
            }
        }
        Self { path: "<title>".to_owned(), text }
    }

    /// `None` if there is no such file.
    pub fn read(root: &Root, path: &Path) -> Result<Option<Self>> {
        if root.join(path).symlink_metadata().is_err() {
            return Ok(None);
        }
        let bytes = read(root, path).map_err(|error| Diagnostic::io("read", path, &error))?;
        let text = decode(&bytes, None).text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Some(Self { path: slashed(path), text }))
    }

    /// Code is left as it is, and raw HTML becomes text.
    pub fn fill(&self, fields: &Fields) -> Result<Vec<Part>> {
        let (mut parts, mut filled, mut copied) = (Vec::new(), String::new(), 0);
        for span in self.fields() {
            filled += &self.text[copied..span.start];
            copied = span.end;
            let name = self.text[span.start + 2..span.end - 2].trim();
            filled += match name.to_lowercase().as_str() {
                "rules" => &fields.rules,
                "input" => &fields.input,
                "output" => &fields.output,
                "bounds" => &fields.bounds,
                "limits" => &fields.limits,
                "samples" => {
                    parts.extend([Part::Markdown(without_html(&filled)), Part::Samples]);
                    filled.clear();
                    continue;
                }
                _ => return Err(self.error(span.clone(), &host::unknown("field", name, &FIELDS))),
            };
        }
        parts.push(Part::Markdown(without_html(&(filled + &self.text[copied..]))));
        Ok(parts)
    }

    /// With their braces. What is no word, such as `{{1, 2}}`, is no field.
    fn fields(&self) -> Vec<Range<usize>> {
        let is_code =
            |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
        let events = parser(&self.text).into_offset_iter();
        let code = Vec::from_iter(events.filter(|(event, _)| is_code(event)).map(|(_, span)| span));
        let mut spans = Vec::new();
        for (start, _) in self.text.match_indices("{{") {
            let rest = &self.text[start + 2..];
            let length = rest
                .find(|c: char| !c.is_alphanumeric() && !"_- ".contains(c))
                .unwrap_or(rest.len());
            let is_in_code = code
                .get(code.partition_point(|it| it.end <= start))
                .is_some_and(|it| it.start <= start);
            if rest.trim_start_matches(' ').starts_with(char::is_alphabetic)
                && rest[length..].starts_with("}}")
                && !is_in_code
            {
                spans.push(start..start + length + 4);
            }
        }
        spans
    }

    /// By what the text calls them, as addresses that hold them. They lie in or near `folder`.
    pub fn images(&self, root: &Root, folder: &Path) -> Result<HashMap<String, String>> {
        let mut images = HashMap::new();
        for (event, span) in parser(&self.text).into_offset_iter() {
            let Event::Start(Tag::Image { dest_url: name, .. }) = event else { continue };
            let path = folder.join(&*name);
            let kind = IMAGES.iter().find(|(extension, _)| has_extension(&path, extension));
            let Some((_, media_type)) = kind.filter(|_| !name.contains("://")) else {
                let why = "a statement loads nothing, so an image is a PNG, JPEG, GIF or SVG file in the root";
                return Err(self.error(span, why));
            };
            let bytes = read(root, &path)
                .map_err(|error| self.error(span, &format!("cannot read {name}: {error}")))?;
            images.insert(name.to_string(), data_url(media_type, &bytes));
        }
        Ok(images)
    }

    fn error(&self, span: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic::at_span(&self.path, &self.text, span, message)
    }
}

fn read(root: &Root, path: &Path) -> std::io::Result<Vec<u8>> {
    files::read(&root.confine(path)?, SizeLimit::CASE)
}

/// So that no platform into which it is pasted takes any of it for markup either.
fn without_html(markdown: &str) -> String {
    let (mut safe, mut copied) = (String::new(), 0);
    for (event, span) in parser(markdown).into_offset_iter() {
        if matches!(event, Event::Html(_) | Event::InlineHtml(_)) && span.start >= copied {
            safe += &markdown[copied..span.start];
            safe += &markdown[span.clone()].replace('<', "&lt;");
            copied = span.end;
        }
    }
    safe + &markdown[copied..]
}
