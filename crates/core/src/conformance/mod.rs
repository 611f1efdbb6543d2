//! What every variant must do, tested with no code of its own. Seeded and quick.
//!
//! ```no_run
//! # fn variant() -> puzzle_core::Variant { unreachable!() }
//! puzzle_core::conformance::check(&variant()).unwrap();
//! ```

mod abilities;
mod checker;
mod damage;
mod dialogue;

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use self::checker::Tally;
use crate::host::{Cost, Options, Parser, Plugin, Puzzle, Text};
use crate::{Claim, Rng, Source, Variant};

const SIZES: [u64; 7] = [1, 2, 3, 5, 8, 9, 17];
const SEEDS: u64 = 3;
const MANGLINGS: usize = 40;
/// Shrinking is followed to its end from inputs up to this size.
const MAX_SHRINK_SIZE: u64 = 5;
const MAX_SHRINK_STEPS: usize = 2000;
const MAX_CANDIDATES: usize = 200;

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

/// The error is the rule that was broken.
type Outcome<T = ()> = Result<T, String>;

/// Tests `variant` on its sample, with each example of each option, and on generated inputs.
///
/// - It gives the same answer on every run, which is empty or ends with a newline.
/// - Its checker accepts that answer and rejects it cut short or with more after it.
/// - Of copies with a word exchanged or left out, the checker finds some worse and none better.
/// - Generated inputs parse, and the plain form survives being read and written again.
/// - Shrinking ends, and gives only valid inputs.
/// - Mangled inputs and answers never make it panic.
/// - Its sample is within its usual bounds, and what it draws or mutates reads back the same.
/// - Its mistakes have names of their own, and do the same on every run.
/// - Its dialogue survives stray lines, and its figures can be reported.
pub fn check(variant: &Variant) -> Result<(), Violation> {
    let plugin = variant.plugin();
    check_plugin(plugin).map_err(|rule| Violation(format!("{}: {rule}", plugin.info().name)))
}

fn check_plugin(plugin: &Plugin) -> Outcome {
    require(
        plugin.info().name.split('-').all(is_lower_case_word),
        "its name must be lower-case words joined by hyphens",
    )?;
    // Every other rule is about its own answers, and it has none.
    if plugin.takes_answer() {
        return Ok(());
    }
    let mut tally = Tally::default();
    check_sample(plugin, &mut tally)?;
    check_families(plugin, &mut tally)?;
    tally.conclude()?;
    abilities::check_usual_bounds(plugin)
}

fn is_lower_case_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
}

fn check_sample(plugin: &Plugin, tally: &mut Tally) -> Outcome {
    let mut choices = vec![Options::new()];
    for option in plugin.info().options {
        for example in option.examples {
            let value = context(example.parse(), "an option's example must be JSON")?;
            let options = Options::from_iter([(option.name.to_owned(), value)]);
            if option.is_part_of_input {
                abilities::check_input_option(plugin, &options)?;
            } else {
                choices.push(options);
            }
        }
    }
    for options in &choices {
        let parser = context(plugin.configure(options), "its own options must be valid")?;
        let sample = check_input(&parser, &plugin.info().sample, tally)?;
        abilities::check(plugin.info(), &parser, &sample)?;
        on_input(plugin.info().sample.as_bytes(), || dialogue::check(&sample))?;
    }
    Ok(())
}

fn check_families(plugin: &Plugin, tally: &mut Tally) -> Outcome {
    let parser = context(plugin.configure(&Options::new()), "its options need defaults")?;
    for family in &plugin.info().families {
        for size in SIZES {
            if size > plugin.info().max_size as u64 {
                break;
            }
            for seed in 0..SEEDS {
                let input = generate(plugin, family, size, seed)?;
                let again = generate(plugin, family, size, seed)?;
                require(input == again, "a seed must always give the same input")?;
                let puzzle = check_input(&parser, &input, tally)?;
                if size <= MAX_SHRINK_SIZE {
                    let mut rng = Rng::new(seed);
                    on_input(input.as_bytes(), || check_shrinking(&parser, puzzle, &mut rng))?;
                }
            }
        }
    }
    Ok(())
}

fn generate(plugin: &Plugin, family: &str, size: u64, seed: u64) -> Outcome<String> {
    let input = catch_panic(|| text(context(plugin.generate(family, size, seed), "refused")?));
    context(input, &format!("generating {family} of size {size} with seed {seed} must work"))
}

/// Tests a valid input, and then mangled copies of it.
fn check_input(parser: &Parser, input: &str, tally: &mut Tally) -> Outcome<Puzzle> {
    let mut rng = Rng::new(input.len() as u64);
    let puzzle = on_input(input.as_bytes(), || check_valid_input(parser, input, tally, &mut rng))?;
    for _ in 0..MANGLINGS {
        let mangled = mangle(input, &mut rng);
        on_input(&mangled, || check_mangled_input(parser, &mangled))?;
    }
    Ok(puzzle)
}

