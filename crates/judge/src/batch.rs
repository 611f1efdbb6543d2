//! Tries every submission on every case. Of a submission's programs, the best counts.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_course::LimitChoices;
use puzzle_course::answer::Comparison;
use puzzle_submissions::{BuildFailure, Builder, Candidate, Submission};
use rayon::prelude::*;

use super::cached::CachedProcess;
use super::cases::JudgeCase;
use super::contestant::Contestant;
use super::decisions::Decisions;
use super::dialogue::{Account, Mode, Referee, Until};
use super::judgement::{Fault, Judgement, Verdict};
use super::likely::{Lineup, likely_mistake};
use super::marks::{CaseResult, JudgeResults, SubmissionResults};
use super::run::Run;
use super::test::Test;

/// Large tests are made a few at a time. As much again is kept for the later rounds.
const HELD_TEST_BYTES: usize = 4 << 20;

pub struct Batch<'a> {
    pub builder: &'a Builder<'a>,
    pub cases: &'a [JudgeCase<'a>],
    pub submissions: &'a [Submission],
    /// From the command line; they win over the cases' own.
    pub limits: LimitChoices,
    pub comparison: Comparison,
    pub mode: Mode,
}

/// Indices into a batch's submissions, their candidates, and its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub submission: usize,
    pub candidate: usize,
    pub case: usize,
}

/// Told as each result is reached. Tests and whole outputs are too large to keep for a whole class,
/// so this is the moment for whoever needs them, as a picture does.
pub enum Event<'a> {
    Judged {
        position: Position,
        test: &'a Test,
        run: &'a Run,
        judgement: &'a Judgement,
    },
    /// The case is broken, or there is no program, or it could not be started.
    NotRun(Position),
}

