//! Finds the mistakes that are on no list, by stressing the submissions that pass a set.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::Destination;
use puzzle_course::answer::Comparison;
use puzzle_runner::Runner;

use super::audit::{Terms, kinds};
use super::cases::JudgeCase;
use super::contestant::{Contestant, Process};
use super::dialogue::Mode;
use super::judgement::{Fault, Judgement, Verdict};
use super::marks::{JudgeResults, SubmissionResults};
use super::run::Run;
use super::stress::{Counterexample, Search, Stress};
use super::test::Test;

/// Always the same, so that the same class gives the same cases.
const SEED: u64 = 0;
/// Most mistakes show up to this size, and a run there costs little more than its start.
const SMALL_SIZE: u64 = 24;
/// One run in this many may be of any size.
const RUNS_PER_LARGE: u64 = 80;

pub struct ClassStress<'a> {
    pub runner: &'a Runner,
    /// The inputs would fit in it.
    pub destination: &'a Destination<'a>,
    /// What the inputs resemble.
    pub cases: &'a [JudgeCase<'a>],
    pub comparison: Comparison,
    /// For each submission.
    pub runs: u64,
}

pub struct ClassAudit {
    pub members: Vec<Member>,
    /// As few as will fail every submission that gets through.
    pub tests: Vec<Test>,
}

pub struct Member {
    pub name: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    FailsTheSet,
    NoFailureFound,
    /// It passes the set, and yet is wrong.
    GetsThrough(Box<Failure>),
    /// An error of ours, which is never a reason for a case.
    Undecided(Judgement),
}

pub struct Failure {
    /// An index into [`ClassAudit::tests`].
    pub test: usize,
    pub run: Run,
    pub judgement: Judgement,
}

/// The error is a judgement whose verdict is `error`.
type Decided = std::result::Result<(), Judgement>;

/// A submission that passes the set.
struct Suspect<'a> {
    member: usize,
    process: Process<'a>,
    /// How many of the tests it has been given.
    tried: usize,
    failures: Vec<Failure>,
}

impl Suspect<'_> {
    fn fails(&self, test: usize) -> bool {
        self.failures.iter().any(|failure| failure.test == test)
    }
}

impl ClassStress<'_> {
    /// `on_progress` is told of each submission.
    pub fn audit(&self, results: &JudgeResults, on_progress: impl Fn()) -> ClassAudit {
        let (mut members, mut suspects, mut tests) = (Vec::new(), Vec::new(), Vec::new());
        for (member, judged) in results.submissions.iter().enumerate() {
            let mut outcome = on_the_set(judged);
            if let (Outcome::NoFailureFound, Some(program)) = (&outcome, judged.program()) {
                let process = Process { runner: self.runner, program };
                let mut suspect = Suspect { member, process, tried: 0, failures: Vec::new() };
                match self.examine(&mut suspect, &mut tests) {
                    Ok(()) => suspects.push(suspect),
                    Err(ours) => outcome = Outcome::Undecided(ours),
                }
            }
            members.push(Member { name: judged.submission.name.clone(), outcome });
            on_progress();
        }

        // A later test may stand in for an earlier one, or fail one that its own search did not.
        suspects.retain_mut(|suspect| match self.catch_up(suspect, &tests) {
            Ok(()) => !suspect.failures.is_empty(),
            Err(ours) => {
                members[suspect.member].outcome = Outcome::Undecided(ours);
                false
            }
        });
        let tests = keep_fewest(tests, suspects, &mut members);
        ClassAudit { members, tests }
    }

    /// Searches only if none of the `tests` fails it, and adds what it finds to them.
    fn examine(&self, suspect: &mut Suspect, tests: &mut Vec<Test>) -> Decided {
        self.catch_up(suspect, tests)?;
        if !suspect.failures.is_empty() {
            return Ok(());
        }
        if let Some(found) = self.search(&suspect.process).map_err(Fault::Ours)? {
            let Counterexample { test, run, judgement } = *found;
            record(suspect, run, judgement)?;
            tests.push(test);
        }
        Ok(())
    }

    /// Gives it the tests that it has not had yet.
    fn catch_up(&self, suspect: &mut Suspect, tests: &[Test]) -> Decided {
        for test in &tests[suspect.tried..] {
            let run = suspect.process.run(test).map_err(Fault::Ours)?;
            let judgement = Judgement::of(&run, test, self.comparison);
            record(suspect, run, judgement)?;
        }
        Ok(())
    }

    fn search(&self, contestant: &dyn Contestant) -> Result<Option<Box<Counterexample>>> {
        let Destination { ref setup, ref bounds, limits, .. } = *self.destination;
        let terms = Terms::of(self.destination)?;
        let (comparison, admits) = (self.comparison, &|input: &str| terms.admits(input));
        let any = Stress {
            setup,
            contestant,
            limits,
            comparison,
            bounds,
            max_size: None,
            admits,
            mode: Mode::WholeInput,
        };
        let small_size = SMALL_SIZE.max(any.smallest());
        let large_runs = if any.largest()? > 2 * small_size {
            self.runs.div_ceil(RUNS_PER_LARGE)
        } else {
            self.runs
        };
        let small = Stress { max_size: Some(small_size), ..any };
        let mut tried = 0;
        for (stress, runs) in
            [(small, self.runs - large_runs), (any, large_runs)].into_iter().filter(|it| it.1 > 0)
        {
            match stress.search(
                kinds(&JudgeCase::loaded(self.cases), setup, bounds),
                SEED,
                runs,
                || (),
            )? {
                Search::Passed { inputs, .. } => tried += inputs,
                Search::Failed { found, .. } => return Ok(Some(stress.shrink(found)?.found)),
            }
        }
        if tried == 0 {
            Err(Diagnostic::new("no generated input fits the options and the bounds"))
        } else {
            Ok(None)
        }
    }
}

/// What the cases alone say of a submission.
fn on_the_set(judged: &SubmissionResults) -> Outcome {
    let mut outcome = Outcome::NoFailureFound;
    for result in &judged.results {
        match result.judgement.verdict {
            Verdict::Accepted => {}
            Verdict::Error => outcome = Outcome::Undecided(result.judgement.clone()),
            _ => return Outcome::FailsTheSet,
        }
    }
    outcome
}

/// Notes the result of the suspect's next test. An `error` verdict is handed back.
fn record(suspect: &mut Suspect, run: Run, judgement: Judgement) -> Decided {
    match judgement.verdict {
        Verdict::Accepted => {}
        Verdict::Error => return Err(judgement),
        _ => suspect.failures.push(Failure { test: suspect.tried, run: run.abridged(), judgement }),
    }
    suspect.tried += 1;
    Ok(())
}

/// Takes the test that fails most suspects, the earliest among equals, until none is left.
fn keep_fewest(tests: Vec<Test>, mut suspects: Vec<Suspect>, members: &mut [Member]) -> Vec<Test> {
    let mut candidates: Vec<_> = tests.into_iter().enumerate().collect();
    let mut kept = Vec::new();
    while !suspects.is_empty()
        && let Some(best) = (0..candidates.len()).rev().max_by_key(|&index| {
            suspects.iter().filter(|suspect| suspect.fails(candidates[index].0)).count()
        })
    {
        let (number, test) = candidates.remove(best);
        for suspect in suspects.extract_if(.., |suspect| suspect.fails(number)) {
            for failure in suspect.failures.into_iter().filter(|failure| failure.test == number) {
                let failure = Failure { test: kept.len(), ..failure };
                members[suspect.member].outcome = Outcome::GetsThrough(Box::new(failure));
            }
        }
        kept.push(test);
    }
    kept
}
