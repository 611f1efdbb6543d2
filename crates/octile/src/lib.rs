//! octile: the shortest route with eight moves, on the maps of the Moving AI benchmark.
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! ..T.         a diagonal costs √2,            S . # G
//! ....         and may cut no corner           . ↘ → ↑
//! 0 0 3 0      the start's x and y, the goal's
//! ```

mod bounds;
mod chart;
mod check;
mod describe;
mod draw;
mod generate;
mod map_file;
mod mistakes;
mod rules;
mod scenario;
mod search;
mod wading;
mod words;

use std::io::{self, Write};
use std::sync::Arc;

use puzzle_core::grid::{Cell, Notation, Route};
use puzzle_core::space::Space;
use puzzle_core::{OptionInfo, ParseError, Plain, Prepare, Problem, SolveError, Source, Variant};
use serde::Deserialize;

use self::chart::Chart;
use self::map_file::MapFile;
// For the benchmarks.
#[doc(hidden)]
pub use self::search::{Length, Map};

const NO_PATH: &str = "No path";
const NOTATION: Notation = Notation::new(["(", ",", ")"], " ", 0).col_first();

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Octile>()
        .with_mistakes()
        .with_draw()
        .with_describe()
        .with_prepare()
        .with_scenarios()
        .build()
}

struct Octile;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    start: Option<[usize; 2]>,
    goal: Option<[usize; 2]>,
    style: Style,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    #[default]
    Length,
    Route,
}

struct Query {
    chart: Arc<Chart>,
    start: Cell,
    goal: Cell,
    style: Style,
}

enum Answer {
    NoPath,
    Length(Length),
    Route(Route),
}

impl Problem for Octile {
    const NAME: &str = "octile";
    const SUMMARY: &str = "The shortest route with eight moves, on a Moving AI map";
    const SAMPLE: &str = "type octile\nheight 5\nwidth 7\nmap\n\
                          ....@..\n....@..\n.TT.@..\n.......\n...T...\n0 0 6 0\n";
    const OPTIONS: &[OptionInfo] = &[
        OptionInfo::new(
            "start",
            "the cell [x, y] to leave, instead of the last line's",
            &["[0, 4]"],
        )
        .part_of_input(),
        OptionInfo::new(
            "goal",
            "the cell [x, y] to reach, instead of the last line's",
            &["[6, 4]"],
        )
        .part_of_input(),
        OptionInfo::new(
            "style",
            "only the length (the default), or also every cell of the route",
            &[r#""length""#, r#""route""#],
        ),
    ];

    type Options = Options;
    type Instance = Query;
    type Answer = Answer;

    fn parse(source: &mut Source, options: &Options) -> Result<Query, ParseError> {
        MapFile::read(source)?.query(options)
    }

    fn solve(query: &Query) -> Result<Answer, SolveError> {
        let found = match query.style {
            Style::Length => query.length()?.map(Answer::Length),
            Style::Route => query.best_route()?.map(Answer::Route),
        };
        Ok(found.unwrap_or(Answer::NoPath))
    }

    fn format(_: &Query, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        match answer {
            Answer::NoPath => writeln!(out, "{NO_PATH}"),
            Answer::Length(length) => writeln!(out, "{length}"),
            Answer::Route(route) => {
                writeln!(out, "{}", Length::of(route))?;
                NOTATION.write(route.cells(), out)?;
                writeln!(out)
            }
        }
    }
}

impl Prepare for Octile {
    type Prepared = MapFile;

    fn prepare(source: &mut Source) -> Result<MapFile, ParseError> {
        MapFile::read(source)
    }

    fn instance(file: &Arc<MapFile>, options: &Options) -> Result<Query, ParseError> {
        file.query(options)
    }

    fn memory_bytes(file: &MapFile) -> usize {
        file.chart.memory_bytes()
    }
}

impl Plain for Octile {
    fn write_plain(
        Query { chart, start, goal, .. }: &Query,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, "type octile\nheight {}\nwidth {}\nmap", chart.rows(), chart.cols())?;
        for row in chart.lines() {
            out.write_all(row)?;
            out.write_all(b"\n")?;
        }
        writeln!(out, "{} {} {} {}", start.col, start.row, goal.col, goal.row)
    }
}
