//! `--gradebook FILE [--column NAME]`.

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::{Catalog, Selection};
use puzzle_exchange::gradebook::Gradebook;
use puzzle_judge::JudgeCase;
use puzzle_report::Kind;
use puzzle_submissions::Submission;

use super::reports::ReportArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Gradebook")]
pub struct GradebookArgs {
    /// Canvas's gradebook or Moodle's grading worksheet, for `--report gradebook` to fill
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The column to fill, if the file does not make that plain
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Replace the marks that differ. An excusal or a locked row stays all the same
    #[arg(long, requires = "gradebook")]
    replace_marks: bool,
}

impl GradebookArgs {
    /// `None` if no gradebook is asked for.
    pub fn read<'a>(
        &self,
        reports: &ReportArgs,
        catalog: &Catalog,
        selection: &Selection,
        cases: &[JudgeCase],
        class: &'a [Submission],
    ) -> Result<Option<Gradebook<'a>>> {
        let refusal = match (&self.gradebook, reports.asks_for(Kind::Gradebook)) {
            (None, false) => return Ok(None),
            (None, true) => "a gradebook report needs the exported file, as --gradebook FILE",
            (Some(_), false) => {
                "--gradebook is only read; add `--report gradebook=PATH` for the filled one"
            }
            _ if selection.shard.is_some() => {
                "a shard has only a part of each mark; fill the gradebook in a last run without --shard"
            }
            _ if cases.iter().all(|case| case.points() == 0.0) => {
                "the cases are worth no points, so there is no mark to scale"
            }
            (Some(path), true) => {
                JudgeCase::require_whole_sets(catalog, cases)?;
                let mut gradebook = Gradebook::read(path, self.column.as_deref(), class)?;
                gradebook.replaces_marks = self.replace_marks;
                return Ok(Some(gradebook));
            }
        };
        Err(Diagnostic::new(refusal))
    }
}
