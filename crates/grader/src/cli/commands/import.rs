//! `import`

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::slashed;
use puzzle_base::root::PROBLEMS;
use puzzle_base::text::{Inert, counted};
use puzzle_exchange::import::{self, Imported, ImportedScenarios, Scenarios};

use crate::cli::args::puzzle::PuzzleArgs;
use crate::cli::context::{Context, shell_word};
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// A folder or a zip of inputs, with their answers or without; or scenarios
    source: PathBuf,
    /// The folder to make in problems/
    #[arg(long, value_name = "NAME")]
    set: PathBuf,
    /// A folder or a zip with the maps that scenarios name [default: where the scenarios are]
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let setup = args.puzzle.setup(context.registry)?;
    import::check_set_name(&args.set)?;
    let set = context.root_or_new_one()?.join(PROBLEMS).join(&args.set);
    if let Some(scenarios) = Scenarios::find(&setup, &args.source)? {
        report_scenarios(&scenarios.import(&setup, args.maps.as_deref(), &set)?)?;
        return suggest_grading(context, args);
    }
    if args.maps.is_some() {
        return Err(Diagnostic::new(format!(
            "--maps is for scenarios, and there are none for {} in {}",
            setup.name(),
            args.source.display()
        )));
    }
    let Imported { inputs, with_answer, rewritten, warnings, errors } =
        import::import(&setup, &args.source, &set)?;

    for warning in &warnings {
        output::warn(warning);
    }
    if inputs == 0 {
        return Err(Diagnostic::new(format!(
            "there are no .in files in {}, and no other inputs for {}",
            args.source.display(),
            setup.name()
        )));
    }
    for error in &errors {
        output::complain(error);
    }
    let (done, all) = (inputs - errors.len(), counted(inputs, "input"));
    output::print_line(format_args!("Imported {done} of {all}; {with_answer} had an answer."))?;
    let name = slashed(&args.set);
    if rewritten > 0 {
        output::print_line(format_args!(
            "`judge` sends programs the plain form of an input, which for {rewritten} of these is not \
             as written. To send them as written, put `stdin = \"verbatim\"` in {PROBLEMS}/{}/set.toml.",
            Inert::line(&name)
        ))?;
    }
    if !errors.is_empty() {
        return Err(Diagnostic::new(format!("{} left out", counted(errors.len(), "input"))));
    }
    suggest_grading(context, args)
}

fn report_scenarios(imported: &ImportedScenarios) -> Result<()> {
    let ImportedScenarios { scenarios, cases, warnings, errors } = imported;
    for warning in warnings {
        output::warn(warning);
    }
    for error in errors {
        output::complain(error);
    }
    let (done, all) = (scenarios - errors.len(), counted(*scenarios, "scenario"));
    output::print_line(format_args!("Imported {} from {done} of {all}.", counted(*cases, "case")))?;
    match errors.len() {
        0 => Ok(()),
        count => Err(Diagnostic::new(format!("{} left out", counted(count, "scenario")))),
    }
}

fn suggest_grading(context: &Context, args: &Args) -> Result<Exit> {
    let next = context.command(&format!("grade {} --accept", shell_word(&slashed(&args.set))));
    output::print_line(format_args!("Verify them and record their snapshots with {next}."))?;
    Ok(Exit::Success)
}
