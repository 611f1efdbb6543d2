//! Finds few and small cases that catch what a set misses.
//!
//! Greedily: take an input for the program that is hardest to catch, mutate it until it catches as
//! many others as it can, and shrink it. At the end, drop any case that the others make needless.

use std::sync::Arc;

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_core::{Bounds, Rng};
use puzzle_course::{Case, Setup};
use rayon::prelude::*;

use super::coverage::{Coverage, Scope};
use super::search::{Input, Search, kinds};
use super::wrong_solvers::WrongProgram;

/// For each new case: how many mutations are tried, or fewer if they come to this many bytes.
const MUTATIONS: usize = 1000;
const MUTATED_BYTES: usize = 256 << 10;
/// Of the simpler inputs that a variant offers at each step.
const MAX_SHRINK_CANDIDATES: usize = 500;

pub struct NewCase {
    /// The stem of its file: a mistake that it catches.
    pub name: String,
    pub description: String,
    pub input: String,
}

/// A wrong program that passes the set, and an input that it fails.
struct Gap<'a> {
    program: WrongProgram<'a>,
    witness: Arc<Input>,
}

/// New cases with `setup`'s options and within `bounds`. The same cases always give the same ones.
pub fn complete(cases: &[&Case], setup: &Setup, bounds: &Bounds) -> Result<Vec<NewCase>> {
    guarded(|| {
        let solvers = setup.mistakes();
        let uncaught = Coverage::of(&Scope::all(cases)).uncaught(&solvers);
        let gaps = gaps(&uncaught, cases, setup, bounds);
        let found = without_needless(close(gaps, setup, bounds), &uncaught);
        Ok(describe(found, &uncaught))
    })
}

/// The hardest to catch first, going by the size of the least input that does.
fn gaps<'a>(
    uncaught: &[WrongProgram<'a>],
    cases: &[&Case],
    setup: &Setup,
    bounds: &Bounds,
) -> Vec<Gap<'a>> {
    let mut likes = kinds(cases, setup, bounds);
    if likes.is_empty() {
        likes.extend(setup.parse_bytes(setup.variant.info().sample.as_bytes()).ok());
    }
    let search = Search::new(&likes, setup, bounds);
    let mut gaps = Vec::new();
    for (&program, witness) in uncaught.iter().zip(search.witnesses(uncaught)) {
        gaps.extend(witness.map(|witness| Gap { program, witness }));
    }
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.witness.text.len()));
    gaps
}

fn close(mut gaps: Vec<Gap>, setup: &Setup, bounds: &Bounds) -> Vec<Arc<Input>> {
    let mut found = Vec::new();
    while let Some(hardest) = gaps.first() {
        let open: Vec<_> = gaps.iter().map(|gap| gap.program).collect();
        let widened = widen(hardest, &open, bounds);
        let input = smallest(Arc::clone(&widened), &failing(&open, &widened), setup, bounds);
        gaps.remove(0);
        gaps.retain(|gap| !gap.program.fails(&input.reference));
        found.push(input);
    }
    found
}

/// Mutates the witness, for as long as it stays one, to fail as many of `open` as it can.
fn widen(gap: &Gap, open: &[WrongProgram], bounds: &Bounds) -> Arc<Input> {
    let mut rng = Rng::new(0);
    let mut here = Arc::clone(&gap.witness);
    let mut count = failing(open, &here).len();
    // `here` drifts along level ground, and may grow on the way. This is where it last gained.
    let mut best = Arc::clone(&here);
    let mut bytes = 0;
    for _ in 0..MUTATIONS {
        bytes += here.text.len();
        if count == open.len() || bytes > MUTATED_BYTES {
            break;
        }
        let Some(next) = here.mutate(bounds, &mut rng) else { continue };
        if !gap.program.fails(&next.reference) {
            continue;
        }
        let reached = failing(open, &next).len();
        if reached > count || (reached == count && next.text.len() < best.text.len()) {
            best = Arc::clone(&next);
        }
        if reached >= count {
            (here, count) = (next, reached);
        }
    }
    best
}

/// Shrinks `input` for as long as all of `programs` fail it.
///
/// Only a shorter text counts. Taking walls out would make an open field, in which a right program
/// that backtracks runs out of time.
pub fn smallest(
    mut input: Arc<Input>,
    programs: &[WrongProgram],
    setup: &Setup,
    bounds: &Bounds,
) -> Arc<Input> {
    while let Some(smaller) = smaller(&input, programs, setup, bounds) {
        input = smaller;
    }
    input
}

fn smaller(
    input: &Input,
    programs: &[WrongProgram],
    setup: &Setup,
    bounds: &Bounds,
) -> Option<Arc<Input>> {
    for candidate in input.reference.puzzle().shrink().take(MAX_SHRINK_CANDIDATES) {
        if let Ok(text) = candidate.into_string()
            && text.len() < input.text.len()
            && let Ok(puzzle) = setup.parse_bytes(text.as_bytes())
            && puzzle.breach(bounds).is_none()
            && let Some(smaller) = Input::new(puzzle)
            && programs.iter().all(|program| program.fails(&smaller.reference))
        {
            return Some(smaller);
        }
    }
    None
}

fn without_needless(mut found: Vec<Arc<Input>>, programs: &[WrongProgram]) -> Vec<Arc<Input>> {
    let mut index = 0;
    while index < found.len() {
        let candidate = found.remove(index);
        let is_needed = failing(programs, &candidate)
            .iter()
            .any(|program| !found.iter().any(|other| program.fails(&other.reference)));
        if is_needed {
            found.insert(index, candidate);
            index += 1;
        }
    }
    found
}

fn failing<'a>(programs: &[WrongProgram<'a>], input: &Input) -> Vec<WrongProgram<'a>> {
    // With fewer, handing them to other threads costs more than it saves.
    let programs = programs.par_iter().with_min_len(16);
    programs.filter(|program| program.fails(&input.reference)).copied().collect()
}

/// Each is named after the most common mistake that it catches and no smaller one does.
fn describe(mut found: Vec<Arc<Input>>, programs: &[WrongProgram]) -> Vec<NewCase> {
    found.sort_by_key(|input| input.text.len());
    let mut open = programs.to_vec();
    let mut cases = Vec::new();
    for input in found {
        let mut caught = failing(&open, &input);
        open.retain(|program| !program.fails(&input.reference));
        caught.dedup_by_key(|program| program.name());
        let Some((first, others)) = caught.split_first() else { continue };
        let (name, summary) = (first.name().to_owned(), &first.solver.info().summary);
        let mut description = format!("Made by audit to catch {name}. {summary}");
        if !others.is_empty() {
            let others: Vec<_> = others.iter().map(|program| program.name()).collect();
            description += &format!(" It also catches {}.", others.join(", "));
        }
        cases.push(NewCase { name, description, input: input.text.clone() });
    }
    cases
}
