//! What a statement may promise, and maps within that.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Edit, Grid, mazes};
use puzzle_core::{Bound, Bounded, Bounds, Rng};

use crate::chart::{Chart, GROUND, SYMBOLS, WALL, is_land, is_wall};
use crate::{Octile, Query};

impl Bounded for Octile {
    const BOUNDS: &[Bound<Query>] = &[
        Bound::number("rows", "the map's height", |query: &Query| query.chart.rows() as u64)
            .usually_within(2, 20),
        Bound::number("cols", "the map's width", |query: &Query| query.chart.cols() as u64)
            .usually_within(2, 20),
        Bound::flag("dry", "there is no water", is_dry).usually_holds(),
        Bound::flag("open_ends", "the start and the goal are open", has_open_ends).usually_holds(),
        Bound::flag("connected", "a route exists", is_connected),
        Bound::flag("distinct_ends", "the start is not the goal", has_distinct_ends)
            .usually_holds(),
    ];

    fn draw(like: &Query, bounds: &Bounds, rng: &mut Rng, size: usize) -> Query {
        let [rows, cols] = mazes::sides(bounds, rng, size);
        let start = Cell::new(rng.below(rows), rng.below(cols));
        let goal = Cell::new(rng.below(rows), rng.below(cols));
        let mut land = mazes::any(rng, rows, cols, start, goal);
        // Corridors leave no room for diagonals.
        if rng.chance(50) {
            let wall_percent = rng.within(0..=25);
            land =
                Grid::from_fn(rows, cols, |cell| land.is_open(cell) || !rng.chance(wall_percent));
        }
        let is_varied = rng.chance(30);
        let chart = Chart::from_fn(&land, |cell| match (land.is_open(cell), is_varied) {
            (true, false) => GROUND,
            (false, false) => WALL,
            (true, true) => any_of(b"...GS", rng),
            (false, true) if bounds.holds("dry") => any_of(b"@OT", rng),
            (false, true) => any_of(b"@OTW", rng),
        });
        Query { chart: Arc::new(chart), start, goal, style: like.style }
    }

    fn mutate(query: &Query, _: &Bounds, rng: &mut Rng) -> Query {
        let Query { chart, start, goal, style } = query;
        let cell = Cell::new(rng.below(chart.rows()), rng.below(chart.cols()));
        match rng.below(10) {
            0 => Query { chart: Arc::clone(chart), start: cell, ..*query },
            1 => Query { chart: Arc::clone(chart), goal: cell, ..*query },
            2 => Query { chart: Arc::new(chart.with_symbol(cell, any_of(SYMBOLS, rng))), ..*query },
            _ => {
                let edit = Edit::random(rng, chart.rows(), chart.cols(), false);
                let chart = Arc::new(edited(chart, &edit));
                Query { chart, start: edit.cell(*start), goal: edit.cell(*goal), style: *style }
            }
        }
    }
}

fn any_of(symbols: &[u8], rng: &mut Rng) -> u8 {
    symbols[rng.below(symbols.len())]
}

/// A cell keeps its character, unless the edit opens or closes it.
fn edited(chart: &Chart, edit: &Edit) -> Chart {
    let land = edit.grid(chart.land());
    Chart::from_fn(&land, |cell| match chart.symbol(edit.origin(cell)) {
        symbol if is_land(symbol) == land.is_open(cell) => symbol,
        _ if land.is_open(cell) => GROUND,
        _ => WALL,
    })
}

fn is_dry(query: &Query) -> bool {
    !query.chart.has_water()
}

fn has_open_ends(query: &Query) -> bool {
    !is_wall(query.chart.symbol(query.start)) && !is_wall(query.chart.symbol(query.goal))
}

fn is_connected(query: &Query) -> bool {
    matches!(query.length(), Ok(Some(_)))
}

fn has_distinct_ends(query: &Query) -> bool {
    query.start != query.goal
}
