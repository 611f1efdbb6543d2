//! How a program's output is compared with our answer.

use puzzle_course::answer::Comparison;

#[derive(Default, clap::Args)]
pub struct ComparisonArgs {
    /// Compare with the reference text instead of asking the checker
    #[arg(long)]
    exact: bool,
    /// Accept a right answer that has prompts or debug lines around it
    #[arg(long)]
    ignore_extra_text: bool,
}

impl ComparisonArgs {
    pub fn comparison(&self) -> Comparison {
        match (self.ignore_extra_text, self.exact) {
            (true, is_exact) => Comparison::IgnoringExtraText { is_exact },
            (false, true) => Comparison::Exact,
            (false, false) => Comparison::Checker,
        }
    }
}