impl<'a> Batch<'a> {
    pub fn judge(&self, on_event: impl Fn(Event) + Sync) -> JudgeResults<'a> {
        self.judge_under(|_, _| Decisions::default(), on_event)
    }

    /// `decide` gets a submission's index and one of its candidates, since attempts differ in lateness.
    pub fn judge_under(
        &self,
        decide: impl Fn(usize, &Candidate) -> Decisions,
        on_event: impl Fn(Event) + Sync,
    ) -> JudgeResults<'a> {
        let mut results = JudgeResults::new(self.cases, self.mode);
        let mut kept: Vec<_> = self.cases.iter().map(|_| None).collect();
        // In each round, every submission without full marks has its next candidate judged.
        let mut round: Vec<_> = (0..self.submissions.len()).map(|index| (index, 0)).collect();
        while !round.is_empty() {
            let judged = self.judge_round(&round, &mut kept, &on_event);
            let mut next_round = Vec::new();
            for ((index, candidate), cases) in round.into_iter().zip(judged) {
                let submission = &self.submissions[index];
                let mut judged = results.of_candidate(submission, candidate, cases);
                judged.decisions = decide(index, judged.candidate());
                let has_attempts =
                    submission.student.as_ref().is_some_and(|it| it.attempts.len() > 1);
                if !judged.has_full_marks() || (has_attempts && judged.decisions.lateness.is_late())
                {
                    next_round.extend(submission.next_after(candidate).map(|next| (index, next)));
                }
                match results.submissions.get_mut(index) {
                    Some(best) => keep_better(best, judged),
                    None => results.submissions.push(judged),
                }
            }
            round = next_round;
        }
        for judged in &mut results.submissions {
            let doubt = judged.submission.unread.first().cloned().or(judged.doubt.take());
            judged.doubt = doubt.filter(|_| !judged.has_full_marks());
        }
        // The mistakes are those of programs that see the input.
        if self.mode == Mode::WholeInput {
            self.name_mistakes(&mut results, kept);
        }
        results
    }

    /// `round` has the indices of submissions and of their candidates. `kept` has the tests that need
    /// not be made again: all that a lineup can use, and as many others as there is room for.
    fn judge_round(
        &self,
        round: &[(usize, usize)],
        kept: &mut [Option<Test>],
        on_event: &(impl Fn(Event) + Sync),
    ) -> Vec<Vec<CaseResult>> {
        round.par_iter().with_max_len(1).for_each(|&(submission, candidate)| {
            self.builder.build(&self.submissions[submission].candidates[candidate]);
        });
        let mut results: Vec<_> = round.iter().map(|_| Vec::new()).collect();
        let (mut first, mut kept_bytes) = (0, 0);
        while first < self.cases.len() {
            let tests = self.next_tests(first, kept);
            // A submission's runs are neighbours, so that its sandbox is set up once for them all.
            // They are taken one at a time, so that slow ones never queue up behind each other.
            let runs = (0..round.len() * tests.len()).into_par_iter().with_max_len(1);
            let judged: Vec<_> = runs
                .map(|run| {
                    let (row, test) = (run / tests.len(), run % tests.len());
                    let (submission, candidate) = round[row];
                    let position = Position { submission, candidate, case: first + test };
                    (row, self.judge_one(position, &tests[test], on_event))
                })
                .collect();
            for (row, result) in judged {
                results[row].push(result);
            }
            for test in tests {
                kept_bytes += test.as_ref().map_or(0, Test::bytes);
                kept[first] =
                    test.ok().filter(|test| kept_bytes <= HELD_TEST_BYTES || Lineup::can_use(test));
                first += 1;
            }
        }
        results
    }

    fn name_mistakes(&self, results: &mut JudgeResults<'a>, kept: Vec<Option<Test>>) {
        let mut failing: Vec<_> = results.submissions.iter_mut().collect();
        failing.retain(|judged| judged.program().is_some() && !judged.passes_all());
        if failing.is_empty() {
            return;
        }
        let lineup = Lineup::new(self.cases, kept, self.limits);
        failing.into_par_iter().with_max_len(1).for_each(|judged| {
            let contestant = self.contestant(judged.candidate());
            judged.likely = likely_mistake(&lineup, &judged.results, &contestant);
        });
    }

    fn contestant(&self, candidate: &'a Candidate) -> CachedProcess<'a> {
        CachedProcess { builder: self.builder, candidate }
    }

    /// From case number `first` on, as many as may be held at once. Each reference is solved once,
    /// however many the submissions are.
    fn next_tests(&self, first: usize, kept: &mut [Option<Test>]) -> Vec<Result<Test>> {
        let (mut tests, mut bytes, jobs) = (Vec::new(), 0, rayon::current_num_threads());
        for (cases, kept) in self.cases[first..].chunks(jobs).zip(kept[first..].chunks_mut(jobs)) {
            let cases = cases.par_iter().zip(kept);
            let more: Vec<_> =
                cases.map(|(case, kept)| kept.take().map_or_else(|| self.test(case), Ok)).collect();
            bytes += more.iter().flatten().map(Test::bytes).sum::<usize>();
            tests.extend(more);
            if bytes > HELD_TEST_BYTES {
                break;
            }
        }
        tests
    }

    fn test(&self, case: &JudgeCase) -> Result<Test> {
        let case = case.case.as_ref().map_err(Clone::clone)?;
        guarded(|| {
            let test = Test::of_case(case, self.limits)?;
            match self.mode {
                Mode::WholeInput => Ok(test),
                Mode::Interactive => {
                    test.into_dialogue(&case.setup, self.limits.or(case.limits), Until::ItEnds)
                }
            }
        })
    }

    fn judge_one(
        &self,
        position: Position,
        test: &Result<Test>,
        on_event: &impl Fn(Event),
    ) -> CaseResult {
        let candidate = &self.submissions[position.submission].candidates[position.candidate];
        let fault = match (test, self.builder.build(candidate)) {
            (Err(broken), _) => Fault::Ours(broken.clone()),
            (_, Err(failure)) => Fault::Build(failure.clone()),
            (Ok(test), Ok(_)) => match self.contestant(candidate).run(test) {
                Ok(run) => {
                    let judgement = Judgement::of(&run, test, self.comparison);
                    if judgement.verdict == Verdict::Error {
                        self.contestant(candidate).forget(test);
                    }
                    on_event(Event::Judged { position, test, run: &run, judgement: &judgement });
                    let is_settled = judgement.passes() && judgement.proviso.is_none();
                    let kept = if is_settled { run.summary() } else { run.abridged() };
                    return CaseResult { judgement, run: kept };
                }
                Err(error) => Fault::Ours(error),
            },
        };
        on_event(Event::NotRun(position));
        let run = Run { dialogue: test.as_ref().ok().and_then(empty_account), ..Run::default() };
        CaseResult { judgement: fault.into(), run: run.abridged() }
    }
}

/// Of equals, the earlier stays. One that could not be judged in full might have been the better.
fn keep_better<'a>(best: &mut SubmissionResults<'a>, mut other: SubmissionResults<'a>) {
    let merit = |judged: &SubmissionResults| {
        (judged.worth(), judged.score(), judged.count(Verdict::Accepted))
    };
    if merit(&other) > merit(best) {
        std::mem::swap(best, &mut other);
    }
    let name = &other.candidate().name;
    let unjudged = (other.count(Verdict::Error) > 0).then(|| match other.failed_build() {
        Some(failure) if failure.leaves_mark_open() => failure.clone(),
        _ => {
            BuildFailure::Ours(Diagnostic::new(format!("{name} could not be judged on every case")))
        }
    });
    best.doubt = best.doubt.take().or(other.doubt).or(unjudged);
}

/// What a dialogue comes to without a single command, so that every case has a score.
fn empty_account(test: &Test) -> Option<Box<Account>> {
    let referee = Referee::new(test.reference.puzzle(), test.dialogue.as_ref()?).ok()?;
    Some(Box::new(referee.finish().ok()?.account))
}
