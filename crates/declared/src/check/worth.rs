//! What the grader compares.

use std::fmt::{self, Display};

/// What each test's answer is worth.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worths(pub Vec<Worth>);

/// Less is better.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// The cost of a legal route.
    Route(u64),
    /// With no route to prove them, they are right only if they are all the same as ours.
    Said(Numbers),
    /// Likewise, for an answer that has no number.
    Words(String),
    NoRoute,
}

/// Those that the answer has.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Numbers {
    pub cost: Option<u64>,
    pub steps: Option<u64>,
    pub length: Option<u64>,
    pub formulas: Vec<i64>,
}

impl Display for Worths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let [only] = &self.0[..] {
            return only.fmt(f);
        }
        let each: Vec<_> = self.0.iter().map(Worth::to_string).collect();
        write!(f, "[{}]", each.join(", "))
    }
}

impl Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Route(cost) => cost.fmt(f),
            Self::Said(numbers) => numbers.fmt(f),
            Self::Words(words) => f.write_str(words),
            Self::NoRoute => f.write_str("no route"),
        }
    }
}

/// The first one bare, as in `12 (steps: 5)`.
impl Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let formulas = Vec::from_iter(self.formulas.iter().map(i64::to_string));
        f.write_str(&formulas.join(" "))?;
        let mut is_first = formulas.is_empty();
        for (name, number) in [("cost", self.cost), ("steps", self.steps), ("cells", self.length)] {
            let Some(number) = number else { continue };
            if std::mem::take(&mut is_first) {
                write!(f, "{number}")?;
            } else {
                write!(f, " ({name}: {number})")?;
            }
        }
        Ok(())
    }
}
