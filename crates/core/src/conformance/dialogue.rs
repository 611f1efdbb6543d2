//! The rules for [`Dialogue`](crate::Dialogue).

use super::{Outcome, require};
use crate::host::{Puzzle, Reply};

/// What a program may print by mistake, whatever the commands are.
const STRAY_LINES: [&str; 8] =
    ["", " ", "0", "-1", "99999999999999999999999", "0 0", "é\u{0}\u{fffd}", "? ! 1 2 3 4 5"];

pub fn check(puzzle: &Puzzle) -> Outcome {
    let Some(mut session) = puzzle.begin_dialogue() else { return Ok(()) };
    require(puzzle.reply_limit() > Some(0), "its dialogue must allow a reply")?;
    let greeting = session.greeting();
    require(greeting.is_empty() || greeting.ends_with('\n'), "its greeting must end its line")?;
    for line in STRAY_LINES {
        match session.reply(line) {
            Reply::Line(reply) => require(!reply.ends_with('\n'), "a reply must have no line end")?,
            Reply::None => {}
            Reply::End => break,
        }
    }
    let tally = session.tally();
    let mut figures = tally.stats.iter().map(|stat| stat.value).chain([tally.score]);
    require(
        figures.all(f64::is_finite)
            && puzzle.best_score().and_then(Result::ok).is_none_or(f64::is_finite),
        "its scores and stats must be finite, even where nothing is solved",
    )?;
    require(
        tally
            .stats
            .iter()
            .all(|stat| !["score", "best_possible_score", "replies"].contains(&stat.name)),
        "the stats `score`, `best_possible_score` and `replies` are the grader's own",
    )
}
