//! The standings after `judge --interactive`.

use puzzle_base::text::Inert;
use puzzle_judge::dialogue::Account;
use puzzle_judge::ranking::{Means, Standing, ranking};
use puzzle_judge::{JudgeResults, Mode};
use serde::Serialize;

use crate::explain::dialogue::figure;

/// One submission's standing, for programs.
#[derive(Clone, Copy, Serialize)]
pub struct Rank {
    pub rank: usize,
    pub solved: usize,
    /// Over the cases that it has solved, as is the next.
    pub mean_score: Option<f64>,
    pub mean_best_possible_score: Option<f64>,
}

/// A submission's place in a report.
pub struct Place {
    pub submission: usize,
    /// Only after dialogues.
    pub rank: Option<Rank>,
}

#[derive(Serialize)]
pub struct JsonStats<'a> {
    score: f64,
    best_possible_score: Option<f64>,
    replies: u64,
    #[serde(flatten)]
    own: &'a std::collections::BTreeMap<String, f64>,
}

impl<'a> From<&'a Account> for JsonStats<'a> {
    fn from(account: &'a Account) -> Self {
        let Account { score, replies, .. } = *account;
        let best_possible_score = account.best_score.as_ref().ok().copied();
        Self { score, best_possible_score, replies, own: &account.stats }
    }
}

/// By rank after dialogues, and else in the class's own order.
pub fn places(results: &JudgeResults) -> Vec<Place> {
    if results.mode == Mode::WholeInput {
        let submissions = 0..results.submissions.len();
        return submissions.map(|submission| Place { submission, rank: None }).collect();
    }
    let mut places = Vec::new();
    for Standing { submission, rank, solved, means } in ranking(results) {
        let mean_score = means.map(|means| means.score);
        let mean_best_possible_score = means.map(|Means { best_score, .. }| best_score);
        let rank = Rank { rank, solved, mean_score, mean_best_possible_score };
        places.push(Place { submission, rank: Some(rank) });
    }
    places
}

pub fn table_note() -> Inert {
    Inert::line(
        "A score is the mean over the cases solved, and lower is better. The best possible is \
         what full knowledge of the same cases allows.",
    )
}

impl Rank {
    /// Says nothing of classmates. `None` if nothing was solved.
    pub fn sentence(self) -> Option<Inert> {
        let (score, best) = (figure(self.mean_score?), figure(self.mean_best_possible_score?));
        Some(Inert::line(format_args!(
            "Mean score over the cases solved: {score}, where full knowledge allows {best}. \
             Lower is better."
        )))
    }
}
