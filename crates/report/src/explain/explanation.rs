//! All that a report can show about one result.

use std::fmt::Display;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::text::Inert;

use super::picture::Picture;
use super::text_diff::TextDiff;

#[derive(Debug)]
pub struct Explanation {
    pub diagnostic: Diagnostic,
    pub diff: Option<TextDiff>,
    pub picture: Option<Picture>,
    /// Shown with the headline, even where the rest is left out.
    pub remarks: Vec<Remark>,
}

/// One line more, such as the next step.
#[derive(Debug)]
pub struct Remark {
    pub label: &'static str,
    pub text: Inert,
}

impl Explanation {
    pub fn new(diagnostic: Diagnostic, diff: Option<TextDiff>, picture: Option<Picture>) -> Self {
        Self { diagnostic, diff, picture, remarks: Vec::new() }
    }

    pub(crate) fn remark(&mut self, label: &'static str, text: impl Display) {
        self.remarks.push(Remark { label, text: Diagnostic::new(text).message });
    }

    /// All but the diff and the picture.
    pub fn words(&self) -> String {
        let mut words = self.diagnostic.to_string();
        for Remark { label, text } in &self.remarks {
            words += &format!("\n{label}: {text}");
        }
        words
    }
}

impl From<Diagnostic> for Explanation {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic, None, None)
    }
}
