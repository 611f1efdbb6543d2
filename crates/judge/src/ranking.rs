//! After dialogues, ranks a class by the cases solved, and then by score.

use std::cmp::Ordering;

use serde::Serialize;

use super::cases::JudgeCase;
use super::dialogue::Mode;
use super::marks::{JudgeResults, SubmissionResults};

/// A submission's place in a report.
pub struct Place {
    /// An index into the results' submissions.
    pub submission: usize,
    /// Only after dialogues.
    pub rank: Option<Rank>,
}

/// Its fields are those of the JSON report.
#[derive(Clone, Copy, Serialize)]
pub struct Rank {
    /// From 1. Those who tie share one.
    pub rank: usize,
    pub solved: usize,
    /// Over the cases that it has solved. The others have no score to speak of.
    pub mean_score: Option<f64>,
    /// What full knowledge of the same cases allows.
    pub mean_best_possible_score: Option<f64>,
}

/// The best first after dialogues, and else in the class's own order.
pub fn places(results: &JudgeResults) -> Vec<Place> {
    if results.mode == Mode::WholeInput {
        let submissions = 0..results.submissions.len();
        return submissions.map(|submission| Place { submission, rank: None }).collect();
    }
    let ranks = results.submissions.iter().map(|judged| unranked(judged, results.cases));
    let mut sorted: Vec<_> = ranks.enumerate().collect();
    sorted.sort_by(|(_, first), (_, second)| compare(first, second));
    let mut places = Vec::new();
    for &(submission, own) in &sorted {
        let better = sorted.partition_point(|(_, other)| compare(other, &own).is_lt());
        places.push(Place { submission, rank: Some(Rank { rank: better + 1, ..own }) });
    }
    places
}

/// A case that no program can be blamed for failing does not count.
fn unranked(judged: &SubmissionResults, cases: &[JudgeCase]) -> Rank {
    let (mut solved, mut scores, mut best_scores) = (0, 0.0, 0.0);
    for (result, case) in judged.results.iter().zip(cases) {
        if result.judgement.passes()
            && case.counts()
            && let Some(account) = &result.run.dialogue
            && let Ok(best_score) = account.best_score
        {
            solved += 1;
            scores += account.score;
            best_scores += best_score;
        }
    }
    // Rounded, so that the order of the terms breaks no tie.
    let mean = |sum: f64| (solved > 0).then(|| (sum / solved as f64 * 1e6).round() / 1e6);
    Rank { rank: 0, solved, mean_score: mean(scores), mean_best_possible_score: mean(best_scores) }
}

fn compare(first: &Rank, second: &Rank) -> Ordering {
    let score = |rank: &Rank| rank.mean_score.unwrap_or(0.0);
    second.solved.cmp(&first.solved).then(score(first).total_cmp(&score(second)))
}
