//! `init`

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::Result;
use puzzle_base::files;
use puzzle_base::text::Inert;
use puzzle_course::snapshots::init::{NewFile, Sample, set_file};

use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// Where to make it [default: this folder]
    dir: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let chosen = args.dir.as_deref().or(context.root_flag());
    let folder = chosen.unwrap_or(Path::new(""));
    for variant in context.registry.built_in().filter(|variant| !variant.takes_answer()) {
        let sample = Sample::of(context.registry, variant)?;
        // Bounds could turn the cases that a folder already holds into errors.
        if let Some(set) = set_file(variant.info())
            && folder.join(&set.path).parent().is_some_and(|parent| !parent.exists())
        {
            create(folder, &set)?;
        }
        create_sample(folder, &sample)?;
    }
    output::print_line(format_args!("Grade it with {}.", context.command_in(chosen, "grade")))?;
    Ok(Exit::Success)
}

/// False if there is such a file already.
pub(super) fn create(folder: &Path, file: &NewFile) -> Result<bool> {
    let path = folder.join(&file.path);
    let is_new = files::create_unless_present(&path, file.text.as_bytes())?;
    let verb = if is_new { "created" } else { "kept" };
    output::print_line(format_args!("{verb} {}", Inert::line(path.display())))?;
    Ok(is_new)
}

pub(super) fn create_sample(folder: &Path, sample: &Sample) -> Result<()> {
    // Our snapshot does not belong to a case that the user wrote.
    if create(folder, &sample.case)? {
        create(folder, &sample.snapshot)?;
    }
    Ok(())
}
