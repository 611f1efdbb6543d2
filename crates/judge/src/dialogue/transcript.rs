//! Both ends of a dialogue. Only commands that got a reply are in it: the rest would bury them.

use std::collections::VecDeque;

use puzzle_base::text::clip;

const EXCHANGES_AT_EACH_END: usize = 10;
const CHARS_KEPT: usize = 60;

#[derive(Default)]
pub struct Transcript {
    head: Vec<String>,
    tail: VecDeque<String>,
    left_out: u64,
}

impl Transcript {
    pub fn add(&mut self, command: &str, reply: &str) {
        let mut exchange = String::new();
        if self.tail.len() == EXCHANGES_AT_EACH_END {
            // Its room is used again, since this runs for every command.
            exchange = self.tail.pop_front().unwrap_or_default();
            exchange.clear();
            self.left_out += 1;
        }
        exchange.extend([&*clip(command, CHARS_KEPT), " → ", &*clip(reply, CHARS_KEPT), "\n"]);
        if self.head.len() < EXCHANGES_AT_EACH_END {
            self.head.push(exchange);
        } else {
            self.tail.push_back(exchange);
        }
    }

    pub fn into_text(self) -> String {
        let mut text = self.head.concat();
        if self.left_out > 0 {
            text += &format!("… {} more\n", self.left_out);
        }
        text.extend(self.tail);
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_is_left_out() {
        let text = |count| {
            let mut transcript = Transcript::default();
            for number in 1..=count {
                transcript.add(&format!("ask {number}"), "ack");
            }
            transcript.into_text()
        };
        assert!(text(20).contains("ask 10 → ack\nask 11 → ack\n"));
        assert!(text(25).contains("ask 10 → ack\n… 5 more\nask 16 → ack\n"));
        assert!(text(25).ends_with("ask 25 → ack\n"));
    }
}
