//! What came of judging, and the marks that follow from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use puzzle_base::order::grouped;
use puzzle_base::root::PROBLEMS;
use puzzle_core::host::MistakeInfo;
use puzzle_course::answer::Place;
use puzzle_submissions::{BuildFailure, Candidate, Program, Submission};

use super::cases::JudgeCase;
use super::decisions::{Decisions, Mark};
use super::dialogue::Mode;
use super::judgement::{Judgement, Verdict};
use super::run::Run;

/// One submission on one case.
pub struct CaseResult {
    pub judgement: Judgement,
    /// Abridged. It is empty if nothing was run.
    pub run: Run,
}

/// Every submission on every case.
pub struct JudgeResults<'a> {
    pub cases: &'a [JudgeCase<'a>],
    /// In the order of their first cases.
    pub groups: Arc<[Group<'a>]>,
    pub submissions: Vec<SubmissionResults<'a>>,
    pub mode: Mode,
}

/// Cases that earn their points only if all are accepted.
pub struct Group<'a> {
    /// Of ids. It is empty for `problems/` itself.
    pub folder: &'a str,
    /// Indices into the cases.
    pub cases: Vec<usize>,
    pub max_score: f64,
}

impl<'a> Group<'a> {
    pub fn name(&self) -> &'a str {
        if self.folder.is_empty() { PROBLEMS } else { self.folder }
    }

    fn all(cases: &'a [JudgeCase<'a>]) -> Vec<Self> {
        let members =
            cases.iter().enumerate().filter_map(|(index, case)| Some((index, case.group()?)));
        let mut groups = Vec::new();
        for group in grouped(members, |&(_, folder)| folder) {
            let own: Vec<_> = group.iter().map(|&(index, _)| index).collect();
            let max_score = total(own.iter().map(|&index| cases[index].points()));
            groups.push(Self { folder: group[0].1, cases: own, max_score });
        }
        groups
    }
}

pub struct SubmissionResults<'a> {
    pub submission: &'a Submission,
    /// The index of its candidate that counts.
    pub counted: usize,
    /// Why a better program may have gone unjudged.
    pub doubt: Option<BuildFailure>,
    cases: &'a [JudgeCase<'a>],
    groups: Arc<[Group<'a>]>,
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    /// The mistake that clearly fits its failures. It plays no part in the mark.
    pub likely: Option<MistakeInfo>,
    pub decisions: Decisions,
}

impl<'a> JudgeResults<'a> {
    /// With no results yet.
    pub(super) fn new(cases: &'a [JudgeCase<'a>], mode: Mode) -> Self {
        Self { cases, groups: Group::all(cases).into(), submissions: Vec::new(), mode }
    }

    /// The marks of one candidate of `submission`.
    pub(super) fn of_candidate(
        &self,
        submission: &'a Submission,
        counted: usize,
        results: Vec<CaseResult>,
    ) -> SubmissionResults<'a> {
        let (cases, groups) = (self.cases, Arc::clone(&self.groups));
        let mut judged = SubmissionResults {
            submission,
            counted,
            doubt: None,
            cases,
            groups,
            results,
            likely: None,
            decisions: Decisions::default(),
        };
        judged.settle_places();
        judged
    }

    pub fn is_success(&self) -> bool {
        self.submissions.iter().all(SubmissionResults::passes_all)
    }

    /// The names of the submissions whose sources differ only in white space and file names.
    pub fn copies(&self) -> Vec<Vec<&'a str>> {
        let submissions = self.submissions.iter().map(|judged| judged.submission);
        let known = submissions.filter_map(|one| Some((one.fingerprint()?, one.name.as_str())));
        let groups = grouped(known, |(fingerprint, _)| fingerprint.clone()).into_iter();
        groups
            .filter(|it| it.len() > 1)
            .map(|it| it.into_iter().map(|(_, name)| name).collect())
            .collect()
    }

    pub fn max_score(&self) -> f64 {
        JudgeCase::full_marks(self.cases)
    }
}

