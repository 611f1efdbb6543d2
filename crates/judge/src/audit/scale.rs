//! The mistakes of a program that is right on small inputs, and too slow or too small for the bounds.
//!
//! None of them is run. Each is a count in a [`Workload`], and what that count may be.

use std::time::Duration;

use puzzle_core::Attempt;
use puzzle_core::host::MistakeInfo;
use puzzle_core::space::Workload;

/// No language does more steps than this in a second.
const MOST_STEPS_A_SECOND: u128 = 1_000_000_000;
/// Every language does this many, with room for an estimate that is too low.
const LEAST_STEPS_A_SECOND: u128 = 100_000;
/// The last index of the arrays that programs have, such as 100 cells counted from 1.
const LAST_INDICES: [u64; 9] = [9, 19, 29, 49, 99, 199, 499, 999, 1999];

type Count = fn(&Workload) -> u64;

#[derive(Clone, Copy)]
pub enum Shortfall {
    /// It takes this many steps.
    Slow(Count),
    /// It crashes if the count is over the limit.
    Crashes(Count, u64),
    /// It prints the limit if the count is over it.
    Saturates(Count, u64),
}

pub struct OfScale {
    pub info: MistakeInfo,
    /// For a case that catches it. It gives no input away.
    pub label: &'static str,
    pub ways: Vec<Shortfall>,
}

pub fn all() -> Vec<OfScale> {
    const OPEN: &str = "A large maze with many ways through";
    const LONG: &str = "A very long route";
    let of = |name: &str, summary: &str, hint: &str, label, ways: Vec<Shortfall>| {
        let (name, summary, hint) = (name.to_owned(), summary.to_owned(), hint.to_owned());
        OfScale { info: MistakeInfo { name, summary, hint, ways: ways.len() }, label, ways }
    };
    let sides: [Count; 2] = [|it| it.sides[0], |it| it.sides[1]];
    let arrays =
        sides.into_iter().flat_map(|side| LAST_INDICES.map(|last| Shortfall::Crashes(side, last)));
    let queues = [10_000, 100_000, 1_000_000].map(|room| Shortfall::Crashes(|it| it.reached, room));
    vec![
        of(
            "tries-every-route",
            "Backtracks through every route, of which there are exponentially many.",
            "How many routes does an open maze have? Need you try them all?",
            OPEN,
            vec![Shortfall::Slow(|it| it.trying_every_route)],
        ),
        of(
            "marks-late",
            "Marks a cell only when it leaves the queue, so that it enters once for each route to it.",
            "How often can one cell be in your queue?",
            OPEN,
            vec![Shortfall::Slow(|it| it.marking_late)],
        ),
        of(
            "list-for-set",
            "Keeps the cells that it has seen in a list, and searches that at each step.",
            "How long does it take you to tell whether a cell has been seen?",
            OPEN,
            vec![Shortfall::Slow(|it| it.searching_a_list)],
        ),
        of(
            "scans-for-nearest",
            "Scans all cells to find the next, where a queue belongs.",
            "How long does it take you to find the next cell?",
            OPEN,
            vec![Shortfall::Slow(|it| it.scanning)],
        ),
        of(
            "copies-the-route",
            "Keeps a copy of the whole route in each entry of its queue.",
            "How much do you copy at each step, when the route is long?",
            LONG,
            vec![Shortfall::Slow(|it| it.copying_routes)],
        ),
        of(
            "repeats-jumps",
            "Tries the jumps between portals again from each of them.",
            "How often do you go through all the portals of one mark?",
            "A large and crowded maze",
            vec![Shortfall::Slow(|it| it.repeating_jumps)],
        ),
        of(
            "recurses-too-deep",
            "Recurses as deep as the route is long.",
            "How deep can your recursion go, and how deep does your language allow?",
            LONG,
            [1000, 10_000, 100_000].map(|depth| Shortfall::Crashes(|it| it.depth, depth)).into(),
        ),
        of(
            "arrays-too-small",
            "Has arrays, or a queue, that are smaller than the bounds need.",
            "Are your arrays large enough for the largest input?",
            super::completion::LARGEST,
            arrays.chain(queues).collect(),
        ),
        of(
            "infinity-too-small",
            "Takes a number such as 999 for infinity, though a route can cost more.",
            "What is the most that a route can cost? Is your infinity larger?",
            LONG,
            [99, 999, 9999, 99_999, 999_999, 1_000_000_000]
                .map(|most| Shortfall::Saturates(|it| it.cost, most))
                .into(),
        ),
        of(
            "overflows",
            "Adds up in a type that is too narrow.",
            "What is the largest number that your program must hold? Does its type hold that?",
            "Very large numbers",
            [i16::MAX.into(), i32::MAX.into(), i64::MAX]
                .map(|most: i64| Shortfall::Saturates(|it| it.largest_number, most.cast_unsigned()))
                .into(),
        ),
    ]
}

impl Shortfall {
    /// The more, the worse for such a program.
    pub fn count(self, workload: &Workload) -> u64 {
        let (Self::Slow(count) | Self::Crashes(count, _) | Self::Saturates(count, _)) = self;
        count(workload)
    }

    /// `None` if it may well be right.
    pub fn failure(self, workload: &Workload, time_limit: Duration) -> Option<Attempt> {
        let count = self.count(workload);
        match self {
            Self::Slow(_) => {
                (count > steps_in(time_limit, MOST_STEPS_A_SECOND)).then_some(Attempt::TimesOut)
            }
            Self::Crashes(_, most) => (count > most).then_some(Attempt::Crashes),
            Self::Saturates(_, most) => (count > most).then(|| Attempt::Answers(most.to_string())),
        }
    }

    /// In any language.
    pub fn surely_passes(self, workload: &Workload, time_limit: Duration) -> bool {
        match self {
            Self::Slow(count) => count(workload) <= steps_in(time_limit, LEAST_STEPS_A_SECOND),
            _ => self.failure(workload, time_limit).is_none(),
        }
    }
}

fn steps_in(time: Duration, steps_a_second: u128) -> u64 {
    u64::try_from(time.as_millis() * steps_a_second / 1000).unwrap_or(u64::MAX)
}
