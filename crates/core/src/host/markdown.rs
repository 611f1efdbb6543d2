//! Users' text within Markdown, where it must stay text.

/// A code span, whatever backquotes `text` has.
pub fn code(text: &str) -> String {
    let fence = "`".repeat(longest_run(text) + 1);
    let padding = if text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A code block, with its last line end.
pub fn block(text: &str) -> String {
    let fence = "`".repeat(longest_run(text).max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", text.strip_suffix('\n').unwrap_or(text))
}

/// For within a line.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if "\\`*_[]<>&|~#$".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

/// "a, b and c", with `conjunction` for "and".
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    match &Vec::from_iter(items.iter().map(AsRef::as_ref))[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        few => few.concat(),
    }
}

/// `words` with a capital and a full stop.
pub fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

fn longest_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_ends_its_span_or_its_block() {
        assert_eq!(code("a"), "`a`");
        assert_eq!(code("`"), "`` ` ``");
        assert_eq!(block("```\n"), "````text\n```\n````\n");
        assert_eq!(escaped("<b>*"), "\\<b\\>\\*");
    }
}
