//! `handout`

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::{Inert, counted};
use puzzle_course::Selection;
use puzzle_course::answer::Comparison;
use puzzle_exchange::package::{Problem, handout};
use puzzle_judge::JudgeCase;
use puzzle_report::statement::{OWN_FILE, Source};

use super::judge::require_one_style;
use super::package::require_new;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of problems/
    set: String,
    /// The folder to make, or the zip if it ends in .zip. It must not exist
    #[arg(long, value_name = "PATH")]
    to: PathBuf,
}

pub fn run(context: &Context, Args { set, to }: &Args) -> Result<Exit> {
    require_new(to)?;
    let catalog = context.catalog()?;
    let (root, set) = (catalog.root, &catalog.folder_of_set(set)?);
    let filters = Vec::from_iter((!set.is_empty()).then(|| format!("{set}/")));
    let selection = Selection { filters, ..Selection::default() };
    let cases = JudgeCase::select(&catalog, &selection)?;
    require_one_style(context, &catalog, &selection, &cases, Comparison::Checker)?;

    let problem = &Problem::of(&cases)?;
    let source = Source { root, set, problem, title: None, is_judged_here: true };
    let mut warnings = handout::write(root, set, problem, source.statement()?, to)?;
    if source.lacks_task() {
        let variant = problem.setup.name();
        warnings.push(format!(
            "{variant} does not say what to do; write that in a {OWN_FILE} in the set's folder"
        ));
    }
    for warning in warnings {
        output::warn(&Diagnostic::new(warning));
    }
    let hidden = problem.cases.iter().filter(|case| case.is_hidden).count();
    output::print_line(format_args!(
        "Wrote the statement and {} to {}, and left out {}. Students run `grader try FILE` in it.",
        counted(cases.len() - hidden, "visible case"),
        Inert::line(to.display()),
        counted(hidden, "hidden case"),
    ))?;
    Ok(Exit::Success)
}
