//! `show`

use std::path::PathBuf;

use puzzle_core::Claim;

use super::context::Context;
use super::reports::write_file;
use super::{Exit, output};
use crate::cases::{Catalog, Selection};
use crate::diagnostic::{Diagnostic, Result};
use crate::picture::Picture;
use crate::reference::cost;
use crate::report::human::BOLD;
use crate::text::{Inert, clip};

/// The side of the picture, in cells.
const IN_TERMINAL: usize = 64;
const IN_SVG: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A case's id, or the path of its file
    case: String,
    /// Also write the picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    let catalog = Catalog::read(&root, context.registry);
    let chosen =
        catalog.select(&Selection { filters: vec![args.case.clone()], ..Selection::default() })?;
    let exact = chosen.iter().find(|entry| entry.id.as_str() == args.case);
    let entry = exact.or(chosen.first().filter(|_| chosen.len() == 1)).ok_or_else(|| {
        let (count, first) = (chosen.len(), &chosen[0].id);
        Diagnostic::new(format!("`{}` holds {count} cases; name one, such as `{first}`", args.case))
    })?;

    let case = catalog.load(entry)?;
    let reference = case.solve_unconfirmed()?;
    let (puzzle, answer) = (reference.puzzle(), reference.text());
    let draw = |side| {
        let name = case.variant.info().name;
        let cannot =
            || Diagnostic::new(format!("{name} has no picture; `solve` prints its answer"));
        Picture::of_answer(puzzle, answer, side).ok_or_else(cannot)
    };
    let picture = draw(IN_TERMINAL)?;
    if let Some(path) = &args.svg {
        let svg = draw(IN_SVG)?.svg();
        write_file(path, |out| out.write_all(svg.as_bytes()))?;
    }

    let finding = match reference.claim() {
        Some(Claim::NoRoute) => puzzle.why_no_route().map(|why| format!("No route: {why}.")),
        claim => claim.and_then(cost).map(|cost| format!("The best route costs {cost}.")),
    };
    output::print(|out| {
        let about =
            case.description.as_ref().map(|text| format!(": {}", Inert::line(clip(text, 400))));
        writeln!(out, "{BOLD}{}{BOLD:#}{}\n", entry.id, about.unwrap_or_default())?;
        picture.styled_lines().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        finding.iter().try_for_each(|finding| writeln!(out, "\n{}", Inert::line(finding)))
    })?;
    Ok(Exit::Success)
}
