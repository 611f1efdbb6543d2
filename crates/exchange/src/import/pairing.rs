//! Finds the inputs among a source's files, and gives each its answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::Setup;

use super::source::Source;
use super::test_file::{Evidence, KEYS, Role, TestFile};

pub struct Pair {
    pub input: TestFile,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    /// One for each file that might be of a test, but is in no pair.
    pub warnings: Vec<Diagnostic>,
}

impl Pairing {
    pub fn of(source: &Source, setup: &Setup) -> Result<Self> {
        let mut pairing = Self::default();
        let mut answers = Vec::new();
        for file in source.files()?.into_iter().filter_map(TestFile::new) {
            if file.role == Role::Answer {
                answers.push(file);
            } else if file.evidence != Evidence::Guess || pairing.admits(&file, source, setup) {
                pairing.pairs.push(Pair { input: file, answer: None });
            }
        }
        // So `1.in` gets `1.ans` rather than `1.out`, and gets it before `1.txt` can.
        pairing.pairs.sort_by_key(|pair| (!pair.input.is_dot_in(), pair.input.evidence));
        answers.sort_by_key(TestFile::preference);

        // `no-way-out.txt` may be a maze after all, and have an answer of its own.
        let mut unpaired = Vec::new();
        for file in pairing.hand_out(answers, source) {
            if file.evidence == Evidence::Guess && source.check_puzzle(&file.path, setup).is_ok() {
                pairing.pairs.push(Pair { input: file.into_unmarked_input(), answer: None });
            } else {
                unpaired.push(file);
            }
        }
        for answer in pairing.hand_out(unpaired, source) {
            let message = format!("{} is an answer without an input", source.shown(&answer.path));
            pairing.warnings.push(Diagnostic::new(message));
        }

        // A layout is confirmed by an answer, or else by the content.
        for pair in std::mem::take(&mut pairing.pairs) {
            let is_doubtful = pair.input.evidence == Evidence::Layout && pair.answer.is_none();
            if !is_doubtful || pairing.admits(&pair.input, source, setup) {
                pairing.pairs.push(pair);
            }
        }
        Ok(pairing)
    }

    /// Whether the file is a puzzle. If not, that is noted: it may be one with a typo.
    fn admits(&mut self, file: &TestFile, source: &Source, setup: &Setup) -> bool {
        let Err(refusal) = source.check_puzzle(&file.path, setup) else { return true };
        let message =
            format!("passed over as no input for {}: {}", setup.name(), refusal.headline());
        self.warnings.push(Diagnostic::new(message));
        false
    }

    /// Gives `answers` to the inputs that have none, and returns those that are left. Every input
    /// tries one kind of key before any tries the next, so a loose match never spoils a close one.
    fn hand_out(&mut self, mut answers: Vec<TestFile>, source: &Source) -> Vec<TestFile> {
        for kind in 0..KEYS {
            for spelling in [str::to_owned, str::to_lowercase] {
                answers = self.hand_out_by(|file| spelling(&file.keys()[kind]), answers, source);
            }
        }
        answers
    }

    fn hand_out_by(
        &mut self,
        key_of: impl Fn(&TestFile) -> String,
        answers: Vec<TestFile>,
        source: &Source,
    ) -> Vec<TestFile> {
        let mut waiting = HashMap::new();
        for (index, pair) in self.pairs.iter().enumerate() {
            if pair.answer.is_none() {
                waiting.entry(key_of(&pair.input)).or_insert(index);
            }
        }
        let mut left = Vec::new();
        for answer in answers {
            let Some(&index) = waiting.get(&key_of(&answer)) else {
                left.push(answer);
                continue;
            };
            match &self.pairs[index].answer {
                None => self.pairs[index].answer = Some(answer.path),
                Some(taken) if is_same(source, taken, &answer.path) => {}
                Some(taken) => {
                    let (spare, taken) = (source.shown(&answer.path), source.shown(taken));
                    let message =
                        format!("{spare} differs from {taken}, which is taken as the answer");
                    self.warnings.push(Diagnostic::new(message));
                }
            }
        }
        left
    }
}

fn is_same(source: &Source, first: &Path, second: &Path) -> bool {
    matches!((source.read(first), source.read(second)), (Ok(a), Ok(b)) if a == b)
}
