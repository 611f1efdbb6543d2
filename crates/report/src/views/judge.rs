//! The results of `judge`, as the teacher sees them.

use std::sync::PoisonError;

use puzzle_base::text::counted;
use puzzle_course::CaseId;
use puzzle_exchange::gradebook::Filled;
use puzzle_judge::decisions::Mark;
use puzzle_judge::ranking::{Place, Rank, places};
use puzzle_judge::{Fault, JudgeResults, Judgement, Mode, Position, SubmissionResults, Verdict};
use puzzle_runner::Gap;
use puzzle_submissions::{Confinement, SandboxMode, Student};
use serde::Serialize;

use super::class_page::{ClassPage, Samples};
use super::class_table::class_table;
use super::marks::marks;
use super::notes;
use super::pictures::Pictures;
use super::ranking::{self, JsonStats};
use super::report::{EMPTY_SHARD, Item, Level, Report, tally};
use super::student::Students;
use super::view::{JSON_VERSION, View};
use crate::explain::{Explanation, faults};

const OPEN_MARK: &str = "; the mark is open, because of an error that is not the author's";

/// One submission's, in the order of the cases.
pub(super) type Explanations = Vec<Option<Box<Explanation>>>;

pub struct JudgeView<'a> {
    results: &'a JudgeResults<'a>,
    /// Whether a class was asked for, even if it has one member.
    is_class: bool,
    confinement: &'a Confinement,
    /// By submission, then by case.
    explanations: Vec<Explanations>,
    /// By submission.
    failed_builds: Vec<Option<(Verdict, Explanation)>>,
    samples: Samples,
    pub gradebook: Option<&'a Filled>,
}

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    sandbox: JsonSandbox,
    submissions: Vec<JsonSubmission<'a>>,
    copies: Vec<Vec<&'a str>>,
}

#[derive(Serialize)]
struct JsonSandbox {
    mode: SandboxMode,
    /// Whether all of the policy was enforced.
    confined: bool,
    not_enforced: Vec<Gap>,
}

#[derive(Serialize)]
struct JsonSubmission<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<Student>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    guesses: &'a [String],
    /// The one that counted.
    #[serde(skip_serializing_if = "str::is_empty")]
    program: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_programs: Vec<&'a str>,
    /// Why the mark is open, where no verdict says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<String>,
    score: f64,
    max_score: f64,
    /// `None` if the mark is open or excused.
    final_score: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    excused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    days_late: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
    complete: bool,
    #[serde(flatten)]
    rank: Option<Rank>,
    #[serde(skip_serializing_if = "Option::is_none")]
    likely: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<JsonGroup<'a>>,
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    name: &'a str,
    score: f64,
    max_score: f64,
    cases: Vec<&'a CaseId>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    verdict: Verdict,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    format_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<JsonStats<'a>>,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kib: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cached: bool,
}

impl<'a> JudgeView<'a> {
    pub fn new(
        results: &'a JudgeResults,
        pictures: Pictures,
        confinement: &'a Confinement,
        is_class: bool,
    ) -> Self {
        let mut drawn = pictures.drawn.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (mut explanations, mut failed_builds) = (Vec::new(), Vec::new());
        for (submission, judged) in results.submissions.iter().enumerate() {
            let mut own = Vec::new();
            for (case, result) in judged.results.iter().enumerate() {
                let picture =
                    drawn.remove(&Position { submission, candidate: judged.counted, case });
                let words = faults::words(&result.judgement, &result.run);
                own.push(
                    words.map(|diagnostic| Box::new(Explanation::new(diagnostic, None, picture))),
                );
            }
            explanations.push(own);
            failed_builds.push(judged.failed_build().map(|failure| {
                let verdict = Judgement::from(Fault::Build(failure.clone())).verdict;
                (verdict, faults::build_failure(failure).into())
            }));
        }
        let samples = pictures.samples;
        Self {
            results,
            is_class,
            confinement,
            explanations,
            failed_builds,
            samples,
            gradebook: None,
        }
    }

    /// For the teacher's page.
    pub(crate) fn class_page(&self) -> ClassPage {
        ClassPage::new(self.results, &self.explanations, &self.samples)
    }

    pub(crate) fn marks(&self) -> Vec<Vec<String>> {
        marks(self.results)
    }

