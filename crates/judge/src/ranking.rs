//! After dialogues, ranks a class by the cases solved, and then by score.

use std::cmp::Ordering;

use super::cases::JudgeCase;
use super::marks::{JudgeResults, SubmissionResults};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// An index into the results' submissions.
    pub submission: usize,
    /// From 1. Those who tie share one.
    pub rank: usize,
    pub solved: usize,
    /// `None` if nothing was solved.
    pub means: Option<Means>,
}

/// Over the cases that one submission has solved. The others have no score to speak of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Means {
    pub score: f64,
    /// What full knowledge of the same cases allows.
    pub best_score: f64,
}

/// The best first. A case that no program can be blamed for failing does not count.
pub fn ranking(results: &JudgeResults) -> Vec<Standing> {
    let mut standings = Vec::new();
    for (submission, judged) in results.submissions.iter().enumerate() {
        standings.push(unranked(submission, judged, results.cases));
    }
    standings.sort_by(compare);
    for place in 0..standings.len() {
        let is_tied = place > 0 && compare(&standings[place - 1], &standings[place]).is_eq();
        standings[place].rank = if is_tied { standings[place - 1].rank } else { place + 1 };
    }
    standings
}

fn unranked(submission: usize, judged: &SubmissionResults, cases: &[JudgeCase]) -> Standing {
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
    let mean = |sum: f64| (sum / solved as f64 * 1e6).round() / 1e6;
    let means = (solved > 0).then(|| Means { score: mean(scores), best_score: mean(best_scores) });
    Standing { submission, rank: 0, solved, means }
}

fn compare(first: &Standing, second: &Standing) -> Ordering {
    let score = |standing: &Standing| standing.means.map_or(0.0, |means| means.score);
    second.solved.cmp(&first.solved).then(score(first).total_cmp(&score(second)))
}
