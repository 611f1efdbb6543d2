//! An explanation as plain text, for formats that have nothing richer.

use crate::change::Explanation;
use crate::picture::MAX_PICTURES;
use crate::text_diff::Row;

/// Counts the pictures that a report has shown.
#[derive(Default)]
pub struct PictureBudget(usize);

pub fn explanation(explanation: &Explanation, pictures: &mut PictureBudget) -> String {
    let Explanation { diagnostic, diff, picture } = explanation;
    let picture = picture.as_ref().filter(|_| pictures.0 < MAX_PICTURES);
    pictures.0 += usize::from(picture.is_some());
    let blocks = [
        Some(diagnostic.to_string()),
        diff.as_ref().map(|diff| diff.rows.iter().map(Row::plain).collect::<Vec<_>>().join("\n")),
        picture.map(|picture| picture.plain_lines().join("\n")),
    ];
    blocks.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
