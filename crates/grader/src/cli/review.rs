//! `review`

use std::io::{self, IsTerminal};

use super::accept::{Args, NOTHING_PENDING};
use super::context::Context;
use super::keys::Keyboard;
use super::{Exit, output};
use crate::cases::{Catalog, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::grade::pending;
use crate::report::Level;
use crate::report::human::{self, BOLD, FAINT};
use crate::snapshot::Store;

#[derive(Clone, Copy, PartialEq)]
enum Decision {
    Accepted,
    Rejected,
    Skipped,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let root = context.root()?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        let [grade, accept, reject] =
            ["grade", "accept", "reject"].map(|name| context.command(name));
        let instead = format!("see the changes with {grade}, then run {accept} or {reject}");
        return Err(Diagnostic::new(format!("review needs a terminal; {instead}")));
    }
    let (catalog, store) = (Catalog::read(&root, context.registry), Store::scan(&root));
    let cases = args.waiting(&catalog, &store)?.cases;
    if cases.is_empty() {
        return output::print_line(NOTHING_PENDING).map(|()| Exit::Success);
    }

    let keyboard = Keyboard::open().map_err(unreadable)?;
    let mut decisions = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let heading = format!("── {} of {} ", index + 1, cases.len());
        output::print_line(format_args!("{FAINT}{heading:─<60}{FAINT:#}"))?;
        let Some(decision) = review(&catalog, &store, case, &keyboard)? else { break };
        decisions.push(decision);
    }
    let count = |wanted| decisions.iter().filter(|&&decision| decision == wanted).count();
    let (accepted, rejected) = (count(Decision::Accepted), count(Decision::Rejected));
    let left = cases.len() - accepted - rejected;
    output::print_line(format_args!(
        "{accepted} accepted, {rejected} rejected, {left} still pending"
    ))?;
    Ok(Exit::Success)
}

/// `None` if the user quits.
fn review(
    catalog: &Catalog,
    store: &Store,
    case: &Entry,
    keyboard: &Keyboard,
) -> Result<Option<Decision>> {
    let verified = pending::verify(catalog, store, case);
    let choices = &["accept", "reject", "skip", "quit"][usize::from(verified.is_err())..];
    output::print(|out| {
        match &verified {
            Ok(verified) => human::write_item(&verified.graded.item(false), true, out)?,
            Err(why) => {
                let style = Level::Error.style();
                writeln!(
                    out,
                    "{style}cannot be accepted{style:#} {BOLD}{}{BOLD:#}: {why}\n",
                    case.id
                )?;
            }
        }
        choices
            .iter()
            .try_for_each(|word| write!(out, "{BOLD}[{}]{BOLD:#}{}  ", &word[..1], &word[1..]))
    })?;

    let letters: String = choices.iter().map(|word| &word[..1]).collect();
    let (decision, word) = match keyboard.choose(&letters).map_err(unreadable)? {
        // Verified again: the case may have been edited while it was on the screen.
        Some('a') => {
            match pending::verify(catalog, store, case).and_then(|fit| fit.accept(store)) {
                Ok(()) => (Some(Decision::Accepted), "accepted".to_owned()),
                Err(why) => (Some(Decision::Skipped), format!("not accepted: {why}")),
            }
        }
        Some('r') => (
            store.drop_pending(&case.id).map(|()| Some(Decision::Rejected))?,
            "rejected".to_owned(),
        ),
        Some('s') => (Some(Decision::Skipped), "skipped".to_owned()),
        _ => (None, "quit".to_owned()),
    };
    output::print_line(format_args!("→ {BOLD}{word}{BOLD:#}\n"))?;
    Ok(decision)
}

fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::io("read", "the terminal", &error)
}
