//! The steps of `audit`. Each reads the cases anew, since the one before it may have added some.

use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_lossy;
use puzzle_base::root::Root;
use puzzle_course::snapshots::{NewCase, Store, add_case};
use puzzle_course::{Case, Catalog, Destination, Registry, common_folder};
use puzzle_judge::audit::{self, Searched};
use puzzle_judge::{Findings, JudgeCase, Test};
use puzzle_report::views::audit::AuditView;

use super::hints::how_to_close;
use super::programs::Programs;
use super::scope::{Scope, by_variant};
use crate::cli::args::program::{BuildArgs, LayoutArgs, start_runner};
use crate::cli::args::reports::{Marks, ReportArgs};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;

/// Cases get published, so neither of these may tell whose program it was.
const CLASS_CASE_NAME: &str = "from-class";
const CLASS_CASE_DESCRIPTION: &str = "Found by audit: fails a program that passed the other cases";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// Add the cases that close the gap to this folder of problems/, with their snapshots
    #[arg(long, value_name = "SET", conflicts_with = "shard")]
    complete: Option<String>,
    #[command(flatten)]
    reports: ReportArgs,
    /// Also stress each submission that passes the cases: a download, folder or zip, as for `judge`
    #[arg(long, value_name = "PATH", help_heading = "Program")]
    class: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
    /// How many inputs to try on each of those
    #[arg(
        long,
        value_name = "N",
        default_value_t = 500,
        requires = "class",
        help_heading = "Program"
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Check the programs in DIR/accepted, wrong_answer, time_limit_exceeded and run_time_error
    #[arg(long, value_name = "DIR", help_heading = "Program")]
    solutions: Option<PathBuf>,
    #[command(flatten)]
    build: BuildArgs,
}

struct Auditor<'a> {
    root: &'a Root,
    registry: &'a Registry,
    scope: Scope,
    searched: Searched,
    findings: Findings,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    args.reports.validate(Marks::None)?;
    let catalog = context.catalog()?;
    let root = catalog.root;
    let places: Vec<_> = args.class.iter().chain(&args.solutions).map(PathBuf::as_path).collect();
    args.reports.protect_inputs(&catalog, &places, None)?;
    let scope = Scope::new(&catalog, args.selection.selection(), args.complete.as_deref())?;
    let mut auditor = Auditor {
        root,
        registry: context.registry,
        scope,
        searched: Searched::default(),
        findings: Findings::default(),
    };

    // Whatever can be refused is refused before a case is written.
    let runner = (!places.is_empty()).then(start_runner).transpose()?;
    let mut programs = None;
    if let Some(runner) = &runner {
        let marking = JudgeCase::marking(&JudgeCase::select(&catalog, &auditor.scope.selection)?)?;
        let (class, solutions) = (args.class.as_deref(), args.solutions.as_deref());
        let setup = args.build.setup(runner, Some(root), marking)?;
        programs = Some(Programs::build(&setup, class, args.layout.layout, solutions)?);
    }
    if args.complete.is_some() {
        auditor.complete()?;
    }
    if let (Some(programs), Some(_)) = (&programs, &args.class) {
        auditor.stress_class(programs, args.runs)?;
    }
    if let (Some(programs), Some(_)) = (&programs, &args.solutions) {
        auditor.check_solutions(programs)?;
    }
    auditor.audit()?;

    let Auditor { findings, scope, .. } = auditor;
    if findings.audits.is_empty() && findings.broken.is_empty() && programs.is_none() {
        return Err(nothing_to_audit(&findings.skipped));
    }
    let hints = match scope.set {
        Some(_) => Vec::new(),
        None => how_to_close(context, &catalog, &scope, &findings, args.class.is_some())?,
    };
    args.reports.deliver(&AuditView::new(&findings), root, &hints)?;
    Ok(Exit::success_if(findings.is_success()))
}

