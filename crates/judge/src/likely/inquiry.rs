//! Holds one program against the lineup.

use puzzle_core::host::MistakeInfo;
use puzzle_course::answer::{Comparison, Flaw};

use super::gist::Gist;
use super::lineup::{Exhibit, Lineup, Suspect};
use crate::contestant::Contestant;
use crate::judgement::{Fault, Judgement, Verdict};
use crate::marks::CaseResult;

const MAX_PROBES: usize = 12;
/// Each costs a whole time limit, so a program with more gets no further probe.
const MAX_TIMEOUTS: usize = 2;
/// What a mistake must explain to be named.
const MIN_FAILURES: usize = 2;
/// Probes that the mistake should fail, and that it should solve, where there are so many.
const FAILING_PROBES: usize = 4;
const SOLVED_PROBES: usize = 3;

/// What the program did on one input.
struct Sighting<'a> {
    exhibit: &'a Exhibit,
    gist: Gist,
}

struct Inquiry<'a> {
    lineup: &'a Lineup<'a>,
    /// That of the probes.
    group: usize,
    cases: Vec<Sighting<'a>>,
    probes: Vec<Sighting<'a>>,
    /// Those that agree with every sighting, in the lineup's order.
    suspects: Vec<Suspect>,
    timeouts: usize,
}

/// `results` are the contestant's, in the order of the lineup's cases.
pub fn likely_mistake(
    lineup: &Lineup,
    results: &[CaseResult],
    contestant: &dyn Contestant,
) -> Option<MistakeInfo> {
    let mut inquiry = Inquiry::open(lineup, results)?;
    while inquiry.probes.len() < MAX_PROBES
        && inquiry.timeouts <= MAX_TIMEOUTS
        && let Some(exhibit) = inquiry.next_probe()
    {
        let run = contestant.run(&exhibit.test).ok()?;
        let gist = Gist::of_judgement(&Judgement::of(&run, &exhibit.test, Comparison::Checker))?;
        inquiry.record(Sighting { exhibit, gist });
    }
    inquiry.conclusion().cloned()
}

impl<'a> Sighting<'a> {
    fn of_case(exhibit: &'a Exhibit, result: &CaseResult) -> Option<Self> {
        let gist = match result.judgement.fault.as_deref() {
            // It was compared as text, which does not say what it amounts to.
            Some(Fault::Answer(Flaw::Differs { .. })) if !result.run.is_abridged => {
                Gist::of_judgement(&Judgement::of(&result.run, &exhibit.test, Comparison::Checker))
            }
            _ => Gist::of_judgement(&result.judgement),
        };
        Some(Self { exhibit, gist: gist? })
    }

    fn allows(&self, suspect: Suspect) -> bool {
        self.exhibit.foretold(suspect).is_none_or(|foretold| foretold.foretells(&self.gist))
    }

    fn is_failure_explained_by(&self, suspect: Suspect) -> bool {
        !matches!(self.gist, Gist::Right | Gist::Other)
            && self.exhibit.foretold(suspect).is_some_and(|foretold| foretold.foretells(&self.gist))
    }

    fn is_right_route(&self) -> bool {
        self.gist == Gist::Right && self.exhibit.has_route()
    }
}

impl<'a> Inquiry<'a> {
    /// `None` if no case shows a failure to explain.
    fn open(lineup: &'a Lineup<'a>, results: &[CaseResult]) -> Option<Self> {
        let mut cases = Vec::new();
        for (exhibit, result) in lineup.cases.iter().zip(results) {
            cases.extend(exhibit.as_ref().and_then(|exhibit| Sighting::of_case(exhibit, result)));
        }
        // Small failures clear most suspects, and at the least cost.
        cases.sort_by_key(|case| (!case.gist.is_failure(), case.exhibit.test.input.len()));
        let group = cases.first().filter(|case| case.gist.is_failure())?.exhibit.group;

        let mut suspects = lineup.suspects.clone();
        suspects.retain(|&suspect| {
            cases.iter().all(|case| case.allows(suspect))
                && cases.iter().any(|case| case.is_failure_explained_by(suspect))
        });
        let verdicts = results.iter().map(|result| result.judgement.verdict);
        let timeouts = verdicts.filter(|&verdict| verdict == Verdict::TimeLimit).count();
        Some(Self { lineup, group, cases, probes: Vec::new(), suspects, timeouts })
    }

    fn record(&mut self, probe: Sighting<'a>) {
        self.suspects.retain(|&suspect| probe.allows(suspect));
        self.timeouts += usize::from(probe.gist == Gist::TimeLimit);
        self.probes.push(probe);
    }

