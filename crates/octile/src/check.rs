//! Checks an answer in the case's style. Steps are held to the map's characters, so that nothing is
//! shared with the search.

use std::fmt::{self, Display};

use puzzle_core::grid::octile::Length;
use puzzle_core::grid::{Cell, Direction};
use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::chart::{Chart, WATER, is_wall};
use crate::notation::Written;
use crate::{NO_PATH, Octile, Query, Style};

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
            Style::Route => {
                let walked = Distance::of_route(walk(query, &mut reader)?);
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
    let mut ahead = reader.clone();
    let is_next = ahead.decimal("-1") == Ok(-1.0);
    if is_next {
        *reader = ahead;
    }
    is_next
}

fn walk(
    Query { chart, start, goal, .. }: &Query,
    reader: &mut Reader,
) -> Result<Length, Rejection> {
    let Some(first) = Written::read(reader)? else {
        return Err(reader.expected("a route like `(0,0) (1,1)` after the length"));
    };
    if first != Written::of(*start) {
        let reason = format!("starts at {first}, not at {}", Written::of(*start));
        return Err(Rejection::illegal(reason).at_step(0));
    }
    if is_wall(chart.symbol(*start)) {
        return Err(Rejection::illegal(format!("starts at {first}, which is a wall")).at_step(0));
    }

    let (mut here, mut length, mut steps) = (*start, Length::default(), 0);
    while let Some(next) = Written::read(reader)? {
        steps += 1;
        let heading = check_step(chart, here, next.cell()).map_err(|fault| {
            let reason = format!("step {steps}, {} to {next}, {fault}", Written::of(here));
            Rejection::illegal(reason).at_step(steps)
        })?;
        here = here.step(heading);
        length = length + Length::of_step(heading);
    }
    if here == *goal {
        return Ok(length);
    }
    // If there is more, the fault is in that and not in where the route stopped.
    if !reader.at_end() {
        return Err(reader.expected("a cell like `(1,1)`"));
    }
    let reason = format!("ends at {}, not at the goal {}", Written::of(here), Written::of(*goal));
    Err(Rejection::illegal(reason).at_step(steps))
}

/// The heading of a legal step, or what is wrong with it.
fn check_step(chart: &Chart, from: Cell, to: Option<Cell>) -> Result<Direction, &'static str> {
    let to = to.filter(|&cell| chart.land().contains(cell)).ok_or("leaves the map")?;
    let heading = Direction::between(from, to).ok_or("is not a move")?;
    let can_enter = |cell| match chart.symbol(cell) {
        WATER => chart.symbol(from) == WATER,
        symbol => !is_wall(symbol),
    };
    if !can_enter(to) {
        return Err(if chart.symbol(to) == WATER {
            "enters water from land"
        } else {
            "enters a wall"
        });
    }
    if !can_enter(Cell::new(from.row, to.col)) || !can_enter(Cell::new(to.row, from.col)) {
        return Err("cuts a corner");
    }
    Ok(heading)
}
