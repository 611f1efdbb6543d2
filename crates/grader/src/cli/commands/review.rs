//! `review`

use std::io::{self, IsTerminal, Write};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::snapshots::grade::{Compared, Graded, Mode};
use puzzle_course::snapshots::pending::{self, Pending};
use puzzle_course::snapshots::{Store, renames};
use puzzle_course::{Catalog, Entry};
use puzzle_report::explain;
use puzzle_report::human::{self, BOLD, FAINT};
use puzzle_report::views::{self, Level};

use super::accept::{NOTHING_PENDING, obstacle};
use crate::cli::args::selection::SelectionArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::keys::Keyboard;
use crate::cli::terminal::output;

enum Decision {
    Accepted,
    Rejected,
    Skipped,
    Quit,
}

pub fn run(context: &Context, args: &SelectionArgs) -> Result<Exit> {
    let (catalog, mut store) = context.catalog_and_store()?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        let [grade, accept, reject] =
            ["grade", "accept", "reject"].map(|name| context.command(name));
        let instead = format!("see the changes with {grade}, then run {accept} or {reject}");
        return Err(Diagnostic::new(format!("review needs a terminal; {instead}")));
    }
    renames::follow(&catalog, &mut store);
    let cases = Pending::select(&catalog, &store, &args.selection())?.cases;
    if cases.is_empty() {
        output::print_line(NOTHING_PENDING)?;
        return Ok(Exit::Success);
    }

    let keyboard = Keyboard::open().map_err(unreadable)?;
    let (mut accepted, mut rejected) = (0, 0);
    for (index, entry) in cases.iter().enumerate() {
        let heading = format!("── {} of {} ", index + 1, cases.len());
        output::print_line(format_args!("{FAINT}{heading:─<60}{FAINT:#}"))?;
        match review(context, &catalog, &store, entry, &keyboard)? {
            Decision::Accepted => accepted += 1,
            Decision::Rejected => rejected += 1,
            Decision::Skipped => {}
            Decision::Quit => break,
        }
    }
    let left = cases.len() - accepted - rejected;
    output::print_line(format_args!(
        "{accepted} accepted, {rejected} rejected, {left} still pending"
    ))?;
    Ok(Exit::Success)
}

fn review(
    context: &Context,
    catalog: &Catalog,
    store: &Store,
    entry: &Entry,
    keyboard: &Keyboard,
) -> Result<Decision> {
    let verified = pending::verify(catalog, store, entry).map_err(|unfit| obstacle(context, unfit));
    let choices: &[&str] = match verified {
        Ok(_) => &["accept", "reject", "skip", "quit"],
        Err(_) => &["reject", "skip", "quit"],
    };
    output::print(|out| {
        write_pending(entry, &verified, out)?;
        for word in choices {
            write!(out, "{BOLD}[{}]{BOLD:#}{}  ", &word[..1], &word[1..])?;
        }
        Ok(())
    })?;

    let letters: String = choices.iter().map(|word| &word[..1]).collect();
    let (decision, words) = match keyboard.choose(&letters).map_err(unreadable)? {
        // This verifies it again: the case may have been edited while it was on the screen.
        Some('a') => match pending::accept(catalog, store, entry) {
            Ok(()) => (Decision::Accepted, "accepted".to_owned()),
            Err(unfit) => {
                (Decision::Skipped, format!("not accepted: {}", obstacle(context, unfit)))
            }
        },
        Some('r') => {
            store.drop_pending(&entry.id)?;
            (Decision::Rejected, "rejected".to_owned())
        }
        Some('s') => (Decision::Skipped, "skipped".to_owned()),
        _ => (Decision::Quit, "quit".to_owned()),
    };
    output::print_line(format_args!("→ {BOLD}{words}{BOLD:#}\n"))?;
    Ok(decision)
}

fn write_pending(
    entry: &Entry,
    verified: &Result<Compared>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match verified {
        Ok(compared) => {
            let explanation = explain::snapshots::compared(compared);
            let graded = Graded {
                entry,
                status: compared.status(),
                renamed_from: compared.renamed_from.as_ref(),
            };
            let item = views::grade::item(graded, Mode::WritePending, explanation.as_ref());
            human::write_item(&item, true, out)
        }
        Err(why) => {
            let (style, id) = (Level::Error.style(), &entry.id);
            writeln!(out, "{style}cannot be accepted{style:#} {BOLD}{id}{BOLD:#}: {why}\n")
        }
    }
}

fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::io("read", "the terminal", &error)
}
