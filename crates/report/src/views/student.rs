//! What a student may see. Formats for students get nothing else, so they cannot leak a hidden
//! case, a classmate or an error of ours, which may name the teacher's files.

use std::sync::OnceLock;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::text::Inert;
use puzzle_core::host::markdown::sentence;
use puzzle_judge::decisions::Mark;
use puzzle_judge::ranking::{Place, places};
use puzzle_judge::{Fault, JudgeResults, Mode, SubmissionResults, Verdict};
use puzzle_submissions::{BuildFailure, Student};

use super::judge::Explanations;
use super::report::tally;
use super::student_texts::{Excerpt, Exhibit};
use super::{notes, ranking};
use crate::explain::picture::Picture;
use crate::explain::{Explanation, faults};

const OUR_ERROR: &str = "the grader could not judge this, through no fault of yours";
const EXTRA_TEXT: &str =
    "the answer is right but for extra text: send prompts and debug lines to stderr";

/// Makes one student's feedback at a time, so that a class's is never all in memory.
pub struct Students<'a> {
    results: &'a JudgeResults<'a>,
    /// The teacher's, by submission and case. Their pictures were drawn from whole outputs.
    explanations: &'a [Explanations],
    /// By case, each made when someone is first seen to fail it.
    exhibits: Vec<OnceLock<Option<Exhibit>>>,
    places: Vec<Place>,
}

pub struct Feedback<'a> {
    pub name: Inert,
    pub score: f64,
    pub max_score: f64,
    /// After any penalty and adjustments.
    pub final_mark: Mark,
    /// Whether an error of ours leaves the mark open.
    pub is_unjudged: bool,
    /// How many cases got each verdict.
    pub tally: String,
    pub hint: Option<Inert>,
    /// What has changed the mark, which program counted, and what could not be read, each as a sentence.
    pub notes: Vec<Inert>,
    pub is_interactive: bool,
    /// After dialogues: the mean score, unless a hidden case has a part in it.
    pub standing: Option<Inert>,
    pub failed_build: Option<Diagnostic>,
    /// The `grader try` that builds and runs the program that counted.
    pub command: Inert,
    pub groups: Vec<GroupMark>,
    /// The hidden ones come last, so that their places say nothing of their ids.
    pub cases: Vec<StudentCase<'a>>,
}

impl<'a> Feedback<'a> {
    /// The visible ones, the smallest input first.
    pub fn failures(&self) -> Vec<(&StudentCase<'a>, &Failure<'a>)> {
        let cases = self.cases.iter();
        let mut failures = Vec::from_iter(cases.filter_map(|it| Some((it, it.failure.as_ref()?))));
        failures
            .sort_by_key(|(_, failure)| failure.exhibit.map_or(usize::MAX, |shown| shown.bytes));
        failures
    }
}

pub struct GroupMark {
    pub name: Inert,
    pub accepted: usize,
    pub cases: usize,
    pub score: f64,
    pub max_score: f64,
}

pub struct StudentCase<'a> {
    /// Its id, or only a number and its label if it is hidden.
    pub name: Inert,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: f64,
    pub group: Option<Inert>,
    /// Only for a visible case on which the program was run and failed.
    pub failure: Option<Failure<'a>>,
    /// Only for a visible case that was solved in a dialogue: its score and its picture.
    pub success: Option<&'a Explanation>,
}

pub struct Failure<'a> {
    pub reason: Diagnostic,
    /// `None` if there is none, or if the reason quotes it.
    pub stderr: Option<Inert>,
    pub output: Excerpt,
    /// The program's route beside a best one, if it gave a route.
    pub picture: Option<&'a Picture>,
    /// `None` if the case could not be read again.
    pub exhibit: Option<&'a Exhibit>,
}

impl<'a> Students<'a> {
    pub(super) fn new(results: &'a JudgeResults<'a>, explanations: &'a [Explanations]) -> Self {
        let exhibits = results.cases.iter().map(|_| OnceLock::new()).collect();
        Self { results, explanations, exhibits, places: places(results) }
    }

    /// For files. Where the download says who the student is, it does not depend on their upload.
    pub fn names(&self) -> Vec<String> {
        let submissions = self.results.submissions.iter().map(|judged| judged.submission);
        submissions
            .map(|one| one.student.as_ref().map_or(one.name.clone(), Student::label))
            .collect()
    }

    /// For each, how a file's name must begin for the platform to take it back.
    pub fn return_addresses(&self) -> Vec<Option<&str>> {
        let students = self.results.submissions.iter().map(|judged| &judged.submission.student);
        students.map(|student| student.as_ref()?.return_address.as_deref()).collect()
    }

    /// The feedback of a lone submission, and what was guessed about it. In a class, a guess may
    /// name a classmate's file.
    pub fn only(&self) -> Option<(Feedback<'_>, Vec<Inert>)> {
        (self.results.submissions.len() == 1)
            .then(|| (self.feedback(0), notes::guesses(self.results)))
    }

