//! What a contestant did on one test.

use puzzle_runner::{BadEnding, Usage};
use puzzle_submissions::Hindrance;
use serde::{Deserialize, Serialize};

use super::dialogue::Account;

/// Of each output, a class's results keep this much: enough to show, and little enough for
/// hundreds of students on hundreds of cases.
const KEPT_OUTPUT_BYTES: usize = 16 << 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    /// No more than the test's output limit. Of a dialogue, its transcript.
    pub output: Vec<u8>,
    /// Whether only the start of the output is kept.
    pub is_abridged: bool,
    /// A few lines of its head and its tail.
    pub stderr: String,
    /// What may have made it fail, through no fault of the contestant.
    pub hindrance: Option<Hindrance>,
    /// Whether it was given input, and read none.
    pub ignored_input: bool,
    /// The name of the file that it should have written, and has not.
    pub missing_output: Option<String>,
    /// Whether it crashed on reading past the end of its input, as one that waits for a key does.
    pub awaited_key: bool,
    /// Whether it has only just broken its time limit, at the first try at least.
    #[serde(skip)]
    pub is_near_miss: bool,
    /// Whether the sandbox seems to have refused it something.
    pub met_refusal: bool,
    /// `None` if it ended well.
    pub bad_ending: Option<BadEnding>,
    pub usage: Usage,
    pub dialogue: Option<Box<Account>>,
    /// Whether an earlier run of the grader left it in the cache.
    #[serde(skip)]
    pub is_cached: bool,
}

impl Run {
    /// With only the start of a long output. It can be shown, but not judged again.
    #[must_use]
    pub(crate) fn abridged(mut self) -> Self {
        if self.output.len() > KEPT_OUTPUT_BYTES {
            self.output.truncate(KEPT_OUTPUT_BYTES);
            self.is_abridged = true;
        }
        self.output.shrink_to_fit();
        if let Some(account) = &mut self.dialogue {
            account.exploration = None;
        }
        self
    }

    /// All that is needed of a run that has passed: nobody needs to see a right answer again.
    #[must_use]
    pub fn summary(self) -> Self {
        let Self { usage, is_cached, bad_ending, dialogue, .. } = self.abridged();
        Self { usage, is_cached, bad_ending, dialogue, ..Self::default() }
    }
}
