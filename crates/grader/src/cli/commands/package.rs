//! `package`

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::{Inert, counted};
use puzzle_course::answer::Comparison;
use puzzle_exchange::package::kattis::{self, Judge};
use puzzle_exchange::package::{Problem, gradescope};
use puzzle_judge::{JudgeCase, Mode};
use puzzle_report::statement::Source;

use super::judge::require_one_style;
use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

const LICENSES: [&str; 7] =
    ["unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Whose package to write
    #[arg(long)]
    format: Format,
    /// The zip or folder to make, which must not exist
    #[arg(long, value_name = "PATH")]
    to: PathBuf,
    /// Judge as `judge --interactive` does
    #[arg(long, help_heading = "Gradescope")]
    interactive: bool,
    /// Programs in accepted/, wrong_answer/ and so on, which become submissions/
    #[arg(long, value_name = "DIR", help_heading = "Kattis and DOMjudge")]
    solutions: Option<PathBuf>,
    /// The problem's title [default: the folder's name]
    #[arg(long, help_heading = "Kattis and DOMjudge")]
    name: Option<String>,
    /// Who set the problem [default: Unknown]
    #[arg(long, help_heading = "Kattis and DOMjudge")]
    author: Option<String>,
    /// The problem's licence [default: unknown]
    #[arg(long, value_parser = LICENSES, help_heading = "Kattis and DOMjudge")]
    license: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Gradescope,
    Kattis,
    Domjudge,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let target = Inert::line(args.to.display());
    require_new(&args.to)?;
    let catalog = context.catalog()?;
    let cases = JudgeCase::select(&catalog, &args.selection.selection())?;
    if cases.is_empty() {
        return Err(Diagnostic::new("nothing to package: the shard has no case"));
    }
    let mode = if args.interactive { Mode::Interactive } else { Mode::WholeInput };
    let (warnings, next_step) = match args.format {
        Format::Gradescope => {
            if args.solutions.is_some()
                || [&args.name, &args.author, &args.license].iter().any(|flag| flag.is_some())
            {
                return Err(Diagnostic::new(
                    "--solutions, --name, --author and --license are for --format kattis and domjudge",
                ));
            }
            if mode == Mode::WholeInput {
                let selection = args.selection.selection();
                require_one_style(context, &catalog, &selection, &cases, Comparison::Checker)?;
            }
            (
                gradescope::write(catalog.root, &cases, mode, &args.to)?,
                "Upload it as the autograder.",
            )
        }
        _ if args.interactive => {
            return Err(Diagnostic::new("--interactive is for --format gradescope"));
        }
        Format::Kattis | Format::Domjudge => {
            let details = kattis::Details {
                judge: if args.format == Format::Kattis { Judge::Kattis } else { Judge::Domjudge },
                name: args.name.as_deref(),
                author: args.author.as_deref().unwrap_or("Unknown"),
                license: args.license.as_deref().unwrap_or("unknown"),
                solutions: args.solutions.as_deref(),
            };
            let (root, problem) = (catalog.root, &Problem::of(&cases)?);
            let set = catalog.set_of(&cases[0].entry.id);
            let source = Source { root, set, problem, title: details.name, is_judged_here: false };
            let warnings = kattis::write(root, problem, source.statement()?, &details, &args.to)?;
            (warnings, "Read its statement before you upload it.")
        }
    };
    for warning in warnings {
        output::warn(&Diagnostic::new(warning));
    }
    let count = counted(cases.len(), "case");
    output::print_line(format_args!("Packaged {count} in {target}. {next_step}"))?;
    Ok(Exit::Success)
}

pub fn require_new(target: &Path) -> Result<()> {
    if target.symlink_metadata().is_ok() {
        let path = target.display();
        return Err(Diagnostic::new(format!("{path} exists already, and is never overwritten")));
    }
    Ok(())
}