fn check_valid_input(
    parser: &Parser,
    input: &str,
    tally: &mut Tally,
    rng: &mut Rng,
) -> Outcome<Puzzle> {
    let puzzle = parse(parser, input)?;
    let answer = solve(&puzzle)?;
    let again = solve(&parse(parser, input)?)?;
    require(answer == again, "every run must give the same answer")?;
    require(answer.is_empty() || answer.ends_with('\n'), "an answer must end with a newline")?;
    if let Some(claim) = own_claim(&puzzle, &answer)? {
        checker::check(&puzzle, &answer, &claim, tally, rng)?;
        check_drawing(&puzzle, &answer, &claim)?;
    }
    if let Some(plain) = puzzle.plain() {
        let plain = text(plain)?;
        let reread = parse(parser, &plain)?;
        require(solve(&reread)? == answer, "the plain form must have the same answer")?;
        require(
            reread.plain().map(text) == Some(Ok(plain)),
            "the plain form must not change when it is read and written again",
        )?;
    }
    Ok(puzzle)
}

/// Refusing it or giving up on it is fine, but an answer to it must be right.
fn check_mangled_input(parser: &Parser, input: &[u8]) -> Outcome {
    if let Ok(puzzle) = parser.parse(&mut Source::from_bytes(input))
        && let Ok(answer) = puzzle.solve()
    {
        own_claim(&puzzle, &text(answer)?)?;
    }
    Ok(())
}

/// What the checker makes of the solver's `answer`, or `None` if there is no checker.
fn own_claim(puzzle: &Puzzle, answer: &str) -> Outcome<Option<Claim<Cost>>> {
    context(puzzle.check(answer).transpose(), "the checker must accept the solver's answer")
}

fn check_drawing(puzzle: &Puzzle, answer: &str, claim: &Claim<Cost>) -> Outcome {
    let Some(scene) = puzzle.scene() else { return Ok(()) };
    let entered = puzzle.entries(answer).into_iter().map(|(cell, _)| cell);
    for cell in
        puzzle.trace(answer).chain(entered).chain(scene.starts.iter().copied()).chain(scene.goals)
    {
        require(scene.cells.contains(cell), "an answer must be inside its scene")?;
    }
    if *claim == Claim::NoRoute && !scene.starts.is_empty() {
        require(puzzle.why_no_route() != Some(String::new()), "it must say why there is no route")?;
    }
    Ok(())
}

/// Takes any of the first few candidates at each step.
fn check_shrinking(parser: &Parser, mut puzzle: Puzzle, rng: &mut Rng) -> Outcome {
    let mut seen = HashSet::new();
    for _ in 0..MAX_SHRINK_STEPS {
        let mut candidates = Vec::new();
        for candidate in puzzle.shrink().take(MAX_CANDIDATES) {
            candidates.push(text(candidate)?);
        }
        for candidate in &candidates {
            context(parse(parser, candidate), &format!("shrinking must not give {candidate:?}"))?;
        }
        if candidates.is_empty() {
            return Ok(());
        }
        let next = candidates.swap_remove(rng.below(candidates.len()));
        puzzle = parse(parser, &next)?;
        // An input that comes round again would do so for ever.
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
            // Two bytes of the text itself, which are likelier to get far into its parser.
            _ => text.as_bytes().chunks(2).nth(rng.below(text.len() / 2)).unwrap_or_default(),
        };
        bytes.splice(start..bytes.len().min(start + dropped), piece.iter().copied());
    }
    bytes
}

fn parse(parser: &Parser, input: &str) -> Outcome<Puzzle> {
    context(parser.parse(&mut Source::from_bytes(input.as_bytes())), "its own input must parse")
}

fn solve(puzzle: &Puzzle) -> Outcome<String> {
    text(context(puzzle.solve(), "its own input must be solved")?)
}

fn text(text: Text) -> Outcome<String> {
    context(text.into_string(), "it must write UTF-8")
}

/// Runs `test`, and adds `input` to any failure.
fn on_input<T>(input: &[u8], test: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_panic(test).map_err(|rule| format!("{rule}\n  input: \"{}\"", input.escape_ascii()))
}

fn catch_panic<T>(test: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(test)).unwrap_or_else(|_| Err("it must not panic".to_owned()))
}

fn require(holds: bool, rule: &str) -> Outcome {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

fn context<T>(result: Result<T, impl Display>, rule: &str) -> Outcome<T> {
    result.map_err(|cause| format!("{rule}: {cause}"))
}
