//! Case ids and their order.

use std::fmt::{self, Display};
use std::iter;

use serde::Serialize;

use crate::text::Inert;

/// A case file's path below `problems/`, without the extension and with `/`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct CaseId(String);

impl CaseId {
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    /// The id as it is, for paths and JSON. To show it, use `Display`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The folders that hold it, innermost first, ending with the top one: the empty string.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.rmatch_indices('/').map(|(slash, _)| &self.0[..slash]).chain(iter::once(""))
    }

    /// All that a filter may call it: the id and its folders.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        iter::once(self.as_str()).chain(self.folders())
    }
}

impl Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Inert::line(&self.0).fmt(f)
    }
}

/// Sorts 2 before 10 and keeps a folder together. Names that differ only in letter case end up
/// side by side.
pub fn natural_key(name: &str) -> Vec<u8> {
    let folded = name.to_lowercase();
    let mut key = Vec::with_capacity(3 * name.len() + 8);
    for run in folded.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().try_into().unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|&byte| if byte == b'/' { 1 } else { byte }));
        }
    }
    for tie_break in [&folded, name] {
        key.push(0);
        key.extend(tie_break.as_bytes());
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natural_order() {
        let huge = "a/99999999999999999999999";
        let sorted = ["a", "a/02", "a/2", "a/10", huge, "a/B", "a/b", "a/c", "a-1", "a1"];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, sorted);
    }
}
