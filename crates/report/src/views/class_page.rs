//! The view for the teacher's page: every result, with each text that repeats stored once.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use puzzle_base::encoding::decode_lossy;
use puzzle_base::root::PROBLEMS;
use puzzle_base::text::Inert;
use puzzle_core::host::Spot;
use puzzle_course::common_folder;
use puzzle_judge::ranking::{Place, Rank, places};
use puzzle_judge::{CaseResult, JudgeCase, JudgeResults, Mode, Test};
use serde::Serialize;

use super::judge::Explanations;
use super::notes;
use crate::explain::Explanation;

/// Of an input, an answer or an output.
const MAX_TEXT_BYTES: usize = 4096;
/// Once the page's texts weigh this much, no more pictures are added.
const MAX_BYTES_WITH_PICTURES: usize = 24 << 20;

/// An index into [`ClassPage::texts`].
type TextId = usize;

#[derive(Serialize)]
pub struct ClassPage {
    pub title: String,
    pub cases: Vec<PageCase>,
    pub students: Vec<PageStudent>,
    pub max_score: f64,
    pub is_interactive: bool,
    pub lacks_pictures: bool,
    texts: Vec<String>,
}

#[derive(Serialize)]
pub struct PageCase {
    name: String,
    hidden: bool,
    points: f64,
    group: Option<String>,
    sample: Option<Sample>,
}

#[derive(Serialize)]
pub struct PageStudent {
    pub name: String,
    pub score: f64,
    pub remarks: String,
    change: Option<String>,
    pub failures: Vec<Outcome>,
    /// The dialogues that went well. Other passes have nothing to show.
    solved: Vec<Outcome>,
    pub rank: Option<Rank>,
    lost_groups: Vec<String>,
}

#[derive(Serialize)]
pub struct Outcome {
    case: usize,
    verdict: &'static str,
    reason: Option<TextId>,
    output: TextId,
    /// The pieces of an SVG.
    picture: Vec<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Replay>,
}

#[derive(Serialize)]
struct Replay {
    start: Spot,
    steps: TextId,
    is_cut: bool,
}

#[derive(Clone, Serialize)]
struct Sample {
    input: String,
    answer: String,
}

/// Each case's input and right answer, taken while its test is at hand.
#[derive(Default)]
pub(super) struct Samples(Mutex<HashMap<usize, Sample>>);

impl Samples {
    pub(super) fn keep(&self, case: usize, test: &Test) {
        let mut samples = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        samples.entry(case).or_insert_with(|| Sample {
            input: excerpt(&test.input),
            answer: excerpt(test.reference.text().as_bytes()),
        });
    }

    fn get(&self, case: usize) -> Option<Sample> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&case).cloned()
    }
}

#[derive(Default)]
struct Texts {
    ids: HashMap<String, TextId>,
    bytes: usize,
    lacks_pictures: bool,
}

impl Texts {
    fn add(&mut self, text: String) -> TextId {
        let next = self.ids.len();
        *self.ids.entry(text).or_insert_with_key(|text| {
            self.bytes += text.len();
            next
        })
    }

    fn outcome(&mut self, case: usize, result: &CaseResult, why: Option<&Explanation>) -> Outcome {
        let (mut picture, mut replay) = (Vec::new(), None);
        let account = result.run.dialogue.as_ref();
        match why.and_then(|why| why.picture.as_ref()) {
            Some(_) if self.bytes > MAX_BYTES_WITH_PICTURES => self.lacks_pictures = true,
            Some(drawn) => {
                picture.extend(drawn.svg_pieces().map(|piece| self.add(piece)));
                replay = drawn.trail.as_ref().map(|trail| Replay {
                    start: trail.start,
                    steps: self.add(trail.steps.clone()),
                    is_cut: trail.is_cut,
                });
            }
            None => self.lacks_pictures |= account.is_some() && result.judgement.passes(),
        }
        Outcome {
            case,
            verdict: result.judgement.verdict.name(),
            reason: why.map(|why| self.add(block(&why.diagnostic.to_string()))),
            output: self.add(excerpt(&result.run.output)),
            picture,
            score: account.map(|account| account.score),
            replay,
        }
    }

    fn into_list(self) -> Vec<String> {
        let mut texts = Vec::from_iter(self.ids);
        texts.sort_by_key(|&(_, id)| id);
        texts.into_iter().map(|(text, _)| text).collect()
    }
}

impl ClassPage {
    /// `explanations` go by submission, then by case.
    pub(super) fn new(
        results: &JudgeResults,
        explanations: &[Explanations],
        samples: &Samples,
    ) -> Self {
        let mut texts = Texts::default();
        let mut students = Vec::new();
        let places = places(results);
        for &Place { submission, rank } in &places {
            let judged = &results.submissions[submission];
            let lost = results.groups.iter().filter(|group| !judged.passes_group(group));
            students.push(PageStudent {
                name: line(&judged.submission.name),
                score: judged.score(),
                remarks: line(notes::remarks(judged)),
                change: notes::change(judged).map(line),
                failures: Vec::new(),
                solved: Vec::new(),
                rank,
                lost_groups: lost.map(|group| line(group.name())).collect(),
            });
        }
        let mut cases = Vec::new();
        // Case by case, so that a limit on pictures falls on all students alike.
        for (index, case) in results.cases.iter().enumerate() {
            for (student, &Place { submission, .. }) in students.iter_mut().zip(&places) {
                let result = &results.submissions[submission].results[index];
                let why = explanations[submission][index].as_deref();
                if !result.judgement.passes() {
                    student.failures.push(texts.outcome(index, result, why));
                } else if result.run.dialogue.is_some() {
                    student.solved.push(texts.outcome(index, result, why));
                }
            }
            cases.push(PageCase {
                name: line(&case.entry.id),
                hidden: case.is_hidden(),
                points: case.points(),
                group: case
                    .group()
                    .map(|folder| line(if folder.is_empty() { PROBLEMS } else { folder })),
                sample: samples.get(index),
            });
        }
        Self {
            title: set_name(results.cases),
            cases,
            students,
            max_score: results.max_score(),
            is_interactive: results.mode == Mode::Interactive,
            lacks_pictures: texts.lacks_pictures,
            texts: texts.into_list(),
        }
    }
}

/// The folder that holds all the cases, or else their variant.
fn set_name(cases: &[JudgeCase]) -> String {
    match common_folder(cases.iter().map(|case| &case.entry.id)) {
        "" => line(cases.iter().find_map(JudgeCase::variant).unwrap_or("Marks")),
        folder => line(folder),
    }
}

fn excerpt(bytes: &[u8]) -> String {
    let mut text = block(&decode_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]));
    if bytes.len() > MAX_TEXT_BYTES {
        text += &format!("\n… cut after {MAX_TEXT_BYTES} bytes");
    }
    text
}

fn line(text: impl std::fmt::Display) -> String {
    Inert::line(text).as_str().to_owned()
}

fn block(text: &str) -> String {
    Inert::block(text).as_str().to_owned()
}
