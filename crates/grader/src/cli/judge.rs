//! `judge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::ArgGroup;

use super::Exit;
use super::context::{Context, shell_word};
use super::program_args::{ProgramArgs, class_members, start_runner};
use super::progress::in_parallel;
use super::reports::{Marks, ReportArgs};
use crate::cases::{Catalog, LimitChoices, Selection};
use crate::diagnostic::{Diagnostic, Result};
use crate::guard::guarded;
use crate::judge::{Examiner, JudgeRun, Panel, Task};
use crate::report::Results;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("program").required(true)))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reports: ReportArgs,
    #[command(flatten)]
    program: ProgramArgs,
    /// A folder in which each entry is a submission
    #[arg(long, value_name = "DIR", group = "program", help_heading = "Program")]
    class: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitChoices,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let members = args.class.as_deref().map(class_members).transpose()?;
    args.reports.validate(Marks::Of(members.as_ref().map_or(1, Vec::len)))?;
    let root = context.root()?;
    let catalog = Catalog::read(&root, context.registry);
    let tasks = tasks(&catalog, &args.selection)?;

    let runner = start_runner()?;
    let submissions = match &members {
        Some(members) => args.program.build_class(&runner, members),
        None => vec![args.program.build(&runner)?],
    };
    let panel = Panel::new(
        Examiner { runner: &runner, exact: args.program.exact },
        args.limits,
        &submissions,
    );
    let trials = in_parallel("judging", &tasks, |rank, task| panel.judge(rank, task));
    let run =
        JudgeRun { tasks: &tasks, submissions: &submissions, trials, is_class: members.is_some() };

    let hint = args.class.as_ref().filter(|_| !run.is_success()).map(|class| {
        let one = format!(
            "--submission {}/NAME",
            shell_word(class.to_string_lossy().trim_end_matches('/'))
        );
        format!("For the reasons, add `--report html=class.html`, or judge one with `{one}`.")
    });
    args.reports.deliver(&run, &root, hint.as_slice())
}

fn tasks<'a>(catalog: &'a Catalog<'a>, selection: &Selection) -> Result<Vec<Task<'a>>> {
    let chosen = catalog.select(selection)?;
    let mut tasks = in_parallel("loading", &chosen, |_, &entry| Task {
        entry,
        case: guarded(|| catalog.load(entry)),
    });
    tasks.retain(|task| !task.case.as_ref().is_ok_and(|case| case.expects_refusal()));
    if tasks.is_empty() && selection.shard.is_none() {
        return Err(Diagnostic::new("nothing to judge: every chosen case expects to be refused"));
    }
    let cases = tasks.iter().flat_map(|task| &task.case);
    let variants: BTreeSet<_> = cases.map(|case| case.variant.info().name).collect();
    if variants.len() > 1 {
        let names = Vec::from_iter(variants).join(", ");
        let remedy = "choose one with a filter or --variant";
        return Err(Diagnostic::new(format!(
            "the cases are of several variants ({names}); {remedy}"
        )));
    }
    Ok(tasks)
}
