//! The mistakes that can be made in any space, each with its words.

use std::fmt::Display;

use super::best_first::{BestFirst, Keeps, Measure, Ties};
use super::list::MistakeList;
use super::orders::orders;
use super::program::{Program, Walk};
use crate::Attempt;
use crate::space::Space;
use crate::space::rules::has_open_goal;

const RIGHT: BestFirst = BestFirst::RIGHT;
/// No answer can tell the first route from the last.
const ANY_ROUTE_HINT: &str = "Your routes are legal, but not always the best. Does your search \
                              compare all the routes that it could take?";

impl<S: Space + 'static> MistakeList<S> {
    /// Those that fit a problem whatever its rules.
    pub fn usual(moves: &[S::Move]) -> Self
    where
        S::Move: Display,
    {
        Self::new(moves).of_backtracking().of_moves().of_no_route().of_equal_ends()
    }

    /// For a problem with a budget, which its statement calls `word`. Add these first.
    pub fn of_budget(mut self, word: &str) -> Self {
        self.has_budget = true;
        self.add(
            [
                &format!("needs-spare-{word}"),
                &format!("Refuses a route that uses up exactly all the {word}."),
                &format!("May a route end with no {word} left? Look at your `<` and `<=`."),
            ],
            |space| Program::new(space).within(space.most_cost().checked_sub(1)?).search(),
        )
        .add(
            [
                &format!("ignores-{word}"),
                &format!("Gives the cheapest route even if it costs more than the {word}."),
                &format!(
                    "What does your program print if the best route costs more than the {word}?"
                ),
            ],
            at_any_cost,
        )
        .add_ways(
            [
                &format!("overdraws-{word}"),
                &format!("Allows a route that costs a little more than the {word}."),
                &format!("Do you check the {word} before a move is paid for, or after?"),
            ],
            [with_one_more, with_last_move_unpaid],
            |space, search| search(space),
        )
    }

    /// For a problem whose steps differ in cost.
    pub fn of_costs(self) -> Self {
        let orders = orders(&self.moves);
        let in_each_order = orders.iter().map(|order| (order.clone(), Ties::Oldest));
        let by_other_ties = Ties::ALL[1..].iter().map(|&ties| (self.moves.clone(), ties));
        let closing_ways = Vec::from_iter(in_each_order.chain(by_other_ties));
        let upside_down = [Keeps::Best, Keeps::First, Keeps::Worst].map(|keeps| {
            Ties::ALL.map(|ties| BestFirst { takes_worst_first: true, keeps, ties, ..RIGHT })
        });
        self.add_ways(
            [
                "fewest-steps",
                "Takes the route with the fewest steps, not the cheapest.",
                "Steps differ in cost, so the shortest route need not be the cheapest. Which do you find?",
            ],
            [None].into_iter().chain(orders.into_iter().map(Some)),
            |space, order| match order {
                Some(order) => shortest(Program::new(space).trying(order), Measure::Steps),
                // The cheapest of the shortest routes. If that is over the budget, the right one.
                None => shortest(Program::new(space), Measure::StepsThenCost)
                    .or_else(|| Program::new(space).search()),
            },
        )
        .add_ways(
            [
                "closes-cells-early",
                "Closes a cell when it is first reached, not when it is cheapest.",
                "The first way that you find to a cell may not be the cheapest. When do you mark it?",
            ],
            closing_ways,
            |space, &(ref order, ties)| {
                BestFirst { keeps: Keeps::First, ties, ..RIGHT }.search(&Program::new(space).trying(order))
            },
        )
        .add_ways(
            [
                "stops-at-sight-of-goal",
                "Stops when the goal enters the queue, not when it leaves it.",
                "The first way that you find to the goal may not be the cheapest. When do you stop?",
            ],
            Ties::ALL.map(|ties| BestFirst { stops_at_sight_of_goal: true, ties, ..RIGHT }),
            |space, method| method.search(&Program::new(space)),
        )
        .add_ways(
            [
                "dearest-first",
                "Takes the dearest cell from its queue, as a heap that is upside down does.",
                "Which cell does your queue give you next: the cheapest, or the dearest?",
            ],
            upside_down.concat(),
            |space, method| method.search(&Program::new(space)),
        )
    }

    /// For a problem with several layers.
    pub fn of_state(self) -> Self {
        self.add_in_every_order(
            [
                "marks-cells-only",
                "Marks a cell as seen, whatever state it is in there.",
                "Two visits to a cell can differ in what may follow. What do you mark as seen?",
            ],
            |program| Program { marked_layer: Some(&|_| 0), ..program }.search(),
        )
    }

    /// Depth-first search that is meant to find the best route.
    pub fn of_backtracking(self) -> Self {
        // The last route in one order is the first in the opposite order.
        let mut opposite_orders = orders(&self.moves);
        opposite_orders.iter_mut().for_each(|order| order.reverse());
        let list = self
            .add_in_every_order(
                [
                    "first-route",
                    "Searches depth first, and stops at the first route.",
                    ANY_ROUTE_HINT,
                ],
                |program| program.first_route(),
            )
            .add_ways(
                [
                    "last-route",
                    "Tries every route, and keeps the last instead of the best.",
                    ANY_ROUTE_HINT,
                ],
                opposite_orders,
                |space, order| Program::new(space).trying(order).first_route(),
            )
            .add_in_every_order(
                [
                    "never-unmarks",
                    "Backtracks, but leaves cells marked, so that one route blocks a better one.",
                    "When your search backs out of a cell, can another route still use that cell?",
                ],
                |program| program.never_unmarking(),
            );
        let list = list.of_a_stack();
        // A budget would end such a search in the end.
        if list.has_budget {
            return list;
        }
        list.add(
            [
                "never-marks",
                "Keeps no record of where it has been, and never ends if there is no route.",
                "What keeps your search from going to and fro for ever?",
            ],
            |space| match Program::new(space).search() {
                None if has_open_goal(space) && can_go_to_and_fro(space) => Attempt::TimesOut,
                walk => Attempt::Answers(walk),
            },
        )
    }

    fn of_a_stack(self) -> Self {
        const STACK: BestFirst = BestFirst {
            measure: Measure::Nothing,
            keeps: Keeps::First,
            ties: Ties::Newest,
            ..RIGHT
        };
        // With a budget, it may look at that on the way or only at the goal.
        let prunings: &[bool] = if self.has_budget { &[true, false] } else { &[true] };
        let ways = prunings
            .iter()
            .flat_map(|&prunes| orders(&self.moves).into_iter().map(move |order| (order, prunes)));
        let ways = Vec::from_iter(ways);
        self.add_ways(
            [
                "stack-for-queue",
                "Takes the newest cell from its queue, as from a stack.",
                "From which end of your queue do you take the next cell: the oldest, or the newest?",
            ],
            ways,
            |space, (order, prunes)| {
                let program = Program::new(space).trying(order);
                let walk = STACK.search(&if *prunes { program } else { program.within(u64::MAX) });
                walk.filter(|walk| walk.route.cost <= space.most_cost())
            },
        )
    }

    /// Each move, left out.
    pub fn of_moves(mut self) -> Self
    where
        S::Move: Display,
    {
        for missing in self.moves.clone() {
            self = self.without(
                [
                    &format!("never-moves-{missing}"),
                    &format!("Never moves {missing}."),
                    &format!("Can your program move {missing}? Some mazes need that."),
                ],
                &[missing],
            );
        }
        self
    }

    /// Adds the mistake of a program that lacks the `missing` moves.
    pub fn without(self, words: [&str; 3], missing: &[S::Move]) -> Self {
        let mut left = self.moves.clone();
        left.retain(|by| !missing.contains(by));
        self.add(words, move |space| Program::new(space).trying(&left).search())
    }

    /// For a problem that may have no route.
    pub fn of_no_route(self) -> Self {
        self.add(
            [
                "assumes-a-route",
                "Crashes if walls cut the goal off.",
                "What does your program do if the goal cannot be reached?",
            ],
            |space| match Program::new(space).search() {
                None if at_any_cost(space).is_none() => Attempt::Crashes,
                walk => Attempt::Answers(walk),
            },
        )
    }

    /// For a problem whose start may be a goal.
    pub fn of_equal_ends(self) -> Self {
        self.add(
            [
                "start-is-never-goal",
                "Finds no route if the start is the goal.",
                "What if the start and the goal are the same cell?",
            ],
            |space| Program::new(space).search().filter(|walk| walk.cells.len() > 1),
        )
    }
}

