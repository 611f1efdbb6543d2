//! `judge`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::counted;
use puzzle_course::answer::Comparison;
use puzzle_course::{Catalog, Marking, Selection, shortest_filters};
use puzzle_judge::dialogue_fit::{UnfitCases, Waived, speaks_a_dialogue, waive_unfair_cases};
use puzzle_judge::{Batch, Event, JudgeCase, Mode, Style, conflicting_styles};
use puzzle_report::Kind;
use puzzle_report::explain::gradebook;
use puzzle_report::views::Pictures;
use puzzle_report::views::judge::JudgeView;
use puzzle_submissions::read_class;

use super::dry_run;
use crate::cli::args::decisions::{AdjustmentArgs, decide, warn_of_idle_penalty};
use crate::cli::args::gradebook::GradebookArgs;
use crate::cli::args::limits::LimitArgs;
use crate::cli::args::program::{LayoutArgs, ProgramArgs, start_runner, warn_of_rewrites};
use crate::cli::args::reports::{Marks, ReportArgs};
use crate::cli::args::selection::{self, SelectionArgs};
use crate::cli::context::{Context, shell_word, shell_words};
use crate::cli::exit::Exit;
use crate::cli::terminal::output;
use crate::cli::terminal::progress::Progress;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("program").required(true)))]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    reports: ReportArgs,
    #[command(flatten)]
    program: ProgramArgs,
    /// A platform's download, or a folder or zip in which each entry is a submission
    #[arg(long, value_name = "PATH", group = "program", help_heading = "Program")]
    class: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
    /// Reuse the builds and runs kept in this folder, and keep the new ones there
    #[arg(long, value_name = "DIR", help_heading = "Program")]
    cache: Option<PathBuf>,
    /// List each student, language, entry point and ignored file, and run nothing
    #[arg(long, conflicts_with_all = ["command", "requests"], help_heading = "Program")]
    dry_run: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    gradebook: GradebookArgs,
    #[command(flatten)]
    adjustments: AdjustmentArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let runner = start_runner()?;
    let root = if args.dry_run {
        context.start_workers()?;
        context.root_if_any()?
    } else {
        Some(context.root()?)
    };
    let (catalog, selection) =
        (root.map(|root| Catalog::read(root, context.registry)), args.selection.selection());
    let mut cases = match catalog.as_ref().map(|catalog| JudgeCase::select(catalog, &selection)) {
        Some(Ok(cases)) => cases,
        Some(Err(error)) if !args.dry_run => return Err(error),
        _ => Vec::new(),
    };
    let marking = JudgeCase::marking(&cases)
        .or_else(|error| if args.dry_run { Ok(Marking::default()) } else { Err(error) })?;
    let (program, build) = (&args.program, args.program.build.setup(&runner, root, marking)?);
    let (submissions, rewrites) = match &args.class {
        Some(class) => (
            build.find_programs(&read_class(class, args.layout.layout, &build.staging())?),
            Vec::new(),
        ),
        None => program.submission(&build).map(|(only, rewrites)| (vec![only], rewrites))?,
    };
    args.reports.validate(Marks::Of(submissions.len()))?;
    let Some(catalog) = catalog.as_ref().filter(|_| !args.dry_run) else {
        return dry_run::run(&submissions);
    };

    let handed_in = args.class.as_deref().or(program.submission.as_deref());
    let files = program.command.iter().map(Path::new).filter(|word| word.is_file());
    let inputs: Vec<_> =
        handed_in.into_iter().chain(files).chain(args.adjustments.adjustments.as_deref()).collect();
    args.reports.protect_inputs(catalog, &inputs, args.gradebook.gradebook.as_deref())?;
    let (comparison, mode) = (build.comparison(), program.mode());
    match mode {
        Mode::Interactive => prepare_dialogues(&mut cases)?,
        Mode::WholeInput => require_one_style(context, catalog, &selection, &cases, comparison)?,
    }
    let gradebook =
        args.gradebook.read(&args.reports, catalog, &selection, &cases, &submissions)?;
    let adjustments =
        args.adjustments.read(&selection, &cases, &submissions, gradebook.as_ref())?;

    let cache = args.cache.as_deref();
    let (builder, confinement) = build.build(handed_in.as_slice(), cache, &submissions)?;
    let (builder, submissions, limits) = (&builder, &submissions, args.limits.choices());
    let batch = Batch { builder, cases: &cases, submissions, limits, comparison, mode };
    let pictures = Pictures::new(submissions, mode);
    let progress = Progress::new("judging", (cases.len() * submissions.len()) as u64);
    let decisions = |index, program: &_| {
        decide(
            (index, &submissions[index]),
            program,
            &build.marking,
            &adjustments,
            gradebook.as_ref(),
        )
    };
    let results = batch.judge_under(decisions, |event| {
        pictures.observe(&event);
        let (Event::Judged { position, .. } | Event::NotRun(position)) = event;
        if position.candidate == 0 {
            progress.advance();
        }
    });
    drop(progress);
    warn_of_idle_penalty(&results, &build.marking);

    let mut hints = Vec::new();
    if let Some(class) = &args.class
        && !results.is_success()
        && !args.reports.asks_for(Kind::Html)
    {
        hints.push(hint_for_class(class, submissions.iter().any(|one| one.student.is_some())));
    }
    if speaks_a_dialogue(&results) {
        hints.push("A program prints commands, and waits for replies: add `--interactive`.".into());
    }
    let due = build.marking.due.map(|due| due.0);
    let filled = gradebook.map(|gradebook| {
        let class = Vec::from_iter(results.submissions.iter().map(Into::into));
        gradebook.fill(&class, results.max_score(), due, &adjustments)
    });
    let mut view = JudgeView::new(&results, pictures, &confinement, args.class.is_some());
    view.gradebook = filled.as_ref();
    args.reports.deliver(&view, catalog.root, &hints)?;
    for line in filled.iter().flat_map(gradebook::account) {
        output::tell(line);
    }
    if results.submissions[0].results.iter().any(|result| result.judgement.gave_no_answer()) {
        warn_of_rewrites(&rewrites);
    }
    if let Some(failure) = builder.cache.as_ref().and_then(|cache| cache.store.failure()) {
        output::warn(failure);
    }
    Ok(Exit::success_if(results.is_success()))
}

