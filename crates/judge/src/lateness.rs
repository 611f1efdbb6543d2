//! Whether work is late, by what a download and a worksheet say of it.

use puzzle_base::time::{Deadline, Moment};
use puzzle_submissions::{Candidate, Identity, Student};

const MINUTES_IN_A_DAY: u64 = 24 * 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Lateness {
    /// Nothing says either way, which counts as on time.
    #[default]
    Untold,
    OnTime,
    /// By so many days that have begun, where that is known.
    Late(Option<u64>),
    /// Its time is given as this, which we cannot read.
    Unreadable(String),
}

/// What a platform says of one hand-in.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    pub time: Option<Moment>,
    /// The time, where it is given and cannot be read.
    pub unread_time: Option<String>,
    /// By the platform's own deadline.
    pub said: Lateness,
    /// Then only the platform knows the deadline.
    pub has_extension: bool,
}

impl Timing {
    pub fn of_download(student: &Student, program: &Candidate) -> Self {
        let said = match student.identity {
            _ if student.late => Lateness::Late(None),
            Identity::Canvas | Identity::CanvasGroupOrUser { .. } => Lateness::OnTime,
            _ => Lateness::Untold,
        };
        Self { time: student.handed_in(program), said, ..Self::default() }
    }

    pub fn lateness(self, due: Option<Deadline>) -> Lateness {
        match (due, self.time, self.unread_time) {
            _ if self.has_extension => self.said,
            (Some(due), Some(time), _) => Lateness::by_minutes(due.minutes_missed_by(time)),
            (_, _, Some(_)) if self.said.is_late() => self.said,
            (_, _, Some(time)) if due.is_some() || self.said == Lateness::Untold => {
                Lateness::Unreadable(time)
            }
            _ => self.said,
        }
    }
}

impl Lateness {
    pub fn by_minutes(minutes: u64) -> Self {
        if minutes == 0 {
            Self::OnTime
        } else {
            Self::Late(Some(minutes.div_ceil(MINUTES_IN_A_DAY)))
        }
    }

    pub fn is_late(&self) -> bool {
        matches!(self, Self::Late(_))
    }

    pub fn days(&self) -> Option<u64> {
        if let Self::Late(days) = self { *days } else { None }
    }
}