    pub fn results(&self) -> &JudgeResults<'a> {
        self.results
    }

    /// For those who were judged.
    pub fn students(&self) -> Students<'_> {
        Students::new(self.results, &self.explanations)
    }

    fn summary(&self) -> String {
        let JudgeResults { cases, submissions, .. } = self.results;
        match &submissions[..] {
            _ if cases.is_empty() => EMPTY_SHARD.to_owned(),
            [only] if !self.is_class => {
                let verdicts =
                    tally(Verdict::ALL.map(|verdict| (only.count(verdict), verdict.name())));
                let (name, most) = (&only.submission.name, self.results.max_score());
                let open = if only.is_complete() { "" } else { OPEN_MARK };
                format!("{name}: {} of {most} points; {verdicts}{open}", only.score())
            }
            _ => {
                let class = counted(submissions.len(), "submission");
                let cases = counted(cases.len(), "case");
                let perfect = submissions.iter().filter(|judged| judged.passes_all()).count();
                let open = match submissions.iter().filter(|judged| !judged.is_complete()).count() {
                    0 => String::new(),
                    1 => "; 1 mark is open, because of an error that is not its author's".into(),
                    count => format!(
                        "; {count} marks are open, because of errors that are not their authors'"
                    ),
                };
                format!("{class} on {cases}: {perfect} passed every case{open}")
            }
        }
    }

    /// One for each case, or a single one for a build that failed.
    fn add_items<'s>(&'s self, submission: usize, items: &mut Vec<Item<'s>>) {
        let judged = &self.results.submissions[submission];
        let name = judged.submission.name.as_str();
        if let Some((verdict, explanation)) = &self.failed_builds[submission] {
            items.push(Item { submission: Some(name), ..item(*verdict, Some(explanation)) });
            return;
        }
        for (index, case) in self.results.cases.iter().enumerate() {
            let verdict = judged.results[index].judgement.verdict;
            items.push(Item {
                submission: self.is_class.then_some(name),
                duration: Some(judged.results[index].run.usage.wall),
                ..item(verdict, self.explanations[submission][index].as_deref())
                    .of_case(&case.entry.id, &case.entry.file)
            });
        }
    }

    fn json_groups(&self, judged: &SubmissionResults) -> Vec<JsonGroup<'_>> {
        let mut groups = Vec::new();
        for group in self.results.groups.iter() {
            groups.push(JsonGroup {
                name: group.name(),
                score: judged.earned_by_group(group),
                max_score: group.max_score,
                cases: group.cases.iter().map(|&case| &self.results.cases[case].entry.id).collect(),
            });
        }
        groups
    }
}

impl View for JudgeView<'_> {
    fn report(&self) -> Report<'_> {
        let mut items = Vec::new();
        for submission in 0..self.results.submissions.len() {
            self.add_items(submission, &mut items);
        }
        let mut report = Report::new("judge", self.results.is_success(), self.summary(), items);
        report.notes = notes::groups(self.results);
        report.notes.extend(notes::changes(self.results));
        report.notes.extend(notes::programs(self.results));
        report.notes.extend(ranking::uncounted(self.results));
        report.notes.extend(notes::guesses(self.results));
        report.notes.extend(notes::cached_runs(self.results));
        if self.is_class {
            report.notes.extend(notes::extra_text_hint(self.results));
            report.notes.extend(notes::likely_counts(self.results));
            report.notes.extend(notes::copies(self.results));
            if self.results.mode == Mode::Interactive {
                report.notes.insert(0, ranking::table_note());
            }
            report.scores = Some(class_table(self.results));
        } else {
            let rank = places(self.results).first().and_then(|only| only.rank);
            report.notes.extend(rank.and_then(ranking::sentence));
            report.notes.extend(notes::likely_hint(self.results));
        }
        report
    }

    /// One who judges a single dialogue wants to see it, even if it went well.
    fn for_terminal(&self) -> Report<'_> {
        let mut report = self.report();
        if let [only] = &mut report.items[..]
            && only.level == Level::Pass
            && only.explanation.is_some()
        {
            only.level = Level::Notice;
        }
        report
    }

    fn json(&self) -> impl Serialize {
        let max_score = self.results.max_score();
        let mut submissions = Vec::new();
        for Place { submission, rank } in places(self.results) {
            let (judged, explanations) =
                (&self.results.submissions[submission], &self.explanations[submission]);
            let mut cases = Vec::new();
            for (index, result) in judged.results.iter().enumerate() {
                cases.push(JsonCase {
                    id: &self.results.cases[index].entry.id,
                    verdict: result.judgement.verdict,
                    format_only: result.judgement.is_format_only(),
                    message: explanations[index].as_ref().map(|why| why.diagnostic.to_string()),
                    stats: result.run.dialogue.as_deref().map(Into::into),
                    cpu_ms: result.run.usage.cpu.as_millis(),
                    wall_ms: result.run.usage.wall.as_millis(),
                    memory_kib: result.run.usage.peak_memory_bytes / 1024,
                    cached: result.run.is_cached,
                });
            }
            let name = &judged.submission.name;
            let (lateness, mark) = (&judged.decisions.lateness, judged.final_mark());
            let student = judged
                .submission
                .student
                .clone()
                .map(|it| Student { late: lateness.is_late(), ..it });
            submissions.push(JsonSubmission {
                name,
                student,
                guesses: &judged.submission.guesses,
                program: &judged.candidate().name,
                other_programs: judged.other_programs(),
                open: judged.doubt.as_ref().map(|doubt| faults::build_failure(doubt).to_string()),
                score: judged.score(),
                max_score,
                final_score: mark.points(),
                excused: mark == Mark::Excused,
                days_late: lateness.days(),
                reasons: judged.decisions.reasons(),
                complete: judged.is_complete(),
                rank,
                likely: judged.likely.as_ref().map(|mistake| mistake.name.as_str()),
                groups: self.json_groups(judged),
                cases,
            });
        }
        let Confinement { mode, gaps } = self.confinement;
        let not_enforced = gaps.clone();
        let sandbox = JsonSandbox { mode: *mode, confined: not_enforced.is_empty(), not_enforced };
        Json { version: JSON_VERSION, sandbox, submissions, copies: self.results.copies() }
    }

    fn judged(&self) -> Option<&JudgeView<'_>> {
        Some(self)
    }
}

/// An item that does not yet say whose result it is, or on what.
fn item(verdict: Verdict, explanation: Option<&Explanation>) -> Item<'_> {
    let level = match verdict {
        Verdict::Accepted => Level::Pass,
        Verdict::Error => Level::Error,
        _ => Level::Failure,
    };
    Item::new(level, verdict.name(), explanation)
}
