//! From the judged mark to the final one: the set's penalty, and then the teacher's adjustments.

use std::fmt::{self, Display};

use puzzle_base::text::counted;
use puzzle_course::Penalty;

use super::lateness::Lateness;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Points(f64),
    Open,
    Excused,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Points(f64),
    /// Of full marks.
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Set(Amount),
    Add(Amount),
    Subtract(Amount),
    OnTime,
    Excused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub change: Change,
    /// The teacher's words. They may be none.
    pub reason: String,
}

/// All that decides one mark, beside the program.
#[derive(Clone, Debug, Default)]
pub struct Decisions {
    pub lateness: Lateness,
    pub penalty: Option<Penalty>,
    /// In the order in which they apply.
    pub adjustments: Vec<Adjustment>,
}

impl Mark {
    pub fn points(self) -> Option<f64> {
        if let Self::Points(points) = self { Some(points) } else { None }
    }
}

impl Amount {
    pub fn of(self, full_marks: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => full_marks * percent / 100.0,
        }
    }
}

impl Decisions {
    fn has(&self, change: Change) -> bool {
        self.adjustments.iter().any(|it| it.change == change)
    }

    /// The penalty, if this work is or may be under it.
    fn penalty(&self) -> Option<Penalty> {
        let may_be_late = matches!(self.lateness, Lateness::Late(_) | Lateness::Unreadable(_));
        self.penalty
            .filter(|_| may_be_late && !self.has(Change::OnTime) && !self.has(Change::Excused))
    }

    /// `judged` is `None` where it is open. Each step stays between nothing and `full_marks`.
    pub fn mark(&self, judged: Option<f64>, full_marks: f64) -> Mark {
        if self.has(Change::Excused) {
            return Mark::Excused;
        }
        let within = |points: f64| ((points * 1e9).round() / 1e9).clamp(0.0, full_marks) + 0.0;
        let mut mark = judged;
        if let Some(Penalty { percent, is_daily }) = self.penalty() {
            let times =
                if is_daily { self.lateness.days() } else { self.lateness.is_late().then_some(1) };
            let lost = times.map(|times| Amount::Percent(percent * times as f64).of(full_marks));
            mark = mark.zip(lost).map(|(points, lost)| within(points - lost));
        }
        for Adjustment { change, .. } in &self.adjustments {
            mark = match *change {
                Change::Set(amount) => Some(amount.of(full_marks)),
                Change::Add(amount) => mark.map(|points| points + amount.of(full_marks)),
                Change::Subtract(amount) => mark.map(|points| points - amount.of(full_marks)),
                Change::OnTime | Change::Excused => mark,
            }
            .map(within);
        }
        mark.map_or(Mark::Open, Mark::Points)
    }

    /// Why the final mark may differ from the judged one, each as a clause.
    pub fn reasons(&self) -> Vec<String> {
        let mut reasons = Vec::from_iter(self.penalty().map(|penalty| match &self.lateness {
            Lateness::Late(Some(days)) => {
                format!("{} late, which costs {penalty}", counted(*days as usize, "day"))
            }
            Lateness::Unreadable(time) => {
                format!("it may be late, but its time `{time}` cannot be read")
            }
            _ if penalty.is_daily => {
                format!("late by an unknown number of days, which costs {penalty}")
            }
            _ => format!("late, which costs {penalty}"),
        }));
        for Adjustment { change, reason } in &self.adjustments {
            reasons.push(if reason.is_empty() {
                change.to_string()
            } else {
                format!("{change}: {reason}")
            });
        }
        reasons
    }
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

/// As an adjustments file may spell it.
impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Set(amount) => write!(f, "set to {amount}"),
            Self::Add(amount) => write!(f, "plus {amount}"),
            Self::Subtract(amount) => write!(f, "minus {amount}"),
            Self::OnTime => f.write_str("on time"),
            Self::Excused => f.write_str("excused"),
        }
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Open => f.write_str("open"),
            Self::Excused => f.write_str("excused"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Amount::{Percent, Points};
    use super::Change::{Add, Excused, OnTime, Set, Subtract};
    use super::*;

    #[test]
    fn the_penalty_comes_first_and_then_each_change_in_order() {
        let (days, unknown) = (Lateness::Late(Some(2)), Lateness::Late(None));
        for (lateness, changes, judged, expected) in [
            (&days, &[][..], Some(5.0), Mark::Points(3.0)),
            (&days, &[Add(Points(1.0))], Some(1.0), Mark::Points(1.0)),
            (&days, &[Subtract(Percent(10.0)), OnTime], Some(5.0), Mark::Points(4.0)),
            (&days, &[Add(Points(9.0))], Some(5.0), Mark::Points(10.0)),
            (&unknown, &[], Some(5.0), Mark::Open),
            (&unknown, &[Add(Points(1.0))], Some(5.0), Mark::Open),
            (&unknown, &[Set(Percent(75.0))], None, Mark::Points(7.5)),
            (&unknown, &[Excused, Set(Points(1.0))], None, Mark::Excused),
            (&Lateness::Untold, &[], Some(5.0), Mark::Points(5.0)),
        ] {
            let adjustments =
                changes.iter().map(|&change| Adjustment { change, reason: String::new() });
            let decisions = Decisions {
                lateness: lateness.clone(),
                penalty: Some(Penalty { percent: 10.0, is_daily: true }),
                adjustments: adjustments.collect(),
            };
            assert_eq!(decisions.mark(judged, 10.0), expected, "{changes:?}");
        }
    }
}
