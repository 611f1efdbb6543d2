//! Adds a case to a set, together with its snapshot.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_base::root::PROBLEMS;

use super::digest::Digest;
use super::store::{Kind, Store};
use crate::answer::Reference;
use crate::{CaseId, Destination, Recipe};

pub struct NewCase {
    /// The stem of its file.
    pub name: String,
    pub description: String,
    /// For students. It gives no input away.
    pub label: &'static str,
    pub input: String,
    /// What makes just that input, if something does.
    pub recipe: Option<Recipe>,
}

/// Never overwrites: if a case or a snapshot has its name, a number is added to it.
pub fn add_case(store: &Store, destination: &Destination, new: &NewCase) -> Result<CaseId> {
    let NewCase { name, input, .. } = new;
    let puzzle = destination.setup.read(name.as_ref(), &mut input.as_bytes())?;
    let reference = Reference::solve(puzzle)?;
    let text = destination.draft(new).to_toml()?;

    let mut id = destination.id(name);
    for number in 2.. {
        if is_free(store, destination, &id)? {
            break;
        }
        id = destination.id(&format!("{name}-{number}"));
    }
    // The case first: without its snapshot it is merely new, whereas a lone snapshot is an orphan.
    let file = case_file(&id);
    files::create(&destination.root().join(&file), text.as_bytes())
        .map_err(|error| Diagnostic::io("write", &file, &error))?;
    let digest = Digest::of_text(&destination.setup, destination.declared_rules, input);
    store.create(&id, &file, digest, reference.text())?;
    Ok(id)
}

fn is_free(store: &Store, destination: &Destination, id: &CaseId) -> Result<bool> {
    let is_taken = destination.had_case(id)
        || destination.root().join(case_file(id)).symlink_metadata().is_ok()
        || store.has(Kind::Accepted, id)?
        || store.has(Kind::Pending, id)?;
    Ok(!is_taken)
}

fn case_file(id: &CaseId) -> String {
    format!("{PROBLEMS}/{}.toml", id.as_str())
}