    fn sightings(&self) -> impl Iterator<Item = &Sighting<'a>> {
        self.cases.iter().chain(&self.probes)
    }

    /// The first suspect, if the rest would get the same hint.
    fn sole_suspect(&self) -> Option<Suspect> {
        let (&first, rest) = self.suspects.split_first()?;
        let hint = self.lineup.hint(first);
        rest.iter().all(|&other| self.lineup.hint(other) == hint).then_some(first)
    }

    fn next_probe(&self) -> Option<&'a Exhibit> {
        if self.suspects.is_empty() {
            return None;
        }
        self.splitting_probe().or_else(|| match self.sole_suspect() {
            Some(suspect) => self.confirming_probe(suspect),
            None => {
                let reserve = self.lineup.reserve_probes(self.group);
                reserve.iter().find(|probe| self.pairs_split_by(probe) > 0)
            }
        })
    }

    fn is_untried(&self, probe: &Exhibit) -> bool {
        self.sightings().all(|seen| seen.exhibit.test.input != probe.test.input)
    }

    /// The probe on which the most pairs of suspects of different mistakes disagree.
    fn splitting_probe(&self) -> Option<&'a Exhibit> {
        if self.suspects.first()?.mistake == self.suspects.last()?.mistake {
            return None;
        }
        let mut probes = Vec::from_iter(self.lineup.random_probes(self.group));
        for ways in self.suspects.chunk_by(|one, next| one.mistake == next.mistake) {
            probes.extend(self.lineup.aimed_probes(self.group, ways[0]));
        }
        let (mut best, mut most_pairs) = (None, 0);
        for probe in probes {
            let pairs = self.pairs_split_by(probe);
            if pairs > most_pairs {
                (best, most_pairs) = (Some(probe), pairs);
            }
        }
        best
    }

    fn pairs_split_by(&self, probe: &Exhibit) -> usize {
        let mut pairs = 0;
        let mut earlier = Vec::new();
        for &suspect in &self.suspects {
            let Some(gist) = probe.foretold(suspect) else { continue };
            let mistake = suspect.mistake;
            pairs += earlier.iter().filter(|&&(its, own)| its != gist && own != mistake).count();
            earlier.push((gist, mistake));
        }
        pairs
    }

    /// A mistake that is on no list may pass for `suspect` on the cases, so try it where `suspect`
    /// fails, and where it only just does not.
    fn confirming_probe(&self, suspect: Suspect) -> Option<&'a Exhibit> {
        let random = self.lineup.random_probes(self.group);
        let aimed = self.lineup.aimed_probes(self.group, suspect);
        let failed = self.probes.iter().filter(|probe| probe.gist.is_failure()).count();
        // The two sources take turns, since each has its blind spots.
        let (first, second) =
            if self.probes.len().is_multiple_of(2) { (random, aimed) } else { (aimed, random) };
        let most_telling = |is_wanted: &dyn Fn(&Exhibit) -> bool| {
            let pick = |probes: &'a [Exhibit]| {
                let wanted =
                    probes.iter().filter(|probe| is_wanted(probe) && self.is_untried(probe));
                wanted.min_by_key(|probe| self.lookalikes(probe, suspect))
            };
            pick(first).or_else(|| pick(second))
        };

        let solved = self.probes.iter().filter(|probe| probe.is_right_route()).count();
        if solved < SOLVED_PROBES
            && let Some(probe) = most_telling(&|probe| probe.is_solved_by(suspect))
        {
            return Some(probe);
        }
        if failed < FAILING_PROBES { most_telling(&|probe| probe.fails(suspect)) } else { None }
    }

    /// How many suspects do on `probe` as `suspect` does. The fewer, the less likely that a program
    /// with some other mistake does so too.
    fn lookalikes(&self, probe: &Exhibit, suspect: Suspect) -> usize {
        let gist = probe.foretold(suspect);
        self.lineup.suspects.iter().filter(|&&other| probe.foretold(other) == gist).count()
    }

    fn conclusion(&self) -> Option<&'a MistakeInfo> {
        let suspect = self.sole_suspect()?;
        let explained: Vec<_> =
            self.sightings().filter(|seen| seen.is_failure_explained_by(suspect)).collect();
        // Countless programs always crash or never find a route. Only a mistake that gets nothing
        // right, and says just how, can be told from them.
        let does_the_work = self.sightings().any(Sighting::is_right_route)
            || (explained.iter().all(|seen| seen.gist.is_specific()) && !self.can_solve(suspect));
        (explained.len() >= MIN_FAILURES && does_the_work)
            .then(|| &self.lineup.mistakes[suspect.mistake])
    }

    fn can_solve(&self, suspect: Suspect) -> bool {
        self.lineup.random_probes(self.group).iter().any(|probe| probe.is_solved_by(suspect))
    }
}
