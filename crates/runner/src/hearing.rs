//! Gives what a program prints to the referee line by line, and keeps the dialogue's accounts.

use std::time::Duration;

use crate::job::Ending;
use crate::{BadEnding, Dialogue, Heard, Limit};

/// A program that has this much to read, and goes on printing, has printed too much.
const MAX_UNREAD_BYTES: usize = 16 << 20;

pub struct Hearing<'a> {
    dialogue: Dialogue<'a>,
    /// The start of a line whose end has not come yet.
    partial_line: Vec<u8>,
    pub unsent: Vec<u8>,
    output_limit: u64,
    output_left: u64,
    /// The time that the program has earned, and not yet been given.
    pub unpaid: Duration,
}

impl<'a> Hearing<'a> {
    pub fn new(dialogue: Dialogue<'a>, output_limit: u64) -> Self {
        Self {
            unsent: dialogue.greeting.to_vec(),
            dialogue,
            partial_line: Vec::new(),
            output_limit,
            output_left: output_limit,
            unpaid: Duration::ZERO,
        }
    }

    /// Gives an ending if it is we who end the run.
    pub fn hear(&mut self, printed: &[u8]) -> Option<Ending> {
        let earnings = self.dialogue.earnings;
        for piece in printed.split_inclusive(|&byte| byte == b'\n') {
            match self.output_left.checked_sub(piece.len() as u64) {
                Some(left) if self.unsent.len() <= MAX_UNREAD_BYTES => self.output_left = left,
                _ => return Some(Err(BadEnding::Broke(Limit::Output(self.output_limit)))),
            }
            self.partial_line.extend_from_slice(piece);
            let Some(line) = self.partial_line.strip_suffix(b"\n") else { break };
            self.unpaid += earnings.time_per_line;
            match self.dialogue.referee.hear(line, &mut self.unsent) {
                Heard::Noted => {}
                Heard::Answered => {
                    self.unpaid += earnings.time_per_reply;
                    let earned = self.output_left.saturating_add(earnings.output_bytes_per_reply);
                    self.output_left = earned.min(self.output_limit);
                }
                Heard::Enough => return Some(Ok(())),
            }
            self.partial_line.clear();
        }
        None
    }
}
