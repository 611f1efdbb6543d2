//! Finds few and small cases that catch what a set misses.
//!
//! Greedily: take an input for the program that is hardest to catch, mutate it until it catches as
//! many others as it can, and shrink it. At the end, drop any case that the others make needless.
//! For the mistakes of scale, take the worst of the largest inputs.

use std::cmp::Reverse;
use std::sync::Arc;

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_core::Rng;
use puzzle_course::snapshots::NewCase;
use puzzle_course::{Case, Destination};
use rayon::prelude::*;

use super::coverage::{Coverage, Scope};
use super::input::Input;
use super::pools::kinds;
use super::search::{Found, Search, Searched, Terms};
use super::shrinking::smallest;
use super::wrong_solvers::{Solver, WrongProgram};

pub const LARGEST: &str = "The largest size";
/// For each new case: how many mutations are tried, or fewer if their weight, times the programs that
/// are run on them, comes to this.
const MUTATIONS: usize = 1000;
const MUTATED_WEIGHT: usize = 1 << 21;

/// A wrong program that passes the set, and an input that it fails.
struct Gap<'a> {
    program: WrongProgram<'a>,
    witness: Arc<Input>,
}

/// New cases that fit in `destination`. The same cases always give the same ones.
pub fn complete(
    cases: &[&Case],
    destination: &Destination,
    searched: &mut Searched,
) -> Result<Vec<NewCase>> {
    guarded(|| {
        let (terms, scopes) = (Terms::of(destination)?, Scope::all(cases)?);
        let mut coverage = Coverage::of(&scopes);
        let Terms { setup, bounds, .. } = terms;
        let mut likes = kinds(cases, setup, bounds);
        if likes.is_empty() {
            likes.extend(setup.parse_bytes(setup.variant.info().sample.as_bytes()).ok());
        }
        let search = Search::new(&terms, likes);
        let uncaught = coverage.uncaught(&terms);
        let mut gaps = Vec::new();
        for (&program, found) in uncaught.iter().zip(search.witnesses(&uncaught, searched)) {
            if let Found::Witness(witness) = found {
                gaps.push(Gap { program, witness });
            }
        }
        coverage.try_large_cases(&scopes, |program| {
            gaps.iter().any(|gap| gap.program.key() == program.key())
        });
        gaps.retain(|gap| !coverage.caught.contains(&gap.program.key()));

        let (of_scale, listed): (Vec<_>, _) =
            gaps.into_iter().partition(|gap| gap.program.shortfall().is_some());
        let programs = |gaps: &[Gap<'_>]| Vec::from_iter(gaps.iter().map(|gap| gap.program.key()));
        let [of_scale_open, listed_open] = [programs(&of_scale), programs(&listed)].map(|keys| {
            Vec::from_iter(uncaught.iter().copied().filter(|it| keys.contains(&it.key())))
        });
        let small = without_needless(close(listed, &terms), &listed_open);
        let mut large = without_needless(worst_cases(of_scale), &of_scale_open);
        let mut new_cases = describe(small, &listed_open);
        let largest_so_far =
            large.iter().map(|input| input.cells()).fold(coverage.most_cells, u64::max);
        let largest = (terms.bounds_a_size() && largest_so_far < terms.largest_cells())
            .then(|| largest(search.large_inputs()))
            .flatten()
            .filter(|input| input.cells() > largest_so_far);
        new_cases.extend(describe(std::mem::take(&mut large), &of_scale_open));
        new_cases.extend(largest.map(|input| {
            new_case("largest", "Made by audit, at the largest size.".to_owned(), LARGEST, input)
        }));
        Ok(new_cases)
    })
}

fn largest(inputs: &[Arc<Input>]) -> Option<&Arc<Input>> {
    inputs
        .iter()
        .rev()
        .max_by_key(|it| (it.cells(), it.recipe.is_some(), it.workload().map(|work| work.reached)))
}

/// Each witness once.
fn worst_cases(gaps: Vec<Gap>) -> Vec<Arc<Input>> {
    let mut inputs: Vec<Arc<Input>> = Vec::new();
    for Gap { witness, .. } in gaps {
        if !inputs.iter().any(|known| Arc::ptr_eq(known, &witness)) {
            inputs.push(witness);
        }
    }
    // Those that come first are dropped first, if others make them needless.
    inputs.sort_by_key(|input| (input.recipe.is_some(), input.cells()));
    inputs
}

fn close(mut gaps: Vec<Gap>, terms: &Terms) -> Vec<Arc<Input>> {
    // The hardest to catch first, going by the size of the least input that does.
    gaps.sort_by_key(|gap| Reverse(gap.witness.weight));
    let mut found = Vec::new();
    while let Some(hardest) = gaps.first() {
        let open: Vec<_> = gaps.iter().map(|gap| gap.program).collect();
        let widened = widen(hardest, &open, terms);
        let input = smallest(Arc::clone(&widened), &failing(&open, &widened), terms);
        let caught = Vec::from_iter(failing(&open, &input).into_iter().map(WrongProgram::key));
        gaps.remove(0);
        gaps.retain(|gap| !caught.contains(&gap.program.key()));
        found.push(input);
    }
    found
}

/// Mutates the witness, for as long as it stays one, to fail as many of `open` as it can.
fn widen(gap: &Gap, open: &[WrongProgram], terms: &Terms) -> Arc<Input> {
    let mut here = Arc::clone(&gap.witness);
    if here.is_large() {
        return here;
    }
    let (mut rng, mut count) = (Rng::new(0), failing(open, &here).len());
    // `here` drifts along level ground, and may grow on the way. This is where it last gained.
    let mut best = Arc::clone(&here);
    let mut weight = 0;
    for _ in 0..MUTATIONS {
        // Making and solving it is as much work as a few programs.
        weight += 4 * here.weight;
        if count == open.len() || weight > MUTATED_WEIGHT {
            break;
        }
        let next = here.mutate(terms.bounds, &mut rng);
        let Some(next) =
            next.filter(|next| !next.is_large() && gap.program.fails(next) && terms.is_fair(next))
        else {
            continue;
        };
        weight += next.weight * open.len();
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

fn without_needless(found: Vec<Arc<Input>>, programs: &[WrongProgram]) -> Vec<Arc<Input>> {
    let keys =
        |input: &Input| Vec::from_iter(failing(programs, input).into_iter().map(WrongProgram::key));
    let mut found = Vec::from_iter(found.into_iter().map(|input| (keys(&input), input)));
    let mut index = 0;
    while index < found.len() {
        let (caught, input) = found.remove(index);
        if caught.iter().any(|key| !found.iter().any(|(others, _)| others.contains(key))) {
            found.insert(index, (caught, input));
            index += 1;
        }
    }
    found.into_iter().map(|(_, input)| input).collect()
}

fn failing<'a>(programs: &[WrongProgram<'a>], input: &Input) -> Vec<WrongProgram<'a>> {
    // With fewer, handing them to other threads costs more than it saves.
    let programs = programs.par_iter().with_min_len(if input.is_large() { 1 } else { 16 });
    programs.filter(|program| program.fails(input)).copied().collect()
}

