//! A query as a picture.

use puzzle_core::grid::Cell;
use puzzle_core::space::Space;
use puzzle_core::{Check, Draw, Numbering, Reader, Scene};

use crate::chart::WATER;
use crate::check::Distance;
use crate::{Length, NOTATION, Octile, Query, Style};

impl Draw for Octile {
    fn scene(query: &Query) -> Scene {
        let (scene, chart) = (query.scene(Numbering::FromZero), &query.chart);
        if !chart.has_water() {
            return scene;
        }
        scene.with_text(|cell| (chart.symbol(cell) == WATER).then(|| "~".to_owned()))
    }

    fn trace(query: &Query, output: &str) -> impl Iterator<Item = Cell> {
        let cells = match query.style {
            Style::Length => route_of_length(query, output).unwrap_or_default(),
            Style::Route => NOTATION.trace(output).collect(),
        };
        cells.into_iter()
    }

    fn why_no_route(query: &Query) -> String {
        query.why_no_route()
    }
}

/// A right length stands for a shortest route. Else most cases would have none to show.
fn route_of_length(query: &Query, output: &str) -> Option<Vec<Cell>> {
    let said = Distance::read(&mut Reader::new(output)).ok()?;
    let route = query.best_route().ok()??;
    Octile::is_near(&said, &Distance::of_route(Length::of(&route))).then(|| route.cells().collect())
}
