//! A picture as lines of text. Colour adds nothing that the characters do not say.

use anstyle::{AnsiColor, Style};
use puzzle_core::grid::{Cell, Direction};

use super::{MAIN, OTHER, Picture};

const ROUTE_STYLES: [Style; 2] =
    [AnsiColor::Cyan.on_default().bold(), AnsiColor::Yellow.on_default()];
const END: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();
const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];

fn styled(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

impl Picture {
    /// The lines, with colour codes for an `anstream` to pass on or strip.
    pub fn styled_lines(&self) -> Vec<String> {
        let labels = self.rows.clone().map(|row| self.row_label(row).to_string().len());
        let margin = labels.max().unwrap_or(1);
        let labelled = |label: &str, line: String| {
            format!("{} {line}", styled(FAINT, format_args!("{label:>margin$}")))
        };
        let mut lines = vec![labelled("", styled(FAINT, self.ruler()))];
        for row in self.rows.clone() {
            let label = self.row_label(row).to_string();
            if self.has_thin_walls {
                lines.push(labelled("", self.wall_line(row, Direction::Up)));
                lines.push(labelled(&label, self.thin_row(row)));
            } else {
                lines.push(labelled(&label, self.block_row(row)));
            }
        }
        if self.has_thin_walls {
            lines.push(labelled("", self.wall_line(self.rows.end - 1, Direction::Down)));
        }
        lines.push(self.legend());
        lines.extend(self.crop_note());
        lines
    }

    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.styled_lines().join("\n")).to_string()
    }

    /// Column labels, as close together as they fit.
    fn ruler(&self) -> String {
        let (cell_width, lead) = if self.has_thin_walls { (4, 2) } else { (2, 0) };
        let widest = self.col_label(self.cols.end - 1).to_string().len();
        let every = widest / cell_width + 1;
        let label = |col| format!("{:<1$}", self.col_label(col), every * cell_width);
        let labels: String = self.cols.clone().step_by(every).map(label).collect();
        format!("{:lead$}{}", "", labels.trim_end())
    }

    fn block_row(&self, row: usize) -> String {
        let block = |col| {
            let cell = Cell::new(row, col);
            let is_open = self.square(cell).is_open;
            let ground = || if is_open { styled(FAINT, '·') } else { "█".to_owned() };
            self.mark(cell).unwrap_or_else(ground) + if is_open { " " } else { "█" }
        };
        self.cols.clone().map(block).collect::<String>().trim_end().to_owned()
    }

    fn thin_row(&self, row: usize) -> String {
        let wall =
            |col, side| if self.square(Cell::new(row, col)).walls.has(side) { '|' } else { ' ' };
        let cell = |col| {
            let mark = self.mark(Cell::new(row, col)).unwrap_or_else(|| " ".to_owned());
            format!(" {mark} {}", wall(col, Direction::Right))
        };
        let cells: String = self.cols.clone().map(cell).collect();
        format!("{}{}", wall(self.cols.start, Direction::Left), cells.trim_end())
    }

    fn wall_line(&self, row: usize, side: Direction) -> String {
        let edge =
            |col| if self.square(Cell::new(row, col)).walls.has(side) { "---+" } else { "   +" };
        format!("+{}", self.cols.clone().map(edge).collect::<String>())
    }

    fn mark(&self, cell: Cell) -> Option<String> {
        let square = self.square(cell);
        Some(match square.exits {
            _ if self.bad_step.is_some_and(|bad| bad.cell == cell) => styled(BAD, 'X'),
            _ if square.is_start => styled(END, 'S'),
            _ if square.is_goal => styled(END, 'G'),
            [Some(exits), _] => {
                let arrow = exits.iter().next().map_or('•', |side| ARROWS[side as usize]);
                styled(ROUTE_STYLES[MAIN], arrow)
            }
            [None, Some(_)] => styled(ROUTE_STYLES[OTHER], 'o'),
            [None, None] => return None,
        })
    }

    fn legend(&self) -> String {
        let key = |style, mark, meaning: &str| format!("{} {meaning}", styled(style, mark));
        let keys = [
            Some(key(END, 'S', "start")),
            Some(key(END, 'G', "goal")),
            self.route_names[MAIN].map(|name| key(ROUTE_STYLES[MAIN], '→', name)),
            self.route_names[OTHER].map(|name| key(ROUTE_STYLES[OTHER], 'o', name)),
            self.bad_step.map(|bad| key(BAD, 'X', &format!("bad step {}", bad.number))),
        ];
        keys.into_iter().flatten().collect::<Vec<_>>().join("   ")
    }
}
