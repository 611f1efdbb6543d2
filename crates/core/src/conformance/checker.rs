//! The rules for [`Check`](crate::Check).

use super::{MANGLINGS, Outcome, damage, mangle, require};
use crate::host::{Cost, Puzzle};
use crate::{Claim, Rng};

/// So few exchanges may all be harmless by chance.
const MIN_EXCHANGES: usize = 12;

/// What the checker has made of exchanges, over all inputs. One answer proves nothing, since a
/// loose puzzle has many right ones.
#[derive(Default)]
pub struct Tally {
    tried: usize,
    noticed: usize,
    /// An answer, and a copy that was not noticed.
    example: Option<[String; 2]>,
}

impl Tally {
    pub fn conclude(&self) -> Outcome {
        match &self.example {
            Some([answer, copy]) if self.noticed == 0 && self.tried >= MIN_EXCHANGES => {
                Err(format!(
                    "the checker must check the rules, but finds all {} damaged answers as good as the \
                 solver's\n  answer: {answer:?}\n  damaged: {copy:?}",
                    self.tried
                ))
            }
            _ => Ok(()),
        }
    }
}

/// `claim` is what the checker makes of the solver's `answer`.
pub fn check(
    puzzle: &Puzzle,
    answer: &str,
    claim: &Claim<Cost>,
    tally: &mut Tally,
    rng: &mut Rng,
) -> Outcome {
    require(passes(puzzle, &answer.replace('\n', "\r\n"), claim), "the checker must accept CRLF")?;
    require(
        passes(puzzle, answer.trim_end(), claim),
        "the checker must not need the final newline",
    )?;
    for wrong in surely_wrong(answer, claim) {
        require(!passes(puzzle, &wrong, claim), &format!("the checker must reject {wrong:?}"))?;
    }
    // Whether these pass says little, but they must cause no panic.
    for _ in 0..MANGLINGS {
        passes(puzzle, &String::from_utf8_lossy(&mangle(answer, rng)), claim);
    }

    let Claim::Route(best) = claim else { return Ok(()) };
    let exchanges = damage::exchanges(answer, rng);
    for copy in exchanges.iter().chain(&damage::omissions(answer, rng)) {
        if let Some(Ok(Claim::Route(cost))) = puzzle.check(copy)
            && cost < *best
        {
            return Err(format!(
                "the checker must check the rules, and the solver find the best, but the damaged \
                 answer {copy:?} passes at cost {cost}, where the solver's costs {best}"
            ));
        }
    }
    for copy in exchanges {
        tally.tried += 1;
        if passes(puzzle, &copy, claim) {
            tally.example.get_or_insert_with(|| [answer.to_owned(), copy]);
        } else {
            tally.noticed += 1;
        }
    }
    Ok(())
}

fn surely_wrong(answer: &str, claim: &Claim<Cost>) -> Vec<String> {
    let mut copies = Vec::new();
    if !answer.trim().is_empty() {
        copies.extend([String::new(), answer.repeat(2)]);
        copies.extend(damage::first_half(answer).map(str::to_owned));
    }
    copies.push(format!("{answer}and more\n"));
    if matches!(claim, Claim::CostOnly(_)) {
        copies.extend(damage::inflated(answer));
    }
    copies
}

/// Whether the checker finds that `output` makes the same `claim`.
fn passes(puzzle: &Puzzle, output: &str, claim: &Claim<Cost>) -> bool {
    // Pictures show anyone's output, so that must not panic either.
    puzzle.trace(output).for_each(drop);
    puzzle.legs(output);
    puzzle.entries(output);
    matches!(puzzle.check(output), Some(Ok(found)) if found == *claim)
}
