//! Whose a submission is.

use puzzle_base::time::Moment;
use serde::Serialize;

use super::submission::Candidate;

/// One person, or a group that hands in as one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Student {
    /// `None` in an anonymous download.
    pub name: Option<String>,
    pub id: String,
    pub late: bool,
    #[serde(skip)]
    pub identity: Identity,
    /// When each attempt was handed in, the latest first, with the name that its files' names begin with.
    #[serde(skip)]
    pub attempts: Vec<(String, Moment)>,
    /// How a file's name must begin for the platform to give it back to this student.
    #[serde(skip)]
    pub return_address: Option<String>,
}

/// What a gradebook can know a student by. Ids of different kinds are never compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// Canvas's user id.
    Canvas,
    /// `team_1_4561_90002_maze.py` is from user 4561 of the group `team_1`, or from user 1, who is
    /// called `team`. Only a gradebook can tell.
    CanvasGroupOrUser { member_id: String, user_name: String, user_id: String },
    /// Moodle's id of a participant, or of a group.
    Moodle,
    /// The school's own numbers, logins or addresses, one for each member.
    School(Vec<String>),
    /// The id is the download's own, and no gradebook has it.
    Anonymous,
}

impl Student {
    /// Of whom the download says nothing more.
    pub(crate) fn new(name: Option<String>, id: impl Into<String>, identity: Identity) -> Self {
        Self {
            name,
            id: id.into(),
            late: false,
            identity,
            attempts: Vec::new(),
            return_address: None,
        }
    }

    /// The time of the earliest attempt that has this `program`.
    pub fn handed_in(&self, program: &Candidate) -> Option<Moment> {
        let has_it = |attempt: &str| {
            program.twins.iter().chain([&program.name]).any(|it| it.starts_with(attempt))
        };
        self.attempts.iter().rfind(|(name, _)| has_it(name)).map(|&(_, time)| time)
    }

    /// It does not depend on what was uploaded, or when.
    pub fn label(&self) -> String {
        match &self.name {
            Some(name) => format!("{name}_{}", self.id),
            None => format!("anon_{}", self.id),
        }
    }
}
