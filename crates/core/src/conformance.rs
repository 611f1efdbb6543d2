//! What every variant must do, tested with no code of its own. Seeded and quick.
//!
//! ```no_run
//! # fn variant() -> puzzle_core::Variant { unreachable!() }
//! puzzle_core::conformance::check(&variant()).unwrap();
//! ```

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::host::{Options, Parser, Plugin, Puzzle, Text};
use crate::{Claim, Rng, Source, Variant};

const SIZES: [u64; 7] = [1, 2, 3, 5, 8, 9, 17];
const SEEDS: u64 = 3;
const MANGLINGS: usize = 40;
/// Shrinking is followed to its end from inputs up to this size.
const MAX_SHRINK_SIZE: u64 = 5;
const MAX_SHRINK_STEPS: usize = 2000;

/// The first rule that a variant was seen to break, with the input that showed it.
#[derive(thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

/// As `Display`, since `unwrap` is how most people will see it.
impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

type Outcome<T = ()> = Result<T, String>;

/// Tests `variant` on its sample, with each example of each option, and on generated inputs.
///
/// - It gives the same answer on every run, ending with one newline.
/// - Its checker accepts that answer and rejects damaged copies.
/// - Generated inputs parse, and the plain form survives being read and written again.
/// - Shrinking ends, and gives only valid inputs.
/// - Mangled inputs and answers never make it panic.
pub fn check(variant: &Variant) -> Result<(), Violation> {
    let plugin = variant.plugin();
    let outcome = check_name(plugin.info().name)
        .and_then(|()| check_sample(plugin))
        .and_then(|()| check_families(plugin));
    outcome.map_err(|rule| Violation(format!("{}: {rule}", plugin.info().name)))
}

fn check_name(name: &str) -> Outcome {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    require(name.split('-').all(is_word), "its name must be lower-case words joined by hyphens")
}

fn check_sample(plugin: &dyn Plugin) -> Outcome {
    let mut choices = vec![Options::new()];
    for option in plugin.info().options {
        for example in option.examples {
            let value = context(example.parse(), "an option's example must be JSON")?;
            choices.push(Options::from_iter([(option.name.to_owned(), value)]));
        }
    }
    choices.iter().try_for_each(|options| {
        let parser = context(plugin.configure(options), "its own options must be valid")?;
        check_input(&*parser, plugin.info().sample).map(drop)
    })
}

fn check_families(plugin: &dyn Plugin) -> Outcome {
    let parser = context(plugin.configure(&Options::new()), "its options need defaults")?;
    let sizes = SIZES.into_iter().filter(|&size| size <= plugin.info().max_size as u64);
    for family in &plugin.info().families {
        for (size, seed) in sizes.clone().flat_map(|size| (0..SEEDS).map(move |seed| (size, seed)))
        {
            let generate = || {
                let rule = format!("generating {family} of size {size} with seed {seed} must work");
                let input =
                    unwinding(|| text(context(plugin.generate(family, size, seed), "refused")?));
                context(input, &rule)
            };
            let input = generate()?;
            require(input == generate()?, "a seed must always give the same input")?;
            let puzzle = check_input(&*parser, &input)?;
            if size <= MAX_SHRINK_SIZE {
                on(input.as_bytes(), || check_shrinking(&*parser, puzzle, &mut Rng::new(seed)))?;
            }
        }
    }
    Ok(())
}

fn check_input(parser: &dyn Parser, input: &str) -> Outcome<Box<dyn Puzzle>> {
    let mut rng = Rng::new(input.len() as u64);
    let puzzle = on(input.as_bytes(), || {
        let puzzle = parse(parser, input)?;
        let answer = solve(&*puzzle)?;
        require(answer == solve(&*parse(parser, input)?)?, "every run must give the same answer")?;
        require(
            answer.ends_with('\n') && !answer.ends_with("\n\n"),
            "an answer must end with one newline",
        )?;
        check_checker(&*puzzle, &answer, &mut rng)?;
        if let Some(plain) = puzzle.plain().map(text).transpose()? {
            let reread = parse(parser, &plain)?;
            require(solve(&*reread)? == answer, "the plain form must have the same answer")?;
            require(
                reread.plain().map(text) == Some(Ok(plain)),
                "the plain form must not change when it is read and written again",
            )?;
        }
        Ok(puzzle)
    })?;
    for _ in 0..MANGLINGS {
        let mangled = mangle(input, &mut rng);
        on(&mangled, || {
            // Refusing it or giving up on it is fine.
            let Ok(puzzle) = parser.parse(&mut Source::from_bytes(&mangled)) else { return Ok(()) };
            let Ok(answer) = puzzle.solve() else { return Ok(()) };
            context(puzzle.check(&text(answer)?).transpose(), OWN_ANSWER).map(drop)
        })?;
    }
    Ok(puzzle)
}

