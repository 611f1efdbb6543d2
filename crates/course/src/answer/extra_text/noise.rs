//! Takes out text that could pass for an answer, but is known to be none.

use std::borrow::Cow;

/// One line this short that equals the input's last may do so by chance.
const MIN_LONE_ECHO: usize = 3;

/// Colours and "clear the screen" hold numbers and brackets.
pub fn without_escapes(output: &str) -> Cow<'_, str> {
    let mut parts = output.split("\x1b[");
    let mut plain = Cow::Borrowed(parts.next().unwrap_or_default());
    for part in parts {
        let command = part.trim_start_matches(|c: char| c.is_ascii_digit() || ";?".contains(c));
        let after = command.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(command);
        plain.to_mut().push_str(after);
    }
    plain
}

/// An echo is the input's last lines in their order, each perhaps after a prompt, which stays.
pub fn without_echo(output: &str, input: &str) -> String {
    let mut lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let input: Vec<_> = input.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut end = lines.len();
    while end > 0 {
        let pairs = lines[..end].iter().rev().zip(input.iter().rev());
        let count = pairs.take_while(|(line, given)| repeats(line, given)).count();
        let echo = &mut lines[end - count..end];
        if is_beyond_chance(echo) {
            for line in echo {
                *line = split_prompt(line).0;
            }
            end -= count;
        } else {
            // An answer may equal the last line of the echo above it, so only one line is passed.
            end -= count.saturating_sub(1).max(1);
        }
    }
    lines.join("\n")
}

/// A few lone digits may just as well be a list of guesses.
fn is_beyond_chance(echo: &[&str]) -> bool {
    let least = if echo.len() == 1 { MIN_LONE_ECHO } else { 2 };
    echo.iter().any(|line| content(split_prompt(line).1).count() >= least)
}

fn repeats(line: &str, given: &str) -> bool {
    content(split_prompt(line).1).eq(content(given))
}

pub fn split_prompt(line: &str) -> (&str, &str) {
    let after = line.rsplit([':', '：', '?']).next().unwrap_or_default();
    line.split_at(line.len() - after.len())
}

/// What stays the same when a row is printed packed, spaced or as a list.
fn content(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '[' | ']' | ',' | '\''))
}