/// Warns of the cases that a right program may fail.
fn prepare_dialogues(cases: &mut [JudgeCase]) -> Result<()> {
    let UnfitCases { waived, unusual } = waive_unfair_cases(cases)?;
    warn_of(
        "a right program may fail these cases, so they are worth no points:",
        waived.iter().map(|Waived { id, why }| format!("{id}: {why}")),
    );
    warn_of(
        "these cases differ from what programs take for granted, such as where the start and the \
         goal are. Tell your class, or leave them out:",
        unusual.iter().map(ToString::to_string),
    );
    Ok(())
}

fn warn_of(warning: &str, cases: impl Iterator<Item = String>) {
    let listing: String = cases.map(|case| format!("    {case}\n")).collect();
    if !listing.is_empty() {
        output::warn(&Diagnostic::new(warning).with_listing(&listing));
    }
}

fn hint_for_class(class: &Path, has_students: bool) -> String {
    let to_page = "For the reasons, add `--report html=class.html`";
    // In a zip or a platform's download, a submission's name is no path.
    if has_students || !class.is_dir() {
        return format!("{to_page}.");
    }
    let class = shell_word(class.to_string_lossy().trim_end_matches('/'));
    format!("{to_page}, or judge one with `--submission {class}/NAME`.")
}

/// Refuses cases that no one program can pass, and names a command for each style among them.
pub fn require_one_style(
    context: &Context,
    catalog: &Catalog,
    selection: &Selection,
    cases: &[JudgeCase],
    comparison: Comparison,
) -> Result<()> {
    let styles = &conflicting_styles(cases, comparison);
    if styles.is_empty() {
        return Ok(());
    }
    // A folder may also hold cases that the user's own filters left out.
    let mut all_ids: Vec<_> = styles.iter().flat_map(|style| &style.ids).copied().collect();
    if !selection.filters.is_empty() {
        let chosen = catalog.select(selection).unwrap_or_default();
        let chosen: HashSet<_> = chosen.iter().map(|entry| &entry.id).collect();
        let ids = catalog.entries().iter().map(|entry| &entry.id);
        all_ids.extend(ids.filter(|id| !chosen.contains(id)));
    }
    let mut listing = String::new();
    for Style { options, ids, .. } in styles {
        let own: HashSet<_> = ids.iter().collect();
        let others: Vec<_> = all_ids.iter().filter(|id| !own.contains(id)).copied().collect();
        let filters = shortest_filters(ids, &others).into_iter().map(str::to_owned).collect();
        let words = selection::words(&Selection { filters, ..selection.clone() });
        let command = context.command(&format!("judge {}", shell_words(&words)));
        let settings: Vec<_> =
            options.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        let settings = if settings.is_empty() { "no options".into() } else { settings.join(", ") };
        listing += &format!("    {} with {settings}: {command}\n", counted(ids.len(), "case"));
    }
    let refusal = "the cases ask for answers in different styles, and a program cannot tell which \
                   from its input, so none can pass them all. Judge one style at a time:";
    Err(Diagnostic::new(refusal).with_listing(&listing))
}
