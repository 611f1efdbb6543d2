//! Picks, of several drafts, a true input on which the rules matter.

use std::sync::Arc;

use puzzle_core::grid::mazes;
use puzzle_core::space::Space;
use puzzle_core::{Bounds, Rng};

use super::compose::compose;
use super::draft::Draft;
use super::roles::{Roles, of_any_scale, pick};
use crate::answer;
use crate::finding::Finding;
use crate::inputs::bounds::fitted;
use crate::inputs::families::{Pattern, sides};
use crate::kinds::Kinds;
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{Accept, Cells, End, InputField, Move, Question, Rules, Symbol};
use crate::world::{MAX_STATES, World};

const MAX_TRIES: usize = 120;
/// A maze whose routes take longer to count would be slow to judge.
const COUNTED_STEPS: u64 = 1 << 20;
/// About how many states a family searches to pick one maze.
const EFFORT: usize = 1 << 17;
const MAX_CANDIDATES: usize = 16;
const FEW: usize = 3;
/// Up to this many states, a number of the input is tuned by a search for each value.
const MAX_TUNED_STATES: usize = 1 << 14;
/// Above any cost in a maze that is tuned.
const AMPLE: u64 = 1 << 50;

pub struct Maker<'a> {
    pub(super) rules: &'a Arc<Rules>,
    /// For one test.
    pub(super) bounds: Bounds,
    pub(super) roles: Roles,
}

/// An input of the problem.
pub(super) struct Trial {
    pub maze: Maze,
    outcome: Outcome,
    work: Work,
}

#[derive(Clone, Copy)]
struct Work {
    states: usize,
    /// How far the search has to go.
    reach: u64,
}

/// An answer, as far as it is the same for all right programs.
#[derive(PartialEq)]
struct Outcome {
    has_route: bool,
    text: String,
}

impl<'a> Maker<'a> {
    /// What `narrower` leaves open is as the declaration has it.
    pub fn new(rules: &'a Arc<Rules>, narrower: &Bounds) -> Self {
        let mut bounds = rules.bounds.clone();
        narrower.iter().for_each(|(name, promise)| bounds.insert(name, promise));
        let bounds = bounds.with_range("tests", 1..=1);
        Self { rules, roles: Roles::new(rules, &bounds), bounds }
    }

    pub fn of_family(&self, pattern: Pattern, rng: &mut Rng, size: usize) -> Option<Maze> {
        self.best(rng, size, MAX_CANDIDATES, |rng, size| (pattern, sides(rng, size)))
    }

    /// Quicker than a family, and of any pattern.
    pub fn draw(&self, rng: &mut Rng, size: usize) -> Option<Maze> {
        let has_patterns = self.rules.has(InputField::Grid);
        self.best(rng, size, 1, |rng, size| {
            let pattern = if has_patterns && rng.chance(30) {
                pick(&Pattern::ALL, rng)
            } else {
                Pattern::Random
            };
            (pattern, mazes::sides(&self.bounds, rng, size))
        })
    }

    fn best(
        &self,
        rng: &mut Rng,
        size: usize,
        most_candidates: usize,
        shape: impl Fn(&mut Rng, usize) -> (Pattern, [usize; 2]),
    ) -> Option<Maze> {
        let wants_route = self.rules.no_route.is_none() || rng.chance(80);
        let relaxed = if most_candidates > 1 { self.relaxed() } else { Vec::new() };
        let (mut size, mut candidates) = (size.min(MAX_STATES.isqrt() as usize), 0);
        let mut best: Option<((usize, u64), Maze)> = None;
        for tries in 0..MAX_TRIES {
            let (pattern, sides) = shape(rng, size);
            let [rows, cols] = fitted(self.rules, &self.bounds, sides);
            // Later tries have fewer walls, so that there is a route in the end.
            let kept_percent = [100, 100, 90, 70, 40, 10]
                [if rows * cols > EFFORT { tries } else { tries / 4 } % 6];
            let draft =
                compose(self, pattern, [self.levels(rng, size), rows, cols], kept_percent, rng);
            let Some(trial) = self.finish(draft, wants_route, rng) else {
                // It may have been over a limit, or too small for its marks.
                size = if rows * cols > EFFORT && tries % 6 == 5 {
                    size * 3 / 4
                } else {
                    size + usize::from(tries % 8 == 7 && best.is_none())
                };
                continue;
            };
            let is_as_wanted = trial.outcome.has_route == wants_route;
            let mut merit = usize::from(is_as_wanted) * (relaxed.len() + 1);
            let mut perfect = relaxed.len() + 1;
            if trial.work.states <= EFFORT * 8 {
                let differs = |rules: &&Arc<Rules>| {
                    outcome(rules, &trial.maze).is_some_and(|it| it.0 != trial.outcome)
                };
                merit += relaxed.iter().filter(differs).count();
                perfect += relaxed.len();
            }
            candidates += 1;
            let is_enough = candidates
                >= (EFFORT / trial.work.states)
                    .max(if trial.work.states > 8 * EFFORT { 2 } else { 4 })
                    .min(most_candidates);
            let is_small = trial.work.states <= MAX_TUNED_STATES;
            if best.as_ref().is_none_or(|(known, _)| (merit, trial.work.reach) > *known) {
                best = Some(((merit, trial.work.reach), trial.maze));
            }
            // Of a few, so that not many answers are trivial.
            let has_choice = candidates >= FEW || !is_small;
            if is_enough || (has_choice && best.as_ref().is_some_and(|it| it.0.0 == perfect)) {
                break;
            }
        }
        best.map(|(_, maze)| maze)
    }

