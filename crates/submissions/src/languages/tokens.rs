//! Splits source into words, marks and literals, without its comments.

pub struct Syntax {
    pub line_comment: &'static str,
    /// What opens each kind, and what closes it.
    pub block_comments: &'static [(&'static str, &'static str)],
    /// The longest first. One of a single character ends with its line at the latest, so that a
    /// stray one does little harm.
    pub quotes: &'static [&'static str],
    pub has_escapes: bool,
}

impl Syntax {
    pub const LIKE_C: Self = Self {
        line_comment: "//",
        block_comments: &[("/*", "*/")],
        quotes: &["\"\"\"", "\"", "'"],
        has_escapes: true,
    };

    /// Slices of `source`. A literal keeps its quotes, so it never equals a word.
    pub fn tokens<'s>(&self, source: &'s str) -> Vec<&'s str> {
        let mut tokens = Vec::new();
        let mut rest = source.trim_start();
        while let Some(first) = rest.chars().next() {
            let after = match self.after_comment(rest) {
                Some(after) => after,
                None => {
                    let after = match self.quotes.iter().find(|quote| rest.starts_with(*quote)) {
                        Some(quote) => self.after_literal(&rest[quote.len()..], quote),
                        None if is_word_char(first) => rest.trim_start_matches(is_word_char),
                        None => &rest[first.len_utf8()..],
                    };
                    tokens.push(&rest[..rest.len() - after.len()]);
                    after
                }
            };
            rest = after.trim_start();
        }
        tokens
    }

    fn after_comment<'s>(&self, text: &'s str) -> Option<&'s str> {
        if text.starts_with(self.line_comment) {
            return Some(text.trim_start_matches(|c| c != '\n' && c != '\r'));
        }
        for (opening, closing) in self.block_comments {
            if let Some(comment) = text.strip_prefix(opening) {
                return Some(comment.split_once(closing).map_or("", |(_, after)| after));
            }
        }
        None
    }

    fn after_literal<'s>(&self, body: &'s str, quote: &str) -> &'s str {
        let mut chars = body.chars();
        loop {
            if let Some(after) = chars.as_str().strip_prefix(quote) {
                return after;
            }
            if quote.len() == 1 && chars.as_str().starts_with('\n') {
                return chars.as_str();
            }
            match chars.next() {
                Some('\\') if self.has_escapes => drop(chars.next()),
                Some(_) => {}
                None => return "",
            }
        }
    }
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_word_char)
}

pub fn has_any(tokens: &[&str], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(token))
}

pub fn has_sequence(tokens: &[&str], sequence: &[&str]) -> bool {
    tokens.windows(sequence.len()).any(|window| window == sequence)
}

/// Where a token begins in the `source` that it is a slice of.
pub fn offset(source: &str, token: &str) -> usize {
    token.as_ptr().addr() - source.as_ptr().addr()
}

/// The indices of the tokens that stand outside all braces.
pub fn outside_braces(tokens: &[&str]) -> Vec<usize> {
    let mut depth = 0_usize;
    let mut indices = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if depth == 0 => indices.push(index),
            _ => {}
        }
    }
    indices
}
