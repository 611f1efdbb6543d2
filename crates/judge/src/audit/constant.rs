//! What a program earns that prints the same whatever its input.

use std::collections::HashMap;

use puzzle_base::order::grouped;
use puzzle_course::Case;

pub struct Constant {
    /// The beginning of the answer that earns most.
    pub text: String,
    pub score: f64,
    pub max_score: f64,
}

/// Our answer to a case: all of it as a hash, and its beginning.
pub type Answer = (blake3::Hash, String);

pub fn answer(text: &str) -> Answer {
    (blake3::hash(text.as_bytes()), text.trim().chars().take(80).collect())
}

/// `None` if there is no case.
pub fn best(answers: &[(&Case, Answer)]) -> Option<Constant> {
    let mut scores = HashMap::new();
    let mut max_score = 0.0;
    let unit = |(case, _): &&(&Case, Answer)| case.group.clone().ok_or_else(|| case.id.clone());
    for paid_together in grouped(answers, unit) {
        let points = paid_together.iter().fold(0.0, |sum, (case, _)| sum + case.points.get());
        let (_, (first, _)) = paid_together[0];
        max_score += points;
        if paid_together.iter().all(|(_, (hash, _))| hash == first) {
            *scores.entry(first).or_insert(0.0) += points;
        }
    }
    let score = |(hash, _): &Answer| scores.get(hash).copied().unwrap_or(0.0);
    let (_, best) =
        answers.iter().rev().max_by(|one, other| score(&one.1).total_cmp(&score(&other.1)))?;
    Some(Constant { text: best.1.clone(), score: score(best), max_score })
}
