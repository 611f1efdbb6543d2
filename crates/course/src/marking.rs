//! `[marking]`: a set's policy. The doc comments on its keys are what editors show.

use std::fmt::{self, Display};

use puzzle_base::time::Deadline;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, !default)]
pub struct Marking {
    /// Accept a right answer that has prompts or debug lines around it.
    pub ignore_extra_text: Option<bool>,
    /// The file in which each submission's program starts. By default each is tried.
    pub entry: Option<String>,
    /// Programs read this file in their folder, in place of stdin.
    #[schemars(with = "Option<String>")]
    pub input_name: Option<FileName>,
    /// Programs write this file in their folder, in place of stdout.
    #[schemars(with = "Option<String>")]
    pub output_name: Option<FileName>,
    /// When work is due, with a time zone, as in 2026-10-01T23:59:00+02:00.
    #[serde(skip_serializing)]
    #[schemars(with = "Option<String>", !skip_serializing)]
    pub due: Option<Due>,
    /// What late work loses of full marks, such as "20%" or "10%/day".
    #[serde(skip_serializing)]
    #[schemars(with = "Option<String>", !skip_serializing)]
    pub late_penalty: Option<Penalty>,
}

impl Marking {
    /// These, with the gaps filled from `outer`.
    #[must_use]
    pub fn or(self, outer: Self) -> Self {
        Self {
            ignore_extra_text: self.ignore_extra_text.or(outer.ignore_extra_text),
            entry: self.entry.or(outer.entry),
            input_name: self.input_name.or(outer.input_name),
            output_name: self.output_name.or(outer.output_name),
            due: self.due.or(outer.due),
            late_penalty: self.late_penalty.or(outer.late_penalty),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._- ".contains(c));
        if !is_plain || !name.contains(char::is_alphanumeric) || name.len() > 200 {
            return Err(r#"expected a file's name with no folder, such as "maze.in""#);
        }
        Ok(Self(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Due(pub Deadline);

impl TryFrom<toml::Value> for Due {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let text =
            value.as_str().map(str::to_owned).or(value.as_datetime().map(ToString::to_string));
        let deadline = text.and_then(|text| Deadline::parse(&text));
        deadline
            .map(Self)
            .ok_or("expected a date and a time with its zone, such as 2026-10-01T23:59:00+02:00")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Penalty {
    /// Of full marks.
    pub percent: f64,
    /// For each day that has begun, or else once.
    pub is_daily: bool,
}

impl TryFrom<String> for Penalty {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.replace(char::is_whitespace, "").to_lowercase();
        let penalty = text.split_once('%').and_then(|(number, unit)| {
            let percent = number.parse().ok().filter(|it| (0.0..=100.0).contains(it))?;
            matches!(unit, "" | "/day" | "perday")
                .then_some(Self { percent, is_daily: !unit.is_empty() })
        });
        penalty.ok_or(r#"expected a percentage up to 100, as in "20%" or "10%/day""#)
    }
}

impl Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let daily = if self.is_daily { " for each day or part of one" } else { "" };
        write!(f, "{}% of full marks{daily}", self.percent)
    }
}
