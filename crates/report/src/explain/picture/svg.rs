//! A picture as SVG. A variant's text reaches it only through [`escaped`].

use puzzle_base::text::Inert;
use puzzle_core::grid::{Cell, Direction};
use puzzle_core::host::Spot;

use super::model::{MAIN, OTHER, Picture, Trail};
use super::shading::TINTS;
use super::svg_routes::{diamond, route_path, stroke};

/// Pixels.
const PLAIN_CELL: usize = 20;
/// With room for a cost in the corner, clear of routes and badges.
const COSTED_CELL: usize = 34;
const MARGIN: usize = 36;
const LINE: usize = 20;
/// Enough for an average character of the legend.
const LETTER: usize = 7;

// The picture brings its own paper, so it reads the same on light and dark pages. The routes differ
// in width as well as in hue.
const PAPER: &str = "#fbfaf7";
const WALL: &str = "#3b4252";
const LABEL: &str = "#4b5563";
const BAD: &str = "#d92d20";
const START: &str = "#067647";
const GOAL: &str = "#6938ef";
const ENTRY: &str = "#175cd3";
const VISITED: &str = "#f5b342";
const CHANGED: &str = "#e31bc4";
const SHADES: [&str; 5] = ["#f4f5f7", "#e9ebef", "#dde1e7", "#d1d6de", "#c4cad5"];
/// For a scale, and for labels.
const TINT_FILLS: [[&str; TINTS]; 2] = [
    ["#fffbe6", "#fff1c2", "#ffe2a3", "#ffcf8f", "#fdb882", "#f9a07a"],
    ["#cfe5fb", "#ffe0b8", "#cdeed3", "#fad0de", "#e0d5fa", "#f6f0ae"],
];
/// Between two levels, with room for a name.
const LEVEL_GAP: usize = 28;

struct Legend {
    markup: String,
    lines: usize,
    /// Where its longest line ends.
    right: usize,
}

impl Picture {
    pub fn svg(&self) -> String {
        self.svg_pieces().concat()
    }

