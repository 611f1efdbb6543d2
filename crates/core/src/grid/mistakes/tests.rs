use super::program::Program;
use super::slip::Slip;
use super::*;
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Cell, Grid, Moves, edits};
use crate::{Attempt, Rng};

const PRICES: [(crate::grid::Direction, u8); 4] = [(Left, 1), (Up, 3), (Right, 1), (Down, 0)];

fn rules() -> Rules {
    Rules::new(&PRICES.map(|(way, price)| (way, price.into()))).with_budget("stamina")
}

fn mazes() -> impl Iterator<Item = (Grid, Terrain)> {
    (0..400).map(|seed| {
        let mut rng = Rng::new(seed);
        let (rows, cols) = (rng.within(1..=5), rng.within(1..=5));
        let (start, goal) = (Cell::new(0, 0), Cell::new(0, cols - 1));
        let grid = edits::maze(&mut rng, rows, cols, start, goal);
        let terrain = Terrain::of(&grid, start, goal).unwrap().with_budget(rng.below(16) as u64);
        (grid, terrain)
    })
}

#[test]
fn with_no_slip_the_search_is_right() {
    for (grid, terrain) in mazes() {
        let Terrain { start, goal, budget, .. } = terrain;
        let route = grid.cheapest_route(start, goal, &Moves::new(PRICES), budget);
        assert_eq!(
            rules().best_walk(&terrain).map(|walk| walk.cost),
            route.map(|route| route.cost())
        );
    }
}

/// Every route within the budget, as a student's recursion meets them.
fn all_routes(program: &Program, trail: &mut Vec<Cell>, cost: u64, routes: &mut Vec<Vec<Cell>>) {
    let here = *trail.last().unwrap();
    if here == program.terrain.goal {
        return routes.push(trail.clone());
    }
    for way in &program.moves {
        let next = here.step(way.heading);
        let is_new = program.terrain.toll(next).is_some() && !trail.contains(&next);
        if is_new && cost + way.price <= program.budget {
            trail.push(next);
            all_routes(program, trail, cost + way.price, routes);
            trail.pop();
        }
    }
}

#[test]
fn the_first_and_last_routes_are_those_of_plain_recursion_in_every_order() {
    let rules = rules();
    assert_eq!(std::collections::BTreeSet::from_iter(&rules.orders).len(), 24);
    let mut differing = 0;
    for (_, terrain) in mazes().filter(|(grid, _)| grid.is_open(Cell::new(0, 0))) {
        for (order, indices) in rules.orders.iter().enumerate() {
            let mut routes = Vec::new();
            let program = Program::new(&rules, &terrain).in_order(indices);
            all_routes(&program, &mut vec![terrain.start], 0, &mut routes);
            for (slip, expected) in [
                (Slip::FirstRoute { order }, routes.first()),
                (Slip::LastRoute { order }, routes.last()),
            ] {
                let found = slip.attempt(&rules, &terrain).map(|walk| walk.map(|walk| walk.cells));
                assert_eq!(found, Attempt::Answers(expected.cloned()), "{terrain:?}");
            }
            differing += usize::from(routes.len() > 1);
        }
    }
    assert!(differing > 500, "{differing}");
}
