//! The mistakes, and what each does on each input. Worked out on demand, once for a whole class.

use std::sync::{Arc, OnceLock};

use puzzle_base::guard::guarded;
use puzzle_base::order::grouped;
use puzzle_core::Bounds;
use puzzle_core::host::{MistakeInfo, Puzzle, WrongSolver};
use puzzle_course::answer::cost;
use puzzle_course::{Case, LimitChoices, Setup};

use super::gist::Gist;
use crate::cases::JudgeCase;
use crate::test::Test;

/// One way of one mistake.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub number: usize,
    pub mistake: usize,
    way: usize,
}

/// In the order of a lineup's mistakes. Options may rule a mistake out.
type Solvers = Arc<[Option<WrongSolver>]>;

/// A test, with what each suspect does on it.
pub struct Exhibit {
    pub test: Test,
    /// Its place among the lineup's groups.
    pub group: usize,
    solvers: Solvers,
    foretold: Vec<OnceLock<Option<Gist>>>,
}

/// What cases with the same options and bounds share, and so the probes that go with them.
pub struct Group<'a> {
    setup: &'a Setup<'a>,
    limits: LimitChoices,
    solvers: Solvers,
    pub bounds: Bounds,
    pub random_probes: OnceLock<Vec<Exhibit>>,
    pub reserve_probes: OnceLock<Vec<Exhibit>>,
    /// For each suspect.
    pub aimed_probes: Vec<OnceLock<Vec<Exhibit>>>,
}

pub struct Lineup<'a> {
    pub(super) mistakes: Vec<MistakeInfo>,
    pub(super) suspects: Vec<Suspect>,
    pub(super) groups: Vec<Group<'a>>,
    /// In the order of the cases. One that is broken or large is no evidence.
    pub(super) cases: Vec<Option<Exhibit>>,
}

impl<'a> Lineup<'a> {
    /// Wrong solvers are made for small inputs.
    pub fn can_use(test: &Test) -> bool {
        test.input.len() <= 8 << 10
    }

    /// `tests` are in the order of `cases`, and `overrides` come from the command line.
    pub fn new(
        cases: &'a [JudgeCase<'a>],
        tests: Vec<Option<Test>>,
        overrides: LimitChoices,
    ) -> Self {
        let mut usable = Vec::new();
        for (index, (chosen, test)) in cases.iter().zip(tests).enumerate() {
            if let (Ok(case), Some(test)) = (&chosen.case, test.filter(Self::can_use)) {
                usable.push((index, case, test));
            }
        }
        let groups = grouped(usable, |&(_, case, _)| (&case.setup.options, &case.bounds));
        let lists: Vec<_> = groups.iter().map(|group| solvers_of(&group[0].1.setup)).collect();

        let mut lineup = Self::of_mistakes(lists.iter().flatten().map(|solver| solver.info()));
        lineup.cases.resize_with(cases.len(), || None);
        for (number, (members, list)) in groups.into_iter().zip(lists).enumerate() {
            let (_, case, _) = members[0];
            let puzzles: Vec<_> =
                members.iter().map(|(.., test)| test.reference.puzzle()).collect();
            lineup.groups.push(Group {
                setup: &case.setup,
                limits: overrides.or(case.limits),
                solvers: lineup.in_order(list),
                bounds: probe_bounds(case, &puzzles),
                random_probes: OnceLock::new(),
                reserve_probes: OnceLock::new(),
                aimed_probes: lineup.blank_for_each_suspect(),
            });
            for (index, _, test) in members {
                lineup.cases[index] = Some(lineup.exhibit(number, test));
            }
        }
        lineup
    }

    /// With each mistake once, and no cases yet.
    fn of_mistakes<'m>(infos: impl Iterator<Item = &'m MistakeInfo>) -> Self {
        let (mut mistakes, mut suspects) = (Vec::<MistakeInfo>::new(), Vec::new());
        for info in infos {
            if mistakes.iter().all(|known| known.name != info.name) {
                for way in 0..info.ways {
                    suspects.push(Suspect { number: suspects.len(), mistake: mistakes.len(), way });
                }
                mistakes.push(info.clone());
            }
        }
        Self { mistakes, suspects, groups: Vec::new(), cases: Vec::new() }
    }

    fn in_order(&self, mut solvers: Vec<WrongSolver>) -> Solvers {
        let mut ordered = Vec::new();
        for mistake in &self.mistakes {
            let place = solvers.iter().position(|solver| solver.info().name == mistake.name);
            ordered.push(place.map(|place| solvers.swap_remove(place)));
        }
        ordered.into()
    }

    fn blank_for_each_suspect<T>(&self) -> Vec<OnceLock<T>> {
        self.suspects.iter().map(|_| OnceLock::new()).collect()
    }

    fn exhibit(&self, group: usize, test: Test) -> Exhibit {
        let solvers = Arc::clone(&self.groups[group].solvers);
        Exhibit { test, group, solvers, foretold: self.blank_for_each_suspect() }
    }

    /// `None` if the puzzle cannot be given to a program.
    pub(super) fn probe(&self, group: usize, puzzle: &Puzzle) -> Option<Exhibit> {
        let Group { setup, limits, .. } = self.groups[group];
        let input = puzzle.plain()?.into_string().ok()?;
        Some(self.exhibit(group, Test::of_generated(setup, &input, limits).ok()??))
    }

    pub(super) fn hint(&self, suspect: Suspect) -> &str {
        &self.mistakes[suspect.mistake].hint
    }
}

impl Exhibit {
    /// `None` if there is no telling.
    pub fn foretold(&self, suspect: Suspect) -> Option<&Gist> {
        let foretell = || {
            let solver = self.solvers[suspect.mistake].as_ref()?;
            if suspect.way >= solver.info().ways {
                return None;
            }
            let attempt = solver.attempt(self.puzzle(), suspect.way);
            Gist::of_attempt(&attempt, &self.test.reference)
        };
        self.foretold[suspect.number].get_or_init(|| guarded(|| Ok(foretell())).ok()?).as_ref()
    }

    pub fn fails(&self, suspect: Suspect) -> bool {
        self.foretold(suspect).is_some_and(Gist::is_failure)
    }

    /// Whether there is a route, and `suspect` gets it right.
    pub fn is_solved_by(&self, suspect: Suspect) -> bool {
        self.has_route() && self.foretold(suspect) == Some(&Gist::Right)
    }

    pub fn has_route(&self) -> bool {
        self.test.reference.claim().and_then(cost).is_some()
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.test.reference.puzzle()
    }
}

fn solvers_of(setup: &Setup) -> Vec<WrongSolver> {
    guarded(|| Ok(setup.mistakes())).unwrap_or_default()
}

/// A set that states no bounds is taken to promise the usual ones that all its `puzzles` keep.
fn probe_bounds(case: &Case, puzzles: &[&Puzzle]) -> Bounds {
    if case.bounds != Bounds::default() {
        return case.bounds.clone();
    }
    let mut bounds = Bounds::default();
    for bound in &case.setup.variant.info().bounds {
        let Some(usual) = bound.usual else { continue };
        let mut stricter = bounds.clone();
        stricter.insert(&bound.name, usual);
        let is_kept = || Ok(puzzles.iter().all(|puzzle| puzzle.breach(&stricter).is_none()));
        if guarded(is_kept).unwrap_or(false) {
            bounds = stricter;
        }
    }
    bounds
}
