//! What filling a gradebook did, and whom it left out.

use puzzle_base::text::{Inert, counted};
use puzzle_exchange::gradebook::Filled;

/// Each a sentence.
pub fn account(filled: &Filled) -> Vec<Inert> {
    let marks = counted(filled.marks, "mark");
    let mut lines =
        vec![Inert::line(format_args!("Put {marks} in the column `{}`.", filled.column))];
    for (names, heading) in [
        (&filled.replaced, "Replaced"),
        (&filled.adjusted, "Adjusted in the gradebook alone"),
        (&filled.differing, "Left as it was, unless you give --replace-marks"),
        (&filled.fixed, "Left as it was, since it is excused or locked"),
        (&filled.only_in_gradebook, "Left as it was, with no submission"),
        (&filled.open, "Left as it was, since the mark is open"),
        (&filled.excused, "Left as it was, to be excused in Moodle itself"),
        (&filled.ambiguous, "Left as it was, since it is not plain which submission is theirs"),
        (&filled.only_in_class, "Not in the gradebook"),
    ] {
        if !names.is_empty() {
            lines.push(Inert::line(format_args!("{heading}: {}.", names.join("; "))));
        }
    }
    lines
}
