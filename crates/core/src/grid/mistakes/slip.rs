//! One way of making one mistake: a right search with one thing changed.

use super::best_first::{BestFirst, Keeps, Measure, Ties};
use super::depth_first::DepthFirst;
use super::program::{Edges, OpenSides, Program};
use super::rules::{Move, Rules};
use super::terrain::{Terrain, Walk};
use crate::Attempt;
use crate::grid::{Cell, Direction};

/// `order` is an index into the orders of the rules.
#[derive(Clone, Copy)]
pub enum Slip {
    BudgetOneLess,
    BudgetOneMore,
    /// It asks only whether anything is left before a move.
    LastMoveUnpaid,
    NoBudget,
    /// The cheapest of the shortest routes. If that is over the budget, it finds the right one.
    ShortestIfAffordable,
    BreadthFirst {
        order: usize,
    },
    FirstRoute {
        order: usize,
    },
    LastRoute {
        order: usize,
    },
    NeverUnmarks {
        order: usize,
    },
    ClosesWhenReached {
        order: usize,
        ties: Ties,
    },
    StopsAtSightOfGoal {
        ties: Ties,
    },
    DearestFirst {
        ties: Ties,
        keeps: Keeps,
    },
    Without(&'static [Direction]),
    Price {
        heading: Direction,
        price: u64,
    },
    DiagonalPrice(u64),
    ManhattanHeuristic {
        ties: Ties,
    },
    AddsDiagonals,
    Corners(OpenSides),
    OtherRuleForStart,
    PaysOnLeaving,
    Edges(Edges),
    SidesSwapped,
    RowsForBothSides,
    ColsForBothSides,
    EndsTransposed,
    StartTakenForOpen,
    GoalTakenForOpen,
    StartIsNeverGoal,
    CrashesWithoutRoute,
    NeverMarks,
}

impl Slip {
    pub fn attempt(self, rules: &Rules, terrain: &Terrain) -> Attempt<Option<Walk>> {
        let misread = self.misread(terrain);
        let mut program = Program::new(rules, misread.as_ref().unwrap_or(terrain));
        self.adjust(&mut program);
        let right = BestFirst::RIGHT;
        let walk = match self {
            Self::FirstRoute { order } => {
                return first_route(program.in_order(&rules.orders[order]));
            }
            // The last in one order is the first in the opposite order.
            Self::LastRoute { order } => {
                let mut program = program.in_order(&rules.orders[order]);
                program.moves.reverse();
                return first_route(program);
            }
            Self::NeverUnmarks { order } => {
                return DepthFirst::NeverUnmarks.search(&program.in_order(&rules.orders[order]));
            }
            Self::BreadthFirst { order } => {
                let search = BestFirst { measure: Measure::Steps, ..right };
                let walk = search.search(&program.in_order(&rules.orders[order]));
                walk.filter(|walk| walk.cost <= terrain.budget)
            }
            Self::ShortestIfAffordable => {
                let shortest =
                    BestFirst { measure: Measure::StepsThenCost, ..right }.search(&program);
                let affordable = shortest.filter(|walk| walk.cost <= terrain.budget);
                affordable.or_else(|| right.search(&Program::new(rules, terrain)))
            }
            Self::ClosesWhenReached { order, ties } => {
                let search = BestFirst { keeps: Keeps::First, ties, ..right };
                search.search(&program.in_order(&rules.orders[order]))
            }
            Self::StopsAtSightOfGoal { ties } => {
                BestFirst { stops_at_sight_of_goal: true, ties, ..right }.search(&program)
            }
            Self::ManhattanHeuristic { ties } => {
                BestFirst { adds_manhattan: true, ties, ..right }.search(&program)
            }
            Self::LastMoveUnpaid => {
                right.search(&program).filter(|walk| had_some_left(&program, walk))
            }
            Self::BudgetOneLess if terrain.budget == 0 => None,
            Self::DearestFirst { ties, keeps } => {
                BestFirst { takes_worst_first: true, keeps, ties, ..right }.search(&program)
            }
            Self::StartIsNeverGoal if terrain.start == terrain.goal => None,
            _ => right.search(&program),
        };
        match self {
            Self::CrashesWithoutRoute if walk.is_none() && is_cut_off(rules, terrain) => {
                Attempt::Crashes
            }
            Self::NeverMarks if walk.is_none() && can_go_to_and_fro(rules, terrain) => {
                Attempt::TimesOut
            }
            _ => Attempt::Answers(walk),
        }
    }

