//! The mistakes that a problem's rules allow, each with its words.

use std::sync::Arc;

use super::best_first::{BestFirst, Keeps, Ties};
use super::closeness;
use super::grid_mistake::GridMistake;
use super::program::{Edges, OpenSides, Program};
use super::rules::Rules;
use super::slip::Slip;
use super::terrain::{Terrain, Walk};
use crate::grid::Direction::{self, Left, Up};

const ALL_TIES: [Ties; 4] = [Ties::Oldest, Ties::Newest, Ties::TopLeft, Ties::BottomRight];
/// No answer can tell the first route from the last.
const ANY_ROUTE_HINT: &str = "Your routes are legal, but not always the best. Does your search \
                              compare all the routes that it could take?";

impl Rules {
    /// What a right program finds, for mistakes that lie only in how it is printed.
    pub fn best_walk(&self, terrain: &Terrain) -> Option<Walk> {
        BestFirst::RIGHT.search(&Program::new(self, terrain))
    }

    /// The mistakes that can be made under these rules, the most common first.
    pub fn mistakes(&self) -> Vec<GridMistake> {
        let mut list = List { rules: Arc::new(self.clone()), mistakes: Vec::new() };
        if let Some(word) = self.budget {
            list.of_budget(word);
        }
        if self.is_octile {
            list.of_diagonals();
        }
        if self.has_prices() || self.has_tolls {
            list.of_costs();
        }
        list.of_backtracking();
        list.of_moves();
        if !self.is_octile {
            list.of_prices();
        }
        list.of_the_grid();
        list.of_the_ends();
        list.mistakes
    }
}

struct List {
    rules: Arc<Rules>,
    mistakes: Vec<GridMistake>,
}

impl List {
    fn add(&mut self, name: &str, ways: Vec<Slip>, summary: &str, hint: &str) -> &mut GridMistake {
        self.mistakes.push_mut(GridMistake {
            name: name.to_owned(),
            summary: summary.to_owned(),
            hint: hint.to_owned(),
            rules: Arc::clone(&self.rules),
            ways,
            closeness: None,
        })
    }

    fn in_every_order(&self, slip: impl Fn(usize) -> Slip) -> Vec<Slip> {
        (0..self.rules.orders.len()).map(slip).collect()
    }

    fn of_budget(&mut self, word: &str) {
        self.add(
            &format!("needs-spare-{word}"),
            vec![Slip::BudgetOneLess],
            &format!("Refuses a route that uses up exactly all the {word}."),
            &format!("May a route end with no {word} left? Look at your `<` and `<=`."),
        );
        self.add(
            &format!("ignores-{word}"),
            vec![Slip::NoBudget],
            &format!("Gives the cheapest route even if it costs more than the {word}."),
            &format!("What does your program print if the best route costs more than the {word}?"),
        );
        self.add(
            &format!("overdraws-{word}"),
            vec![Slip::BudgetOneMore, Slip::LastMoveUnpaid],
            &format!("Allows a route that costs a little more than the {word}."),
            &format!("Do you check the {word} before a move is paid for, or after?"),
        );
    }

    /// Where a diagonal costs √2.
    fn of_diagonals(&mut self) {
        use Direction::{DownLeft, DownRight, UpLeft, UpRight};
        let one = Rules::OCTILE_STEP;
        self.add(
            "four-moves-only",
            vec![Slip::Without(&[UpRight, DownRight, DownLeft, UpLeft])],
            "Never moves diagonally.",
            "A cell has eight neighbours. Can your program move to the diagonal ones?",
        );
        self.add(
            "diagonals-cost-one",
            vec![Slip::DiagonalPrice(one)],
            "Pays 1 for a diagonal step.",
            "What does a diagonal step cost in your program, and in the statement?",
        );
        self.add(
            "rounds-diagonals",
            [140, 141, 150].map(|percent| Slip::DiagonalPrice(one / 100 * percent)).to_vec(),
            "Pays 1.4, 1.41 or 1.5 for a diagonal step.",
            "A diagonal step costs the square root of 2. How many of its digits do you keep?",
        );
        self.add(
            "manhattan-heuristic",
            ALL_TIES.map(|ties| Slip::ManhattanHeuristic { ties }).to_vec(),
            "Guides A* by the Manhattan distance, which is too high where diagonals are allowed.",
            "A* finds the best route only if its heuristic is never too high. Is yours, on a diagonal?",
        );
    }

