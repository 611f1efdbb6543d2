//! An explanation as plain text, for formats that have nothing richer.

use crate::explain::Explanation;

pub fn without_picture(explanation: &Explanation) -> String {
    match &explanation.diff {
        Some(diff) => format!("{}\n\n{}", explanation.words(), diff.plain()),
        None => explanation.words(),
    }
}

pub fn in_full(explanation: &Explanation) -> String {
    match &explanation.picture {
        Some(picture) => format!("{}\n\n{}", without_picture(explanation), picture.plain()),
        None => without_picture(explanation),
    }
}
