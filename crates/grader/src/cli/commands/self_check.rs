//! `try`

use std::path::{Path, PathBuf};
use std::slice;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_course::{Catalog, LimitChoices, Selection};
use puzzle_judge::{Batch, JudgeCase, Mode, Process, Verdict};
use puzzle_report::explain::faults;
use puzzle_report::self_check;
use puzzle_report::views::Pictures;
use puzzle_report::views::judge::JudgeView;
use puzzle_submissions::{Builder, Candidate, read_submission};

use super::judge::require_one_style;
use crate::cli::args::program::{BuildArgs, start_runner};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// Your program: a source file, a folder, a zip or an executable
    file: PathBuf,
    /// Only these cases, or folders of cases [default: all that are visible]
    #[arg(value_name = "CASE")]
    filters: Vec<String>,
    /// The file in which your program starts, if there are several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Only run it on this file, and show what it prints. That needs no handout
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    context.start_workers()?;
    let root = context.root_if_any()?;
    let catalog = root.map(|root| Catalog::read(root, context.registry));
    let selection = Selection { filters: args.filters.clone(), ..Selection::default() };
    let cases = match (&catalog, &args.input) {
        (Some(catalog), None) => visible_cases(catalog, &selection)?,
        (Some(catalog), Some(_)) => visible_cases(catalog, &selection).unwrap_or_default(),
        (None, Some(_)) => Vec::new(),
        (None, None) => {
            return Err(Diagnostic::new(
                "there are no cases here. Unpack the handout, go into its folder with `cd`, and run \
                 this again there",
            ));
        }
    };

    let (runner, build_args) = (start_runner()?, BuildArgs::for_own_program(args.entry.clone()));
    let build = build_args.setup(&runner, root, JudgeCase::marking(&cases)?)?;
    let submissions =
        &build.find_programs(slice::from_ref(&read_submission(&args.file, &build.staging())?));
    let (builder, confinement) = build.build(&[], None, submissions)?;
    if let Some(path) = &args.input {
        let limits = JudgeCase::loaded(&cases).first().map(|case| case.limits);
        return run_on(path, &builder, &submissions[0].candidates[0], limits.unwrap_or_default());
    }

    let (comparison, mode) = (build.comparison(), Mode::WholeInput);
    if let Some(catalog) = &catalog {
        require_one_style(context, catalog, &selection, &cases, comparison)?;
    }
    let limits = LimitChoices::default();
    let batch = Batch { builder: &builder, cases: &cases, submissions, limits, comparison, mode };
    let pictures = Pictures::new(submissions, mode);
    let results = batch.judge(|event| pictures.observe(&event));
    // Here the student can do something about it, as by installing a compiler.
    let mut errors =
        results.submissions[0].results.iter().filter(|it| it.judgement.verdict == Verdict::Error);
    if let Some(why) = errors.find_map(|it| faults::words(&it.judgement, &it.run)) {
        return Err(why);
    }
    let view = JudgeView::new(&results, pictures, &confinement, false);
    output::print(|out| self_check::write(&view.students().feedback(0), out))?;
    Ok(Exit::success_if(results.is_success()))
}

fn visible_cases<'a>(
    catalog: &'a Catalog<'a>,
    selection: &Selection,
) -> Result<Vec<JudgeCase<'a>>> {
    let mut cases = JudgeCase::select(catalog, selection)?;
    if let Some(broken) = cases.iter().find_map(|chosen| chosen.case.as_ref().err()) {
        return Err(broken.clone());
    }
    cases.retain(|case| !case.is_hidden());
    if cases.is_empty() {
        return Err(Diagnostic::new("there is no visible case to try your program on"));
    }
    Ok(cases)
}

fn run_on(
    path: &Path,
    builder: &Builder,
    candidate: &Candidate,
    limits: LimitChoices,
) -> Result<Exit> {
    let input = files::read_named(path, SizeLimit::INPUT)?;
    let program = builder.build(candidate).as_ref().map_err(faults::build_failure)?;
    let run = Process { runner: builder.runner(), program }.run_on(&input, limits)?;
    output::print(|out| self_check::write_run(&run, out))?;
    Ok(Exit::success_if(run.bad_ending.is_none()))
}
