//! Maps from a seed.
//!
//! Users store seeds, so each family must keep its draws from the `Rng`, in their order.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Edit, Grid, MAX_SQUARE_SIDE, mazes};
use puzzle_core::{Family, Generate, Rng};

use crate::chart::{Chart, GROUND, WALL, WATER, is_wall};
use crate::{Octile, Query, Style};

impl Generate for Octile {
    const FAMILIES: &[Family<Query>] = &[
        Family::new("random", random),
        Family::new("perfect", perfect),
        Family::new("rooms", rooms),
        Family::new("outdoors", outdoors),
    ];
    const MAX_SIZE: usize = MAX_SQUARE_SIDE;

    fn shrink(query: &Query) -> impl Iterator<Item = Query> {
        let Query { chart, start, goal, style } = query;
        let smaller = Edit::cuts(chart.land()).map(|cut| Query {
            chart: Arc::new(Chart::from_fn(&cut.grid(chart.land()), |cell| {
                chart.symbol(cut.origin(cell))
            })),
            start: cut.cell(*start),
            goal: cut.cell(*goal),
            style: *style,
        });
        let features = chart.land().cells().filter(|&cell| chart.symbol(cell) != GROUND);
        let plainer = features
            .map(|cell| Query { chart: Arc::new(chart.with_symbol(cell, GROUND)), ..*query });
        smaller.chain(plainer)
    }
}

fn random(rng: &mut Rng, size: usize) -> Query {
    let [rows, cols] = sides(rng, size);
    let wall_percent = rng.within(10..=35);
    let land = mazes::random(rng, rows, cols, wall_percent);
    with_any_ends(rng, walled(&land))
}

fn perfect(rng: &mut Rng, size: usize) -> Query {
    let [rows, cols] = sides(rng, size);
    let land = mazes::perfect(rng, rows, cols);
    with_any_ends(rng, walled(&land))
}

fn rooms(rng: &mut Rng, size: usize) -> Query {
    let [rows, cols] = sides(rng, size);
    let land = mazes::rooms(rng, rows, cols, (size / 3).clamp(3, 32));
    with_any_ends(rng, walled(&land))
}

/// Round patches of every character, on open ground.
fn outdoors(rng: &mut Rng, size: usize) -> Query {
    const PATCHES: [u8; 8] = [b'T', b'T', b'T', WALL, b'O', WATER, b'S', b'G'];
    let [rows, cols] = sides(rng, size);
    let widest = (size / 8).clamp(1, 24);
    let mut symbols = vec![GROUND; rows * cols];
    for _ in 0..rows * cols / (3 * widest * widest + 3) {
        let (symbol, radius) = (PATCHES[rng.below(PATCHES.len())], rng.within(0..=widest));
        let centre = Cell::new(rng.below(rows), rng.below(cols));
        for row in centre.row.saturating_sub(radius)..rows.min(centre.row + radius + 1) {
            let reach = (radius.pow(2) - row.abs_diff(centre.row).pow(2)).isqrt();
            let span = centre.col.saturating_sub(reach)..cols.min(centre.col + reach + 1);
            symbols[row * cols..][span].fill(symbol);
        }
    }
    with_any_ends(rng, Chart::new(symbols, cols))
}

/// One side is `size`, and the other at least half of that.
fn sides(rng: &mut Rng, size: usize) -> [usize; 2] {
    let other = rng.within(size.div_ceil(2)..=size);
    if rng.chance(50) { [size, other] } else { [other, size] }
}

fn walled(land: &Grid) -> Chart {
    Chart::from_fn(land, |cell| if land.is_open(cell) { GROUND } else { WALL })
}

fn with_any_ends(rng: &mut Rng, chart: Chart) -> Query {
    let (start, goal) = (any_end(rng, &chart), any_end(rng, &chart));
    Query { chart: Arc::new(chart), start, goal, style: Style::default() }
}

/// On no wall, unless there is hardly anything else.
fn any_end(rng: &mut Rng, chart: &Chart) -> Cell {
    let mut cell = Cell::new(0, 0);
    for _ in 0..20 {
        cell = Cell::new(rng.below(chart.rows()), rng.below(chart.cols()));
        if !is_wall(chart.symbol(cell)) {
            break;
        }
    }
    cell
}
