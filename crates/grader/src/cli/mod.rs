//! The command line: one module a command.

mod accept;
mod context;
mod describe;
mod grade;
mod init;
mod list;
mod output;
mod prune;
mod puzzle_args;
mod reports;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::{Context, GlobalArgs};
use crate::diagnostic::Result;
use crate::guard::guarded;
use crate::registry::Registry;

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
    #[command(after_help = "Example:\n  $0 grade frog --report json=grade.json")]
    Grade(grade::Args),
    /// Turn pending snapshots into snapshots, after checking them again
    #[command(after_help = "Example:\n  $0 accept frog/sample")]
    Accept(accept::Args),
    /// Drop pending snapshots
    #[command(after_help = "Example:\n  $0 reject frog")]
    Reject(accept::Args),
    /// Delete snapshots that have no case file
    #[command(after_help = "Example:\n  $0 prune --dry-run")]
    Prune(prune::Args),
    /// Solve one input and print the answer
    #[command(after_help = "Example:\n  $0 solve frog maze.in --option style=compact")]
    Solve(solve::Args),
    /// Draw a case with its route, or say why it has none
    #[command(after_help = "Example:\n  $0 show mouse/sample --svg sample.svg")]
    Show(show::Args),
    /// Make a root with a sample case for each variant
    #[command(after_help = "Example:\n  $0 init my-course")]
    Init(init::Args),
    /// List the variants, with their options, families and abilities
    #[command(after_help = "Example:\n  $0 variants")]
    Variants,
    /// List case ids
    #[command(after_help = "Example:\n  $0 list --tag sample")]
    List(list::Args),
    /// Print the JSON Schema of a case file, for editors
    #[command(after_help = "Example:\n  $0 schema > case.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <($0 completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// How a command that did its job ends.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Exit {
    Success,
    /// Something was graded and failed.
    Failure,
}

const COULD_NOT_RUN: u8 = 2;

impl Exit {
    fn success_if(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::Failure }
    }

    fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
        }
    }
}

pub fn run(registry: &Registry) -> ExitCode {
    let invoked_as = context::invoked_as();
    let parsed = definition(&invoked_as).try_get_matches();
    let outcome = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(Cli { command, global }) => {
            guarded(|| command.run(&Context::new(registry, global, invoked_as)))
        }
        Err(usage) if usage.use_stderr() => {
            output::tell(usage.render().ansi().to_string().trim_end());
            return COULD_NOT_RUN.into();
        }
        Err(help) => {
            output::print(|out| write!(out, "{}", help.render().ansi())).map(|()| Exit::Success)
        }
    };
    outcome
        .map_or_else(
            |error| {
                output::complain(&error);
                COULD_NOT_RUN
            },
            Exit::code,
        )
        .into()
}

/// The command line, with `$0` in its examples replaced by the name that the user typed.
fn definition(invoked_as: &str) -> clap::Command {
    let named = |command: clap::Command| match command.get_after_help() {
        Some(help) => {
            let help = help.to_string().replace("$0", invoked_as);
            command.after_help(help)
        }
        None => command,
    };
    named(Cli::command().bin_name(invoked_as)).mut_subcommands(named)
}

impl Command {
    fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Grade(args) => grade::run(context, &args),
            Self::Accept(args) => accept::accept(context, &args),
            Self::Reject(args) => accept::reject(context, &args),
            Self::Prune(args) => prune::run(context, &args),
            Self::Solve(args) => solve::run(context, &args),
            Self::Show(args) => show::run(context, &args),
            Self::Init(args) => init::run(context, &args),
            Self::Variants => describe::variants(context),
            Self::List(args) => list::run(context, &args),
            Self::Schema => describe::schema(context),
            Self::Completions { shell } => describe::completions(shell, Cli::command()),
        }
    }
}
