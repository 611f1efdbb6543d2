//! `--report KIND[=PATH]`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::ValueEnum;
use puzzle_core::host;

use super::{Exit, output};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{Kind, Results, human};
use crate::root::Root;

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Write a report: json, junit, markdown, html or github; for `judge`, also csv or gradescope.
    /// Without PATH it replaces the usual output. May be repeated
    #[arg(long = "report", value_name = "KIND[=PATH]")]
    requests: Vec<Request>,
}

#[derive(Clone)]
struct Request {
    kind: Kind,
    path: Option<PathBuf>,
}

impl FromStr for Request {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (name, path) = match text.split_once('=') {
            Some((_, "")) => return Err("expected a path after `=`".to_owned()),
            Some((name, path)) => (name, Some(path.into())),
            None => (text, None),
        };
        let kind = Kind::from_str(name, false).map_err(|_| {
            let kinds: Vec<_> =
                Kind::value_variants().iter().filter_map(Kind::to_possible_value).collect();
            host::unknown(
                "report",
                name,
                &kinds.iter().map(|kind| kind.get_name()).collect::<Vec<_>>(),
            )
        })?;
        Ok(Self { kind, path })
    }
}

/// Whether a command gives marks, and to how many submissions.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    None,
    Of(usize),
}

impl ReportArgs {
    /// Refuses what could only fail after the work is done.
    pub fn validate(&self, marks: Marks) -> Result<()> {
        for (index, request) in self.requests.iter().enumerate() {
            match (request.kind, marks) {
                (Kind::Csv | Kind::Gradescope, Marks::None) => {
                    return Err(Diagnostic::new("csv and gradescope are reports of `judge` only"));
                }
                (Kind::Gradescope, Marks::Of(2..)) => {
                    return Err(Diagnostic::new("a gradescope report takes one submission"));
                }
                _ => {}
            }
            if self.requests[..index].iter().any(|earlier| earlier.path == request.path) {
                let place = request.path.as_deref().unwrap_or(Path::new("standard output"));
                let message =
                    format!("two reports would go to {}; give each its own =PATH", place.display());
                return Err(Diagnostic::new(message));
            }
        }
        Ok(())
    }

    /// Writes every report that can be written, even if another cannot.
    pub fn deliver(&self, results: &impl Results, root: &Root, hints: &[String]) -> Result<Exit> {
        let to_files: Vec<_> = (self.requests.iter())
            .filter_map(|Request { kind, path }| Some((*kind, path.as_ref()?)))
            .map(|(kind, path)| write_file(path, |out| results.write(kind, root, out)))
            .collect();
        match self.requests.iter().find(|request| request.path.is_none()) {
            Some(request) => output::print_data(|out| results.write(request.kind, root, out))?,
            None => output::print(|out| human::write(&results.report(), hints, out))?,
        }
        to_files.into_iter().collect::<Result<()>>()?;
        Ok(Exit::success_if(results.is_success()))
    }
}

/// Writes in place, since the path may be a device or a file that CI holds open.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut out = BufWriter::new(File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|error| Diagnostic::io("write", path, &error))
}
