//! The commands, their help, and which one runs.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_base::text::Inert;
use puzzle_course::Registry;

use super::args::selection::SelectionArgs;
use super::commands::{
    accept, audit, check, declare, describe, diff, export, generate, grade, handout, import, init,
    judge, list, package, prune, review, self_check, show, solve, stress, validate,
};
use super::context::{self, Context, GlobalArgs};
use super::exit::{COULD_NOT_RUN, Exit};
use super::terminal::output;

/// Grades puzzle cases against snapshots, and judges other people's programs.
#[derive(Parser)]
#[command(name = "grader", version, max_term_width = 100)]
#[command(after_help = "Example:\n  $0 grade\n\n\
    Exit status: 0 all is well, 1 something was graded and failed, 2 the job could not be done.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Solve the cases, verify the answers and compare them with the snapshots
    #[command(after_help = "Example:\n  $0 grade $V --report json=grade.json")]
    Grade(grade::Args),
    /// Turn pending snapshots into snapshots, after checking them again
    #[command(after_help = "Example:\n  $0 accept $V/sample")]
    Accept(SelectionArgs),
    /// Drop pending snapshots
    #[command(after_help = "Example:\n  $0 reject $V")]
    Reject(SelectionArgs),
    /// Accept or reject pending snapshots one at a time, with diff and picture
    #[command(after_help = "Example:\n  $0 review")]
    Review(SelectionArgs),
    /// Review how cases and snapshots differ from a git revision
    #[command(after_help = "Example:\n  $0 diff --base main --report html=review.html")]
    Diff(diff::Args),
    /// Delete snapshots that have no case file
    #[command(after_help = "Example:\n  $0 prune --dry-run")]
    Prune(prune::Args),
    /// Solve one input and print the answer
    #[command(after_help = "Example:\n  $0 solve $V puzzle.in")]
    Solve(solve::Args),
    /// Draw a case with its answer, or say why it has none
    #[command(after_help = "Example:\n  $0 show $V/sample --svg sample.svg")]
    Show(show::Args),
    /// Run other people's programs over the cases
    #[command(
        after_help = "Examples:\n  $0 judge $V --class submissions --report csv=marks.csv\n  \
        $0 judge $V -- python3 solution.py"
    )]
    Judge(judge::Args),
    /// Write what a class gets: the statement and the visible cases
    #[command(after_help = "Example:\n  $0 handout $V --to handout.zip")]
    Handout(handout::Args),
    /// In a handout, try your own program on the cases
    #[command(after_help = "Example:\n  $0 try solution.py")]
    Try(self_check::Args),
    /// Find an input on which a program fails, and shrink it
    #[command(
        after_help = "Example:\n  $0 stress $V --submission solution.cpp --save problems/found.toml"
    )]
    Stress(stress::Args),
    /// Find the mistakes that the cases miss, and add the cases that catch them
    #[command(after_help = "Examples:\n  $0 audit $V\n  \
        $0 audit $V --class submissions --complete $V/found")]
    Audit(audit::Args),
    /// Check one output, for a judge that speaks testlib's or Kattis's protocol
    #[command(after_help = "Examples:\n  $0 check $V 1.in team.out 1.ans\n  \
        $0 check $V 1.in team.out 1.ans result.xml -appes\n  \
        $0 check $V --kattis 1.in 1.ans feedback/ < team.out\n\n\
        Exit status: 0 right, 1 wrong, 2 unreadable, 3 our failure; with --kattis, 42 right, 43 wrong.")]
    Check(check::Args),
    /// Check that the input on stdin is in the plain form and within a set's bounds
    #[command(after_help = "Example:\n  $0 validate $V --set $V < 1.in\n\n\
        Exit status: 42 valid, 43 not valid, 2 the job could not be done.")]
    Validate(validate::Args),
    /// Print a generated input
    #[command(after_help = "Example:\n  $0 generate $V --family random --size 40 --seed 7")]
    Generate(generate::Args),
    /// Turn another judge's tests, or a folder of puzzles, into cases
    #[command(after_help = "Example:\n  $0 import $V old-tests --set week1")]
    Import(import::Args),
    /// Write cases as .in and .ans files
    #[command(after_help = "Example:\n  $0 export $V --to data")]
    Export(export::Args),
    /// Make an autograder for Gradescope, or a problem for Kattis and DOMjudge
    #[command(after_help = "Example:\n  $0 package $V --format gradescope --to autograder.zip")]
    Package(package::Args),
    /// Make a root with bounds and a sample case for each variant
    #[command(after_help = "Example:\n  $0 init my-course")]
    Init(init::Args),
    /// Start a maze problem of your own: a commented declaration and a first case
    #[command(after_help = "Example:\n  $0 declare labyrinth")]
    Declare(declare::Args),
    /// List the variants, with their options, bounds, families and abilities
    #[command(after_help = "Example:\n  $0 variants")]
    Variants,
    /// List case ids
    #[command(after_help = "Example:\n  $0 list --tag sample")]
    List(SelectionArgs),
    /// Print the JSON Schema of a case file, a declaration or grader.toml, for editors
    #[command(after_help = "Example:\n  $0 schema > case.schema.json")]
    Schema {
        /// The kind of file
        #[arg(value_enum, default_value_t)]
        file: describe::SchemaOf,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <($0 completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

pub fn run(mut registry: Registry) -> ExitCode {
    let invoked_as = context::invoked_as();
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let check_arguments = start_of_check_arguments(&words);
    if let Some(start) = check_arguments {
        let as_given = words.split_off(start);
        words.extend(check::in_our_spelling(as_given));
    }
    let parsed = definition(&invoked_as, &registry).try_get_matches_from(words);
    let outcome = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(Cli { command, global }) => {
            if let Some(root) = global.home_of_declarations() {
                registry = registry.with_declarations_of(&root);
            }
            guarded(|| command.run(&Context::new(&registry, global, invoked_as)))
        }
        Err(usage) if usage.use_stderr() => {
            let usage = usage.render().to_string();
            if check_arguments.is_some() {
                return check::bad_usage(&usage).code().into();
            }
            output::tell(Inert::block(&usage));
            return COULD_NOT_RUN.into();
        }
        Err(help) => {
            output::print(|out| write!(out, "{}", help.render().ansi())).map(|()| Exit::Success)
        }
    };
    match outcome {
        Ok(exit) => exit.code().into(),
        Err(error) => {
            output::complain(&error);
            COULD_NOT_RUN.into()
        }
    }
}

/// `None` for any other command. Other judges decide how `check` is called and how it fails, on
/// bad arguments too, so it is found without parsing them.
fn start_of_check_arguments(words: &[OsString]) -> Option<usize> {
    let commands = Cli::command();
    let mut words = words.iter().enumerate().skip(1);
    while let Some((index, word)) = words.next() {
        if word == "--root" {
            // Its value may be called like a command.
            words.next();
        } else if word == "check" {
            return Some(index + 1);
        } else if commands.find_subcommand(word).is_some() {
            break;
        }
    }
    None
}

fn definition(invoked_as: &str, registry: &Registry) -> clap::Command {
    let variant = registry.names().first().copied().unwrap_or("VARIANT");
    fill_in_examples(Cli::command().bin_name(invoked_as), invoked_as, variant)
        .mut_subcommands(|command| fill_in_examples(command, invoked_as, variant))
}

/// `$0` becomes the name that the user typed, and `$V` a variant that this grader has.
fn fill_in_examples(command: clap::Command, invoked_as: &str, variant: &str) -> clap::Command {
    let Some(help) = command.get_after_help() else { return command };
    let help = help.to_string().replace("$0", invoked_as).replace("$V", variant);
    command.after_help(help)
}

impl Command {
    fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Grade(args) => grade::run(context, &args),
            Self::Accept(args) => accept::accept(context, &args),
            Self::Reject(args) => accept::reject(context, &args),
            Self::Review(args) => review::run(context, &args),
            Self::Diff(args) => diff::run(context, &args),
            Self::Prune(args) => prune::run(context, &args),
            Self::Solve(args) => solve::run(context, &args),
            Self::Show(args) => show::run(context, &args),
            Self::Judge(args) => judge::run(context, &args),
            Self::Handout(args) => handout::run(context, &args),
            Self::Try(args) => self_check::run(context, &args),
            Self::Stress(args) => stress::run(context, &args),
            Self::Audit(args) => audit::run(context, &args),
            Self::Check(args) => Ok(check::run(context, &args)),
            Self::Validate(args) => validate::run(context, &args),
            Self::Generate(args) => generate::run(context, &args),
            Self::Import(args) => import::run(context, &args),
            Self::Export(args) => export::run(context, &args),
            Self::Package(args) => package::run(context, &args),
            Self::Init(args) => init::run(context, &args),
            Self::Declare(args) => declare::run(context, &args),
            Self::Variants => describe::variants(context),
            Self::List(args) => list::run(context, &args),
            Self::Schema { file } => describe::schema(context, file),
            Self::Completions { shell } => describe::completions(shell, Cli::command()),
        }
    }
}
