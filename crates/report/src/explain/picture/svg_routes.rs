//! The routes of a picture as SVG.

use puzzle_core::grid::{Cell, Direction};

use super::model::{MAIN, Picture};

// They differ in width as well as in hue.
const COLOURS: [&str; 2] = ["#1570ef", "#f5b342"];
const WIDTHS: [usize; 2] = [4, 10];
const STATE: &str = "#dc6803";
/// How far from the middle a step is drawn that is also taken the other way, in pixels.
const LANE: f64 = 3.5;

type Point = [f64; 2];

impl Picture {
    pub(super) fn svg_route(&self, role: usize) -> String {
        let side = self.cell_side();
        // Lines alone do not tell in which order a route that crosses itself runs.
        let needs_arrows = role == MAIN && self.passes_a_cell_again();
        let (mut path, mut fine) = (String::new(), String::new());
        for cell in self.cells() {
            let (x, y) = self.centre(cell);
            for way in self.square(cell).exits[role].unwrap_or_default().iter() {
                let next = cell.step(way);
                // A step out of the window stops at its edge.
                let (down, right) = way.offset();
                let [dx, dy] = match self.index(next).map(|_| self.centre(next)) {
                    Some((to_x, to_y)) => {
                        [to_x.wrapping_sub(x), to_y.wrapping_sub(y)].map(usize::cast_signed)
                    }
                    None => [right, down].map(|sign| sign * side.cast_signed() / 2),
                };
                let is_two_way = needs_arrows && self.leaves(next, way.opposite());
                if needs_arrows {
                    fine += &lane(self.point(cell), [dx as f64, dy as f64], is_two_way);
                }
                path += &match (dx, dy) {
                    _ if is_two_way => continue,
                    (0, dy) => format!("M{x} {y}v{dy}"),
                    (dx, 0) => format!("M{x} {y}h{dx}"),
                    (dx, dy) => format!("M{x} {y}l{dx} {dy}"),
                };
            }
        }
        let mut dashed = String::new();
        for &[from, to] in &self.jumps[role] {
            let (curve, head) = arc(self.point(from), self.point(to));
            dashed += &curve;
            fine += &head;
        }
        let mut markup = route_path(role, &path);
        for (path, dashes) in [(dashed, "5 5"), (fine, "none")] {
            if !path.is_empty() {
                let (colour, width) = (COLOURS[role], WIDTHS[role] / 2);
                markup += &format!(
                    r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" stroke-dasharray="{dashes}"/>"#
                );
            }
        }
        markup
    }

    fn leaves(&self, cell: Cell, way: Direction) -> bool {
        self.square(cell).exits[MAIN].is_some_and(|exits| exits.has(way))
    }

    /// The middle of `cell`, or of the window's nearest cell with half a cell more.
    fn point(&self, cell: Cell) -> Point {
        let row = cell.row.clamp(self.rows.start, self.rows.end - 1);
        let col = cell.col.clamp(self.cols.start, self.cols.end - 1);
        let (x, y) = self.centre(Cell::new(row, col));
        let beyond = |line: usize, inside| {
            f64::from(line.cmp(&inside) as i8) * self.cell_side() as f64 / 2.0
        };
        [x as f64 + beyond(cell.col, col), y as f64 + beyond(cell.row, row)]
    }

    /// Marks where the state changes, with the number of the first step that does so there.
    pub(super) fn svg_notes(&self) -> String {
        let mut marks = String::new();
        for cell in self.cells().filter(|&cell| self.square(cell).changes_state) {
            let ((x, y), half) = (self.centre(cell), self.cell_side() / 2);
            marks += &diamond((x + half - 6, y + half - 6));
            if let Some(note) = self.notes.iter().find(|it| it.cell == cell && it.changes_state) {
                marks += &format!(
                    r##"<text x="{}" y="{}" text-anchor="end" font-size="9" fill="{STATE}" stroke="#fff" stroke-width="2" paint-order="stroke">{}</text>"##,
                    x + half - 12,
                    y + half - 2,
                    note.step
                );
            }
        }
        marks
    }
}

/// An arrowhead halfway along a step. One that is also taken the other way keeps to its right.
fn lane([x, y]: Point, [dx, dy]: Point, is_two_way: bool) -> String {
    let aside = if is_two_way { LANE / dx.hypot(dy) } else { 0.0 };
    let [x, y] = [x - dy * aside, y + dx * aside];
    format!("M{x:.1} {y:.1}l{dx} {dy}") + &arrowhead([x + 0.6 * dx, y + 0.6 * dy], [dx, dy])
}

/// A bow to the left, and its arrowhead.
fn arc([x, y]: Point, [to_x, to_y]: Point) -> (String, String) {
    let [dx, dy] = [to_x - x, to_y - y];
    let bend = 0.2_f64.min(30.0 / dx.hypot(dy));
    let [pull_x, pull_y] = [x + dx / 2.0 + dy * bend, y + dy / 2.0 - dx * bend];
    let middle = [(x + to_x) / 4.0 + pull_x / 2.0, (y + to_y) / 4.0 + pull_y / 2.0];
    (format!("M{x} {y}Q{pull_x:.1} {pull_y:.1} {to_x} {to_y}"), arrowhead(middle, [dx, dy]))
}

fn arrowhead([x, y]: Point, [dx, dy]: Point) -> String {
    let scale = 4.0 / dx.hypot(dy).max(1.0);
    let [dx, dy] = [dx * scale, dy * scale];
    let [left, right] = [[x - dx + dy, y - dy - dx], [x - dx - dy, y - dy + dx]];
    format!("M{:.1} {:.1}L{x:.1} {y:.1}L{:.1} {:.1}", left[0], left[1], right[0], right[1])
}

pub fn diamond((x, y): (usize, usize)) -> String {
    format!(r##"<path d="M{x} {}l5 5l-5 5l-5 -5z" fill="{STATE}" stroke="#fff"/>"##, y - 5)
}

pub fn stroke(role: usize) -> String {
    format!(r#"stroke="{}" stroke-width="{}""#, COLOURS[role], WIDTHS[role])
}

pub fn route_path(role: usize, path: &str) -> String {
    format!(r#"<path d="{path}" fill="none" stroke-linecap="round" {}/>"#, stroke(role))
}