    fn levels(&self, rng: &mut Rng, size: usize) -> usize {
        if !self.rules.has(InputField::Levels) {
            return 1;
        }
        let most = if self.bounds.range("levels").is_some() { size } else { size.min(4) };
        let wanted = if rng.chance(30) { most } else { rng.within(1..=most) };
        self.bounds.nearest("levels", wanted as u64).clamp(1, 1 << 12) as usize
    }

    pub(super) fn any_number(&self, name: &str, cells: usize, rng: &mut Rng) -> u64 {
        let [least, most] = [0, AMPLE].map(|wanted| self.bounds.nearest(name, wanted));
        // A large maze is there to be much work.
        if rng.chance(if cells > MAX_TUNED_STATES { 60 } else { 15 }) {
            most
        } else {
            of_any_scale(least, most, rng)
        }
    }

    /// The same rules with nothing in the way, and with nothing to help.
    fn relaxed(&self) -> Vec<Arc<Rules>> {
        let (mut free, mut bare) = (Rules::clone(self.rules), Rules::clone(self.rules));
        let has_rules = !free.mechanics.rules().all(|rule| rule.is_empty());
        free.mechanics.rules_mut().for_each(|rule| *rule = Default::default());

        let is_special = |symbol: &Symbol| symbol.rule.is_some() || symbol.portal.is_some();
        let mut has_help = bare.symbols().iter().any(is_special);
        if let Cells::Symbols(symbols) = &mut bare.cells {
            for (kind, symbol) in (0..).zip(symbols).filter(|(_, symbol)| is_special(symbol)) {
                symbol.portal = None;
                symbol.cost = symbol.cost.filter(|_| !self.roles.gates.contains(&kind));
            }
        }
        let mechanics = &self.rules.mechanics;
        let is_usual = |it: &Move| {
            let first = &mechanics.moves[0];
            it.rule.effects.is_empty() && (&it.cost, &it.reach) == (&first.cost, &first.reach)
        };
        bare.reorder_ways(|ways| {
            ways.retain(|&way| is_usual(&mechanics.moves[mechanics.ways[way].of_move]))
        });
        has_help |= bare.mechanics.ways.len() < mechanics.ways.len();
        [(has_rules, free), (has_help, bare)]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| Arc::new(it.1))
            .collect()
    }

    fn finish(&self, mut draft: Draft, wants_route: bool, rng: &mut Rng) -> Option<Trial> {
        let has_budget = self.rules.has(InputField::Budget);
        if has_budget {
            draft.budget = self.bounds.nearest("budget", AMPLE);
        }
        let mut trial = self.admitted(&draft);
        if wants_route
            && trial.as_ref().is_none_or(|it| !it.outcome.has_route)
            && self.bring_goal_in_reach(&mut draft, rng)
        {
            trial = self.admitted(&draft);
        }
        let mut trial = trial?;
        let is_count = |index| self.rules.lists.iter().any(|list| list.count == index);
        let numbers = (0..draft.numbers.len()).filter(|&index| !is_count(index)).map(Some);
        for knob in numbers.chain(has_budget.then_some(None)) {
            let is_tuned =
                knob.is_none() || (trial.work.states <= MAX_TUNED_STATES && rng.chance(60));
            if let Some(tuned) = is_tuned.then(|| self.tuned(&draft, knob, rng)).flatten()
                && let Some(better) = self.admitted(&tuned)
            {
                (draft, trial) = (tuned, better);
            }
        }
        Some(trial)
    }

    /// Moves a single goal to a far cell that the rules let a route come to.
    fn bring_goal_in_reach(&self, draft: &mut Draft, rng: &mut Rng) -> bool {
        let (rules, old) = (self.rules, draft.ends[1]);
        let is_marked = matches!(rules.goal, End::Cells(_) | End::Last(_));
        let is_in_rim = rules.border.is_some() && draft.is_on_border(old);
        if is_in_rim || !(is_marked || rules.goal == End::Given) {
            return false;
        }
        let world =
            draft.maze(rules, self.roles.floor(0)).and_then(|maze| World::new(rules, &maze).ok());
        let Some((Ok(distances), world)) = world.map(|world| (world.distances(), world)) else {
            return false;
        };
        let reached = distances.iter().map(|(spot, distance)| (distance, world.board.cell(spot)));
        let reached = Vec::from_iter(
            reached.filter(|&(far, cell)| far > 0 && self.roles.is_floor(draft.at(cell))),
        );
        if reached.is_empty() {
            return false;
        }
        let Some((_, new)) = (0..4).map(|_| pick(&reached, rng)).max_by_key(|it| it.0) else {
            return false;
        };
        if is_marked {
            let (old, new) = (draft.index(old), draft.index(new));
            draft.cells.swap(old, new);
        }
        draft.ends[1] = new;
        true
    }

    /// With one of the input's numbers, or else the budget, just enough for the answer that it has
    /// at its most; or one short of that.
    fn tuned(&self, draft: &Draft, number: Option<usize>, rng: &mut Rng) -> Option<Draft> {
        let name = number.map_or("budget", |index| &self.rules.numbers[index]);
        let [least, most] = [0, AMPLE].map(|wanted| self.bounds.nearest(name, wanted));
        let with = |value| {
            let mut changed = draft.clone();
            *number.map_or(&mut changed.budget, |index| &mut changed.numbers[index]) = value;
            changed
        };
        let at = |value| {
            Some(outcome(self.rules, &with(value).maze(self.rules, self.roles.floor(0))?)?.0)
        };
        let at_most = Some(at(most)?);
        // Doubling first, since the edge is mostly far below the most.
        let (mut low, mut high) = (least, least);
        while high < most && at(high) != at_most {
            (low, high) = (high + 1, (2 * high + 1).min(most));
        }
        while low < high {
            let middle = low.midpoint(high);
            if at(middle) == at_most { high = middle } else { low = middle + 1 }
        }
        let value = match rng.below(5) {
            0 | 1 => high,
            2 | 3 => high.saturating_sub(1),
            _ => of_any_scale(high / 2, high.saturating_mul(2), rng),
        };
        Some(with(value.clamp(least, most)))
    }

    /// `None` unless it keeps every promise and has an answer.
    pub(super) fn admitted(&self, draft: &Draft) -> Option<Trial> {
        let maze = draft.maze(self.rules, self.roles.floor(0))?;
        World::admit(self.rules, &maze).ok()?;
        let mut input =
            Input { rules: Arc::clone(self.rules), tests: vec![Arc::new(maze)], first_number: 1 };
        if self.bounds.breach::<Declared>(&input).is_some() {
            return None;
        }
        let maze = Arc::into_inner(input.tests.pop()?)?;
        let (outcome, work) = outcome(self.rules, &maze)?;
        let needs_route = self.rules.no_route.is_none() && self.rules.question == Question::Route;
        (outcome.has_route || !needs_route).then_some(Trial { maze, outcome, work })
    }
}

/// `None` if the search fails.
fn outcome(rules: &Arc<Rules>, maze: &Maze) -> Option<(Outcome, Work)> {
    let world = World::new(rules, maze).ok()?;
    let states = world.state_count();
    if rules.question == Question::Route {
        let cost = world.least_cost().ok()?.filter(|&cost| cost <= world.most_cost());
        let tells_cost = !rules.is_yes_or_no() && rules.accept != Accept::Legal;
        let text = cost.filter(|_| tells_cost).map(|cost| cost.to_string()).unwrap_or_default();
        return Some((
            Outcome { has_route: cost.is_some(), text },
            Work { states, reach: cost.unwrap_or(0) },
        ));
    }
    let finding = Finding::in_world(world, COUNTED_STEPS).ok()?;
    let survey = if let Finding::Survey(survey) = &finding { Some(survey) } else { None };
    let has_route = survey.is_some_and(|it| it.has_route);
    let reach = survey.map_or(0, |it| it.farthest(Kinds::ALL));
    Some((
        Outcome { has_route, text: answer::text(rules, maze, 1, &finding) },
        Work { states, reach },
    ))
}
