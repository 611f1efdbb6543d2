//! When work was handed in, and when it was due.

use std::fmt::{self, Display};

use chrono::{DateTime, FixedOffset, NaiveDateTime, Timelike};

const WITH_ZONE: [&str; 3] =
    ["%Y-%m-%d %H:%M:%S%.f %#z", "%Y-%m-%d %H:%M %#z", "%Y-%m-%dT%H:%M:%S%.f%#z"];
/// Blackboard's, a spreadsheet's, and Moodle's in English.
const WITHOUT_ZONE: [&str; 6] = [
    "%Y-%m-%d-%H-%M-%S",
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%d %H:%M",
    "%d %B %Y, %I:%M %p",
    "%d %B %Y, %H:%M",
    "%B %d, %Y, %I:%M %p",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Zoned(DateTime<FixedOffset>),
    /// In the course's own time zone.
    Local(NaiveDateTime),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deadline(DateTime<FixedOffset>);

impl Moment {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.split_once("day, ").map_or(text, |(_weekday, date)| date).trim();
        let zoned = WITH_ZONE.iter().find_map(|form| DateTime::parse_from_str(text, form).ok());
        let local =
            || WITHOUT_ZONE.iter().find_map(|form| NaiveDateTime::parse_from_str(text, form).ok());
        zoned.map(Self::Zoned).or_else(|| local().map(Self::Local))
    }
}

impl Deadline {
    /// `None` unless it has a time and a zone.
    pub fn parse(text: &str) -> Option<Self> {
        match Moment::parse(&text.replacen('T', " ", 1))? {
            Moment::Zoned(time) => Some(Self(time)),
            Moment::Local(_) => None,
        }
    }

    /// Seconds do not count, so all of 23:59 is in time for 23:59.
    pub fn minutes_missed_by(self, moment: Moment) -> u64 {
        let local = match moment {
            Moment::Zoned(time) => time.with_timezone(self.0.offset()).naive_local(),
            Moment::Local(time) => time,
        };
        let due = self.0.naive_local();
        (local - due.with_second(0).unwrap_or(due)).num_minutes().max(0).cast_unsigned()
    }
}

impl Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.format("%A %-d %B %Y, %H:%M (UTC%:z)").fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_platforms_time_is_held_to_the_minute_in_the_deadlines_zone() {
        for due in
            ["2026-10-01T23:59:00+02:00", "2026-10-01 23:59 +02:00", "2026-10-01T23:59+02:00"]
        {
            let due = Deadline::parse(due).unwrap();
            for (time, minutes) in [
                ("2026-10-01-23-59-59", 0),
                ("2026-10-02-00-00-00", 1),
                ("2026-10-01 21:59:30.000000000 Z", 0),
                ("2026-10-01 15:59:00.123456000 -07:00", 60),
                ("Friday, 2 October 2026, 11:59 PM", 1440),
                ("Friday, October 2, 2026, 12:00 AM", 1),
            ] {
                assert_eq!(due.minutes_missed_by(Moment::parse(time).unwrap()), minutes, "{time}");
            }
        }
        assert_eq!(Deadline::parse("2026-10-01T23:59:00"), None);
        assert_eq!(Moment::parse("1/10/2026 12:00"), None);
    }
}
