//! The rules of a drawn problem written out by hand, and a search that relaxes until nothing changes.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Gait, Goal, Point, Problem};

/// Clockwise from up.
const SIDES: [Point; 4] = [[0, -1, 0], [0, 0, 1], [0, 1, 0], [0, 0, -1]];

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mover {
    pub at: Point,
    has_left: bool,
    heading: Option<usize>,
    keys: BTreeSet<char>,
    stars: BTreeSet<Point>,
    used: i64,
    is_night: bool,
}

/// A step under way, and the cells that it has come to.
#[derive(Clone)]
struct Going {
    mover: Mover,
    touched: Vec<Point>,
}

pub struct Oracle<'a> {
    problem: &'a Problem,
    fire: BTreeMap<Point, u64>,
}

fn plus(one: Point, other: Point) -> Point {
    [0, 1, 2].map(|axis| one[axis] + other[axis])
}

impl<'a> Oracle<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut fire = BTreeMap::new();
        let mut front =
            Vec::from_iter(problem.points().filter(|&it| problem.mark(it) == Some('F')));
        for minute in 0..100 {
            front.retain(|&it| {
                problem.mark(it).is_some_and(|mark| mark != '#') && !fire.contains_key(&it)
            });
            fire.extend(front.iter().map(|&it| (it, minute)));
            let around = |it: Point| {
                SIDES.into_iter().chain([[1, 0, 0], [-1, 0, 0]]).map(move |by| plus(it, by))
            };
            front = BTreeSet::from_iter(front.into_iter().flat_map(around)).into_iter().collect();
        }
        Self { problem, fire }
    }

    fn all(&self, mark: char) -> impl Iterator<Item = Point> {
        self.problem.points().filter(move |&it| self.problem.mark(it) == Some(mark))
    }

    pub fn start(&self) -> Mover {
        let heading = (self.problem.gait == Gait::Drives).then_some(1);
        Mover { at: self.all('S').next().unwrap(), heading, ..Mover::default() }
    }

    pub fn is_goal(&self, mover: &Mover) -> bool {
        let ([_, rows, cols], [_, row, col]) = (self.problem.sides(), mover.at);
        let is_marked = self.problem.mark(mover.at) == Some('G');
        match self.problem.goal {
            Goal::Marked => is_marked,
            Goal::Border => row == 0 || col == 0 || row == rows - 1 || col == cols - 1,
            Goal::Outside => mover.has_left,
            Goal::AllStars => is_marked && mover.stars.len() == self.all('*').count(),
        }
    }

    /// `charge` is what the move itself uses up.
    fn enter(&self, mut going: Going, to: Point, charge: i64, may_leave: bool) -> Option<Going> {
        let (mark, mover) = (self.problem.mark(to), &mut going.mover);
        match mark {
            None if may_leave => mover.has_left = true,
            None | Some('#') => return None,
            Some('n') if mover.is_night => return None,
            Some(door @ ('A' | 'B')) if !mover.keys.contains(&door.to_ascii_lowercase()) => {
                return None;
            }
            Some(key @ ('a' | 'b')) => drop(mover.keys.insert(key)),
            Some('*') => drop(mover.stars.insert(to)),
            Some('x') => mover.used += 1,
            Some(_) => {}
        }
        if going.touched.is_empty() {
            mover.used += charge;
            mover.is_night ^= self.problem.has_night;
        }
        going.touched.push(to);
        if mark == Some('P') {
            going.touched.extend(self.all('P').find(|&twin| twin != to));
        }
        if mark.is_some() {
            mover.at = *going.touched.last()?;
        }
        (mover.used <= self.problem.charges).then_some(going)
    }

    /// Each with what it costs, for a route that has cost `spent`.
    pub fn steps(&self, from: &Mover, spent: u64, has_goal: bool) -> Vec<(Mover, u64)> {
        let problem = self.problem;
        let may_leave = has_goal && problem.goal == Goal::Outside;
        let still = Going { mover: from.clone(), touched: Vec::new() };
        let go = |going: &Going, by, charge| {
            self.enter(going.clone(), plus(going.mover.at, by), charge, may_leave)
                .filter(|_| !going.mover.has_left)
        };
        let mut staying = Going { touched: vec![from.at], ..still.clone() };
        staying.mover.is_night ^= problem.has_night;
        let facing = |mut going: Going, heading| {
            going.mover.heading = Some(heading);
            going
        };

        let (mut moved, mut stayed) = (Vec::new(), Vec::new());
        for (side, by) in SIDES.into_iter().enumerate() {
            let first = go(&still, by, 0);
            match problem.gait {
                Gait::Walks => moved.push((first, 1)),
                Gait::PaysForTurns => {
                    let turns = from.heading.map_or(0, |it| [0, 1, 2, 1][(side + 4 - it) % 4]);
                    moved.push((first.map(|it| facing(it, side)), 1 + turns));
                }
                Gait::Drives if from.heading == Some(side) => {
                    moved.extend([(first.as_ref().and_then(|it| go(it, by, 0)), 1), (first, 1)]);
                    stayed.extend([1, 3].map(|turn| facing(staying.clone(), (side + turn) % 4)));
                }
                Gait::Drives => {}
                Gait::Slides => {
                    let slide =
                        Vec::from_iter(std::iter::successors(first, |it| go(it, by, 0)).take(200));
                    moved.push((slide.last().filter(|_| slide.len() < 200).cloned(), 1));
                }
            }
        }
        moved.extend([1, -1].map(|up| (go(&still, [up, 0, 0], 0), 1)));
        for [row, col] in [[1, 2], [2, 1]].into_iter().filter(|_| problem.has_knight) {
            moved.extend(
                [[1, 1], [1, -1], [-1, 1], [-1, -1]]
                    .map(|[a, b]| (go(&still, [0, a * row, b * col], 1), 1)),
            );
        }
        if problem.has_vault && problem.mark(from.at) != Some('x') {
            moved.extend([[0, 0, 2], [0, -2, 0]].map(|by| (go(&still, by, 0), 3)));
        }
        for twin in
            self.all('o').filter(|&twin| twin != from.at && problem.mark(from.at) == Some('o'))
        {
            moved.push((self.enter(still.clone(), twin, 0, false), 1));
        }
        stayed.extend(problem.can_wait.then_some(staying));

        let priced = |(going, price): (Option<Going>, u64)| {
            let is_marsh = going
                .as_ref()
                .is_some_and(|it| !it.mover.has_left && problem.mark(it.mover.at) == Some('~'));
            Some((going?, if is_marsh { 4 * price } else { price }))
        };
        let is_in_time = |(going, cost): &(Going, u64)| {
            let time = spent + cost;
            problem.time_limit.is_none_or(|limit| time <= limit)
                && going
                    .touched
                    .iter()
                    .all(|it| self.fire.get(it).is_none_or(|&burns| time < burns))
        };
        let all =
            moved.into_iter().filter_map(priced).chain(stayed.into_iter().map(|going| (going, 1)));
        all.filter(|_| !from.has_left)
            .filter(is_in_time)
            .map(|(going, cost)| (going.mover, cost))
            .collect()
    }

    pub fn least_costs(&self, has_goal: bool) -> BTreeMap<Mover, u64> {
        let mut costs = BTreeMap::from([(self.start(), 0)]);
        let mut changed = BTreeSet::from([self.start()]);
        while let Some(mover) = changed.pop_first() {
            let spent = costs[&mover];
            for (next, cost) in self.steps(&mover, spent, has_goal) {
                if costs.get(&next).is_none_or(|&known| spent + cost < known) {
                    costs.insert(next.clone(), spent + cost);
                    changed.insert(next);
                }
            }
        }
        costs
    }

    /// The least that these cells can cost as a route from the start to a goal.
    pub fn cost_of(&self, cells: &[Point]) -> Option<u64> {
        let mut readings = BTreeSet::from([(self.start(), 0)]);
        for &cell in &cells[1..] {
            let onward = |(mover, spent): (Mover, u64)| {
                self.steps(&mover, spent, true)
                    .into_iter()
                    .map(move |(next, cost)| (next, spent + cost))
            };
            readings = readings
                .into_iter()
                .flat_map(onward)
                .filter(|(mover, _)| mover.at == cell)
                .collect();
        }
        readings.iter().filter(|(mover, _)| self.is_goal(mover)).map(|(_, cost)| *cost).min()
    }
}
