//! Text with `{fields}` in it.

use puzzle_core::host;

use super::fault::Fault;
use super::shapes::At;
use crate::rules::Piece;

/// One key's template, which can point at its own fields.
pub struct Template<'a, F> {
    pub pieces: Vec<Piece<F>>,
    /// Each field, with its braces.
    written: Vec<String>,
    key: &'static str,
    value: &'a At<String>,
    file: &'a str,
}

impl<'a> Template<'a, String> {
    /// Of whole lines, whose last line end is implied.
    pub fn of_lines(
        file: &'a str,
        key: &'static str,
        value: &'a At<String>,
    ) -> Result<Self, Fault> {
        let text = value.replace("\r\n", "\n");
        Self::empty(file, key, value).read(text.strip_suffix('\n').unwrap_or(&text))
    }

    pub fn new(file: &'a str, key: &'static str, value: &'a At<String>) -> Result<Self, Fault> {
        Self::empty(file, key, value).read(&value.replace("\r\n", "\n"))
    }

    fn empty(file: &'a str, key: &'static str, value: &'a At<String>) -> Self {
        Self { pieces: Vec::new(), written: Vec::new(), key, value, file }
    }

    fn read(mut self, mut rest: &str) -> Result<Self, Fault> {
        while let Some(brace) = rest.find(['{', '}']) {
            self.push_text(&rest[..brace]);
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                self.push_text(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let closed = rest.strip_prefix('{').and_then(|after| after.split_once('}'));
            let Some((name, after)) = closed.filter(|(name, _)| !name.contains(['{', '\n'])) else {
                let (brace, line) = (&rest[..1], rest.lines().next().unwrap_or(rest));
                let message = format!(
                    "this `{brace}` has no partner; write `{brace}{brace}` for the brace itself"
                );
                return Err(self.fault_at_text(line, message));
            };
            self.pieces.push(Piece::Field(name.to_owned()));
            self.written.push(format!("{{{name}}}"));
            rest = after;
        }
        self.push_text(rest);
        Ok(self)
    }

    /// Gives each field the `meaning` of what is between its braces.
    pub fn resolve<F>(
        self,
        mut meaning: impl FnMut(&Self, &str) -> Result<F, Fault>,
    ) -> Result<Template<'a, F>, Fault> {
        let mut pieces = Vec::new();
        for piece in &self.pieces {
            pieces.push(match piece {
                Piece::Text(text) => Piece::Text(text.clone()),
                Piece::Field(name) => Piece::Field(meaning(&self, name)?),
            });
        }
        let Self { written, key, value, file, .. } = self;
        Ok(Template { pieces, written, key, value, file })
    }

    /// The field called `name`, of those that are `known`.
    pub fn look_up<F: Copy>(&self, name: &str, known: &[(&str, F)]) -> Result<F, Fault> {
        let found = known.iter().find(|(known, _)| *known == name).map(|&(_, field)| field);
        found.ok_or_else(|| self.unknown(name, &Vec::from_iter(known.iter().map(|it| it.0))))
    }

    pub fn unknown(&self, name: &str, known: &[&str]) -> Fault {
        let message = host::unknown(&format!("`{}` field", self.key), name, known);
        self.fault_at_text(&format!("{{{name}}}"), message)
    }

    fn push_text(&mut self, more: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Text(text)) => *text += more,
            _ if more.is_empty() => {}
            _ => self.pieces.push(Piece::Text(more.to_owned())),
        }
    }
}

impl<F: Copy + PartialEq> Template<'_, F> {
    pub fn fields(&self) -> impl Iterator<Item = F> {
        self.pieces
            .iter()
            .filter_map(|it| if let Piece::Field(field) = it { Some(*field) } else { None })
    }

    /// With its braces.
    pub fn written(&self, field: F) -> &str {
        self.fields().position(|other| other == field).map_or("", |index| &self.written[index])
    }

    pub fn position(&self, field: F) -> Option<usize> {
        self.pieces.iter().position(|piece| *piece == Piece::Field(field))
    }

    pub fn has(&self, field: F) -> bool {
        self.position(field).is_some()
    }

    pub fn refuse_repeats(&self, fields: impl IntoIterator<Item = F>) -> Result<(), Fault> {
        for field in fields {
            if self.pieces.iter().filter(|&piece| *piece == Piece::Field(field)).count() > 1 {
                let message = format!("`{}` has {} more than once", self.key, self.written(field));
                return Err(self.fault_at(field, message));
            }
        }
        Ok(())
    }

    /// Refuses a field that touches another's digits. `edges` says whether a field begins, and
    /// whether it ends, with a digit; or `None` if it may be empty.
    pub fn refuse_joined_digits(
        &self,
        edges: impl Fn(F) -> Option<[bool; 2]>,
    ) -> Result<(), Fault> {
        let mut last_field = None;
        let mut is_after_digit = false;
        for piece in &self.pieces {
            let [begins, ends] = match *piece {
                Piece::Text(ref text) => digit_edges(text),
                Piece::Field(field) => {
                    last_field = Some(field);
                    let Some(edges) = edges(field) else { continue };
                    edges
                }
            };
            if let Some(field) = last_field.filter(|_| is_after_digit && begins) {
                let message = format!(
                    "{} runs into the digits next to it; put a space or a sign between them",
                    self.written(field)
                );
                return Err(self.fault_at(field, message));
            }
            is_after_digit = ends;
        }
        Ok(())
    }

    pub fn fault_at(&self, field: F, message: impl Into<String>) -> Fault {
        self.fault_at_text(self.written(field), message)
    }
}

impl<F> Template<'_, F> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::at(self.value, message)
    }

    fn fault_at_text(&self, text: &str, message: impl Into<String>) -> Fault {
        self.fault(message).within(self.file, text, 0..text.len())
    }
}

/// Whether `text` begins, and whether it ends, with a digit.
pub fn digit_edges(text: &str) -> [bool; 2] {
    [text.bytes().next(), text.bytes().last()].map(|byte| byte.is_some_and(|b| b.is_ascii_digit()))
}
