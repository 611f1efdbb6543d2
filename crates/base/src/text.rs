//! Text from cases, file names and programs, made safe to show.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use puzzle_core::host;
use serde::{Deserialize, Serialize};

/// Text that no terminal and no CI log will act on. Reports are built from nothing else.
///
/// Control characters become escapes like `\x1b`. GitHub's runner obeys `::` at the start of a
/// line and `##[` anywhere, so those get a backslash. Markup is left to each format's own escaping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Inert(String);

impl Inert {
    /// One line: a line break is shown as `\n`.
    pub fn line(text: impl Display) -> Self {
        let mut safe = String::new();
        push_line(&mut safe, &text.to_string());
        Self(safe)
    }

    /// Any number of lines.
    pub fn block(text: &str) -> Self {
        let mut safe = String::new();
        for (index, line) in text.lines().enumerate() {
            if index > 0 {
                safe.push('\n');
            }
            push_line(&mut safe, line);
        }
        Self(safe)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Text that is read back may have been edited. Escaping twice changes nothing.
impl From<String> for Inert {
    fn from(text: String) -> Self {
        Self::block(&text)
    }
}

impl Display for Inert {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

fn push_line(safe: &mut String, line: &str) {
    let command_start = line.len() - line.trim_start().len();
    for (at, c) in line.char_indices() {
        let starts_command = match c {
            ':' => at == command_start && line[at..].starts_with("::"),
            '[' => line[..at].ends_with("##"),
            _ => false,
        };
        let written = match c {
            '\t' => safe.write_char(' '),
            '\n' => safe.write_str("\\n"),
            _ if starts_command => write!(safe, "\\{c}"),
            _ if c.is_control() => write!(safe, "\\x{:02x}", c as u32),
            _ if is_treacherous(c) => write!(safe, "{}", c.escape_unicode()),
            _ => safe.write_char(c),
        };
        debug_assert!(written.is_ok(), "writing to a String cannot fail");
    }
}

/// Characters that reorder text or break lines unseen, and two that XML forbids.
pub fn is_treacherous(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// At most `most` characters of `text`, with `…` where it was cut.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The one of `choices` that is called `name`. The error suggests the nearest.
pub fn choice<T: Copy>(noun: &str, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    match choices.iter().find(|(known, _)| *known == name) {
        Some(&(_, chosen)) => Ok(chosen),
        None => Err(host::unknown(noun, name, &Vec::from_iter(choices.iter().map(|it| it.0)))),
    }
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number of bytes in MiB, to three decimals.
pub fn mebibytes(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 1e3).round() / 1e3
}

/// `text` with LF line ends and without its final one: the form in which outputs are compared.
pub fn comparable(text: &str) -> Cow<'_, str> {
    let text = text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_workflow_commands_are_defused() {
        let hostile = "\x1b[31m\0\u{9b}\u{202e}a\rb\n  ::add-mask::x\nx ###[error]y::z";
        let safe = "\\x1b[31m\\x00\\x9b\\u{202e}a\\x0db\n  \\::add-mask::x\nx ###\\[error]y::z";
        assert_eq!(Inert::block(hostile).as_str(), safe);
        assert_eq!(Inert::block(safe).as_str(), safe);
        assert_eq!(Inert::line("a\n::b").as_str(), "a\\n::b");
    }

    #[test]
    fn comparison_forgives_line_ends_and_nothing_more() {
        assert_eq!(comparable("a\r\nb\r\n"), "a\nb");
        assert_eq!(comparable("a \n\n"), "a \n");
        assert_eq!(comparable("a\r"), "a\r");
    }
}
