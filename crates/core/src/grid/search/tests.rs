//! Each fast method against the general search, which shares no code with them.

use proptest::prelude::*;
use proptest::sample::select;

use super::Outcome::{Declined, Solved};
use super::*;
use crate::Rng;
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::mazes;
use crate::space::{Terrain, general_search};

/// Around the edges of a tile and of a word.
const SIDES: [usize; 11] = [1, 2, 7, 8, 9, 16, 17, 63, 64, 65, 130];
const MOUSE: Moves = Moves::new([(Down, 1), (Left, 1), (Up, 1), (Right, 1)]);
const FROG: Moves = Moves::new([(Left, 1), (Up, 3), (Right, 1), (Down, 0)]);

fn plain(Query { grid, start, goal, moves, .. }: Query) -> Option<Route> {
    let moves = Moves::new(moves.order.map(|way| (way, moves.cost(way).into())));
    general_search(&Terrain::new(grid.clone(), start, goal, moves)).unwrap()
}

/// Mostly small, since the tiles decline costs that differ widely.
fn any_cost() -> impl Strategy<Value = u64> {
    prop_oneof![4 => 0..3_u64, 1 => 0..=u64::from(Four::MAX_COST)]
}

fn any_moves() -> impl Strategy<Value = Moves> {
    let costs = [any_cost(), any_cost(), any_cost(), any_cost()]
        .prop_filter("free both ways", |c| c[0] + c[2] > 0 && c[1] + c[3] > 0);
    let made_up = (Just(Direction::FOUR).prop_shuffle(), costs)
        .prop_map(|(order, costs)| Moves::new(order.map(|way| (way, costs[way as usize]))));
    prop_oneof![Just(MOUSE), Just(FROG), made_up]
}

/// A maze, and open ends that often share a row or a column, or lie on an edge.
fn any_maze(rng: &mut Rng, rows: usize, cols: usize) -> (Grid, [Cell; 2]) {
    let mut grid = match rng.below(8) {
        0 => mazes::perfect(rng, rows, cols),
        1 => mazes::rooms(rng, rows, cols, 6),
        2 => mazes::serpentine(rows, cols),
        kind => mazes::random(rng, rows, cols, [0, 10, 20, 30, 40][kind - 3]),
    };
    let start = Cell::new(any_line(rng, rows), any_line(rng, cols));
    let goal = Cell::new(any_line(rng, rows), any_line(rng, cols));
    grid.set(start, true);
    grid.set(goal, true);
    (grid, [start, goal])
}

fn any_line(rng: &mut Rng, side: usize) -> usize {
    let choices = [0, side - 1, side / 2, rng.below(side), rng.below(side)];
    choices[rng.below(choices.len())]
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn every_method_gives_the_plain_route(
        rows in select(&SIDES[..]),
        cols in select(&SIDES[..]),
        moves in any_moves(),
        seed: u64,
    ) {
        let (grid, [start, goal]) = any_maze(&mut Rng::new(seed), rows, cols);
        let unlimited = Query { grid: &grid, start, goal, moves: &Four::of(&moves).unwrap(), budget: u64::MAX };
        let best = plain(unlimited);
        prop_assert!(!probe::has_sealed_end(unlimited) || best.is_none());

        let cost = best.as_ref().map_or(1000, Route::cost);
        for budget in [u64::MAX, cost, cost.saturating_sub(1)] {
            let expected = best.clone().filter(|route| route.cost <= budget);
            prop_assert_eq!(&grid.cheapest_route(start, goal, &moves, budget), &expected);
            let query = Query { budget, ..unlimited };
            prop_assert_eq!(&bytes::search(query), &expected);
            if query.direct_cost() <= budget {
                for outcome in [probe::straight(query), tiles::search(query, u64::MAX), lattice::search_if_suited(query)] {
                    prop_assert!(outcome == Declined || outcome == Solved(expected.clone()));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    /// With loops, walled junctions, and passages on the rim that lead nowhere.
    #[test]
    fn the_lattice_gives_the_plain_route(
        rows in 16..40_usize,
        cols in select(&[31, 62, 63, 64, 65, 66, 129, 130][..]),
        order in Just(Direction::FOUR).prop_shuffle(),
        cost in 1..4_u64,
        seed: u64,
    ) {
        let rng = &mut Rng::new(seed);
        let first = Cell::new(rng.below(2), rng.below(2));
        let is_post = |cell: Cell| cell.row % 2 != first.row && cell.col % 2 != first.col;
        let walls = rng.within(0..=35);
        let mut grid = Grid::from_fn(rows, cols, |cell| !is_post(cell) && !rng.chance(walls));
        let [start, goal] = [(); 2].map(|()| {
            let [row, col] = [rows - first.row, cols - first.col].map(|side| any_line(rng, side) & !1);
            Cell::new(first.row + row, first.col + col)
        });
        grid.set(start, true);
        grid.set(goal, true);
        let moves = Moves::new(order.map(|way| (way, cost)));
        let query = Query { grid: &grid, start, goal, moves: &Four::of(&moves).unwrap(), budget: u64::MAX };
        let best = plain(query);
        if let Some(budget) = best.as_ref().and_then(|route| route.cost.checked_sub(1)) {
            prop_assert_eq!(lattice::search_if_suited(Query { budget, ..query }), Solved(None));
        }
        prop_assert_eq!(lattice::search_if_suited(query), Solved(best));

        let posts: Vec<_> = grid.cells().filter(|&cell| is_post(cell)).collect();
        let mut broken = grid.clone();
        broken.set(posts[rng.below(posts.len())], true);
        prop_assert_eq!(lattice::search_if_suited(Query { grid: &broken, ..query }), Declined);
    }
}

/// Or the first test would pass with methods that always decline.
#[test]
fn each_method_takes_the_mazes_that_it_is_for() {
    let (start, goal) = (Cell::new(0, 0), Cell::new(299, 299));
    let field = Grid::from_fn(300, 300, |_| true);
    let rooms = mazes::rooms(&mut Rng::new(1), 300, 300, 32);
    let sealed = Grid::from_fn(300, 300, |cell| cell.row + cell.col != 9);
    let corridor = mazes::serpentine(300, 300);
    for moves in [&MOUSE, &FROG] {
        let four = Four::of(moves).unwrap();
        let [field, rooms, sealed, corridor] = [&field, &rooms, &sealed, &corridor]
            .map(|grid| Query { grid, start, goal, moves: &four, budget: u64::MAX });
        assert_eq!(probe::straight(field), Solved(plain(field)));
        assert_eq!(probe::sealed_end(sealed), Solved(None));
        assert_eq!(tiles::search_if_suited(rooms), Solved(plain(rooms)));
        assert_eq!(tiles::search_if_suited(corridor), Declined);
        assert_eq!(corridor.grid.cheapest_route(start, goal, moves, u64::MAX), plain(corridor));
    }
}
