//! What Moodle's worksheet says of when work was handed in. Only its English is read.

use puzzle_base::time::Moment;
use puzzle_judge::lateness::{Lateness, Timing};

/// `status` is such as `Submitted for grading - 2 days 3 hours late`.
pub fn timing(status: &str, last_modified: &str) -> Timing {
    let (status, time) = (status.to_lowercase(), Moment::parse(last_modified));
    let has_extension = status.contains("extension granted");
    let said = match status.split(" - ").find_map(|part| part.trim().strip_suffix(" late")) {
        Some(delay) => {
            minutes(delay).map_or(Lateness::Late(None), |it| Lateness::by_minutes(it.max(1)))
        }
        None if status.contains("submitted") => Lateness::OnTime,
        None => Lateness::Untold,
    };
    let is_unread = time.is_none() && !matches!(last_modified, "" | "-");
    Timing { time, unread_time: is_unread.then(|| last_modified.to_owned()), said, has_extension }
}

fn minutes(delay: &str) -> Option<u64> {
    let mut seconds = 0;
    for pair in Vec::from_iter(delay.split_whitespace()).chunks(2) {
        let unit = match pair.get(1)?.trim_end_matches('s') {
            "year" => 365 * 86_400,
            "day" => 86_400,
            "hour" => 3600,
            "min" | "minute" => 60,
            "sec" | "second" => 1,
            _ => return None,
        };
        seconds += unit * u64::from(pair[0].parse::<u16>().ok()?);
    }
    Some(seconds / 60)
}

#[cfg(test)]
mod tests {
    use puzzle_base::time::Deadline;

    use super::*;

    #[test]
    fn our_deadline_wins_unless_moodle_has_granted_an_extension() {
        let (due, friday) =
            (Deadline::parse("2026-10-01 23:59 +02:00"), "Friday, 2 October 2026, 9:00 AM");
        for (status, time, due, expected) in [
            ("Submitted for grading", friday, due, Lateness::Late(Some(1))),
            ("Submitted for grading", friday, None, Lateness::OnTime),
            ("Submitted for grading", "1/10/2026", None, Lateness::OnTime),
            ("Submitted for grading - 2 days 3 hours late", "", due, Lateness::Late(Some(3))),
            (
                "Submitted for grading - Extension granted until: Monday",
                friday,
                due,
                Lateness::OnTime,
            ),
            (
                "Zur Bewertung abgegeben",
                "2. Oktober",
                due,
                Lateness::Unreadable("2. Oktober".into()),
            ),
        ] {
            assert_eq!(timing(status, time).lateness(due), expected, "{status}");
        }
    }
}