const OWN_ANSWER: &str = "the checker must accept the solver's answer";

fn check_checker(puzzle: &dyn Puzzle, answer: &str, rng: &mut Rng) -> Outcome {
    let Some(claim) = context(puzzle.check(answer).transpose(), OWN_ANSWER)? else { return Ok(()) };
    let passes = |output: &str| {
        puzzle.trace(output).for_each(drop);
        puzzle.check(output).and_then(Result::ok).is_some_and(|other| other == claim)
    };
    let trimmed = answer.trim();
    require(passes(&answer.replace('\n', "\r\n")), "the checker must accept CRLF")?;
    require(passes(answer.trim_end()), "the checker must not need the final newline")?;
    let half = &trimmed[..trimmed.floor_char_boundary(trimmed.len() / 2)];
    for damaged in ["", half, &answer.repeat(2), &format!("{answer}and more\n")] {
        require(!passes(damaged), &format!("the checker must reject {damaged:?}"))?;
    }
    // Some damage is harmless, such as a space more.
    let mangled =
        (0..MANGLINGS).map(|_| String::from_utf8_lossy(&mangle(answer, rng)).into_owned());
    let passed = mangled.filter(|output| passes(output)).count();
    require(passed < MANGLINGS * 3 / 4, "the checker must reject most mangled answers")?;

    if let Some(scene) = puzzle.scene() {
        let mut cells = puzzle.trace(answer).chain([scene.start]).chain(scene.goals);
        require(cells.all(|cell| scene.cells.contains(cell)), "a route must be inside its scene")?;
        if claim == Claim::NoRoute {
            require(
                puzzle.why_no_route() != Some(String::new()),
                "it must say why there is no route",
            )?;
        }
    }
    Ok(())
}

/// Takes any of the first few candidates at each step.
fn check_shrinking(parser: &dyn Parser, mut puzzle: Box<dyn Puzzle>, rng: &mut Rng) -> Outcome {
    let mut seen = HashSet::new();
    for _ in 0..MAX_SHRINK_STEPS {
        let mut candidates: Vec<_> = puzzle.shrink().take(200).map(text).collect::<Outcome<_>>()?;
        for candidate in &candidates {
            context(parse(parser, candidate), &format!("shrinking must not give {candidate:?}"))?;
        }
        if candidates.is_empty() {
            return Ok(());
        }
        let next = candidates.swap_remove(rng.below(candidates.len()));
        puzzle = parse(parser, &next)?;
        if !seen.insert(next) {
            break;
        }
    }
    Err("shrinking must end".to_owned())
}

/// `text` with a few bytes changed, added or dropped.
fn mangle(text: &str, rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&[u8]; 10] = [
        b"0",
        b"1",
        b"9",
        b"-",
        b"\n",
        b" ",
        b"\0",
        b"\xff",
        "迷".as_bytes(),
        b"18446744073709551615",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.within(1..=3) {
        let start = rng.below(bytes.len() + 1);
        let dropped = if rng.chance(10) { bytes.len() } else { rng.below(3) };
        let piece = match rng.below(3) {
            0 => &[],
            1 => PIECES[rng.below(PIECES.len())],
            _ => text.as_bytes().chunks(2).nth(rng.below(text.len() / 2)).unwrap_or_default(),
        };
        bytes.splice(start..bytes.len().min(start + dropped), piece.iter().copied());
    }
    bytes
}

fn parse(parser: &dyn Parser, input: &str) -> Outcome<Box<dyn Puzzle>> {
    context(parser.parse(&mut Source::from_bytes(input.as_bytes())), "its own input must parse")
}

fn solve(puzzle: &dyn Puzzle) -> Outcome<String> {
    text(context(puzzle.solve(), "its own input must be solved")?)
}

fn text(text: Text) -> Outcome<String> {
    context(text.into_string(), "it must write UTF-8")
}

/// Runs `test`, and adds `input` to any failure.
fn on<T>(input: &[u8], test: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    unwinding(test).map_err(|rule| format!("{rule}\n  input: \"{}\"", input.escape_ascii()))
}

fn unwinding<T>(test: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(test)).unwrap_or_else(|_| Err("it must not panic".to_owned()))
}

fn require(holds: bool, rule: &str) -> Outcome {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

fn context<T>(result: Result<T, impl Display>, rule: &str) -> Outcome<T> {
    result.map_err(|cause| format!("{rule}: {cause}"))
}