/// Each is named after the most common mistake that it catches and no smaller one does.
fn describe(mut found: Vec<Arc<Input>>, programs: &[WrongProgram]) -> Vec<NewCase> {
    found.sort_by_key(|input| input.text.len());
    let mut open = programs.to_vec();
    let mut cases = Vec::new();
    for input in found {
        let mut caught = failing(&open, &input);
        open.retain(|program| !caught.iter().any(|it| it.key() == program.key()));
        caught.dedup_by_key(|program| program.name());
        let Some((first, others)) = caught.split_first() else { continue };
        let (name, summary) = (first.name(), &first.solver.info().summary);
        let mut description = format!("Made by audit to catch {name}. {summary}");
        if !others.is_empty() {
            let others: Vec<_> = others.iter().map(|program| program.name()).collect();
            description += &format!(" It also catches {}.", others.join(", "));
        }
        let label = match first.solver {
            Solver::OfScale(mistake) => mistake.label,
            Solver::Listed(_) => "An input that tests the rules",
        };
        cases.push(new_case(name, description, label, &input));
    }
    cases
}

fn new_case(name: &str, description: String, label: &'static str, input: &Input) -> NewCase {
    let (recipe, text) = input
        .recipe
        .clone()
        .map_or((None, input.text.clone()), |(recipe, text)| (Some(recipe), text));
    NewCase { name: name.to_owned(), description, label, input: text, recipe }
}
