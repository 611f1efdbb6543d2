//! `stress`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::context::Context;
use super::program_args::{ProgramArgs, start_runner};
use super::progress::Progress;
use super::puzzle_args::{PuzzleArgs, Setup};
use super::{Exit, output};
use crate::cases::{Draft, LimitChoices, Recipe, toml_stem};
use crate::diagnostic::{Diagnostic, Result};
use crate::explanation::Explanation;
use crate::files;
use crate::judge::stress::{Failure, Search, Shrunk, Stress};
use crate::judge::{Examiner, Verdict};
use crate::report::Level;
use crate::report::human::{self, BOLD};
use crate::text::{Inert, clip, counted, decode_lossy};

const LINES_SHOWN: usize = 70;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("program").required(true)))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Chooses the inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try, through all families from size 1 upward
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Save the counterexample as a new case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    limits: LimitChoices,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let setup = args.puzzle.setup(context.registry)?;
    if let Some(taken) = args.save.as_ref().filter(|path| path.exists()) {
        return Err(Diagnostic::new(format!(
            "{} exists; --save never overwrites",
            taken.display()
        )));
    }
    if args.save.as_ref().is_some_and(|path| toml_stem(&path.to_string_lossy()).is_none()) {
        return Err(Diagnostic::new(
            "--save needs a name that ends in .toml, or it would be no case",
        ));
    }
    context.start_workers()?;
    let runner = start_runner()?;
    let submission = args.program.build(&runner)?;
    let program = match &submission.program {
        Ok(program) => program,
        Err(failure) if failure.verdict == Verdict::Error => {
            return Err(failure.explanation.diagnostic.clone());
        }
        Err(failure) => {
            output::print(|out| write_verdict(failure.verdict, Some(&failure.explanation), out))?;
            return Ok(Exit::Failure);
        }
    };

    let examiner = Examiner { runner: &runner, exact: args.program.exact };
    let stress = Stress {
        variant: setup.variant,
        parser: &*setup.parser,
        examiner,
        program,
        limits: args.limits,
    };
    let progress = Progress::new("trying", args.runs);
    let search = stress.search(args.seed, args.runs, || progress.advance());
    drop(progress);
    match search? {
        Search::Passed { inputs: 0, .. } => {
            Err(Diagnostic::new("the options fit none of the generated inputs"))
        }
        Search::Passed { inputs, largest } => {
            let (style, inputs) = (Level::Pass.style(), counted(inputs as usize, "input"));
            output::print_line(format_args!(
                "{style}No failure{style:#} on {inputs} of size up to {largest}."
            ))?;
            Ok(Exit::Success)
        }
        Search::Failed { run, recipe: Recipe { family, size, seed }, failure } => {
            let found =
                format!("Input {} fails: --family {family} --size {size} --seed {seed}", run + 1);
            output::print_line(found)?;
            let shrunk = stress.shrink(failure)?;
            output::print(|out| write_counterexample(&shrunk, out))?;
            args.save
                .iter()
                .try_for_each(|path| save(path, &setup, args.limits, &shrunk.failure))?;
            Ok(Exit::Failure)
        }
    }
}

fn write_counterexample(shrunk: &Shrunk, out: &mut dyn Write) -> io::Result<()> {
    let Failure { input, reference, attempt } = &*shrunk.failure;
    let heading = if shrunk.is_minimal { "Shrunk to:" } else { "Shrunk, until time ran out, to:" };
    let output = decode_lossy(&attempt.stdout);
    for (heading, text) in [
        (heading, &**input),
        ("The program printed:", &output),
        ("A right answer:", reference.text()),
    ] {
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
        for line in text.lines().take(LINES_SHOWN) {
            writeln!(out, "    {}", Inert::line(clip(line, 600)))?;
        }
        match text.lines().count() {
            0 => writeln!(out, "    (nothing)")?,
            count if count > LINES_SHOWN => {
                writeln!(out, "    (and {} more lines)", count - LINES_SHOWN)?
            }
            _ => {}
        }
    }
    writeln!(out)?;
    write_verdict(attempt.trial.verdict, attempt.trial.explanation.as_deref(), out)
}

fn write_verdict(
    verdict: Verdict,
    why: Option<&Explanation>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let style = Level::Failure.style();
    why.iter().try_for_each(|why| {
        writeln!(out, "{style}{}{style:#}: {}", verdict.name(), why.diagnostic.headline())?;
        human::write_details(why, true, out)
    })
}

fn save(path: &Path, setup: &Setup, limits: LimitChoices, failure: &Failure) -> Result<()> {
    let description =
        format!("Found by stress: a program got {}", failure.attempt.trial.verdict.name());
    let draft = Draft {
        variant: setup.variant.info().name,
        description: Some(&description),
        input: Some(&failure.input),
        limits,
        options: setup.options.clone(),
        ..Draft::default()
    };
    files::create(path, draft.to_toml()?.as_bytes())
        .map_err(|error| Diagnostic::io("write", path, &error))?;
    output::print_line(format_args!("Saved as {}.", Inert::line(path.display())))
}