    fn of_costs(&mut self) {
        let mut ways = vec![Slip::ShortestIfAffordable];
        ways.extend(self.in_every_order(|order| Slip::BreadthFirst { order }));
        // The measures of closeness are for small prices. With diagonals, random maps do as well.
        let (has_prices, is_measured) = (self.rules.has_prices(), !self.rules.is_octile);
        let fewest_steps = self.add(
            "fewest-steps",
            ways,
            "Takes the route with the fewest steps, not the cheapest.",
            "Steps differ in cost, so the shortest route need not be the cheapest. Which do you find?",
        );
        if has_prices && is_measured {
            fewest_steps.closeness = Some(closeness::to_fewest_steps);
        }

        let ties = Ties::Oldest;
        let mut ways = self.in_every_order(|order| Slip::ClosesWhenReached { order, ties });
        ways.extend(ALL_TIES[1..].iter().map(|&ties| Slip::ClosesWhenReached { order: 0, ties }));
        self.add(
            "closes-cells-early",
            ways,
            "Closes a cell when it is first reached, not when it is cheapest.",
            "The first way that you find to a cell may not be the cheapest. When do you mark it?",
        );
        let early_sight = self.add(
            "stops-at-sight-of-goal",
            ALL_TIES.map(|ties| Slip::StopsAtSightOfGoal { ties }).to_vec(),
            "Stops when the goal enters the queue, not when it leaves it.",
            "The first way that you find to the goal may not be the cheapest. When do you stop?",
        );
        if is_measured {
            early_sight.closeness = Some(closeness::to_early_sight);
        }

        let mut ways = Vec::new();
        for keeps in [Keeps::Best, Keeps::First, Keeps::Worst] {
            ways.extend(ALL_TIES.map(|ties| Slip::DearestFirst { ties, keeps }));
        }
        self.add(
            "dearest-first",
            ways,
            "Takes the dearest cell from its queue, as a heap that is upside down does.",
            "Which cell does your queue give you next: the cheapest, or the dearest?",
        );
    }

    fn of_backtracking(&mut self) {
        self.add(
            "first-route",
            self.in_every_order(|order| Slip::FirstRoute { order }),
            "Searches depth first, and stops at the first route.",
            ANY_ROUTE_HINT,
        );
        self.add(
            "last-route",
            self.in_every_order(|order| Slip::LastRoute { order }),
            "Tries every route, and keeps the last instead of the best.",
            ANY_ROUTE_HINT,
        );
        self.add(
            "never-unmarks",
            self.in_every_order(|order| Slip::NeverUnmarks { order }),
            "Backtracks, but leaves cells marked, so that one route blocks a better one.",
            "When your search backs out of a cell, can another route still use that cell?",
        );
        // A budget would end such a search in the end.
        if self.rules.budget.is_none() {
            self.add(
                "never-marks",
                vec![Slip::NeverMarks],
                "Keeps no record of where it has been, and never ends if there is no route.",
                "What keeps your search from going to and fro for ever?",
            );
        }
    }

    fn of_moves(&mut self) {
        let headings: Vec<_> = self.rules.moves.iter().map(|way| way.heading).collect();
        for &heading in &headings {
            let name = heading.name();
            let index = heading.eighths();
            self.add(
                &format!("never-moves-{name}"),
                vec![Slip::Without(&Direction::EIGHT[index..=index])],
                &format!("Never moves {name}."),
                &format!("Can your program move {name}? Some mazes need that."),
            );
        }
        if !self.rules.has_diagonals() {
            self.add(
                "moves-diagonally",
                vec![Slip::AddsDiagonals],
                "Also moves diagonally.",
                "Which cells are a cell's neighbours? Diagonal ones are not.",
            );
        } else if self.rules.cuts_corners {
            self.add(
                "never-cuts-corners",
                vec![Slip::Corners(OpenSides::Both)],
                "Refuses a diagonal step past a wall.",
                "A diagonal step needs only the cell that it enters to be open.",
            );
        } else {
            let mut ways = vec![Slip::Corners(OpenSides::Neither)];
            if self.rules.is_octile {
                ways.push(Slip::Corners(OpenSides::One));
            }
            self.add(
                "cuts-corners",
                ways,
                "Takes a diagonal step past a wall.",
                "A diagonal step needs both cells beside it to be open.",
            );
        }
        if self.rules.has_tolls && headings.contains(&Up) && headings.contains(&Left) {
            self.add(
                "only-right-and-down",
                vec![Slip::Without(&[Up, Left, Direction::UpLeft, Direction::UpRight])],
                "Fills in a table from the top left, so it never moves up or left.",
                "A detour up or to the left can be cheaper. Can your program find one?",
            );
        }
    }

