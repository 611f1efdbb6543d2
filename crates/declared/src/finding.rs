//! Answers one test's question, before it is put into words.

use std::sync::Arc;

use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, Route};
use puzzle_core::space::Space;
use puzzle_core::space::mistakes::Walk;

use crate::expression::{Fact, Facts, Measure};
use crate::maze::Maze;
use crate::rules::{Question, Rules};
use crate::survey::Survey;
use crate::world::{Board, MAX_COUNTED_STEPS, Step, World};

pub enum Finding {
    NoRoute,
    /// Of the best route, where the answer does not show it.
    Cost {
        cost: u64,
        steps: u64,
    },
    /// On a terrain, where it may be too long to keep its cells.
    Route(Route),
    /// With each move as the number of its way.
    Walk(Walk<usize>),
    Survey(Box<Survey>),
}

impl Finding {
    pub fn of(rules: &Arc<Rules>, maze: &Maze) -> Result<Self, SolveError> {
        Self::within(rules, maze, MAX_COUNTED_STEPS)
    }

    /// It gives up counting routes after `most_steps`.
    pub fn within(rules: &Arc<Rules>, maze: &Maze, most_steps: u64) -> Result<Self, SolveError> {
        if let Some(terrain) = maze.terrain(rules) {
            return Ok(terrain.route().map_or(Self::NoRoute, Self::Route));
        }
        Self::in_world(World::new(rules, maze)?, most_steps)
    }

    pub fn in_world(world: World, most_steps: u64) -> Result<Self, SolveError> {
        let rules = &world.rules;
        if rules.question != Question::Route {
            return Ok(Self::of_survey(Survey::of(world, most_steps)?));
        }
        if rules.shows_route() {
            let walk = world.best_route()?.map(|route| Walk::along(&world, route));
            return Ok(Self::of_steps(walk.as_ref()));
        }
        Ok(Self::of_cost(&world, world.least_cost()?))
    }

    /// Without the route itself.
    pub fn of_cost(world: &World, cost: Option<u64>) -> Self {
        let Some(cost) = cost.filter(|&cost| cost <= world.most_cost()) else {
            return Self::NoRoute;
        };
        // Steps are asked for only where all cost the same.
        let paid =
            world.starts().into_iter().find_map(|start| world.begin(start)).map_or(0, |it| it.1);
        let steps = world.rules.uniform_cost().and_then(|each| (cost - paid).checked_div(each));
        Self::Cost { cost, steps: steps.unwrap_or(0) }
    }

    pub fn of_survey(survey: Survey) -> Self {
        if survey.is_no_route() { Self::NoRoute } else { Self::Survey(Box::new(survey)) }
    }

    pub fn of_steps(walk: Option<&Walk<Step>>) -> Self {
        Self::of_walk(walk, |step| step.way as usize)
    }

    pub fn of_walk<Move: Copy>(walk: Option<&Walk<Move>>, way: impl Fn(Move) -> usize) -> Self {
        let Some(Walk { route, cells }) = walk else { return Self::NoRoute };
        let ways = route.moves().iter().map(|&by| way(by)).collect();
        Self::Walk(Walk {
            route: Route::new(route.start(), ways, route.cost()),
            cells: cells.clone(),
        })
    }

    /// The cost and the steps of its route.
    pub fn size(&self) -> Option<[u64; 2]> {
        match self {
            Self::NoRoute | Self::Survey(_) => None,
            Self::Cost { cost, steps } => Some([*cost, *steps]),
            Self::Route(route) => Some([route.cost(), route.moves().len() as u64]),
            Self::Walk(Walk { route, .. }) => Some([route.cost(), route.moves().len() as u64]),
        }
    }

    /// Those of its route, if it has them.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Route(route) => route.cells().collect(),
            Self::Walk(walk) => walk.cells.clone(),
            _ => Vec::new(),
        }
    }

    /// The values of the answer's formulas.
    pub fn numbers(&self, rules: &Rules, maze: &Maze) -> Vec<i64> {
        match self {
            Self::Survey(survey) => {
                rules.formulas.iter().map(|it| it.expr.value(&**survey)).collect()
            }
            _ => self.size().map(|size| numbers_of_route(rules, maze, size)).unwrap_or_default(),
        }
    }
}

/// The values of the answer's formulas, for a route of this cost and these steps.
pub fn numbers_of_route(rules: &Rules, maze: &Maze, size: [u64; 2]) -> Vec<i64> {
    if rules.formulas.is_empty() {
        return Vec::new();
    }
    let facts = RouteFacts { board: Board::new(rules, maze), size };
    rules.formulas.iter().map(|formula| formula.expr.value(&facts)).collect()
}

struct RouteFacts {
    board: Board,
    size: [u64; 2],
}

impl Facts for RouteFacts {
    fn get(&self, fact: &Fact) -> i64 {
        let [cost, steps] = self.size.map(|number| i64::try_from(number).unwrap_or(i64::MAX));
        match fact {
            Fact::Measure(Measure::Cost, _) => cost,
            Fact::Measure(_, _) => steps,
            _ => self.board.get(fact),
        }
    }
}