    /// The maze that the program takes `terrain` for, if it is another.
    fn misread(self, terrain: &Terrain) -> Option<Terrain> {
        let Terrain { start, goal, .. } = *terrain;
        Some(match self {
            Self::SidesSwapped => terrain.with_sides_swapped(),
            Self::RowsForBothSides => terrain.cut_to(terrain.rows),
            Self::ColsForBothSides => terrain.cut_to(terrain.cols),
            Self::EndsTransposed => Terrain {
                start: Cell::new(start.col, start.row),
                goal: Cell::new(goal.col, goal.row),
                ..terrain.clone()
            },
            Self::StartTakenForOpen => terrain.opened_at(start),
            Self::GoalTakenForOpen => terrain.opened_at(goal),
            _ => return None,
        })
    }

    fn adjust(self, program: &mut Program) {
        match self {
            Self::BudgetOneLess => program.budget = program.budget.saturating_sub(1),
            Self::BudgetOneMore => program.budget = program.budget.saturating_add(1),
            Self::NoBudget
            | Self::LastMoveUnpaid
            | Self::BreadthFirst { .. }
            | Self::ShortestIfAffordable => program.budget = u64::MAX,
            Self::Without(missing) => program.moves.retain(|way| !missing.contains(&way.heading)),
            Self::Price { heading, price } => {
                for way in program.moves.iter_mut().filter(|way| way.heading == heading) {
                    way.price = price;
                }
            }
            Self::DiagonalPrice(price) => {
                for way in program.moves.iter_mut().filter(|way| way.heading.is_diagonal()) {
                    way.price = price;
                }
            }
            Self::AddsDiagonals => {
                let diagonals =
                    Direction::EIGHT.into_iter().filter(|heading| heading.is_diagonal());
                program.moves.extend(diagonals.map(|heading| Move { heading, price: 1 }));
                program.open_sides = OpenSides::Neither;
            }
            Self::Corners(open_sides) => program.open_sides = open_sides,
            Self::OtherRuleForStart => program.pays_start = !program.pays_start,
            Self::PaysOnLeaving => program.pays_on_leaving = true,
            Self::Edges(edges) => program.edges = edges,
            _ => {}
        }
    }
}

fn first_route(program: Program) -> Attempt<Option<Walk>> {
    // Trying every route to find that none is affordable would use up the steps.
    if BestFirst::RIGHT.search(&program).is_none() {
        return Attempt::Answers(None);
    }
    DepthFirst::FirstRoute.search(&program)
}

/// Whether `walk` is affordable, or some of the budget was left before its last move.
fn had_some_left(program: &Program, walk: &Walk) -> bool {
    let budget = program.terrain.budget;
    let [.., before, last] = walk.cells[..] else { return walk.cost <= budget };
    let way = program.moves.iter().find(|way| before.step(way.heading) == last);
    let last_cost = way.and_then(|&way| program.step(before, way)).map_or(0, |step| step.cost);
    walk.cost <= budget || walk.cost - last_cost < budget
}

/// Whether there is no route at any cost.
fn is_cut_off(rules: &Rules, terrain: &Terrain) -> bool {
    let program = Program { budget: u64::MAX, ..Program::new(rules, terrain) };
    BestFirst::RIGHT.search(&program).is_none()
}

fn can_go_to_and_fro(rules: &Rules, terrain: &Terrain) -> bool {
    let program = Program::new(rules, terrain);
    let Some((start, _)) = program.ends() else { return false };
    let steps_from = |cell: usize| {
        let program = &program;
        rules.moves.iter().filter_map(move |&way| program.step(terrain.cell(cell), way))
    };
    steps_from(start.to).any(|there| steps_from(there.to).any(|back| back.to == start.to))
}
