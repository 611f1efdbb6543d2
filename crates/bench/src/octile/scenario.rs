//! A map with its queries: generated, or a user's.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::host::{Options, Scene};
use puzzle_core::{Rng, Source};
use puzzle_octile::Map;

use super::maps::Kind;
use crate::Result;
use crate::programs::variant;

/// The benchmark's own scenarios have from some hundreds to some thousands.
const QUERIES: usize = 1000;

pub struct Scenario {
    pub name: String,
    pub land: Grid,
    /// Each a start and a goal.
    pub queries: Vec<[Cell; 2]>,
}

impl Scenario {
    /// Between random cells that have a route.
    pub fn generate(kind: Kind) -> Result<Self> {
        let rng = &mut Rng::new(1);
        let land = kind.land(rng);
        let map = Map::new(land.clone());
        let mut queries = Vec::new();
        while queries.len() < QUERIES {
            let [start, goal] =
                [(); 2].map(|()| Cell::new(rng.below(land.rows()), rng.below(land.cols())));
            if map.shortest_length(start, goal)?.is_some() {
                queries.push([start, goal]);
            }
        }
        Ok(Self { name: kind.name(), land, queries })
    }

    /// Its one map lies beside it. Water counts as wall, since no rival knows it, and queries
    /// with no route are left out, since a scenario cannot say that.
    pub fn read(path: &Path) -> Result<Self> {
        let octile = variant("octile")?;
        let format = octile.plugin().info().scenarios.ok_or("octile reads no scenarios")?;
        let cases = (format.read)(&mut Source::from_bytes(&read(path)?))
            .map_err(|error| format!("{}:{error}", path.display()))?;
        let first = cases.first().ok_or("the scenario has no query")?;
        let mut queries = Vec::new();
        for case in &cases {
            if case.input_path != first.input_path {
                return Err(format!("{} has more than one map", path.display()).into());
            }
            let [start, goal] = ["start", "goal"].map(|name| cell(&case.options, name));
            queries
                .push([start.ok_or("a query has no start")?, goal.ok_or("a query has no goal")?]);
        }

        let name = first.input_path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let map = read(&path.with_file_name(&name))?;
        let puzzle =
            (octile.plugin().configure(&first.options)?.parse(&mut Source::from_bytes(&map)))
                .map_err(|error| format!("{name}:{error}"))?;
        let Scene { cells: mut land, texts, .. } = puzzle.scene().ok_or("octile has no scene")?;
        for &water in texts.keys() {
            land.set(water, false);
        }
        if !queries.iter().flatten().all(|&end| land.contains(end)) {
            return Err(format!("a query of {} is outside {name}", path.display()).into());
        }
        let map = Map::new(land.clone());
        queries.retain(|&[start, goal]| matches!(map.shortest_length(start, goal), Ok(Some(_))));
        if queries.is_empty() {
            return Err(format!("no query of {} has a route", path.display()).into());
        }
        Ok(Self { name, land, queries })
    }

    pub fn map_text(&self) -> String {
        let (rows, cols) = (self.land.rows(), self.land.cols());
        let mut text = format!("type octile\nheight {rows}\nwidth {cols}\nmap\n");
        for cell in self.land.cells() {
            text.push(if self.land.is_open(cell) { '.' } else { '@' });
            if cell.col + 1 == cols {
                text.push('\n');
            }
        }
        text
    }

    /// A line `sx sy gx gy` for each query.
    pub fn ends_text(&self) -> Result<String> {
        let mut text = String::new();
        for [start, goal] in &self.queries {
            writeln!(text, "{} {} {} {}", start.col, start.row, goal.col, goal.row)?;
        }
        Ok(text)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}

fn cell(options: &Options, name: &str) -> Option<Cell> {
    let [x, y] = [0, 1].map(|axis| options.get(name)?[axis].as_u64());
    Some(Cell::new(y? as usize, x? as usize))
}
