//! Cases that do not suit a dialogue, and programs that need one.

use puzzle_base::diagnostic::Result;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::quantity::Points;
use puzzle_core::host::{Puzzle, Reply};
use puzzle_course::CaseId;
use rayon::prelude::*;

use super::cases::JudgeCase;
use super::dialogue::{Mode, ensure_interactive};
use super::marks::JudgeResults;

/// The cases that a right program may fail.
#[derive(Default)]
pub struct UnfitCases<'a> {
    pub waived: Vec<Waived<'a>>,
    /// These differ from what programs take for granted, and have been given points all the same.
    pub unusual: Vec<&'a CaseId>,
}

/// A case that is worth no points in a dialogue.
pub struct Waived<'a> {
    pub id: &'a CaseId,
    pub why: String,
}

enum Fit {
    Fair,
    Unusual,
    Unfair(String),
}

/// Takes the points off each case that no program can be blamed for failing, and takes it out of its
/// group.
pub fn waive_unfair_cases<'a>(cases: &mut [JudgeCase<'a>]) -> Result<UnfitCases<'a>> {
    for case in cases.iter().flat_map(|case| &case.case) {
        ensure_interactive(&case.setup)?;
    }
    let fits: Vec<_> = cases.par_iter().map(fit_of_case).collect();
    let mut unfit = UnfitCases::default();
    for (judged, fit) in cases.iter_mut().zip(fits) {
        let id = &judged.entry.id;
        match (&mut judged.case, fit) {
            (Ok(case), Some(Fit::Unfair(why))) => {
                (case.points, case.group) = (Points::NONE, None);
                unfit.waived.push(Waived { id, why });
            }
            (Ok(case), Some(Fit::Unusual)) if !case.has_own_points => {
                (case.points, case.group) = (Points::NONE, None);
                let why = "its ends are not where programs expect them; set `points` to count it";
                unfit.waived.push(Waived { id, why: why.to_owned() });
            }
            (_, Some(Fit::Unusual)) => unfit.unusual.push(id),
            _ => {}
        }
    }
    Ok(unfit)
}

/// `None` for a broken case, which is left for the batch to report.
fn fit_of_case(judged: &JudgeCase) -> Option<Fit> {
    let case = judged.case.as_ref().ok()?;
    guarded(|| Ok(fit(&case.puzzle()?))).ok()
}

fn fit(puzzle: &Puzzle) -> Fit {
    if let Some(Err(why)) = puzzle.best_score() {
        return Fit::Unfair(why);
    }
    let [plain, assumed] =
        [puzzle.plain(), puzzle.as_assumed()].map(|text| text?.into_string().ok());
    if assumed.is_some() && assumed != plain { Fit::Unusual } else { Fit::Fair }
}

/// Whether any program that was handed the whole input of the first case has printed a command.
pub fn speaks_a_dialogue(results: &JudgeResults) -> bool {
    let Some(JudgeCase { case: Ok(case), .. }) = results.cases.first() else { return false };
    if results.mode == Mode::Interactive || !case.setup.variant.has_dialogue() {
        return false;
    }
    let mut failures = Vec::new();
    for judged in &results.submissions {
        failures.extend(judged.results.first().filter(|result| !result.judgement.passes()));
    }
    if failures.is_empty() {
        return false;
    }
    let Ok(puzzle) = guarded(|| case.puzzle()) else { return false };
    failures
        .iter()
        .any(|failure| guarded(|| Ok(has_a_command(&puzzle, &failure.run.output))).unwrap_or(false))
}

fn has_a_command(puzzle: &Puzzle, output: &[u8]) -> bool {
    let Some(mut session) = puzzle.begin_dialogue() else { return false };
    decode_lossy(output).lines().any(|line| matches!(session.reply(line), Reply::Line(_)))
}
