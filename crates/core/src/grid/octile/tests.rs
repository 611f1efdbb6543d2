//! Every search against a plain Dijkstra, on floats.

use super::{Length, Map, Terrain};
use crate::Rng;
use crate::grid::{Cell, Direction, Grid, mazes};

/// Written anew from the rules, so as to share no code with the searches.
fn is_legal(land: &Grid, water: &Grid, from: Cell, to: Cell) -> bool {
    let can_enter = |cell| land.is_open(cell) || (water.is_open(cell) && water.is_open(from));
    can_enter(to)
        && can_enter(Cell::new(from.row, to.col))
        && can_enter(Cell::new(to.row, from.col))
}

fn step_length(heading: Direction) -> f64 {
    if heading.is_diagonal() { 2_f64.sqrt() } else { 1.0 }
}

fn dijkstra(land: &Grid, water: &Grid, start: Cell) -> Vec<f64> {
    let index = |cell: Cell| cell.row * land.cols() + cell.col;
    let mut lengths = vec![f64::INFINITY; land.rows() * land.cols()];
    let mut waiting = std::collections::BTreeSet::new();
    if land.is_open(start) || water.is_open(start) {
        lengths[index(start)] = 0.0;
        waiting.insert((0, start));
    }
    while let Some((_, from)) = waiting.pop_first() {
        for heading in Direction::EIGHT {
            let (to, length) = (from.step(heading), lengths[index(from)] + step_length(heading));
            if is_legal(land, water, from, to) && length < lengths[index(to)] - 1e-9 {
                lengths[index(to)] = length;
                waiting.insert((length.to_bits(), to));
            }
        }
    }
    lengths
}

fn random_land(rng: &mut Rng, most: usize) -> Grid {
    let (rows, cols) = (1 + rng.below(most), 1 + rng.below(most));
    let wall_percent = [0, 2, 10, 25, 40][rng.below(5)];
    let mut land = match rng.below(4) {
        0 => mazes::perfect(rng, rows, cols),
        1 => mazes::rooms(rng, rows, cols, 7),
        _ => Grid::from_fn(rows, cols, |_| true),
    };
    for cell in land.cells() {
        if rng.chance(wall_percent) {
            land.set(cell, !land.is_open(cell));
        }
    }
    land
}

fn random_cell(rng: &mut Rng, grid: &Grid) -> Cell {
    Cell::new(rng.below(grid.rows()), rng.below(grid.cols()))
}

fn assert_near(length: Option<Length>, expected: f64, seed: u64) {
    let found = length.map_or(f64::INFINITY, |length| length.to_string().parse().unwrap());
    assert!(
        found == expected || (found - expected).abs() < 1e-6,
        "seed {seed}: {found}, {expected}"
    );
}

fn check_map(seed: u64, most: usize) {
    let rng = &mut Rng::new(seed);
    let land = random_land(rng, most);
    let is_wet = rng.chance(20);
    let water = Grid::from_fn(land.rows(), land.cols(), |cell| {
        is_wet && !land.is_open(cell) && rng.chance(80)
    });
    let map = Map::new(Terrain::new(land.clone()).with_water(water.clone()));
    // The others measure them when they fall due, if they do.
    if seed.is_multiple_of(2) {
        map.measure_landmarks();
    }
    for _ in 0..8 {
        let start = random_cell(rng, &land);
        let lengths = dijkstra(&land, &water, start);
        for _ in 0..40 {
            let goal = random_cell(rng, &land);
            let expected = lengths[goal.row * land.cols() + goal.col];
            assert_near(map.shortest_length(start, goal).unwrap(), expected, seed);
            let route = map.shortest_route(start, goal).unwrap();
            assert_near(route.as_ref().map(|route| route.length()), expected, seed);
            let Some(route) = route else { continue };

            let cells: Vec<_> = route.cells().collect();
            assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
            let mut walked = Length::default();
            for pair in cells.windows(2) {
                assert!(is_legal(&land, &water, pair[0], pair[1]), "seed {seed}");
                walked = walked + Length::of_step(Direction::between(pair[0], pair[1]).unwrap());
            }
            assert_eq!(walked, route.length());
        }
    }
}

#[test]
fn small_maps_agree_with_dijkstra() {
    for seed in 0..600 {
        check_map(seed, 16);
    }
}

#[test]
fn maps_wider_than_a_word_agree_with_dijkstra() {
    for seed in 0..30 {
        check_map(seed, 150);
    }
}
