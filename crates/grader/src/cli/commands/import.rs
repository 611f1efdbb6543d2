//! `import`

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::slashed;
use puzzle_base::root::PROBLEMS;
use puzzle_base::text::{Inert, counted};
use puzzle_exchange::import::{self, Imported, Scenarios};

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
    let (variant, source, name) = (setup.name(), args.source.display(), slashed(&args.set));

    let scenarios = Scenarios::find(&setup, &args.source)?;
    let Imported { files, cases, with_answer, rewritten, warnings, errors } = match &scenarios {
        Some(scenarios) => scenarios.import(&setup, args.maps.as_deref(), &set)?,
        None if args.maps.is_some() => {
            let why =
                format!("--maps is for scenarios, and there are none for {variant} in {source}");
            return Err(Diagnostic::new(why));
        }
        None => import::import(&setup, &args.source, &set)?,
    };
    warnings.iter().for_each(output::warn);
    if files == 0 {
        let why = format!("there are no .in files in {source}, and no other inputs for {variant}");
        return Err(Diagnostic::new(why));
    }
    errors.iter().for_each(output::complain);

    let noun = if scenarios.is_some() { "scenario" } else { "input" };
    let done = format!("{} of {}", files - errors.len(), counted(files, noun));
    output::print_line(match scenarios {
        Some(_) => format!("Imported {} from {done}.", counted(cases, "case")),
        None => format!("Imported {done}; {with_answer} had an answer."),
    })?;
    if rewritten > 0 {
        output::print_line(format_args!(
            "`judge` sends programs the plain form of an input, which for {rewritten} of these is not \
             as written. To send them as written, put `stdin = \"verbatim\"` in {PROBLEMS}/{}/set.toml.",
            Inert::line(&name)
        ))?;
    }
    if !errors.is_empty() {
        return Err(Diagnostic::new(format!("{} left out", counted(errors.len(), noun))));
    }
    let next = context.command(&format!("grade {} --accept", shell_word(&name)));
    output::print_line(format_args!("Verify them and record their snapshots with {next}."))?;
    Ok(Exit::Success)
}
