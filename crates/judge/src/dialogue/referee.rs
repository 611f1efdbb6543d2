//! Stands between a program's lines and the variant's session.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::text::clip;
use puzzle_core::host::{Puzzle, Reply, Session, Tally};
use puzzle_runner::Heard;

use super::account::Account;
use super::conditions::{Conditions, Until};
use super::transcript::Transcript;

const CHARS_KEPT: usize = 60;

pub struct Referee<'a> {
    session: Box<dyn Session + 'a>,
    conditions: &'a Conditions,
    replies: u64,
    began: Instant,
    solved_after: Option<Duration>,
    transcript: Transcript,
    /// The last line, if it got no reply.
    unanswered: String,
    /// The variant has panicked.
    failure: Option<Diagnostic>,
}

pub struct Finished {
    pub account: Account,
    pub transcript: String,
}

impl<'a> Referee<'a> {
    pub fn new(puzzle: &'a Puzzle, conditions: &'a Conditions) -> Result<Self> {
        let session = guarded(|| {
            puzzle.begin_dialogue().ok_or_else(|| Diagnostic::new("the variant has no dialogue"))
        })?;
        let mut referee = Self {
            session,
            conditions,
            replies: 0,
            began: Instant::now(),
            solved_after: None,
            transcript: Transcript::default(),
            unanswered: String::new(),
            failure: None,
        };
        guarded(|| {
            referee.note_if_solved();
            Ok(referee)
        })
    }

    pub fn greeting(&self) -> Result<String> {
        guarded(|| Ok(self.session.greeting()))
    }

    pub fn finish(self) -> Result<Finished> {
        let Self {
            session,
            conditions,
            replies,
            solved_after,
            transcript,
            unanswered,
            failure,
            ..
        } = self;
        if let Some(failure) = failure {
            return Err(failure);
        }
        let Tally { score, stats, shortfall, track } = guarded(|| Ok(session.tally()))?;
        let account = Account {
            solved_after,
            score,
            best_score: conditions.best_score.clone(),
            stats: stats.iter().map(|stat| (stat.name.to_owned(), stat.value)).collect(),
            replies,
            is_out_of_replies: replies >= conditions.reply_limit,
            shortfall,
            unanswered: (!unanswered.is_empty()).then(|| clip(&unanswered, CHARS_KEPT).into()),
            exploration: track.map(Into::into),
        };
        Ok(Finished { account, transcript: transcript.into_text() })
    }

    fn note_if_solved(&mut self) {
        if self.solved_after.is_none() && self.session.is_solved() {
            self.solved_after = Some(self.began.elapsed());
        }
    }

    fn carry_out(&mut self, line: &str, replies: &mut Vec<u8>) -> Heard {
        self.unanswered.clear();
        let reply = self.session.reply(line);
        self.note_if_solved();
        let reply = match reply {
            Reply::Line(reply) => reply,
            Reply::End => return Heard::Enough,
            Reply::None => {
                self.unanswered.push_str(line);
                return Heard::Noted;
            }
        };
        replies.extend_from_slice(reply.as_bytes());
        replies.push(b'\n');
        self.replies += 1;
        self.transcript.add(line, &reply);
        let is_decided = self.conditions.until == Until::Solved && self.solved_after.is_some();
        if is_decided || self.replies >= self.conditions.reply_limit {
            return Heard::Enough;
        }
        Heard::Answered
    }
}

impl puzzle_runner::Referee for Referee<'_> {
    fn hear(&mut self, line: &[u8], replies: &mut Vec<u8>) -> Heard {
        let mut line = String::from_utf8_lossy(line);
        if line.contains('\r') {
            line = Cow::Owned(line.replace('\r', ""));
        }
        guarded(|| Ok(self.carry_out(&line, replies))).unwrap_or_else(|panic| {
            self.failure = Some(panic);
            Heard::Enough
        })
    }
}
