//! `stress`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_lossy;
use puzzle_base::files;
use puzzle_base::text::{Inert, counted};
use puzzle_course::{Catalog, Draft, LimitChoices, Marking, Recipe, Set, toml_stem};
use puzzle_judge::dialogue::ensure_interactive;
use puzzle_judge::stress::{Counterexample, Search, Shrunk, Stress};
use puzzle_judge::{Mode, Process, Verdict};
use puzzle_report::explain::{Explanation, faults};
use puzzle_report::human::{self, write_text};
use puzzle_report::views::Level;

use crate::cli::args::limits::LimitArgs;
use crate::cli::args::program::{ProgramArgs, start_runner, warn_of_rewrites};
use crate::cli::args::puzzle::PuzzleArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;
use crate::cli::terminal::progress::Progress;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("program").required(true)))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Keep within this set's bounds, and take its options and limits
    #[arg(long, value_name = "SET")]
    set: Option<String>,
    /// Let the inputs grow to this longest side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: Option<u64>,
    /// Chooses the inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try, the small ones first
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Save the counterexample as a new case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let root = if args.set.is_some() {
        Some(context.root()?)
    } else {
        context.start_workers()?;
        context.root_if_any()?
    };
    let (setup, bounds, limits, marking, examples) = match args.set.as_ref().zip(root) {
        Some((name, root)) => {
            let catalog = Catalog::read(root, context.registry);
            let set = args.puzzle.set(&catalog, name)?;
            let examples = catalog.examples(&set);
            let Set { setup, bounds, limits, marking, .. } = set;
            (setup, bounds, limits, marking, examples)
        }
        None => {
            let setup = args.puzzle.setup(context.registry)?;
            let promised = setup.variant.info().promised.clone();
            (setup, promised, LimitChoices::default(), Marking::default(), Vec::new())
        }
    };
    let mode = args.program.mode();
    if mode == Mode::Interactive {
        ensure_interactive(&setup)?;
    }
    if let Some(path) = &args.save {
        check_save_path(path)?;
    }
    let runner = start_runner()?;
    let build = args.program.build.setup(&runner, root, marking)?;
    let (submission, rewrites) = args.program.submission(&build)?;
    let (places, all) = (args.program.submission.as_deref(), std::slice::from_ref(&submission));
    let (builder, _) = build.build(places.as_slice(), None, all)?;
    let candidate = &submission.candidates[0];
    if !submission.others_than(candidate).is_empty() {
        let name = &candidate.name;
        output::warn(&Diagnostic::new(format!("trying {name}; --entry names another program")));
    }
    let program = match builder.build(candidate) {
        Ok(program) => program,
        Err(failure) if failure.leaves_mark_open() => return Err(faults::build_failure(failure)),
        Err(failure) => {
            let why = faults::build_failure(failure).into();
            output::print(|out| write_verdict(Verdict::CompileError, &why, out))?;
            return Ok(Exit::Failure);
        }
    };

    let stress = Stress {
        setup: &setup,
        contestant: &Process { runner: &runner, program },
        limits: args.limits.choices().or(limits),
        bounds: &bounds,
        max_size: args.max_size,
        admits: &|_| true,
        comparison: build.comparison(),
        mode,
    };
    let progress = Progress::new("trying", args.runs);
    let search = stress.search(examples, args.seed, args.runs, || progress.advance());
    drop(progress);
    match search? {
        Search::Passed { inputs: 0, .. } => {
            Err(Diagnostic::new("the options fit none of the generated inputs"))
        }
        Search::Passed { inputs, largest } => {
            let (style, inputs) = (Level::Pass.style(), counted(inputs as usize, "input"));
            output::print_line(format_args!(
                "{style}No failure{style:#} on {inputs} of size up to {largest}, each different."
            ))?;
            Ok(Exit::Success)
        }
        Search::Failed { number, recipe, found } => {
            let recipe = match recipe {
                Some(Recipe { family, size, seed }) => {
                    format!("--family {family} --size {size} --seed {seed}")
                }
                None if args.set.is_none() => "a random one within the bounds".to_owned(),
                None => "a random one within the set's bounds".to_owned(),
            };
            let fitted = if mode == Mode::Interactive { ", fitted to a dialogue" } else { "" };
            output::print_line(format_args!("Input {} fails: {recipe}{fitted}", number + 1))?;
            let shrunk = stress.shrink(found)?;
            output::print(|out| write_counterexample(&shrunk, out))?;
            if shrunk.found.judgement.gave_no_answer() {
                warn_of_rewrites(&rewrites);
            }
            if let Some(path) = &args.save {
                save(path, &stress, &shrunk.found)?;
            }
            Ok(Exit::Failure)
        }
    }
}

/// Refuses now what would otherwise fail after the search.
fn check_save_path(path: &Path) -> Result<()> {
    if path.exists() {
        return Err(Diagnostic::new(format!("{} exists; --save never overwrites", path.display())));
    }
    if toml_stem(&path.to_string_lossy()).is_none() {
        return Err(Diagnostic::new(
            "--save needs a name that ends in .toml, or it would be no case",
        ));
    }
    Ok(())
}

fn write_counterexample(shrunk: &Shrunk, out: &mut dyn Write) -> io::Result<()> {
    let Counterexample { test, run, judgement } = &*shrunk.found;
    let heading = if shrunk.is_minimal { "Shrunk to:" } else { "Shrunk, until time ran out, to:" };
    write_text(heading, &decode_lossy(&test.input), out)?;
    let output = decode_lossy(&run.output);
    if run.dialogue.is_some() {
        write_text("The dialogue:", &output, out)?;
    } else {
        write_text("The program printed:", &output, out)?;
        write_text("A right answer:", test.reference.text(), out)?;
    }
    writeln!(out)?;
    match faults::in_full(judgement, run, test) {
        Some(why) => write_verdict(judgement.verdict, &why, out),
        None => Ok(()),
    }
}

fn write_verdict(verdict: Verdict, why: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let style = Level::Failure.style();
    writeln!(out, "{style}{}{style:#}: {}", verdict.name(), why.diagnostic.headline())?;
    human::write_details(why, true, out)
}

fn save(path: &Path, stress: &Stress, found: &Counterexample) -> Result<()> {
    let description = format!("Found by stress: a program got {}", found.judgement.verdict.name());
    let input = decode_lossy(&found.test.input);
    let draft = Draft {
        variant: Some(stress.setup.name()),
        description: Some(&description),
        input: Some(&input),
        limits: stress.limits,
        options: stress.setup.options.clone(),
        ..Draft::default()
    };
    files::create(path, draft.to_toml()?.as_bytes())
        .map_err(|error| Diagnostic::io("write", path, &error))?;
    output::print_line(format_args!("Saved as {}.", Inert::line(path.display())))
}
