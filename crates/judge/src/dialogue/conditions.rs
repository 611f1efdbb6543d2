//! The conditions on which a dialogue is held.

use std::time::Duration;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::quantity::Replies;
use puzzle_core::host::Puzzle;
use puzzle_course::{LimitChoices, Setup};
use puzzle_runner::Earnings;
use serde::Serialize;

/// Enough for Python to flood a 32×32 maze anew at every step.
const TIME_PER_REPLY: Duration = Duration::from_millis(2);
/// Several times what Python takes to make and flush a line.
const TIME_PER_LINE: Duration = Duration::from_micros(40);
/// Enough to give each cell of a 32×32 maze a colour, a text and a wall.
const OUTPUT_BYTES_PER_REPLY: u64 = 64 << 10;

/// How a program learns of its input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    WholeInput,
    Interactive,
}

/// When we stop a program that has replies left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Until {
    ItEnds,
    /// For one who wants only the verdict.
    Solved,
}

/// With the input and the limits, all that a dialogue depends on.
#[derive(Serialize)]
pub struct Conditions {
    variant: String,
    options: puzzle_core::host::Options,
    pub reply_limit: u64,
    pub earnings: Earnings,
    pub until: Until,
    /// Or why no program can be blamed for failing.
    pub best_score: std::result::Result<f64, String>,
}

impl Conditions {
    pub fn new(
        setup: &Setup,
        puzzle: &Puzzle,
        choices: LimitChoices,
        until: Until,
    ) -> Result<Self> {
        let (best_score, reply_limit) =
            puzzle.best_score().zip(puzzle.reply_limit()).ok_or_else(|| no_dialogue(setup))?;
        // A limit that someone has chosen means what it says.
        let mut earnings = Earnings::default();
        if choices.time_limit.is_none() {
            (earnings.time_per_reply, earnings.time_per_line) = (TIME_PER_REPLY, TIME_PER_LINE);
        }
        if choices.output_limit.is_none() {
            earnings.output_bytes_per_reply = OUTPUT_BYTES_PER_REPLY;
        }
        Ok(Self {
            variant: setup.name().to_owned(),
            options: setup.options.clone(),
            reply_limit: choices.reply_limit.map_or(reply_limit, Replies::get),
            earnings,
            until,
            best_score,
        })
    }
}

pub fn ensure_interactive(setup: &Setup) -> Result<()> {
    if setup.variant.has_dialogue() { Ok(()) } else { Err(no_dialogue(setup)) }
}

fn no_dialogue(setup: &Setup) -> Diagnostic {
    Diagnostic::new(format!("{} has no dialogue, so --interactive does not apply", setup.name()))
}
