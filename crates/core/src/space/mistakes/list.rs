//! Collects the wrong solvers of a space, and fits them to a variant's instances and answers.

use super::orders::orders;
use super::program::{Program, Walk};
use crate::grid::Grid;
use crate::space::Space;
use crate::{Attempt, Mistake};

/// Mistakes show in small mazes, and there are some hundred wrong solvers to run on each.
const MAX_OPEN_STATES: usize = 1 << 17;
const MAX_STATES: usize = 1 << 24;

/// Whether wrong solvers are tried on a maze of this size.
pub fn is_small(grid: &Grid, layers: usize) -> bool {
    (grid.rows() * grid.cols()).saturating_mul(layers) <= MAX_STATES
        && grid.open_count() * layers <= MAX_OPEN_STATES
}

/// A walk, or none.
type Walked<S> = Option<Walk<<S as Space>::Move>>;

/// What a wrong solver makes of one maze.
pub(super) type Outcome<S> = Attempt<Walked<S>>;

/// The mistakes that one problem allows. Add the most common first.
#[must_use]
pub struct MistakeList<S: Space> {
    pub(super) moves: Vec<S::Move>,
    pub(super) has_budget: bool,
    mistakes: Vec<Mistake<S, Option<Walk<S::Move>>>>,
}

impl<S: Space + 'static> MistakeList<S> {
    /// None yet, for a problem with these moves.
    pub fn new(moves: &[S::Move]) -> Self {
        Self { moves: moves.to_vec(), has_budget: false, mistakes: Vec::new() }
    }

    /// Adds a mistake, with the words of [`Mistake::new`]. `solve` gives a walk, none, or an
    /// [`Attempt`].
    pub fn add<Found: Into<Outcome<S>>>(
        self,
        words: [&str; 3],
        solve: impl Fn(&S) -> Found + Send + Sync + 'static,
    ) -> Self {
        self.add_ways(words, [()], move |space, ()| solve(space))
    }

    /// Adds a mistake that is made in each of several `ways`.
    pub fn add_ways<Way: Send + Sync + 'static, Found: Into<Outcome<S>>>(
        mut self,
        [name, summary, hint]: [&str; 3],
        ways: impl IntoIterator<Item = Way>,
        solve: impl Fn(&S, &Way) -> Found + Send + Sync + 'static,
    ) -> Self {
        let ways = Vec::from_iter(ways);
        let count = ways.len();
        let solve = move |space: &S, way: usize| match ways.get(way) {
            Some(way) if is_small(space.grid(), space.layers()) => solve(space, way).into(),
            _ => Attempt::Unknown,
        };
        self.mistakes.push(Mistake::new(name, summary, hint, solve).in_ways(count));
        self
    }

    /// Adds a mistake whose ways are the orders in which a program may try its moves.
    pub fn add_in_every_order<Found: Into<Outcome<S>>>(
        self,
        words: [&str; 3],
        solve: impl Fn(Program<S>) -> Found + Send + Sync + 'static,
    ) -> Self {
        let orders = orders(&self.moves);
        self.add_ways(words, orders, move |space, order| solve(Program::new(space).trying(order)))
    }

    /// Gives the mistake called `name` a [closeness](Mistake::with_closeness).
    pub(super) fn measuring(mut self, name: &str, closeness: fn(&S) -> u64) -> Self {
        let measure = move |space: &S| {
            if is_small(space.grid(), space.layers()) { closeness(space) } else { 0 }
        };
        if let Some(mistake) = self.mistakes.iter_mut().find(|mistake| mistake.info.name == name) {
            mistake.closeness = Some(Box::new(measure));
        }
        self
    }

    /// For a variant whose instance holds one space. `write` prints a walk, or that there is none.
    pub fn on<Instance: 'static>(
        self,
        space: fn(&Instance) -> &S,
        write: fn(&Instance, Option<&Walk<S::Move>>) -> String,
    ) -> Vec<Mistake<Instance>> {
        let mut fitted = Vec::new();
        for Mistake { info, solve, closeness } in self.mistakes {
            let solve = move |instance: &Instance, way| {
                solve(space(instance), way).map(|walk| write(instance, walk.as_ref()))
            };
            let closeness =
                closeness.map(|measure| Box::new(move |it: &_| measure(space(it))) as _);
            fitted.push(Mistake { info, solve: Box::new(solve), closeness });
        }
        fitted
    }

    /// For a variant that makes its spaces from an instance, one for each test, or `None` if it
    /// cannot be tried. `write` gets a walk, or none, for each.
    pub fn on_each<Instance: 'static>(
        self,
        spaces: fn(&Instance) -> Option<Vec<S>>,
        write: fn(&Instance, &[Walked<S>]) -> String,
    ) -> Vec<Mistake<Instance>> {
        let mut fitted = Vec::new();
        for Mistake { info, solve, closeness } in self.mistakes {
            let solve = move |instance: &Instance, way| {
                let Some(spaces) = spaces(instance) else { return Attempt::Unknown };
                let mut walks = Vec::new();
                for space in &spaces {
                    match solve(space, way) {
                        Attempt::Answers(walk) => walks.push(walk),
                        failure => return failure.map(|_| String::new()),
                    }
                }
                Attempt::Answers(write(instance, &walks))
            };
            let closeness = closeness.map(|measure| {
                Box::new(move |it: &_| spaces(it).iter().flatten().map(&measure).max().unwrap_or(0))
                    as _
            });
            fitted.push(Mistake { info, solve: Box::new(solve), closeness });
        }
        fitted
    }
}
