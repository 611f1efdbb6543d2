//! A picture as lines of text. Colour adds nothing that the characters do not say.

use anstyle::{Ansi256Color, AnsiColor, Style};
use puzzle_core::grid::{Cell, Direction};

use super::model::{MAIN, OTHER, Picture, cell_width};
use super::shading::TINTS;
use super::square::Sides;

const ROUTE_STYLES: [Style; 2] =
    [AnsiColor::Cyan.on_default().bold(), AnsiColor::Yellow.on_default()];
/// Stands before the text that an answer has written.
const ENTRY: char = '›';
const VISITED: char = '∘';
const JUMP: char = '↷';
const STATE: char = '◆';
/// Light backgrounds, for a scale and for labels.
const TINT_COLOURS: [[u8; TINTS]; 2] =
    [[230, 229, 223, 222, 216, 210], [153, 223, 151, 218, 183, 229]];
const END: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const CHANGED: Style = AnsiColor::Magenta.on_default().bold();
const FAINT: Style = Style::new().dimmed();

fn styled(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A line behind its row label, which is padded to `margin`.
fn labelled(label: &str, margin: usize, line: &str) -> String {
    format!("{} {line}", styled(FAINT, format_args!("{label:>margin$}")))
}

fn legend_key(style: Style, mark: impl std::fmt::Display, meaning: &str) -> String {
    format!("{} {meaning}", styled(style, mark))
}

fn arrow(heading: Direction) -> char {
    match heading {
        Direction::Up => '↑',
        Direction::UpRight => '↗',
        Direction::Right => '→',
        Direction::DownRight => '↘',
        Direction::Down => '↓',
        Direction::DownLeft => '↙',
        Direction::Left => '←',
        Direction::UpLeft => '↖',
    }
}

/// For a cell that the route leaves by these `exits`.
fn way_out(exits: Sides) -> char {
    match Vec::from_iter(exits.iter())[..] {
        [] => '•',
        [only] => arrow(only),
        [Direction::Up, Direction::Down] => '↕',
        [Direction::Right, Direction::Left] => '↔',
        _ => '✚',
    }
}

impl Picture {
    /// The lines, with colour codes for an `anstream` to pass on or strip.
    pub fn styled_lines(&self) -> Vec<String> {
        let labels = self.rows.clone().map(|row| self.row_label(row).to_string().len());
        let margin = labels.max().unwrap_or(1);
        let mut lines = vec![labelled("", margin, &styled(FAINT, self.ruler()))];
        for row in self.rows.clone() {
            if self.bands().any(|band| band.start == row) {
                lines.extend(self.level_name(row).map(|name| styled(FAINT, name)));
            }
            let label = self.row_label(row).to_string();
            if self.has_thin_walls {
                lines.push(labelled("", margin, &self.wall_line(row, Direction::Up)));
                lines.push(labelled(&label, margin, &self.thin_row(row)));
            } else {
                lines.push(labelled(&label, margin, &self.block_row(row)));
            }
        }
        if self.has_thin_walls {
            lines.push(labelled("", margin, &self.wall_line(self.rows.end - 1, Direction::Down)));
        }
        lines.extend(self.legend());
        lines.extend(self.note_lines());
        if let Some(note) = self.caption() {
            lines.push(note);
        }
        lines
    }

    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.styled_lines().join("\n")).to_string()
    }

    /// Column labels, as close together as they fit.
    fn ruler(&self) -> String {
        let cell_width = cell_width(self.has_thin_walls, self.content_width);
        // A label stands over a cell's cost or text, or else over its mark.
        let lead = 2 * usize::from(self.has_thin_walls) + usize::from(self.content_width.is_some());
        let widest = self.col_label(self.cols.end - 1).to_string().len();
        let every = widest / cell_width + 1;
        let width = every * cell_width;
        let mut labels = String::new();
        for col in self.cols.clone().step_by(every) {
            labels += &format!("{:<width$}", self.col_label(col));
        }
        format!("{:lead$}{}", "", labels.trim_end())
    }

    /// Two characters a cell, so that cells look square, and more for a cost or text.
    fn block_row(&self, row: usize) -> String {
        let mut line = String::new();
        for col in self.cols.clone() {
            let cell = Cell::new(row, col);
            let is_open = self.square(cell).is_open;
            line += &match self.mark(cell) {
                Some(mark) => mark,
                None if is_open && self.content_width.is_some() => " ".to_owned(),
                None if is_open => styled(FAINT, '·'),
                None => "█".to_owned(),
            };
            line += &self.content(cell);
            line += &self.gap(cell, if is_open { ' ' } else { '█' });
        }
        line.trim_end().to_owned()
    }

    fn thin_row(&self, row: usize) -> String {
        let mut cells = String::new();
        for col in self.cols.clone() {
            let cell = Cell::new(row, col);
            let mark = self.mark(cell).unwrap_or_else(|| " ".to_owned());
            let wall = self.upright_wall(cell, Direction::Right);
            cells += &format!(" {mark}{}{}{wall}", self.content(cell), self.gap(cell, ' '));
        }
        let left_edge = self.upright_wall(Cell::new(row, self.cols.start), Direction::Left);
        format!("{left_edge}{}", cells.trim_end())
    }

    /// The last character of a cell. A change is marked there, so that it hides nothing.
    fn gap(&self, cell: Cell, usual: char) -> String {
        if self.square(cell).is_changed { styled(CHANGED, '*') } else { usual.to_string() }
    }

    fn upright_wall(&self, cell: Cell, side: Direction) -> char {
        if self.square(cell).walls.has(side) { '|' } else { ' ' }
    }

    fn wall_line(&self, row: usize, side: Direction) -> String {
        let mut line = "+".to_owned();
        for col in self.cols.clone() {
            let stroke = if self.square(Cell::new(row, col)).walls.has(side) { "-" } else { " " };
            line += &stroke.repeat(cell_width(true, self.content_width) - 1);
            line.push('+');
        }
        line
    }

    /// What follows a cell's mark. It is empty in a maze without costs or text.
    fn content(&self, cell: Cell) -> String {
        let Some(width) = self.content_width else { return String::new() };
        let square = self.square(cell);
        let tinted = self.shading.as_ref().zip(self.tint(cell)).map(|(shading, tint)| {
            let colour = Ansi256Color(TINT_COLOURS[usize::from(shading.are_labels)][tint]);
            AnsiColor::Black.on(colour)
        });
        match (self.writings.get(&cell), self.number(cell)) {
            (Some(writing), _) => {
                let style = if writing.is_entry { ROUTE_STYLES[MAIN] } else { Style::new() };
                styled(tinted.unwrap_or(style), &writing.text)
                    + &" ".repeat(width - writing.width())
            }
            (None, Some(number)) => {
                styled(tinted.unwrap_or_default(), format_args!("{number:<width$}"))
            }
            (None, None) if square.is_open => styled(FAINT, format_args!("{:<width$}", '·')),
            (None, None) => "█".repeat(width),
        }
    }

    fn mark(&self, cell: Cell) -> Option<String> {
        let square = self.square(cell);
        let has_entry = self.writings.get(&cell).is_some_and(|writing| writing.is_entry);
        Some(match square.exits {
            _ if self.bad_step.is_some_and(|bad| bad.cell == cell) => styled(BAD, 'X'),
            _ if square.is_start => styled(END, &self.end_marks.0),
            _ if square.is_goal => styled(END, self.end_marks.1.as_ref()?),
            _ if self.jumps_from(cell) => styled(ROUTE_STYLES[MAIN], JUMP),
            _ if square.changes_state => styled(ROUTE_STYLES[MAIN], STATE),
            [Some(exits), _] => styled(ROUTE_STYLES[MAIN], way_out(exits)),
            [None, Some(_)] => styled(ROUTE_STYLES[OTHER], 'o'),
            [None, None] if has_entry => styled(ROUTE_STYLES[MAIN], ENTRY),
            [None, None] if square.is_visited => styled(ROUTE_STYLES[OTHER], VISITED),
            [None, None] => return None,
        })
    }

    fn legend(&self) -> Option<String> {
        let mut keys = Vec::new();
        if !self.is_board {
            keys.push(legend_key(END, &self.end_marks.0, "start"));
            keys.extend(self.end_marks.1.iter().map(|mark| legend_key(END, mark, "goal")));
        }
        for (role, mark) in [(MAIN, '→'), (OTHER, 'o')] {
            if let Some(name) = &self.route_names[role] {
                keys.push(legend_key(ROUTE_STYLES[role], mark, name.as_str()));
            }
        }
        let marks = Vec::from_iter(self.cells().filter_map(|cell| self.mark(cell))).concat();
        for (mark, meaning) in [("↔↕✚", "passed again"), ("↷", "jumps"), ("◆", "state changes")]
        {
            let shown = String::from_iter(mark.chars().filter(|&it| marks.contains(it)));
            if !shown.is_empty() {
                keys.push(legend_key(ROUTE_STYLES[MAIN], shown, meaning));
            }
        }
        keys.extend(self.shading.iter().map(|shading| format!("numbers: {}", shading.name)));
        if let Some(name) = &self.entries_name {
            keys.push(legend_key(ROUTE_STYLES[MAIN], ENTRY, name.as_str()));
        }
        if self.trail.is_some() {
            keys.push(legend_key(ROUTE_STYLES[OTHER], VISITED, "visited"));
        }
        if let Some(bad) = self.bad_step {
            keys.push(legend_key(BAD, 'X', &bad.name()));
        }
        if self.has_changes() {
            keys.push(legend_key(CHANGED, '*', "changed"));
        }
        (!keys.is_empty()).then(|| keys.join("   "))
    }
}
