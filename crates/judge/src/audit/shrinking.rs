//! Makes a witness small.

use std::sync::Arc;

use super::input::Input;
use super::search::Terms;
use super::wrong_solvers::WrongProgram;

/// Of the simpler inputs that a variant offers at each step.
const MAX_CANDIDATES: usize = 500;
const MAX_BYTES: usize = 2000;

/// Shrinks `input` for as long as all of `programs` fail it. A large one stays as it is.
///
/// Only a shorter text counts. Taking walls out would make an open field, in which a right program
/// that backtracks runs out of time.
pub fn smallest(mut input: Arc<Input>, programs: &[WrongProgram], terms: &Terms) -> Arc<Input> {
    if input.text.len() <= MAX_BYTES && programs.iter().all(|program| program.shortfall().is_none())
    {
        while let Some(smaller) = smaller(&input, programs, terms) {
            input = Arc::new(smaller);
        }
    }
    input
}

fn smaller(input: &Input, programs: &[WrongProgram], terms: &Terms) -> Option<Input> {
    for candidate in input.puzzle().shrink().take(MAX_CANDIDATES) {
        if let Ok(text) = candidate.into_string()
            && text.len() < input.text.len()
            && let Ok(puzzle) = terms.setup.parse_bytes(text.as_bytes())
            && puzzle.breach(terms.bounds).is_none()
            && let Some(smaller) = Input::new(puzzle, terms.time_limit)
            && programs.iter().all(|program| program.fails(&smaller))
            && terms.is_fair(&smaller)
        {
            return Some(smaller);
        }
    }
    None
}
