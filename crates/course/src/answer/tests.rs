//! Bare costs, and the words for an answer that is no route.

use std::io::{self, Write};

use puzzle_core::host::Options;
use puzzle_core::{Check, Claim, NoOptions, ParseError, Problem, Reader, Rejection};
use puzzle_core::{Scanner, SolveError, Source, Variant};

use super::{Assessment, Comparison, Reference, find_right_answer};

/// A number as a sum of twos: their count, and then the sum. With `COUNTS`, only the count.
struct Twos<const ACCEPTS_BARE: bool, const COUNTS: bool>;

impl<const ACCEPTS_BARE: bool, const COUNTS: bool> Problem for Twos<ACCEPTS_BARE, COUNTS> {
    const NAME: &str = "twos";
    const SUMMARY: &str = "";
    const SAMPLE: &str = "";
    const ANSWER_NAME: &str = "sum";
    type Options = NoOptions;
    type Instance = usize;
    type Answer = Option<usize>;

    fn parse(source: &mut Source, _: &NoOptions) -> Result<usize, ParseError> {
        Scanner::new(source).number("n")?.within(1..=100)
    }

    fn solve(number: &usize) -> Result<Option<usize>, SolveError> {
        Ok(number.is_multiple_of(2).then_some(number / 2))
    }

    fn format(_: &usize, count: &Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        match *count {
            None => writeln!(out, "Odd"),
            Some(count) if COUNTS => writeln!(out, "{count}"),
            Some(count) => writeln!(out, "{count}\n{}", vec!["two"; count].join("+")),
        }
    }
}

impl<const ACCEPTS_BARE: bool, const COUNTS: bool> Check for Twos<ACCEPTS_BARE, COUNTS> {
    type Cost = i64;
    const ACCEPTS_BARE_COST: bool = ACCEPTS_BARE;

    fn check(&number: &usize, output: &str) -> Result<Claim<i64>, Rejection> {
        let mut reader = Reader::new(output);
        if reader.take("Odd") {
            return reader.finish(Claim::NoRoute);
        }
        let count = reader.number("the count")?;
        if reader.at_end() {
            return Ok(Claim::CostOnly(count));
        }
        reader.expect(&vec!["two"; number / 2].join("+"))?;
        if count * 2 != number as i64 {
            return Err(Rejection::illegal("the count is wrong"));
        }
        reader.finish(Claim::Route(count))
    }
}

fn reference<P: Check>(input: &str) -> Reference {
    let variant = Variant::of::<P>().with_check().build();
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    Reference::solve(parser.parse(&mut Source::from_bytes(input.as_bytes())).unwrap()).unwrap()
}

#[track_caller]
fn check(reference: &Reference, findings: &[(&str, &str)]) {
    for &(output, expected) in findings {
        let found = match reference.assess(output, Comparison::Checker) {
            Assessment::Right => "right".to_owned(),
            Assessment::Wrong(flaw) => flaw.to_string(),
            Assessment::BeatsReference(how) => how.to_string(),
        };
        assert_eq!(found, expected);
    }
}

#[test]
fn a_bare_cost_does_not_score_where_we_show_more() {
    check(
        &reference::<Twos<false, false>>("6"),
        &[
            ("3\ntwo+two+two", "right"),
            ("3", "says only 3, but the sum itself is asked for"),
            ("Odd", "says no sum, but one of cost 3 exists"),
        ],
    );
    check(&reference::<Twos<false, false>>("7"), &[("3", "says 3, but there is no sum")]);
}

#[test]
fn it_scores_where_the_variant_says_so_or_we_show_no_more() {
    let findings = [("3", "right"), ("4", "says 4, but 3 is right")];
    check(&reference::<Twos<true, false>>("6"), &findings);
    let counted = reference::<Twos<false, true>>("6");
    check(&counted, &findings);
    check(&counted, &[("Odd", "says no sum, but one exists")]);
}

#[test]
fn a_given_answer_may_be_bare() {
    let reference = reference::<Twos<false, false>>("6");
    assert!(reference.confirm("3").is_ok());
    assert!(reference.confirm("4").is_err());
}

#[test]
fn among_extra_text_a_bare_cost_neither_scores_nor_hides_the_whole_answer() {
    let reference = reference::<Twos<false, false>>("6");
    let is_right =
        |output| find_right_answer(output, "6", &reference, Comparison::Checker).is_some();
    assert!(is_right("Enter n:\n3\ntwo+two+two\nDone.\n"));
    assert!(!is_right("Enter n:\n3\n"));
    assert!(!is_right("The count is 3\n"));
}
