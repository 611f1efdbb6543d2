//! How a program's output is compared with our answer.

use puzzle_course::Marking;
use puzzle_course::answer::Comparison;

#[derive(Default, clap::Args)]
pub struct ComparisonArgs {
    /// Compare with the reference text instead of asking the checker
    #[arg(long)]
    exact: bool,
    /// Accept a right answer that has prompts or debug lines around it [default: as the set says]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_extra_text: Option<bool>,
}

impl ComparisonArgs {
    pub fn comparison(&self, marking: &Marking) -> Comparison {
        match (self.ignore_extra_text.or(marking.ignore_extra_text), self.exact) {
            (Some(true), is_exact) => Comparison::IgnoringExtraText { is_exact },
            (_, true) => Comparison::Exact,
            (_, false) => Comparison::Checker,
        }
    }
}
