//! A time limit, and a factor for each language, from a teacher's accepted and too slow solutions.

use std::collections::BTreeMap;
use std::time::Duration;

/// A limit must leave the slowest accepted solution this many times what it takes.
pub const MARGIN: u32 = 2;
/// A lower limit would mostly measure how long a program takes to start.
const LEAST_LIMIT: Duration = Duration::from_secs(1);

/// The slowest run of one solution.
#[derive(Clone)]
pub struct Timed {
    pub name: String,
    pub language: String,
    /// For one that was stopped: at least this.
    pub time: Duration,
}

pub struct Proposal {
    /// For the fastest language.
    pub time_limit: Duration,
    /// By language, where it is not 1.
    pub factors: BTreeMap<String, f64>,
    /// Each too slow solution that no limit parts from an accepted one, and that one.
    pub too_close: Vec<[Timed; 2]>,
}

/// The slowest of the `accepted` in `language`. A language that has none is held to the fastest.
pub fn rival<'a>(accepted: &'a [Timed], language: &str) -> Option<&'a Timed> {
    let slowest = |language: &str| {
        accepted.iter().filter(|it| it.language == language).max_by_key(|it| it.time)
    };
    slowest(language)
        .or_else(|| accepted.iter().filter_map(|it| slowest(&it.language)).min_by_key(|it| it.time))
}

impl Proposal {
    /// `None` if nothing is `accepted`.
    pub fn new(accepted: &[Timed], too_slow: Vec<Timed>) -> Option<Self> {
        let limit = |language: &str| {
            let least = MARGIN * rival(accepted, language)?.time;
            let is_held_alike = |slow: &&Timed| {
                rival(accepted, &slow.language).map(|it| &it.language)
                    == rival(accepted, language).map(|it| &it.language)
            };
            let ceiling = too_slow.iter().filter(is_held_alike).map(|slow| slow.time).min();
            let round = Duration::from_secs(least.as_secs_f64().ceil() as u64).max(LEAST_LIMIT);
            let tenths =
                Duration::from_millis(100 * (least.as_millis() as u64).div_ceil(100).max(1));
            Some(if ceiling.is_none_or(|ceiling| round <= ceiling) { round } else { tenths })
        };
        let limits = BTreeMap::from_iter(
            accepted.iter().filter_map(|it| Some((it.language.clone(), limit(&it.language)?))),
        );
        let time_limit = limits.values().copied().min()?;
        let factor = |limit: Duration| (10.0 * limit.div_duration_f64(time_limit)).ceil() / 10.0;
        let factors = limits
            .into_iter()
            .filter(|&(_, limit)| limit > time_limit)
            .map(|(it, limit)| (it, factor(limit)))
            .collect();
        let mut too_close = Vec::new();
        for slow in too_slow {
            let fast = rival(accepted, &slow.language)?;
            if slow.time < MARGIN * fast.time {
                too_close.push([slow, fast.clone()]);
            }
        }
        Some(Self { time_limit, factors, too_close })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(language: &str, milliseconds: u64) -> Timed {
        Timed {
            name: format!("{language} {milliseconds}"),
            language: language.to_owned(),
            time: Duration::from_millis(milliseconds),
        }
    }

    #[test]
    fn each_language_gets_twice_its_slowest_time() {
        let accepted = [timed("c", 20), timed("c", 300), timed("python", 1400)];
        let proposal =
            Proposal::new(&accepted, vec![timed("c", 2000), timed("python", 9000)]).unwrap();
        assert_eq!(proposal.time_limit, Duration::from_secs(1));
        assert_eq!(Vec::from_iter(proposal.factors), [("python".to_owned(), 3.0)]);
        assert!(proposal.too_close.is_empty());
    }

    #[test]
    fn a_slow_solution_lowers_the_limit_or_is_too_close() {
        let accepted = [timed("c", 120)];
        assert_eq!(
            Proposal::new(&accepted, vec![timed("java", 500)]).unwrap().time_limit,
            Duration::from_millis(300)
        );
        let proposal = Proposal::new(&accepted, vec![timed("c", 230)]).unwrap();
        assert_eq!(proposal.too_close[0].each_ref().map(|it| &*it.name), ["c 230", "c 120"]);
    }
}