    fn of_prices(&mut self) {
        let rules = Arc::clone(&self.rules);
        for way in rules.moves.iter().filter(|_| rules.has_prices()) {
            // Another move's price, or one that is off by one.
            let mut prices: Vec<_> = rules.moves.iter().map(|other| other.price).collect();
            prices.extend([way.price.saturating_sub(1), way.price.saturating_add(1)]);
            prices.sort_unstable();
            prices.dedup();
            prices.retain(|&price| price != way.price);
            let (heading, name) = (way.heading, way.heading.name());
            self.add(
                &format!("wrong-price-{name}"),
                prices.into_iter().map(|price| Slip::Price { heading, price }).collect(),
                &format!("Has the wrong price for a move {name}."),
                &format!("What does a move {name} cost in your program, and in the statement?"),
            );
        }
        if rules.pays_start {
            self.add(
                "start-is-free",
                vec![Slip::OtherRuleForStart],
                "Leaves out the cost of the start cell.",
                "The start cell has a cost too. Do you pay it?",
            );
        } else if rules.has_tolls {
            self.add(
                "pays-for-start",
                vec![Slip::OtherRuleForStart],
                "Adds the cost of the start cell.",
                "Only the cells that a route enters cost anything. Do you pay for the start?",
            );
        }
        if rules.has_tolls {
            self.add(
                "pays-on-leaving",
                vec![Slip::PaysOnLeaving],
                "Pays for the cell that a step leaves, not the one that it enters.",
                "Which of its two cells decides what a step costs?",
            );
        }
    }

    fn of_the_grid(&mut self) {
        self.add(
            "swaps-rows-and-cols",
            vec![Slip::SidesSwapped, Slip::RowsForBothSides, Slip::ColsForBothSides],
            "Mixes up the number of rows and the number of columns.",
            "Try a maze that is not square. Which number is the height, and which the width?",
        );
        self.add(
            "wraps-around",
            [Edges::WrapBelowZero, Edges::Wrap, Edges::Spill].map(Slip::Edges).to_vec(),
            "Steps over an edge, and comes back in on the other side.",
            "What happens at the edges? An index of -1 may not be an error in your language.",
        );
    }

    fn of_the_ends(&mut self) {
        if self.rules.is_octile {
            self.add(
                "transposes-ends",
                vec![Slip::EndsTransposed],
                "Reads x as the row and y as the column.",
                "Which of x and y is the row, and which the column?",
            );
        } else if self.rules.has_given_ends {
            self.add(
                "transposes-ends",
                vec![Slip::EndsTransposed],
                "Reads the start and the goal as column and row.",
                "Which comes first in the start and the goal: the row, or the column?",
            );
        }
        self.add(
            "assumes-a-route",
            vec![Slip::CrashesWithoutRoute],
            "Crashes if walls cut the goal off.",
            "What does your program do if the goal cannot be reached?",
        );
        self.add(
            "starts-on-a-wall",
            vec![Slip::StartTakenForOpen],
            "Does not check whether the start is a wall.",
            "What if the start itself is a wall?",
        );
        self.add(
            "ends-on-a-wall",
            vec![Slip::GoalTakenForOpen],
            "Does not check whether the goal is a wall.",
            "What if the goal itself is a wall?",
        );
        self.add(
            "start-is-never-goal",
            vec![Slip::StartIsNeverGoal],
            "Finds no route if the start is the goal.",
            "What if the start and the goal are the same cell?",
        );
    }
}