    /// The frame, the maze and what is drawn on it, apart, so that pictures can share them.
    pub fn svg_pieces(&self) -> [String; 3] {
        let side = self.cell_side();
        let maze_width = self.cols.len() * side;
        let maze_height =
            self.corner(Cell::new(self.rows.end - 1, self.cols.start)).1 + side - MARGIN;
        let legend = self.svg_legend(MARGIN + maze_height + LINE + 4);
        let width = (MARGIN + maze_width + PLAIN_CELL).max(legend.right);
        let height = MARGIN + maze_height + (legend.lines + 1) * LINE;
        let subject = self.subject();
        let frame = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{subject}" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
            ),
            format!(r#"<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>"#),
            self.svg_levels(),
        ];
        let maze = [self.svg_labels(), self.svg_shades(), self.svg_tints(), self.svg_walls()];
        let routes = [
            self.svg_changes(),
            match &self.trail {
                Some(trail) => self.svg_trail(trail),
                None => self.svg_route(OTHER) + &self.svg_route(MAIN),
            },
            self.svg_marks(),
            self.svg_notes(),
            self.svg_costs(),
            self.svg_writings(),
            legend.markup,
            "</svg>\n".to_owned(),
        ];
        [frame.concat(), maze.concat(), routes.concat()]
    }

    /// The ground of each, with its name if there are several.
    fn svg_levels(&self) -> String {
        let (side, mut levels) = (self.cell_side(), String::new());
        for band in self.bands() {
            let (x, y) = self.corner(Cell::new(band.start, self.cols.start));
            let (width, height) = (self.cols.len() * side, band.len() * side);
            levels += &format!(
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff" stroke="#c9ced6"/>"##
            );
            levels.extend(self.level_name(band.start).map(|name| words(x, y - 10, &name)));
        }
        levels
    }

    fn svg_tints(&self) -> String {
        let Some(shading) = &self.shading else { return String::new() };
        let mut tints = String::new();
        for (tint, fill) in TINT_FILLS[usize::from(shading.are_labels)].into_iter().enumerate() {
            tints += &self.filled(fill, |cell| self.tint(cell) == Some(tint));
        }
        tints
    }

    fn filled(&self, fill: &str, is_filled: impl Fn(Cell) -> bool) -> String {
        let (side, mut path) = (self.cell_side(), String::new());
        for (x, y) in self.cells().filter(|&cell| is_filled(cell)).map(|cell| self.corner(cell)) {
            path += &format!("M{x} {y}h{side}v{side}h-{side}z");
        }
        format!(r#"<path d="{path}" fill="{fill}" shape-rendering="crispEdges"/>"#)
    }

    pub(super) fn cell_side(&self) -> usize {
        match self.content_width {
            // A wide letter takes twice the average.
            Some(width) if self.is_board => COSTED_CELL.max(2 * LETTER * width + 4),
            // The cost ends before the middle, where a route may pass.
            Some(width) => COSTED_CELL.max(2 * LETTER * (width + 1)),
            None => PLAIN_CELL,
        }
    }

    /// The costlier a cell, the darker, but always far lighter than a wall.
    fn svg_shades(&self) -> String {
        let costs = || self.squares.iter().filter_map(|square| square.cost);
        let (Some(least), Some(most)) = (costs().min(), costs().max()) else {
            return String::new();
        };
        let shade = |cell| {
            let cost = self.square(cell).cost.filter(|&cost| cost > least)?;
            let scaled = u64::from(cost - least) * SHADES.len() as u64;
            Some(scaled.div_ceil(u64::from(most - least)) as usize - 1)
        };
        let mut shades = String::new();
        for (index, fill) in SHADES.into_iter().enumerate() {
            shades += &self.filled(fill, |cell| shade(cell) == Some(index));
        }
        shades
    }

    /// Each has a white rim, since a diagonal step may pass under it.
    fn svg_costs(&self) -> String {
        let mut costs = String::new();
        for cell in self.cells() {
            if let Some(cost) = self.number(cell)
                && !self.writings.contains_key(&cell)
            {
                let (x, y) = self.corner(cell);
                costs += &label(x + 3, y + 11, cost as usize);
            }
        }
        if costs.is_empty() {
            return costs;
        }
        format!(
            r##"<g fill="{WALL}" font-size="11" text-anchor="start" stroke="#fff" stroke-width="2" stroke-linejoin="round" paint-order="stroke">{costs}</g>"##
        )
    }

    /// In the middle of a cell, unless a route or a badge may be there.
    fn svg_writings(&self) -> String {
        let is_middle_free = self.is_board && self.route_names == [None, None];
        let mut texts = String::new();
        for cell in self.cells() {
            let Some(writing) = self.writings.get(&cell) else { continue };
            let place = if is_middle_free {
                let (x, y) = self.centre(cell);
                format!(r#"x="{x}" y="{}" font-size="15""#, y + 5)
            } else {
                let (x, y) = self.corner(cell);
                format!(r#"x="{}" y="{}" font-size="11" text-anchor="start""#, x + 3, y + 11)
            };
            let (fill, weight) = if writing.is_entry { (ENTRY, "normal") } else { (WALL, "bold") };
            let fill = if self.square(cell).is_open { fill } else { PAPER };
            let text = escaped(writing.text.as_str());
            texts +=
                &format!(r#"<text {place} fill="{fill}" font-weight="{weight}">{text}</text>"#);
        }
        texts
    }

    /// The top left corner of a cell.
    fn corner(&self, Cell { row, col }: Cell) -> (usize, usize) {
        let side = self.cell_side();
        let gaps =
            row / self.maze_rows - self.rows.start / self.maze_rows + usize::from(self.levels > 1);
        let y = MARGIN + (row - self.rows.start) * side + gaps * LEVEL_GAP;
        (MARGIN + (col - self.cols.start) * side, y)
    }

    pub(super) fn centre(&self, cell: Cell) -> (usize, usize) {
        let side = self.cell_side();
        let (x, y) = self.corner(cell);
        (x + side / 2, y + side / 2)
    }

    fn svg_labels(&self) -> String {
        let mut labels = String::new();
        // Three digits are wider than a cell.
        let every = if self.col_label(self.cols.end) > 100 { 2 } else { 1 };
        for col in self.cols.clone().step_by(every) {
            let (x, _) = self.centre(Cell::new(self.rows.start, col));
            labels += &label(x, MARGIN - 8, self.col_label(col));
        }
        for row in self.rows.clone() {
            let (_, y) = self.centre(Cell::new(row, self.cols.start));
            labels += &label(MARGIN / 2, y + 4, self.row_label(row));
        }
        format!(r#"<g fill="{LABEL}" font-size="12">{labels}</g>"#)
    }

    fn svg_walls(&self) -> String {
        let side = self.cell_side();
        let (mut blocks, mut lines) = (String::new(), String::new());
        for (row, squares) in self.rows.clone().zip(self.squares.chunks(self.cols.len())) {
            let mut col = self.cols.start;
            // One rectangle for each run of walls keeps the file small.
            for run in squares.chunk_by(|a, b| a.is_open == b.is_open) {
                let ((x, y), width) = (self.corner(Cell::new(row, col)), run.len() * side);
                if !run[0].is_open {
                    blocks += &format!("M{x} {y}h{width}v{side}h-{width}z");
                }
                col += run.len();
            }
        }
        for cell in self.cells() {
            let (x, y) = self.corner(cell);
            let walls = self.square(cell).walls;
            for way in Direction::FOUR.into_iter().filter(|&way| walls.has(way)) {
                lines += &match way {
                    Direction::Up => format!("M{x} {y}h{side}"),
                    Direction::Left => format!("M{x} {y}v{side}"),
                    // An inner wall is drawn by the cell below it or to its right.
                    _ if self.index(cell.step(way)).is_some() => continue,
                    Direction::Down => format!("M{x} {}h{side}", y + side),
                    _ => format!("M{} {y}v{side}", x + side),
                };
            }
        }
        format!(
            r#"<path d="{blocks}" fill="{WALL}" shape-rendering="crispEdges"/><path d="{lines}" stroke="{WALL}" stroke-width="2" stroke-linecap="square"/>"#
        )
    }

    /// The visited cells and the best run, in a frame whose unit is half a cell. A page replays
    /// the dialogue in the same frame.
    fn svg_trail(&self, trail: &Trail) -> String {
        let mut visited = String::new();
        for Cell { row, col } in self.cells().filter(|&cell| self.square(cell).is_visited) {
            visited += &format!("M{}.2 {}.2h1.6v1.6h-1.6z", 2 * col, 2 * row);
        }
        let mut run = String::new();
        for Spot { down, right } in &trail.best_run {
            run += &format!("{right},{down} ");
        }
        let (rows, cols, side) = (self.rows.len(), self.cols.len(), self.cell_side());
        let (width, height) = (cols * side, rows * side);
        let view =
            format!("{} {} {} {}", 2 * self.cols.start, 2 * self.rows.start, 2 * cols, 2 * rows);
        [
            format!(r#"<svg class="trail" x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}" viewBox="{view}">"#),
            format!(r#"<path d="{visited}" fill="{VISITED}" fill-opacity=".4"/>"#),
            format!(
                r#"<polyline points="{run}" fill="none" stroke-linecap="round" stroke-linejoin="round" vector-effect="non-scaling-stroke" {}/></svg>"#,
                stroke(MAIN)
            ),
        ]
        .concat()
    }

    fn svg_changes(&self) -> String {
        let changed = self.cells().filter(|&cell| self.square(cell).is_changed);
        changed.map(|cell| frame(self.corner(cell), self.cell_side())).collect()
    }

    fn svg_marks(&self) -> String {
        let mut marks = String::new();
        for cell in self.cells() {
            let square = self.square(cell);
            match &self.end_marks {
                (mark, _) if square.is_start => {
                    marks += &badge(self.centre(cell), mark.as_str(), START)
                }
                (_, Some(mark)) if square.is_goal => {
                    marks += &badge(self.centre(cell), mark.as_str(), GOAL)
                }
                _ => {}
            }
        }
        if let Some(bad) = self.bad_step {
            marks += &badge(self.centre(bad.cell), "X", BAD);
        }
        marks
    }

    /// The legend, from height `y` down.
    fn svg_legend(&self, y: usize) -> Legend {
        let mut legend = String::new();
        let mut x = MARGIN;
        for role in [MAIN, OTHER] {
            let Some(name) = self.route_names[role].as_ref().map(Inert::as_str) else { continue };
            legend += &(route_path(role, &format!("M{} {y}h14", x + 5)) + &words(x + 30, y, name));
            x += 48 + LETTER * name.len();
        }
        if let Some(name) = self.entries_name.as_ref().map(Inert::as_str) {
            legend += &format!(r#"<text x="{}" y="{}" fill="{ENTRY}">Aa</text>"#, x + 8, y + 4);
            legend += &words(x + 22, y, name);
            x += 36 + LETTER * name.len();
        }
        if self.trail.is_some() {
            let name = "visited";
            legend += &format!(
                r#"<rect x="{x}" y="{}" width="16" height="16" fill="{VISITED}" fill-opacity=".4"/>"#,
                y - 8
            );
            legend += &words(x + 22, y, name);
            x += 36 + LETTER * name.len();
        }
        if let Some(bad) = self.bad_step {
            legend += &badge((x + 8, y), "X", BAD);
            let name = bad.name();
            legend += &words(x + 22, y, &name);
            x += 36 + LETTER * name.len();
        }
        if self.squares.iter().any(|square| square.changes_state) {
            let name = "state changes";
            legend += &(diamond((x + 8, y)) + &words(x + 22, y, name));
            x += 36 + LETTER * name.len();
        }
        if let Some(shading) = &self.shading {
            let name = format!("numbers: {}", shading.name);
            legend += &words(x, y, &name);
            x += 14 + LETTER * name.len();
        }
        if self.has_changes() {
            let name = "changed";
            legend += &(frame((x, y - 8), 16) + &words(x + 22, y, name));
            x += 36 + LETTER * name.len();
        }
        let mut lines = usize::from(!legend.is_empty());
        for note in self.note_lines().into_iter().chain(self.caption()) {
            legend += &words(MARGIN / 2, y + lines * LINE, &note);
            lines += 1;
            x = x.max(MARGIN + LETTER * note.chars().count());
        }
        Legend { markup: legend, lines, right: x }
    }
}

fn label(x: usize, y: usize, number: usize) -> String {
    format!(r#"<text x="{x}" y="{y}">{number}</text>"#)
}

fn escaped(text: &str) -> String {
    maud::html! { (text) }.into_string()
}

fn words(x: usize, y: usize, text: &str) -> String {
    let text = escaped(text);
    format!(r#"<text x="{x}" y="{}" text-anchor="start" fill="{WALL}">{text}</text>"#, y + 4)
}

/// Marks a changed cell, from its corner, and lets it show through.
fn frame((x, y): (usize, usize), side: usize) -> String {
    let (x, y, side) = (x + 1, y + 1, side - 2);
    format!(
        r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="3" fill="{CHANGED}" fill-opacity=".15" stroke="{CHANGED}" stroke-width="2"/>"#
    )
}

fn badge((x, y): (usize, usize), mark: &str, fill: &str) -> String {
    let letter = escaped(mark);
    format!(
        r##"<circle cx="{x}" cy="{y}" r="8" fill="{fill}"/><text x="{x}" y="{}" fill="#fff" font-size="11" font-weight="bold">{letter}</text>"##,
        y + 4
    )
}
