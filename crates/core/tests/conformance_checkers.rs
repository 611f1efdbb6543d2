//! The conformance suite refuses a checker that checks no rule, and no correct one.

use std::io::{self, Write};
use std::marker::PhantomData;

use puzzle_core::{Check, Claim, NoOptions, ParseError, Problem, Reader, Rejection};
use puzzle_core::{SolveError, Source, Variant, conformance};

type Checked = Result<Claim<i64>, Rejection>;

/// An answer and its checker, whatever the input.
trait Fixed: 'static {
    const ANSWER: &str;
    fn check(reader: Reader) -> Checked;
}

struct Puzzle<F>(PhantomData<F>);

impl<F: Fixed> Problem for Puzzle<F> {
    const NAME: &str = "fixed";
    const SUMMARY: &str = "";
    const SAMPLE: &str = "";
    type Options = NoOptions;
    type Instance = ();
    type Answer = ();

    fn parse(_: &mut Source, _: &NoOptions) -> Result<(), ParseError> {
        Ok(())
    }

    fn solve((): &()) -> Result<(), SolveError> {
        Ok(())
    }

    fn format((): &(), (): &(), out: &mut dyn Write) -> io::Result<()> {
        out.write_all(F::ANSWER.as_bytes())
    }
}

impl<F: Fixed> Check for Puzzle<F> {
    type Cost = i64;

    fn check((): &(), output: &str) -> Checked {
        F::check(Reader::new(output))
    }
}

/// What the suite finds, for a solver that prints `answer`.
macro_rules! finding {
    ($answer:expr, $check:expr) => {{
        struct This;
        impl Fixed for This {
            const ANSWER: &str = $answer;
            fn check(reader: Reader) -> Checked {
                $check(reader)
            }
        }
        let variant = Variant::of::<Puzzle<This>>().with_check().build();
        conformance::check(&variant).map_err(|violation| violation.to_string())
    }};
}

fn numbers(reader: &mut Reader, count: usize) -> Result<Vec<i64>, Rejection> {
    (0..count).map(|_| reader.number("a number")).collect()
}

/// Eight numbers, which must differ if `RULES`.
fn permutation<const RULES: bool>(mut reader: Reader) -> Checked {
    reader.expect("Order:")?;
    let numbers = numbers(&mut reader, 8)?;
    if RULES && !(1..=8).all(|wanted| numbers.contains(&wanted)) {
        return Err(Rejection::illegal("a number is missing"));
    }
    reader.finish(Claim::Route(0))
}

/// Moves that must end three up and four to the right if `RULES`.
fn walk<const RULES: bool>(mut reader: Reader) -> Checked {
    let mut moves = String::new();
    while !reader.at_end() {
        moves.push(reader.symbol("a move", "UR")?);
    }
    if moves.is_empty() || RULES && ['U', 'R'].map(|way| moves.matches(way).count()) != [3, 4] {
        return Err(Rejection::illegal("it misses the goal"));
    }
    Ok(Claim::Route(moves.len() as i64))
}

/// Packed digits, of which any are taken.
fn any_board(mut reader: Reader) -> Checked {
    for _ in 0..16 {
        reader.symbol("a digit", "1234")?;
    }
    reader.finish(Claim::Route(0))
}

fn any_number(mut reader: Reader) -> Checked {
    reader.number("a number")?;
    reader.finish(Claim::CostOnly(0))
}

#[test]
fn a_checker_that_reads_the_form_and_checks_no_rule_is_refused() {
    for (found, rule) in [
        (finding!("Order: 3 1 4 8 5 7 2 6\n", permutation::<false>), "must check the rules"),
        (finding!("1234\n3412\n2143\n4321\n", any_board), "must check the rules"),
        (finding!("URRURUR\n", walk::<false>), "passes at cost 6, where the solver's costs 7"),
        (finding!("7\n", any_number), "must reject \"97\\n\""),
    ] {
        let found = found.unwrap_err();
        assert!(found.contains(rule), "expected {rule:?}, found {found:?}");
    }
}

#[test]
fn the_same_checkers_pass_with_their_rules() {
    finding!("Order: 3 1 4 8 5 7 2 6\n", permutation::<true>).unwrap();
    finding!("URRURUR\n", walk::<true>).unwrap();
}

/// Gives each of six jobs to machine 1, 2 or 3, and costs the most that one has.
fn schedule(mut reader: Reader) -> Checked {
    let machines = numbers(&mut reader, 6)?;
    let loads = [1, 2, 3].map(|machine| machines.iter().filter(|&&m| m == machine).count());
    if loads.iter().sum::<usize>() < machines.len() {
        return Err(Rejection::illegal("there is no such machine"));
    }
    reader.finish(Claim::Route(loads.into_iter().max().unwrap() as i64))
}

#[test]
fn a_puzzle_may_have_no_illegal_answer_but_only_costlier_ones() {
    finding!("1 2 3 1 2 3\n", schedule).unwrap();
}

fn hundredths(mut reader: Reader) -> Checked {
    let number = reader.decimal("a length")?;
    reader.finish(Claim::CostOnly((number * 100.0).round() as i64))
}

fn nothing(reader: Reader) -> Checked {
    reader.finish(Claim::Route(0))
}

#[test]
fn decimals_a_blank_last_line_and_an_empty_answer_are_fine() {
    finding!("3.00000000\n", hundredths).unwrap();
    finding!("10.0\n", hundredths).unwrap();
    finding!("1.4142135623730950488016887242096980785696718753769\n", hundredths).unwrap();
    finding!("URRURUR\n\n", walk::<true>).unwrap();
    finding!("", nothing).unwrap();
    finding!("\n", nothing).unwrap();
}

#[test]
fn an_answer_still_needs_its_newline() {
    assert!(finding!("URRURUR", walk::<true>).unwrap_err().contains("must end with a newline"));
}
