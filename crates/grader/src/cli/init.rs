//! `init`

use std::path::{Path, PathBuf};

use puzzle_core::Source;
use puzzle_core::host::{Options, Plugin};

use super::context::Context;
use super::{Exit, output};
use crate::cases::{CaseId, Draft, create_unless_present};
use crate::diagnostic::{Diagnostic, Result};
use crate::reference::Reference;
use crate::root::PROBLEMS;
use crate::snapshot::{Kind, format};
use crate::text::Inert;

#[derive(clap::Args)]
pub struct Args {
    /// Where to make it [default: this folder]
    dir: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let chosen = args.dir.as_deref().or(context.root_flag());
    let folder = chosen.unwrap_or(Path::new(""));
    let create = |file: &str, contents: &str| {
        let path = folder.join(file);
        let is_new = create_unless_present(&path, contents.as_bytes())?;
        let verb = if is_new { "created" } else { "kept" };
        output::print_line(format_args!("{verb} {}", Inert::line(path.display()))).map(|()| is_new)
    };
    for variant in context.registry.iter() {
        let info = variant.info();
        let id = CaseId::new(format!("{}/sample", info.name));
        let case_file = format!("{PROBLEMS}/{}.toml", id.as_str());
        let draft = Draft {
            variant: info.name,
            description: Some(info.summary),
            tags: Some(&["sample"]),
            input: Some(info.sample),
            ..Draft::default()
        };
        let snapshot = format::header(&case_file) + &sample_answer(variant)?;
        // Our snapshot does not belong to a case that the user wrote.
        if create(&case_file, &draft.to_toml()?)? {
            create(&Kind::Accepted.file(&id), &snapshot)?;
        }
    }
    output::print_line(format_args!("Grade it with {}.", context.command_in(chosen, "grade")))?;
    Ok(Exit::Success)
}

fn sample_answer(variant: &dyn Plugin) -> Result<String> {
    let info = variant.info();
    let parser = variant.configure(&Options::new()).map_err(Diagnostic::new)?;
    let puzzle =
        parser.parse(&mut Source::from_bytes(info.sample.as_bytes())).map_err(|refusal| {
            Diagnostic::at(
                format_args!("<sample of {}>", info.name),
                refusal.place(),
                refusal.message(),
            )
        })?;
    Ok(Reference::solve(puzzle)?.text().to_owned())
}
