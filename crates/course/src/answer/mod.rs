//! Our verified answer, and how another measures up to it, wherever that came from.

mod change;
mod exact;
mod extra_text;
mod flaw;
mod output;
mod reference;
mod several;
#[cfg(test)]
mod tests;
mod wording;

pub use self::change::{Change, ChangeClass, OldInput};
pub use self::extra_text::{Found, Place, find_right_answer};
pub use self::flaw::Flaw;
pub use self::output::Output;
pub use self::reference::{Assessment, Comparison, Improvement, Reference, cost, test_to_blame};
pub use self::several::side_by_side;
pub use self::wording::Wording;