    pub fn feedback(&self, student: usize) -> Feedback<'_> {
        let judged = &self.results.submissions[student];
        let groups = self.groups(judged);
        let (mut cases, mut hidden) = (Vec::new(), Vec::new());
        for (index, case) in self.results.cases.iter().enumerate() {
            let group = self.results.groups.iter().position(|one| Some(one.folder) == case.group());
            let bare = StudentCase {
                name: match case.case.as_ref().ok().and_then(|case| case.label.as_ref()) {
                    Some(label) => {
                        Inert::line(format_args!("Hidden case {}: {label}", hidden.len() + 1))
                    }
                    None => Inert::line(format_args!("Hidden case {}", hidden.len() + 1)),
                },
                verdict: judged.results[index].judgement.verdict,
                score: judged.earned(index),
                max_score: case.points(),
                group: group.map(|group| groups[group].name.clone()),
                failure: None,
                success: None,
            };
            if case.is_hidden() {
                hidden.push(bare);
            } else {
                let name = Inert::line(&case.entry.id);
                let failure = self.failure(student, index);
                let explanation = self.explanations[student][index].as_deref();
                let success = explanation.filter(|_| bare.verdict == Verdict::Accepted);
                cases.push(StudentCase { name, failure, success, ..bare });
            }
        }
        let has_hidden = !hidden.is_empty();
        cases.append(&mut hidden);
        let place = self.places.iter().find(|place| place.submission == student);
        let mut notes = Vec::from_iter(notes::change(judged).map(|it| sentence(&it)));
        notes.extend(notes::choice(judged).map(|it| format!("Of what you handed in, {it}.")));
        notes.extend(
            judged.doubt.as_ref().map(|it| format!("Not judged: {}.", build_failure(it).message)),
        );
        Feedback {
            notes: notes.iter().map(Inert::line).collect(),
            name: Inert::line(&judged.submission.name),
            score: judged.score(),
            max_score: self.results.max_score(),
            final_mark: judged.final_mark(),
            is_unjudged: !judged.is_complete() && judged.judged_mark().is_none(),
            tally: tally(Verdict::ALL.map(|verdict| (judged.count(verdict), verdict.name()))),
            hint: judged.likely.as_ref().map(notes::hint),
            is_interactive: self.results.mode == Mode::Interactive,
            standing: place
                .filter(|_| !has_hidden)
                .and_then(|place| ranking::sentence(place.rank?)),
            failed_build: judged.failed_build().map(build_failure),
            command: try_command(judged),
            groups,
            cases,
        }
    }

    fn groups(&self, judged: &SubmissionResults) -> Vec<GroupMark> {
        let mut marks = Vec::new();
        for (index, group) in self.results.groups.iter().enumerate() {
            // The folder is part of its cases' ids.
            let is_known = group.cases.iter().any(|&case| !self.results.cases[case].is_hidden());
            let name = if is_known && !group.folder.is_empty() {
                Inert::line(group.folder)
            } else {
                Inert::line(format_args!("Group {}", index + 1))
            };
            let passes = |&&case: &&usize| judged.results[case].judgement.passes();
            marks.push(GroupMark {
                name,
                accepted: group.cases.iter().filter(passes).count(),
                cases: group.cases.len(),
                score: judged.earned_by_group(group),
                max_score: group.max_score,
            });
        }
        marks
    }

    fn failure(&self, student: usize, case: usize) -> Option<Failure<'_>> {
        let result = &self.results.submissions[student].results[case];
        let (judgement, run) = (&result.judgement, &result.run);
        let explanation = self.explanations[student][case].as_deref()?;
        let reason = match judgement.fault.as_deref()? {
            Fault::Answer(_) | Fault::Unsolved | Fault::Ending(_) => explanation.diagnostic.clone(),
            Fault::ExtraText(flaw) => Diagnostic::new(EXTRA_TEXT).with_listing(&flaw.to_string()),
            Fault::Build(_) | Fault::BeatsReference(_) | Fault::Hindered(_) | Fault::Ours(_) => {
                return None;
            }
        };
        let stderr = Inert::block(&run.stderr);
        let is_news = !run.stderr.is_empty() && reason.listing.as_ref() != Some(&stderr);
        let exhibit = self.exhibits[case].get_or_init(|| Exhibit::of(&self.results.cases[case]));
        Some(Failure {
            reason,
            stderr: is_news.then_some(stderr),
            output: Excerpt::of_output(run),
            picture: explanation.picture.as_ref(),
            exhibit: exhibit.as_ref(),
        })
    }
}

/// For the folder that has the student's work.
fn try_command(judged: &SubmissionResults) -> Inert {
    let (only_file, entry) = (judged.submission.only_file.as_deref(), judged.candidate().entry());
    let mut command = format!("grader try {}", typed(only_file.unwrap_or(".")));
    // In a folder, the student may have more than was handed in.
    if only_file.is_none() || !judged.other_programs().is_empty() {
        command += &format!(" --entry {}", typed(entry.rsplit('/').next().unwrap_or(entry)));
    }
    Inert::line(command)
}

/// A file's name as one word. Double quotes, where they will do, work in every system's shell.
fn typed(name: &str) -> String {
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    if name.chars().all(|c| c.is_alphanumeric() || "+-./_".contains(c)) {
        name
    } else if name.contains(['"', '$', '`', '\\', '!', '%']) {
        shlex::try_quote(&name).map_or_else(|_| String::new(), String::from)
    } else {
        format!("\"{name}\"")
    }
}

fn build_failure(failure: &BuildFailure) -> Diagnostic {
    match failure {
        BuildFailure::Ours(_) => Diagnostic::new(OUR_ERROR),
        _ => faults::build_failure(failure),
    }
}