impl<'a> SubmissionResults<'a> {
    pub fn candidate(&self) -> &'a Candidate {
        &self.submission.candidates[self.counted]
    }

    /// The names of its programs that do not count.
    pub fn other_programs(&self) -> Vec<&'a str> {
        self.submission.others_than(self.candidate())
    }

    /// That of the candidate that counts.
    pub fn program(&self) -> Option<&'a Program> {
        self.candidate().program()?.as_ref().ok()
    }

    pub fn failed_build(&self) -> Option<&'a BuildFailure> {
        self.candidate().program()?.as_ref().err()
    }

    /// Whether no other program could earn more.
    pub(crate) fn has_full_marks(&self) -> bool {
        let most = JudgeCase::full_marks(self.cases);
        self.passes_all() || (most > 0.0 && self.score() >= most)
    }

    /// Of the places where its bare numbers are right, lets the one count that earns most.
    fn settle_places(&mut self) {
        let mut cases_by_place: BTreeMap<Place, Vec<usize>> = BTreeMap::new();
        for (case, result) in self.results.iter().enumerate() {
            for &place in result.judgement.proviso.iter().flat_map(|proviso| &proviso.places) {
                cases_by_place.entry(place).or_default().push(case);
            }
        }
        let (mut best, mut most) = (None, (0.0, 0));
        for (&place, cases) in &cases_by_place {
            let passes = |case: usize| match &self.results[case].judgement {
                Judgement { proviso: Some(_), .. } => cases.binary_search(&case).is_ok(),
                judgement => judgement.passes() || judgement.is_format_only(),
            };
            let earned = (self.score_if(passes), cases.len());
            if earned > most {
                (best, most) = (Some(place), earned);
            }
        }
        for result in self.results.iter_mut().filter(|result| result.judgement.proviso.is_some()) {
            result.judgement = result.judgement.settled(best);
        }
    }

    fn score_if(&self, passes: impl Fn(usize) -> bool) -> f64 {
        let alone =
            (0..self.cases.len()).filter(|&it| self.cases[it].group().is_none() && passes(it));
        let groups = self.groups.iter().filter(|group| group.cases.iter().all(|&it| passes(it)));
        total(alone.map(|case| self.cases[case].points()).chain(groups.map(|it| it.max_score)))
    }

    pub fn passes_all(&self) -> bool {
        self.results.iter().all(|result| result.judgement.passes())
    }

    /// `None` if a verdict is an error of ours, or a program went unjudged.
    pub fn judged_mark(&self) -> Option<f64> {
        (self.count(Verdict::Error) == 0 && self.doubt.is_none()).then(|| self.score())
    }

    pub fn final_mark(&self) -> Mark {
        self.decisions.mark(self.judged_mark(), JudgeCase::full_marks(self.cases))
    }

    /// Its score so far after the decisions, for comparing candidates.
    pub(crate) fn worth(&self) -> Option<f64> {
        self.decisions.mark(Some(self.score()), JudgeCase::full_marks(self.cases)).points()
    }

    pub fn is_complete(&self) -> bool {
        self.final_mark() != Mark::Open
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.judgement.verdict == verdict).count()
    }

    pub fn passes_group(&self, group: &Group) -> bool {
        group.cases.iter().all(|&case| self.results[case].judgement.passes())
    }

    pub fn earned_by_group(&self, group: &Group) -> f64 {
        if self.passes_group(group) { group.max_score } else { 0.0 }
    }

    /// The points earned on case number `case`.
    pub fn earned(&self, case: usize) -> f64 {
        let folder = self.cases[case].group();
        let pays = match self.groups.iter().find(|group| Some(group.folder) == folder) {
            Some(group) => self.passes_group(group),
            None => self.results[case].judgement.passes(),
        };
        if pays { self.cases[case].points() } else { 0.0 }
    }

    pub fn score(&self) -> f64 {
        self.score_if(|case| self.results[case].judgement.passes())
    }
}

/// Rounded, so that ten cases of 0.1 make 1.
pub(super) fn total(points: impl Iterator<Item = f64>) -> f64 {
    // Not `sum`, which gives -0 for no cases.
    (points.fold(0.0, |sum, points| sum + points) * 1e9).round() / 1e9
}
