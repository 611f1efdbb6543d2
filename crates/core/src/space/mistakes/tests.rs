use super::*;
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Cell, Direction, Moves, Route, mazes};
use crate::space::{Budget, Terrain};
use crate::{Attempt, Rng};

const MOVES: Moves = Moves::new([(Left, 1), (Up, 3), (Right, 1), (Down, 0)]);

fn terrains() -> impl Iterator<Item = Terrain> {
    (0..400).map(|seed| {
        let mut rng = Rng::new(seed);
        let (rows, cols) = (rng.within(1..=5), rng.within(1..=5));
        let (start, goal) = (Cell::new(0, 0), Cell::new(0, cols - 1));
        let grid = mazes::any(&mut rng, rows, cols, start, goal);
        let budget = Some(Budget { name: "stamina", most: rng.below(16) as u64 });
        Terrain { budget, ..Terrain::new(grid, start, goal, MOVES) }
    })
}

#[test]
fn with_no_mistake_the_search_is_right() {
    for terrain in terrains() {
        let walk = Program::new(&terrain).search();
        assert_eq!(walk.map(|walk| walk.route.cost), terrain.route().as_ref().map(Route::cost));
    }
}

/// Every route within the budget, as a student's recursion meets them.
fn all_routes(terrain: &Terrain, order: &[Direction], trail: &[Cell], left: u64) -> Vec<Vec<Cell>> {
    let here = *trail.last().unwrap();
    if here == terrain.goal {
        return vec![trail.to_vec()];
    }
    let mut routes = Vec::new();
    for &way in order {
        let next = here.step(way);
        if terrain.grid.is_open(next)
            && !trail.contains(&next)
            && let Some(left) = left.checked_sub(MOVES.price(way).unwrap())
        {
            routes.extend(all_routes(terrain, order, &[trail, &[next]].concat(), left));
        }
    }
    routes
}

#[test]
fn the_first_and_last_routes_are_those_of_plain_recursion_in_every_order() {
    let orders = orders(MOVES.order());
    assert_eq!(std::collections::HashSet::<_>::from_iter(&orders).len(), 24);
    let write = |_: &Terrain, walk: Option<&Walk>| format!("{:?}", walk.map(|walk| &walk.cells));
    let mistakes = MistakeList::new(MOVES.order()).of_backtracking().on(|terrain| terrain, write);
    let mut differing = 0;
    for terrain in terrains().filter(|terrain| terrain.grid.is_open(terrain.start)) {
        for (way, order) in orders.iter().enumerate() {
            let routes =
                all_routes(&terrain, order, &[terrain.start], terrain.budget.unwrap().most);
            for (mistake, expected) in mistakes.iter().zip([routes.first(), routes.last()]) {
                let found = (mistake.solve)(&terrain, way);
                assert_eq!(found, Attempt::Answers(format!("{expected:?}")), "{terrain:?}");
            }
            differing += usize::from(routes.len() > 1);
        }
    }
    assert!(differing > 500, "{differing}");
}
