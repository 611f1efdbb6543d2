//! The jumps and the landmarks against the general search, which shares no code with them.

use std::sync::Arc;

use puzzle_core::Rng;
use puzzle_core::grid::{Cell, Grid, mazes};
use puzzle_core::space::{Space, general_search};

use super::Length;
use crate::chart::{Chart, GROUND, WALL, WATER};
use crate::{Query, Style};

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

fn check_map(seed: u64, most: usize, queries: usize) {
    let rng = &mut Rng::new(seed);
    let land = random_land(rng, most);
    let is_wet = rng.chance(20);
    let chart = Arc::new(Chart::from_fn(&land, |cell| match land.is_open(cell) {
        true => GROUND,
        false if is_wet && rng.chance(80) => WATER,
        false => WALL,
    }));
    // The others measure them when they fall due, if they do.
    if seed.is_multiple_of(2) {
        chart.map().measure_landmarks();
    }
    for _ in 0..queries {
        let [start, goal] = [(); 2].map(|()| random_cell(rng, &land));
        let query = Query { chart: Arc::clone(&chart), start, goal, style: Style::Route };
        let expected = general_search(&query).unwrap().as_ref().map(Length::of);
        assert_eq!(query.length().unwrap(), expected, "seed {seed}");
        let route = query.best_route().unwrap();
        assert_eq!(route.as_ref().map(Length::of), expected, "seed {seed}");
        if let Some(route) = route {
            assert_eq!((route.start(), route.cells().last()), (start, Some(goal)));
            assert_eq!(query.cost_of(start, route.moves()), Some(route.cost()), "seed {seed}");
        }
    }
}

#[test]
fn small_maps_agree_with_the_general_search() {
    for seed in 0..600 {
        check_map(seed, 16, 100);
    }
}

#[test]
fn maps_wider_than_a_word_agree_with_the_general_search() {
    for seed in 0..30 {
        check_map(seed, 150, 100);
    }
}
