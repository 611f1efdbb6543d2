//! Case ids.

use std::fmt::{self, Display};
use std::iter;

use puzzle_base::text::Inert;
use serde::Serialize;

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

    /// The innermost folder that holds it.
    pub fn folder(&self) -> &str {
        self.folders().next().unwrap_or_default()
    }

    /// The folders that hold it, innermost first, ending with the top one: the empty string.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.rmatch_indices('/').map(|(slash, _)| &self.0[..slash]).chain(iter::once(""))
    }

    /// Whether it is in or below `folder`.
    pub fn is_in(&self, folder: &str) -> bool {
        self.folders().any(|own| own == folder)
    }

    /// All that a filter may call it: the id and its folders.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        iter::once(self.as_str()).chain(self.folders())
    }
}

/// The innermost folder that holds all of `ids`.
pub fn common_folder<'i>(ids: impl Iterator<Item = &'i CaseId> + Clone) -> &'i str {
    let holds_all = |folder: &&str| ids.clone().all(|id| id.is_in(folder));
    ids.clone().next().and_then(|first| first.folders().find(holds_all)).unwrap_or_default()
}

/// "a, b and 3 more".
pub fn some_of(ids: &[CaseId], most: usize) -> Inert {
    let shown: Vec<_> = ids.iter().take(most).map(CaseId::as_str).collect();
    match ids.len() - shown.len() {
        0 => Inert::line(shown.join(", ")),
        more => Inert::line(format_args!("{} and {more} more", shown.join(", "))),
    }
}

impl Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Inert::line(&self.0).fmt(f)
    }
}
