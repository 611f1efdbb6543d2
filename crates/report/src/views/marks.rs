//! The view for gradebooks: who earned what on which case.

use puzzle_course::CaseId;

use super::ranking::Rank;

pub struct Marks<'a> {
    pub case_ids: Vec<&'a CaseId>,
    pub group_names: Vec<&'a str>,
    pub max_score: f64,
    pub submissions: Vec<SubmissionMarks<'a>>,
}

pub struct SubmissionMarks<'a> {
    pub name: &'a str,
    pub score: f64,
    pub is_complete: bool,
    /// The one that counted.
    pub program: &'a str,
    pub other_programs: Vec<&'a str>,
    /// In the order of `case_ids`.
    pub cases: Vec<CaseMark>,
    /// What each group paid, in the order of `group_names`.
    pub groups: Vec<f64>,
    /// Only after dialogues.
    pub rank: Option<Rank>,
}

pub struct CaseMark {
    pub verdict: &'static str,
}
