use puzzle_core::grid::{Direction, Moves, Route};
use puzzle_core::{Bounds, Rng};

use super::*;
use crate::fixtures;
use crate::rules::Symbol;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

fn random_rules(rng: &mut Rng) -> Rules {
    let mut ways = Vec::from(Direction::EIGHT);
    let is_straight = rng.chance(50);
    ways.retain(|way| if is_straight { !way.is_diagonal() } else { rng.chance(65) });
    let costs: &[u64] = pick(rng, &[&[1][..], &[2], &[0, 1, 3], &[1, 2, 64], &[1, 3_000_000]]);
    let mut moves = Vec::new();
    while !ways.is_empty() {
        moves.push((ways.swap_remove(rng.below(ways.len())), pick(rng, costs)));
    }
    let entries: &[u32] =
        pick(rng, &[&[1, 1][..], &[3, 3], &[0, 1], &[1, 2], &[1, 5000], &[9, 40_000]]);
    let symbols = [("#", None), ("a", Some(entries[0])), ("b", Some(entries[1]))];
    Rules {
        cells: Cells::Symbols(symbols.map(|(mark, cost)| Symbol::new(mark, cost)).into()),
        start: pick(rng, &[End::Given, End::Mark('S')]),
        goal: pick(rng, &[End::Given, End::Mark('G')]),
        terrain_moves: Some(Moves::of(&moves).cutting_corners(rng.chance(50))),
        counts_start: rng.chance(50),
        ..fixtures::rules("{grid}", "")
    }
}

fn random_maze(rng: &mut Rng) -> Maze {
    let (rows, cols) = (rng.within(1..=3), rng.within(1..=3));
    let values = Vec::from_iter((0..rows * cols).map(|_| pick(rng, &[0, 1, 1, 1, 2, 2])));
    let grid = Grid::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col] > 0);
    let [start, goal] = [(); 2].map(|()| Cell::new(rng.below(rows), rng.below(cols)));
    let budget = if rng.chance(30) { rng.below(12) as u64 } else { u64::MAX };
    Maze { budget, ..Maze::new(grid, Values::Narrow(values), start, goal) }
}

/// Adds each way to finish `route` that repeats no cell, in dictionary order.
fn every_route(rules: &Rules, maze: &Maze, cells: &[Cell], route: Route, all: &mut Vec<Route>) {
    let here = cells[cells.len() - 1];
    if here == maze.goal {
        return all.push(route);
    }
    for (way, price) in rules.terrain_moves.unwrap().priced() {
        let next = here.step(way);
        let sides = [Cell::new(here.row, next.col), Cell::new(next.row, here.col)];
        if let Some(entry) = maze.cost(rules, next)
            && !cells.contains(&next)
            && (rules.terrain_moves.unwrap().cuts_corners()
                || sides.iter().all(|&side| maze.grid.is_open(side)))
        {
            let cost = route.cost() + price * u64::from(entry);
            let longer = Route::new(maze.start, [route.moves(), &[way]].concat(), cost);
            every_route(rules, maze, &[cells, &[next]].concat(), longer, all);
        }
    }
}

/// Tries all walks of up to four free moves, which is the longest that a simple circle needs.
fn circles_for_free(rules: &Rules, from: (isize, isize), moves_left: usize) -> bool {
    let moves = rules.terrain_moves.unwrap();
    let mut free = moves.priced().filter(|(_, cost)| *cost == 0);
    moves_left > 0
        && free.any(|(way, _)| {
            let to = (from.0 + way.offset().0, from.1 + way.offset().1);
            to == (0, 0) || circles_for_free(rules, to, moves_left - 1)
        })
}

#[test]
fn the_route_is_the_best_of_all_routes() {
    let rng = &mut Rng::new(1);
    let mut routes = 0;
    for _ in 0..20_000 {
        let (rules, maze) = (random_rules(rng), random_maze(rng));
        let mut all = Vec::new();
        if let Some(entry) = maze.cost(&rules, maze.start) {
            let cost = if rules.counts_start { entry.into() } else { 0 };
            every_route(
                &rules,
                &maze,
                &[maze.start],
                Route::new(maze.start, vec![], cost),
                &mut all,
            );
        }
        let counts_moves =
            rules.symbols()[1].cost == Some(0) || circles_for_free(&rules, (0, 0), 4);
        let expected = (all.into_iter().filter(|route| route.cost() <= maze.budget))
            .min_by_key(|route| (route.cost(), if counts_moves { route.moves().len() } else { 0 }));
        routes += usize::from(expected.as_ref().is_some_and(|route| route.moves().len() > 1));
        assert_eq!(maze.terrain(&rules).unwrap().route(), expected, "{rules:?} {maze:?}");
    }
    assert!(routes > 2000, "{routes}");
}

#[test]
fn the_bounds_say_whether_costs_may_be_nothing() {
    let (grid, values) = (Grid::from_fn(2, 3, |_| true), Values::Narrow(vec![1, 3, 1, 1, 1, 1]));
    let maze = Maze::new(grid, values, Cell::new(0, 0), Cell::new(0, 2));
    let moves = |bounds| {
        let rules = Rules { bounds, ..fixtures::rules("{grid}", "costs") };
        maze.terrain(&rules).unwrap().route().unwrap().moves().to_vec()
    };
    let (down, right, up) = (Direction::Down, Direction::Right, Direction::Up);
    assert_eq!(moves(Bounds::default()), [right, right]);
    assert_eq!(moves(Bounds::default().with_range("costs", 1..=9)), [down, right, right, up]);
}
