//! The standings after `judge --interactive`.

use puzzle_base::text::Inert;
use puzzle_judge::dialogue::Account;
use puzzle_judge::ranking::Rank;
use puzzle_judge::{JudgeResults, Mode};
use serde::Serialize;

use crate::explain::dialogue::figure;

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

pub fn table_note() -> Inert {
    Inert::line(
        "A score is the mean over the cases solved, and lower is better. The best possible is \
         what full knowledge of the same cases allows.",
    )
}

/// Why `solved` can be less than the count of `accepted`.
pub fn uncounted(results: &JudgeResults) -> Option<Inert> {
    let ids = results.cases.iter().filter(|case| !case.counts()).map(|case| case.entry.id.as_str());
    let ids = Some(Vec::from_iter(ids))
        .filter(|ids| !ids.is_empty() && results.mode == Mode::Interactive)?;
    Some(Inert::line(format_args!(
        "Worth no points, and so never counted as solved: {}.",
        ids.join(", ")
    )))
}

/// Says nothing of classmates. `None` if nothing was solved.
pub fn sentence(rank: Rank) -> Option<Inert> {
    let (score, best) = (figure(rank.mean_score?), figure(rank.mean_best_possible_score?));
    Some(Inert::line(format_args!(
        "Mean score over the cases solved: {score}, where full knowledge allows {best}. \
             Lower is better."
    )))
}
