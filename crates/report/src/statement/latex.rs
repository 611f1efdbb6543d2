//! The statement for a Kattis package, whose judge adds the title's style and the samples.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::parser;
use super::template::Part;

pub fn document(title: &str, parts: &[Part]) -> String {
    let mut writer = Writer::default();
    for part in parts {
        match part {
            Part::Markdown(text) => parser(text).for_each(|event| writer.take(event)),
            // Their heading goes with them.
            Part::Samples => {
                writer.latex.truncate(writer.bare_heading.take().unwrap_or(usize::MAX))
            }
        }
    }
    format!("\\problemname{{{}}}\n\n{}\n", escaped(title), writer.latex.trim())
}

#[derive(Default)]
struct Writer {
    latex: String,
    /// Where the last heading begins, if nothing has come after it.
    bare_heading: Option<usize>,
    has_title: bool,
    is_in_block: bool,
    is_first_cell: bool,
}

impl Writer {
    fn take(&mut self, event: Event) {
        let text = match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => self.end(tag).to_owned(),
            // Not `verbatim`, which a text could end.
            Event::Text(text) if self.is_in_block => {
                let lines = text.lines().map(|line| escaped(line).replace(' ', "~"));
                lines.map(|line| format!("\\texttt{{{line}~}}\\\\\n")).collect()
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&text),
            Event::Code(text) => format!("\\texttt{{{}}}", escaped(&text)),
            Event::SoftBreak => "\n".to_owned(),
            _ => "\n\n".to_owned(),
        };
        self.latex += &text;
    }

    fn start(&mut self, tag: &Tag) -> String {
        if matches!(tag, Tag::Paragraph | Tag::List(_) | Tag::CodeBlock(_) | Tag::Table(_)) {
            self.bare_heading = None;
        }
        let opening = match tag {
            Tag::Heading { level, .. } => {
                self.bare_heading = Some(self.latex.len());
                if *level <= HeadingLevel::H2 { "\\section*{" } else { "\\subsection*{" }
            }
            Tag::CodeBlock(_) => {
                self.is_in_block = true;
                "\\begin{flushleft}\n"
            }
            Tag::List(None) => "\\begin{itemize}\n",
            Tag::List(Some(_)) => "\\begin{enumerate}\n",
            Tag::Item => "\\item{} ",
            Tag::Emphasis => "\\emph{",
            Tag::Strong => "\\textbf{",
            Tag::Table(columns) => {
                return format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()));
            }
            Tag::TableHead | Tag::TableRow => {
                self.is_first_cell = true;
                ""
            }
            Tag::TableCell if !std::mem::take(&mut self.is_first_cell) => " & ",
            _ => "",
        };
        opening.to_owned()
    }

    fn end(&mut self, tag: TagEnd) -> &'static str {
        match tag {
            TagEnd::Heading(HeadingLevel::H1) if !self.has_title => {
                self.has_title = true;
                self.latex.truncate(self.bare_heading.take().unwrap_or(usize::MAX));
                ""
            }
            TagEnd::Heading(_) => "}\n\n",
            TagEnd::CodeBlock => {
                self.is_in_block = false;
                self.latex.truncate(self.latex.strip_suffix("\\\\\n").map_or(usize::MAX, str::len));
                "\n\\end{flushleft}\n\n"
            }
            TagEnd::List(false) => "\\end{itemize}\n\n",
            TagEnd::List(true) => "\\end{enumerate}\n\n",
            TagEnd::Paragraph => "\n\n",
            TagEnd::Item => "\n",
            TagEnd::Emphasis | TagEnd::Strong => "}",
            TagEnd::Table => "\\end{tabular}\n\n",
            TagEnd::TableHead | TagEnd::TableRow => " \\\\{}\n",
            _ => "",
        }
    }
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            '\\' => latex += "\\textbackslash{}",
            '^' => latex += "\\textasciicircum{}",
            '~' => latex += "\\textasciitilde{}",
            '<' | '>' | '|' => latex.extend(['$', c, '$']),
            // Two would become a dash.
            '-' if latex.ends_with('-') => latex += "{}-",
            '≤' => latex += "$\\le$",
            '≥' => latex += "$\\ge$",
            '×' => latex += "$\\times$",
            '√' => latex += "$\\surd$",
            '−' => latex += "$-$",
            _ if c.is_control() => latex.push(' '),
            _ => latex.push(c),
        }
    }
    latex
}
