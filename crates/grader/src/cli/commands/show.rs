//! `show`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_base::text::{Inert, clip, counted};
use puzzle_core::Claim;
use puzzle_course::Case;
use puzzle_course::answer::{Reference, Wording, cost};
use puzzle_report::explain::picture::Picture;
use puzzle_report::human::BOLD;

use crate::cli::args::reports::refuse_to_replace;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

/// The side of the picture, in cells.
const IN_TERMINAL: usize = 64;
const IN_SVG: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A case's id, or the path of its file
    case: String,
    /// Of an input with several tests, the one to draw
    #[arg(long, value_name = "N", default_value = "1")]
    test: NonZeroUsize,
    /// Also write the picture as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let catalog = context.catalog()?;
    let entry = catalog.select_one(&args.case)?;
    let case = catalog.load(entry)?;
    // The case's own `answer` is not checked: the picture may be what shows why it disagrees.
    let (reference, test) = choose_test(Reference::solve(case.puzzle()?)?, args.test.get())?;

    let picture = draw(&case, &reference, test, IN_TERMINAL)?;
    if let Some(path) = &args.svg {
        refuse_to_replace(path, Some(&catalog), &[])?;
        files::write_named(path, draw(&case, &reference, test, IN_SVG)?.svg().as_bytes())?;
    }
    output::print(|out| {
        write!(out, "{BOLD}{}{BOLD:#}", entry.id)?;
        if let Some(description) = &case.description {
            write!(out, ": {}", Inert::line(clip(description, 400)))?;
        }
        writeln!(out, "\n\n{}", picture.styled_lines().join("\n"))?;
        if let Some(finding) = finding(&reference) {
            writeln!(out, "\n{}", Inert::line(finding))?;
        }
        Ok(())
    })?;
    Ok(Exit::Success)
}

/// Test `number` of `whole`, with that number if it is one of several.
fn choose_test(whole: Reference, number: usize) -> Result<(Reference, Option<usize>)> {
    let parts = whole.puzzle().parts(whole.text());
    let count = parts.len().max(1);
    match parts.into_iter().nth(number - 1) {
        Some(part) => Ok((Reference::solve(part.puzzle)?, Some(number))),
        None if number == 1 => Ok((whole, None)),
        None => Err(Diagnostic::new(format!(
            "there is no test {number}; the input has {}",
            counted(count, "test")
        ))),
    }
}

fn draw(case: &Case, reference: &Reference, test: Option<usize>, side: usize) -> Result<Picture> {
    match (Picture::of_answer(reference.puzzle(), reference.text(), side), test) {
        (Some(picture), Some(number)) => Ok(picture.of_test(number)),
        (Some(picture), None) => Ok(picture),
        (None, _) => Err(Diagnostic::new(format!(
            "{} has no picture; `solve` prints its answer",
            case.setup.name()
        ))),
    }
}

fn finding(reference: &Reference) -> Option<String> {
    let wording = Wording::of(reference.puzzle());
    let name = &wording.name;
    Some(match reference.claim()? {
        Claim::NoRoute => match reference.puzzle().why_no_route()?.as_str() {
            "" => format!("No {name}."),
            why => format!("No {name}: {why}."),
        },
        _ if !wording.has_cost => return None,
        Claim::CostOnly(number) if !wording.is_route() => format!("The answer is {number}."),
        claim => format!("The best {name} costs {}.", cost(claim)?),
    })
}
