//! Inputs to choose probes from. They depend on the cases alone, so a class shares them.

use puzzle_base::guard::guarded;
use puzzle_core::Rng;
use puzzle_core::host::Puzzle;

use super::lineup::{Exhibit, Lineup, Suspect};

const RANDOM_PROBES: usize = 64;
const RESERVE_PROBES: usize = 1024;
/// Small enough for a program that tries every route.
const SIZES: [usize; 4] = [4, 5, 6, 7];
/// A walk gives one probe that its suspect fails, and one that it solves.
const WALKS: usize = 8;
const STEPS_PER_WALK: usize = 40;

impl Lineup<'_> {
    pub(super) fn random_probes(&self, group: usize) -> &[Exhibit] {
        let draw = || guarded(|| Ok(self.draw(group, RANDOM_PROBES))).unwrap_or_default();
        self.groups[group].random_probes.get_or_init(draw)
    }

    /// Many more random ones, for mistakes that seldom differ.
    pub(super) fn reserve_probes(&self, group: usize) -> &[Exhibit] {
        let draw = || guarded(|| Ok(self.draw(group, RESERVE_PROBES))).unwrap_or_default();
        self.groups[group].reserve_probes.get_or_init(draw)
    }

    /// Inputs on both sides of the line between what `suspect` fails and what it solves. Some
    /// mistakes almost never show on a random input.
    pub(super) fn aimed_probes(&self, group: usize, suspect: Suspect) -> &[Exhibit] {
        let aim = || guarded(|| Ok(self.aim(group, suspect))).unwrap_or_default();
        self.groups[group].aimed_probes[suspect.number].get_or_init(aim)
    }

    fn cases_of(&self, group: usize) -> impl Iterator<Item = &Exhibit> {
        self.cases.iter().flatten().filter(move |case| case.group == group)
    }

    fn draw(&self, group: usize, count: usize) -> Vec<Exhibit> {
        let Some(like) = self.cases_of(group).next() else { return Vec::new() };
        let mut rng = Rng::new(0);
        let mut probes = Vec::new();
        for size in SIZES.into_iter().cycle().take(count) {
            let puzzle = like.puzzle().draw_like(&self.groups[group].bounds, &mut rng, size);
            probes.extend(puzzle.and_then(|puzzle| self.probe(group, &puzzle)));
        }
        probes
    }

    /// Wanders off from the smallest case that `suspect` fails, by changes that keep it failing.
    fn aim(&self, group: usize, suspect: Suspect) -> Vec<Exhibit> {
        let failed = self.cases_of(group).filter(|case| case.fails(suspect));
        let Some(start) = failed.min_by_key(|case| case.test.input.len()) else {
            return Vec::new();
        };
        let mut rng = Rng::new(1);
        let (mut failing, mut solved) = (Vec::<Exhibit>::new(), Vec::new());
        for _ in 0..WALKS {
            let from = failing.last().unwrap_or(start);
            let (mut here, mut near_miss) = (None, None);
            for _ in 0..STEPS_PER_WALK {
                match self.step(group, here.as_ref().unwrap_or(from).puzzle(), &mut rng) {
                    Some(next) if next.fails(suspect) => here = Some(next),
                    Some(next) if next.is_solved_by(suspect) => near_miss = Some(next),
                    _ => {}
                }
            }
            failing.extend(here);
            solved.extend(near_miss);
        }
        // The farthest from the case are the best evidence, so they come first.
        failing.into_iter().rev().chain(solved.into_iter().rev()).collect()
    }

    fn step(&self, group: usize, from: &Puzzle, rng: &mut Rng) -> Option<Exhibit> {
        self.probe(group, &from.mutate(&self.groups[group].bounds, rng)?)
    }
}
