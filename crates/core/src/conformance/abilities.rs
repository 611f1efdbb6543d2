//! The rules for [`Bounded`](crate::Bounded), for [`Mistakes`](crate::Mistakes), and for options
//! that are part of the input.

use std::collections::HashSet;

use super::{Outcome, catch_panic, context, is_lower_case_word, on_input, parse, require};
use super::{solve, text};
use crate::host::{Info, Options, Parser, Plugin, Puzzle, WrongSolver};
use crate::{Bounds, Rng};

const SIZES: [usize; 5] = [1, 2, 3, 5, 6];
const MUTATIONS: usize = 8;

pub fn check_usual_bounds(plugin: &Plugin) -> Outcome {
    let info = plugin.info();
    if info.bounds.is_empty() {
        return Ok(());
    }
    let mut names = HashSet::new();
    // A variant's own numbers are named as its statement names them.
    for bound in info.bounds.iter().filter(|bound| !bound.is_own_number) {
        require(
            bound.name.split('_').all(is_lower_case_word) && names.insert(&bound.name),
            "each bound needs a name of its own, of lower-case words joined by underscores",
        )?;
    }
    let parser = context(plugin.configure(&Options::new()), "its options need defaults")?;
    let (sample, usual) = (parse(&parser, &info.sample)?, usual_bounds(info));
    catch_panic(|| {
        if let Some(breach) = sample.breach(&usual) {
            return Err(format!("its sample must be within its usual bounds: {}", breach.message));
        }
        let drawn = sample.draw_like(&usual, &mut Rng::new(0), 5);
        require(drawn.is_some(), "it must draw an input within its usual bounds")
    })
}

/// The plain form must carry an option that is part of the input.
pub fn check_input_option(plugin: &Plugin, options: &Options) -> Outcome {
    let with = context(plugin.configure(options), "its own options must be valid")?;
    let without = context(plugin.configure(&Options::new()), "its options need defaults")?;
    let sample = &plugin.info().sample;
    on_input(sample.as_bytes(), || {
        let puzzle = parse(&with, sample)?;
        let plain = text(puzzle.plain().ok_or("it must have a plain form")?)?;
        require(
            solve(&parse(&without, &plain)?)? == solve(&puzzle)?,
            "the plain form must have the same answer without an option that is part of the input",
        )
    })
}

/// Tests what is drawn like `sample`, which `parser` has read.
pub fn check(info: &Info, parser: &Parser, sample: &Puzzle) -> Outcome {
    if info.bounds.is_empty() && catch_panic(|| Ok(parser.mistakes().is_empty()))? {
        return Ok(());
    }
    let mistakes = catch_panic(|| Ok(parser.mistakes()))?;
    check_names(&mistakes)?;
    on_input(info.sample.as_bytes(), || check_attempts(&mistakes, sample))?;
    for bounds in [Bounds::default(), usual_bounds(info)] {
        for size in SIZES {
            let inputs = catch_panic(|| made_up(parser, sample, &bounds, size))?;
            let again = catch_panic(|| made_up(parser, sample, &bounds, size))?;
            require(inputs == again, "a seed must always draw and mutate alike")?;
            if let Some(input) = inputs.last() {
                on_input(input.as_bytes(), || check_attempts(&mistakes, &parse(parser, input)?))?;
            }
        }
    }
    Ok(())
}

fn usual_bounds(info: &Info) -> Bounds {
    let mut bounds = Bounds::default();
    for bound in &info.bounds {
        if let Some(promise) = bound.usual {
            bounds.insert(&bound.name, promise);
        }
    }
    bounds
}

/// The plain forms of one drawn puzzle and of a chain of its mutations.
fn made_up(parser: &Parser, like: &Puzzle, bounds: &Bounds, size: usize) -> Outcome<Vec<String>> {
    let mut rng = Rng::new(size as u64);
    let Some(mut puzzle) = like.draw_like(bounds, &mut rng, size) else { return Ok(Vec::new()) };
    let mut inputs = vec![read_back(parser, &puzzle, bounds)?];
    for _ in 0..MUTATIONS {
        if let Some(mutated) = puzzle.mutate(bounds, &mut rng) {
            puzzle = mutated;
            inputs.push(read_back(parser, &puzzle, bounds)?);
        }
    }
    Ok(inputs)
}

fn read_back(parser: &Parser, puzzle: &Puzzle, bounds: &Bounds) -> Outcome<String> {
    let input = text(puzzle.plain().ok_or("it must have a plain form")?)?;
    on_input(input.as_bytes(), || {
        let reread = context(parse(parser, &input), "a drawn or mutated input must read back")?;
        require(
            solve(&reread)? == solve(puzzle)? && reread.breach(bounds).is_none(),
            "a drawn or mutated input must read back with the same answer, and within its bounds",
        )
    })?;
    Ok(input)
}

fn check_names(mistakes: &[WrongSolver]) -> Outcome {
    let mut names = HashSet::new();
    for mistake in mistakes {
        let info = mistake.info();
        let name = &info.name;
        require(
            name.split('-').all(is_lower_case_word),
            &format!("the mistake {name:?} must be lower-case words joined by hyphens"),
        )?;
        require(names.insert(name), &format!("only one mistake may be called `{name}`"))?;
        require(
            !info.summary.is_empty() && !info.hint.is_empty(),
            &format!("the mistake `{name}` needs a summary and a hint"),
        )?;
    }
    Ok(())
}

fn check_attempts(mistakes: &[WrongSolver], puzzle: &Puzzle) -> Outcome {
    for mistake in mistakes {
        let info = mistake.info();
        let rule = format!("the mistake `{}` must do the same on every run", info.name);
        for way in [0, info.ways / 2, info.ways - 1] {
            require(mistake.attempt(puzzle, way) == mistake.attempt(puzzle, way), &rule)?;
        }
        require(mistake.closeness(puzzle) == mistake.closeness(puzzle), &rule)?;
    }
    Ok(())
}