impl Auditor<'_> {
    /// Adds the cases that the listed mistakes call for.
    fn complete(&mut self) -> Result<()> {
        let catalog = Catalog::read(self.root, self.registry);
        let cases = self.scope.cases(&catalog)?;
        let mut planned = Vec::new();
        for group in by_variant(&cases).into_values().filter(|group| has_mistakes(group)) {
            let destination = Destination::new(&catalog, self.scope.set.as_deref(), &group)?;
            let new_cases = audit::complete(&group, &destination, &mut self.searched)?;
            planned.push((destination, new_cases));
        }
        let store = Store::scan(self.root);
        for (destination, new_cases) in planned {
            for new in &new_cases {
                self.findings.added.push(add_case(&store, &destination, new)?);
            }
        }
        Ok(())
    }

    fn stress_class(&mut self, programs: &Programs, runs: u64) -> Result<()> {
        let catalog = Catalog::read(self.root, self.registry);
        let cases = self.sound_cases(&catalog)?;
        if cases.is_empty() {
            return Ok(());
        }
        let destination =
            Destination::new(&catalog, self.scope.set.as_deref(), &JudgeCase::loaded(&cases))?;
        let class = programs.audit_class(&cases, &destination, runs);
        if self.scope.set.is_some() {
            let store = Store::scan(self.root);
            for Test { input, .. } in &class.tests {
                let new = NewCase {
                    name: CLASS_CASE_NAME.to_owned(),
                    description: CLASS_CASE_DESCRIPTION.to_owned(),
                    label: "An input that is easy to get wrong",
                    input: decode_lossy(input).into_owned(),
                    recipe: None,
                };
                let id = add_case(&store, &destination, &new)?;
                self.findings.added.push(id.clone());
                self.findings.added_for_class.push(id);
            }
        }
        self.findings.class = Some(class);
        Ok(())
    }

    fn check_solutions(&mut self, programs: &Programs) -> Result<()> {
        let catalog = Catalog::read(self.root, self.registry);
        let cases = self.sound_cases(&catalog)?;
        (self.findings.solutions, self.findings.proposal) = programs.check_solutions(&cases);
        self.findings.unknown_folders.clone_from(&programs.unknown_folders);
        Ok(())
    }

    fn audit(&mut self) -> Result<()> {
        let catalog = Catalog::read(self.root, self.registry);
        let cases = self.scope.cases(&catalog)?;
        self.findings.folder = common_folder(cases.iter().map(|case| &case.entry.id)).to_owned();
        for JudgeCase { entry, case } in &cases {
            if let Err(error) = case {
                self.findings.note_broken(&entry.id, error);
            }
        }
        for (variant, group) in by_variant(&cases) {
            if !has_mistakes(&group) {
                self.findings.skipped.push(variant.to_owned());
                continue;
            }
            let audit = audit::audit(&group, &mut self.searched)?;
            for (id, error) in &audit.broken {
                self.findings.note_broken(id, error);
            }
            self.findings.audits.push(audit);
        }
        Ok(())
    }

    /// Those that programs can be run on. A broken one would be an `error` for every program.
    fn sound_cases<'c>(&mut self, catalog: &'c Catalog<'c>) -> Result<Vec<JudgeCase<'c>>> {
        let mut sound = Vec::new();
        for case in self.scope.cases(catalog)? {
            match case.test() {
                Ok(_) => sound.push(case),
                Err(error) => self.findings.note_broken(&case.entry.id, &error),
            }
        }
        Ok(sound)
    }
}

fn has_mistakes(cases: &[&Case]) -> bool {
    cases.iter().any(|case| !case.setup.mistakes().is_empty())
}

fn nothing_to_audit(skipped: &[String]) -> Diagnostic {
    if skipped.is_empty() {
        return Diagnostic::new("nothing to audit: no chosen case has an answer");
    }
    Diagnostic::new(format!(
        "nothing to audit: no mistakes are listed for {}; give --class or --solutions",
        skipped.join(" or ")
    ))
}
