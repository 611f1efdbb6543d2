//! `--report KIND[=PATH]`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_base::paths::{has_extension, without_dots};
use puzzle_base::root::{EXPECTED, PROBLEMS, Root};
use puzzle_course::{Catalog, VARIANTS};
use puzzle_report::views::View;
use puzzle_report::{Kind, feedback, human, sources};
use puzzle_submissions::SETTINGS_FILE;

use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Write a report: json, junit, markdown, html or github; for `judge`, also csv, gradebook,
    /// gradescope, feedback=DIR, feedback=NAME.zip or sources=DIR. Without PATH it replaces the usual output. May be repeated
    #[arg(long = "report", value_name = "KIND[=PATH]")]
    requests: Vec<Request>,
}

#[derive(Clone)]
struct Request {
    kind: Kind,
    path: Option<PathBuf>,
}

impl Request {
    fn is_folder(&self) -> bool {
        let is_zip =
            self.path.as_ref().is_some_and(|path| has_extension(path, "zip") && !path.is_dir());
        self.kind == Kind::Sources || (self.kind == Kind::Feedback && !is_zip)
    }

    /// The same for all spellings of one path.
    fn place(&self) -> Option<PathBuf> {
        let path = without_dots(&std::path::absolute(self.path.as_ref()?).ok()?);
        Some(path.canonicalize().ok().filter(|real| real.is_file()).unwrap_or(path))
    }
}

impl FromStr for Request {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (name, path) = match text.split_once('=') {
            Some((_, "")) => return Err("expected a path after `=`".to_owned()),
            Some((name, path)) => (name, Some(path.into())),
            None => (text, None),
        };
        Ok(Self { kind: name.parse()?, path })
    }
}

/// Whether a command gives marks, and to how many submissions.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    None,
    Of(usize),
}

impl ReportArgs {
    pub fn asks_for(&self, kind: Kind) -> bool {
        self.requests.iter().any(|request| request.kind == kind)
    }

    /// Refuses what could only fail after the work is done.
    pub fn validate(&self, marks: Marks) -> Result<()> {
        for (index, request) in self.requests.iter().enumerate() {
            if request.kind.needs_marks() && marks == Marks::None {
                let name = request.kind.name();
                return Err(Diagnostic::new(format!("{name} is a report of `judge` only")));
            }
            let name = request.kind.name();
            match request.path.as_ref() {
                _ if !request.is_folder() => {}
                None => {
                    return Err(Diagnostic::new(format!(
                        "{name} needs a folder: --report {name}=DIR"
                    )));
                }
                Some(path) if path.exists() && !path.is_dir() => {
                    let path = path.display();
                    return Err(Diagnostic::new(format!(
                        "{name} needs a folder, and {path} is none"
                    )));
                }
                Some(_) => {}
            }
            if let (Kind::Gradescope, Marks::Of(2..)) = (request.kind, marks) {
                return Err(Diagnostic::new("a gradescope report takes one submission"));
            }
            if self.requests[..index].iter().any(|earlier| earlier.place() == request.place()) {
                let place = request.path.as_deref().unwrap_or(Path::new("standard output"));
                let message =
                    format!("two reports would go to {}; give each its own =PATH", place.display());
                return Err(Diagnostic::new(message));
            }
        }
        Ok(())
    }

    /// Refuses a report that would replace one of the `inputs`, a file below one, or a file of the
    /// course. Only a `gradebook` report may replace the `gradebook`.
    pub fn protect_inputs(
        &self,
        catalog: &Catalog,
        inputs: &[&Path],
        gradebook: Option<&Path>,
    ) -> Result<()> {
        for Request { kind, path } in &self.requests {
            let Some(path) = path else { continue };
            let gradebook = gradebook.filter(|_| *kind != Kind::Gradebook);
            refuse_to_replace(path, Some(catalog), &[inputs, gradebook.as_slice()].concat())?;
        }
        Ok(())
    }

    /// Writes every report that can be written, even if another cannot.
    pub fn deliver(&self, view: &impl View, root: &Root, hints: &[String]) -> Result<()> {
        let mut first_failure = Ok(());
        let mut for_stdout = None;
        for request @ Request { kind, path } in &self.requests {
            match path {
                Some(folder) if request.is_folder() => {
                    first_failure = first_failure.and(write_folder(*kind, view, folder))
                }
                Some(path) => {
                    first_failure = first_failure.and(write_file(*kind, view, root, path))
                }
                None => for_stdout = Some(kind),
            }
        }
        match for_stdout {
            Some(kind) => output::print_data(|out| kind.write(view, root, out))?,
            None => output::print(|out| human::write(&view.for_terminal(), hints, out))?,
        }
        first_failure
    }
}

fn write_file(kind: Kind, view: &impl View, root: &Root, path: &Path) -> Result<()> {
    let mut report = Vec::from(kind.start_of_file());
    kind.write(view, root, &mut report).map_err(|error| Diagnostic::io("write", path, &error))?;
    files::write_named(path, &report)
}

/// Writes every file that can be written, even if another cannot.
fn write_folder(kind: Kind, view: &impl View, folder: &Path) -> Result<()> {
    let judged = view.judged().ok_or_else(|| Diagnostic::new("this command judges nobody"))?;
    let students = judged.students();
    let contents: Box<dyn Iterator<Item = _>> = match kind {
        Kind::Sources => Box::new(sources::files(judged).into_iter()),
        _ => Box::new(feedback::pages(&students)),
    };
    let mut first_failure = Ok(());
    for (file, text) in contents {
        let path = folder.join(file);
        let written = files::replace(&path, &[text.as_bytes()]);
        first_failure =
            first_failure.and(written.map_err(|error| Diagnostic::io("write", &path, &error)));
    }
    first_failure
}

/// Fails if `target` exists, and is among `inputs` or the files that make up the course.
pub fn refuse_to_replace(target: &Path, catalog: Option<&Catalog>, inputs: &[&Path]) -> Result<()> {
    let Some(real) = target.canonicalize().ok().filter(|it| it.is_file() || it.is_dir()) else {
        return Ok(());
    };
    let mut inputs: Vec<_> = inputs.iter().map(PathBuf::from).collect();
    if let Some(catalog) = catalog {
        inputs
            .extend([PROBLEMS, EXPECTED, VARIANTS, SETTINGS_FILE].map(|it| catalog.root.join(it)));
        if real.is_file() && real.starts_with(catalog.root.path()) {
            let cases = catalog.entries().iter().filter_map(|entry| catalog.load(entry).ok());
            inputs
                .extend(cases.flat_map(|case| case.named_files()).map(|it| catalog.root.join(it)));
        }
    }
    match inputs.iter().find(|input| input.canonicalize().is_ok_and(|it| real.starts_with(it))) {
        Some(_) => Err(Diagnostic::new(format!(
            "{} is an input of this command, and is never replaced; write to another place",
            target.display()
        ))),
        None => Ok(()),
    }
}
