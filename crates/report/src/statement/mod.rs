//! A problem's statement. It is made from the variant and the set, so it cannot disagree with the
//! judge.
//!
//! ```text
//! fields ──> template, ours or the teacher's ──> Markdown ──> HTML, LaTeX
//! ```

mod fields;
mod html;
mod latex;
mod template;

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use puzzle_base::diagnostic::Result;
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_core::host::markdown::{block, escaped};
use puzzle_course::Marking;
use puzzle_exchange::package::{Problem, Statement};
use puzzle_submissions::Settings;

use self::fields::{Fields, Sample};
use self::template::{Part, Template};

/// The teacher's own wording, in a set's folder.
pub const OWN_FILE: &str = "statement.md";

pub struct Source<'a> {
    pub root: &'a Root,
    /// A folder of ids.
    pub set: &'a str,
    pub problem: &'a Problem<'a>,
    /// In place of the variant's summary.
    pub title: Option<&'a str>,
    /// Whether this grader will judge it, so that `grader.toml` and `[marking]` hold.
    pub is_judged_here: bool,
}

impl Source<'_> {
    /// Whether neither the variant nor the teacher says what a program has to do.
    pub fn lacks_task(&self) -> bool {
        let description = self.problem.cases[0].test.reference.puzzle().describe();
        description.is_none_or(|it| it.rules.is_empty())
            && !self.root.join(PROBLEMS).join(self.set).join(OWN_FILE).exists()
    }

    pub fn statement(&self) -> Result<Statement> {
        let settings = Settings::read(Some(self.root).filter(|_| self.is_judged_here))?;
        let marking = if self.is_judged_here { &self.problem.marking } else { &Marking::default() };
        let fields = Fields::of(self.problem, &settings, marking)?;
        // A variant with no solver knows nothing of what is asked.
        let variant = self.problem.setup.variant;
        let title = self.title.unwrap_or(if variant.takes_answer() {
            self.set
        } else {
            &variant.info().summary
        });
        let folder = Path::new(PROBLEMS).join(self.set);
        let template = match Template::read(self.root, &folder.join(OWN_FILE))? {
            Some(own) => own,
            None => Template::usual(&escaped(title), &fields),
        };
        let parts = template.fill(&fields)?;
        let heading = parts.iter().find_map(|part| first_heading(part.markdown()?));
        let title = self.title.or(heading.as_deref()).unwrap_or(title);
        Ok(Statement {
            html: html::page(title, &parts, &fields.samples, &template.images(self.root, &folder)?),
            markdown: markdown(&parts, &fields.samples),
            latex: latex::document(title, &parts),
        })
    }
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

fn first_heading(markdown: &str) -> Option<String> {
    let is_title = |event: &Event| {
        matches!(event, Event::Start(Tag::Heading { level: pulldown_cmark::HeadingLevel::H1, .. }))
    };
    let mut words = String::new();
    for event in parser(markdown).skip_while(|event| !is_title(event)) {
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => return Some(words),
            _ => {}
        }
    }
    None
}

fn markdown(parts: &[Part], samples: &[Sample]) -> String {
    let mut pieces = Vec::new();
    for part in parts {
        if let Some(text) = part.markdown() {
            pieces.push(text.trim_matches('\n').to_owned());
            continue;
        }
        for (number, Sample { input, answer, picture }) in (1..).zip(samples) {
            pieces.push(format!(
                "**Input {number}**\n\n{}\n**Output {number}**\n\n{}",
                block(input),
                block(answer).trim_end()
            ));
            pieces.extend(
                picture
                    .as_ref()
                    .map(|it| format!("**Picture {number}**\n\n{}", block(&it.plain()).trim_end())),
            );
        }
    }
    pieces.retain(|piece| !piece.trim().is_empty());
    pieces.join("\n\n") + "\n"
}