pub(super) fn at_any_cost<S: Space>(space: &S) -> Option<Walk<S::Move>> {
    Program::new(space).within(u64::MAX).search()
}

fn with_one_more<S: Space>(space: &S) -> Option<Walk<S::Move>> {
    Program::new(space).within(space.most_cost().saturating_add(1)).search()
}

/// It asks only whether anything is left before a move.
fn with_last_move_unpaid<S: Space>(space: &S) -> Option<Walk<S::Move>> {
    let budget = space.most_cost();
    let walk = at_any_cost(space)?;
    let route = &walk.route;
    let before_last =
        route.moves.split_last().and_then(|(_, rest)| space.cost_of(route.start, rest));
    (route.cost <= budget || before_last.is_some_and(|cost| cost < budget)).then_some(walk)
}

/// It looks at the budget only once it has its route.
fn shortest<S: Space>(program: Program<S>, measure: Measure) -> Option<Walk<S::Move>> {
    let budget = program.budget;
    let walk = BestFirst { measure, ..RIGHT }.search(&program.within(u64::MAX));
    walk.filter(|walk| walk.route.cost <= budget)
}

fn can_go_to_and_fro(space: &impl Space) -> bool {
    let onward =
        |from| space.moves().iter().filter_map(move |&by| Some(space.try_step(from, by, 0)?.0));
    let program = Program::new(space);
    program
        .starts()
        .any(|(start, _)| onward(start).any(|there| onward(there).any(|back| back == start)))
}
