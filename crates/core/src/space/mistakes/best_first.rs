//! Dijkstra's search and breadth-first search, done rightly or not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::program::{Program, Walk};
use crate::space::rules::StateNumbers;
use crate::space::{Space, State};

/// How a program keeps its queue.
#[derive(Clone, Copy)]
pub struct BestFirst {
    /// What it makes least.
    pub measure: Measure,
    /// Which of two ways to a state it keeps.
    pub keeps: Keeps,
    /// Whether it stops when a goal enters the queue, and not when one leaves it.
    pub stops_at_sight_of_goal: bool,
    /// Whether it tries no further [choice](Space::choices) of a move once one has led nowhere new.
    pub stops_at_seen: bool,
    /// Whether its heap is upside down.
    pub takes_worst_first: bool,
    /// Which of two equally good states it takes first.
    pub ties: Ties,
}

/// See [`BestFirst::measure`].
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Measure {
    Cost,
    Steps,
    StepsThenCost,
    /// All states are equally good, so only the ties decide.
    Nothing,
}

/// See [`BestFirst::keeps`].
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Keeps {
    First,
    Best,
    Worst,
}

/// See [`BestFirst::ties`].
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Ties {
    Oldest,
    Newest,
    /// As a heap of `(cost, row, col)` does.
    TopLeft,
    BottomRight,
}

impl Ties {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Oldest, Self::Newest, Self::TopLeft, Self::BottomRight];
}

#[derive(Clone, Copy)]
struct Reached<Move> {
    /// The state's number.
    state: u32,
    /// The mark of the state before.
    from: u32,
    /// `None` at a start.
    by: Option<Move>,
    is_done: bool,
    steps: u32,
    cost: u64,
}

/// By mark. Those that a search never comes to cost only zeroed memory.
struct Labels<Move> {
    /// From 1.
    places: Vec<u32>,
    labels: Vec<Reached<Move>>,
}

impl<Move> Labels<Move> {
    #[inline]
    fn of(&mut self, mark: usize) -> Option<&mut Reached<Move>> {
        self.labels.get_mut((self.places[mark] as usize).wrapping_sub(1))
    }

    #[inline]
    fn set(&mut self, mark: usize, label: Reached<Move>) {
        self.labels.push(label);
        self.places[mark] = self.labels.len() as u32;
    }
}

impl BestFirst {
    /// Dijkstra's search.
    pub const RIGHT: Self = Self {
        measure: Measure::Cost,
        keeps: Keeps::Best,
        stops_at_sight_of_goal: false,
        stops_at_seen: false,
        takes_worst_first: false,
        ties: Ties::Oldest,
    };

    /// What `program` finds with this search, in a space that [is small](super::is_small).
    pub fn search<S: Space>(self, program: &Program<S>) -> Option<Walk<S::Move>> {
        let numbers = StateNumbers::of(program.space);
        let mut best = Labels::<S::Move> { places: vec![0; numbers.count], labels: Vec::new() };
        let mut queue = BinaryHeap::with_capacity(32);
        let (mut pushes, mut goal) = (0, None);
        let mut offer = |best: &mut Labels<_>, state: State, way: Reached<_>| {
            let mark = program.mark(numbers, state);
            if way.cost > program.budget
                || !best.of(mark).is_none_or(|known| self.prefers(way, *known))
            {
                return None;
            }
            best.set(mark, Reached { state: numbers.number(state) as u32, ..way });
            pushes += 1;
            Some(Reverse((self.priority(program, state, way), self.tie(pushes, mark), mark)))
        };
        for (start, cost) in program.starts() {
            let way = Reached { state: 0, from: 0, by: None, is_done: false, steps: 0, cost };
            queue.extend(offer(&mut best, start, way));
        }

        while goal.is_none() {
            let Reverse((priority, _, mark)) = queue.pop()?;
            let reached = best.of(mark)?;
            let here = numbers.state(reached.state as usize);
            if program.space.is_goal(here) {
                goal = Some(mark);
            } else if priority == self.priority(program, here, *reached) {
                reached.is_done = true;
                let (steps, so_far) = (reached.steps + 1, reached.cost);
                for &of_move in program.moves {
                    for by in program.space.choices(here, of_move) {
                        let Some((to, cost)) = program.take(here, by, so_far) else { continue };
                        let (from, by, cost) = (mark as u32, Some(by), so_far.saturating_add(cost));
                        let way = Reached { state: 0, from, by, is_done: false, steps, cost };
                        match offer(&mut best, to, way) {
                            Some(entry) => queue.push(entry),
                            None if self.stops_at_seen => break,
                            None => continue,
                        }
                        if self.stops_at_sight_of_goal && program.space.is_goal(to) {
                            goal = goal.or(Some(program.mark(numbers, to)));
                        }
                    }
                }
            }
        }

        let mut backward = vec![*best.of(goal?)?];
        while let Some(&Reached { from, by: Some(_), .. }) = backward.last() {
            backward.push(*best.of(from as usize)?);
        }
        let steps =
            backward.iter().rev().map(|way| (numbers.state(way.state as usize).cell, way.by));
        Some(Walk::through(steps, backward[0].cost))
    }

    #[inline]
    fn prefers<Move>(self, new: Reached<Move>, known: Reached<Move>) -> bool {
        // Else, worst first, it would go on improving states for an exponential time.
        !known.is_done
            && match self.keeps {
                Keeps::First => false,
                Keeps::Best => self.rank(new) < self.rank(known),
                Keeps::Worst => self.rank(new) > self.rank(known),
            }
    }

    #[inline]
    fn rank<Move>(self, Reached { cost, steps, .. }: Reached<Move>) -> [u64; 2] {
        match self.measure {
            Measure::Cost => [cost, 0],
            Measure::Steps => [steps.into(), 0],
            Measure::StepsThenCost => [steps.into(), cost],
            Measure::Nothing => [0, 0],
        }
    }

    #[inline]
    fn priority<S: Space>(
        self,
        program: &Program<S>,
        state: State,
        way: Reached<S::Move>,
    ) -> [u64; 2] {
        let mut rank = self.rank(way);
        rank[0] += program.estimate.map_or(0, |estimate| estimate(program.space, state));
        if self.takes_worst_first { rank.map(|part| !part) } else { rank }
    }

    #[inline]
    fn tie(self, pushes: usize, mark: usize) -> usize {
        match self.ties {
            Ties::Oldest => pushes,
            Ties::Newest => !pushes,
            Ties::TopLeft => mark,
            Ties::BottomRight => !mark,
        }
    }
}
