//! Checks an answer in the case's style.

use std::fmt::{self, Display};

use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::{Length, NO_PATH, NOTATION, Octile, Query, Style};

/// In hundred-millionths.
pub const ONE: u64 = 100_000_000;
/// Published lengths are rounded to two decimals, or to six digits.
const ABSOLUTE_TOLERANCE: u64 = ONE * 6 / 1000;
const RELATIVE_TOLERANCE_ONE_IN: u64 = 100_000;

/// A length, as a number says it or as a route has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    hundred_millionths: u64,
    /// It tells apart two routes that round alike.
    exact: Option<Length>,
}

impl Distance {
    pub fn of_route(length: Length) -> Self {
        Self { hundred_millionths: length.hundred_millionths(), exact: Some(length) }
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Rejection> {
        let length = reader.decimal("a length or `No path`")?;
        let scaled = (length * ONE as f64).round();
        if !(0.0..u64::MAX as f64).contains(&scaled) {
            return Err(Rejection::illegal(format!("{length:?} is no length of a route")));
        }
        Ok(Self { hundred_millionths: scaled as u64, exact: None })
    }
}

/// With no zeros at the end, so that a published `244.95` is quoted as it stands.
impl Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = eight_decimals(self.hundred_millionths);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

pub fn eight_decimals(hundred_millionths: u64) -> String {
    format!("{}.{:08}", hundred_millionths / ONE, hundred_millionths % ONE)
}

impl Check for Octile {
    type Cost = Distance;

    fn check(query: &Query, output: &str) -> Result<Claim<Distance>, Rejection> {
        let mut reader = Reader::new(output);
        if reader.take(NO_PATH) || take_minus_one(&mut reader) {
            return reader.finish(Claim::NoRoute);
        }
        let said = Distance::read(&mut reader)?;
        let claim = match query.style {
            Style::Length => Claim::CostOnly(said),
            // It will do as a case's `answer`. The grader takes it from no program.
            Style::Route if reader.at_end() => Claim::CostOnly(said),
            Style::Route if !{ reader }.take("(") => {
                return Err(reader.expected("a route like `(0,0) (1,1)` after the length"));
            }
            Style::Route => {
                let walked = Distance::of_route(Length::of(&NOTATION.walk(&mut reader, query)?));
                if !Self::is_near(&said, &walked) {
                    let reason = format!("says {said}, but its route is {walked} long");
                    return Err(Rejection::illegal(reason));
                }
                Claim::Route(walked)
            }
        };
        reader.finish(claim)
    }

    fn is_near(claimed: &Distance, least: &Distance) -> bool {
        let (claimed, least) = (claimed.hundred_millionths, least.hundred_millionths);
        claimed.abs_diff(least) <= ABSOLUTE_TOLERANCE.max(least / RELATIVE_TOLERANCE_ONE_IN)
    }
}

/// A program that prints lengths as floats prints this as `-1.00000000`.
fn take_minus_one(reader: &mut Reader) -> bool {
    let mut ahead = *reader;
    let is_next = ahead.decimal("-1") == Ok(-1.0);
    if is_next {
        *reader = ahead;
    }
    is_next
}
