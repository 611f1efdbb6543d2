//! `export`

use std::path::{Path, PathBuf};

use super::context::{Context, current_folder};
use super::progress::in_parallel;
use super::{Exit, output};
use crate::cases::{Catalog, Entry, Selection};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::guard::guarded;
use crate::root::PROBLEMS;
use crate::text::{Inert, counted};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Where to write ID.in and ID.ans
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
}

enum Export {
    Written,
    /// A refused input has no answer.
    Skipped,
    Broken(Diagnostic),
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    if root
        .confine(&current_folder()?.join(&args.to))
        .is_ok_and(|inside| inside.starts_with(PROBLEMS))
    {
        let risk = "where it could replace the cases' own files";
        return Err(Diagnostic::new(format!("--to is in {PROBLEMS}/, {risk}")));
    }
    let catalog = Catalog::read(&root, context.registry);
    let chosen = catalog.select(&args.selection)?;
    let (mut written, mut broken) = (0, 0);
    for export in in_parallel("exporting", &chosen, |_, entry| export(&catalog, entry, &args.to)) {
        match export? {
            Export::Written => written += 1,
            Export::Skipped => {}
            Export::Broken(error) => {
                output::complain(&error);
                broken += 1;
            }
        }
    }
    let folder = Inert::line(args.to.display());
    output::print_line(format_args!("Exported {} to {folder}.", counted(written, "case")))?;
    Ok(Exit::success_if(broken == 0))
}

fn export(catalog: &Catalog, entry: &Entry, folder: &Path) -> Result<Export> {
    let pair = guarded(|| {
        let case = catalog.load(entry)?;
        if case.expects_refusal() {
            return Ok(None);
        }
        let reference = case.solve()?;
        Ok(Some([case.stdin(&reference)?.into_owned(), reference.text().into()]))
    });
    let pair = match pair {
        Ok(Some(pair)) => pair,
        Ok(None) => return Ok(Export::Skipped),
        Err(error) if error.location.is_some() => return Ok(Export::Broken(error)),
        Err(error) => return Ok(Export::Broken(Diagnostic::new(format!("{}: {error}", entry.id)))),
    };
    for (extension, bytes) in ["in", "ans"].into_iter().zip(pair) {
        let path = folder.join(format!("{}.{extension}", entry.id.as_str()));
        files::replace(&path, &[&bytes]).map_err(|error| Diagnostic::io("write", path, &error))?;
    }
    Ok(Export::Written)
}
