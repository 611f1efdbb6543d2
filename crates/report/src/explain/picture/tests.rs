//! Boards: text in cells, and steps in all eight ways.

use std::io::{self, Write};

use puzzle_core::grid::Cell;
use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{Draw, NoOptions, Numbering, ParseError, Problem, Scene, SolveError};
use puzzle_core::{Source, Variant};

use super::{MazeChange, Picture};

/// A 3×3 board with a line of the input in each cell. An output is the cells that it visits, from
/// 0 to 8, or else text for the last cell.
struct Board;

impl Problem for Board {
    const NAME: &str = "board";
    const SUMMARY: &str = "";
    const SAMPLE: &str = "";
    const ANSWER_NAME: &str = "<tour>";
    type Options = NoOptions;
    type Instance = Vec<String>;
    type Answer = ();

    fn parse(source: &mut Source, _: &NoOptions) -> Result<Vec<String>, ParseError> {
        let mut texts = Vec::new();
        while let Some(line) = source.next_line()? {
            texts.push(line.text().to_owned());
        }
        Ok(texts)
    }

    fn solve(_: &Vec<String>) -> Result<(), SolveError> {
        Ok(())
    }

    fn format(_: &Vec<String>, (): &(), _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

impl Draw for Board {
    fn scene(texts: &Vec<String>) -> Scene {
        Scene::board(3, 3, Numbering::FromZero)
            .with_text(|cell| texts.get(cell.row * 3 + cell.col).cloned())
    }

    fn trace(_: &Vec<String>, output: &str) -> impl Iterator<Item = Cell> {
        let numbers = output.chars().map_while(|c| c.to_digit(9));
        numbers.map(|number| Cell::new(number as usize / 3, number as usize % 3))
    }

    fn entries(texts: &Vec<String>, output: &str) -> Vec<(Cell, String)> {
        match Self::trace(texts, output).next() {
            Some(_) => Vec::new(),
            None => vec![(Cell::new(2, 2), output.to_owned()), (Cell::new(9, 9), "off".repeat(9))],
        }
    }
}

fn board(input: &str) -> Puzzle {
    let variant = Variant::of::<Board>().with_draw().build();
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    parser.parse(&mut Source::from_bytes(input.as_bytes())).unwrap()
}

fn picture(input: &str, output: &str) -> Picture {
    Picture::of_answer(&board(input), output, Picture::IN_REPORTS).unwrap()
}

#[test]
fn columns_line_up_whatever_the_width_of_the_text() {
    let lines =
        ["   0    1    2", "0  a    迷   abc", "1  ·    ·    ·", "2  ·    ·   ›ok", "› <tour>"];
    let drawn = picture("a\n迷\nabc", "ok").plain();
    assert_eq!(drawn.lines().map(str::trim_end).collect::<Vec<_>>(), lines);
}

#[test]
fn text_stays_text() {
    let picture = picture("</text>\n\x1b[2J\n&amp;\"\nmuch too long", "<b>\u{202e}\n");
    let shown = ["</text>", "\\x1b[2J", "&amp;\"", "much too…", "<b>\\u{202e}\\n", "<tour>"];

    let svg = picture.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    let terminal = picture.plain();
    for text in shown {
        assert!(texts.contains(&text), "{text} in {svg}");
        assert!(terminal.contains(text), "{text} in {terminal}");
    }
}

#[test]
fn a_diagonal_step_is_drawn_from_centre_to_centre() {
    // Round a diamond. The centres are at 46, 66 and 86 pixels.
    let picture = picture("", "15731");
    let svg = picture.svg();
    for step in ["M66 46l20 20", "M86 66l-20 20", "M66 86l-20 -20", "M46 66l20 -20"] {
        assert!(svg.contains(step), "{step} in {svg}");
    }
    assert_eq!(picture.plain(), "  0 1 2\n0 · ↘ ·\n1 ↗ · ↙\n2 · ↖ ·\n→ <tour>");
}

#[test]
fn an_edit_to_a_cells_text_is_a_change() {
    let changes = MazeChange::all(&board("a\nb\nc"), &board("a\nx"));
    let told: Vec<_> = changes[0].cells().map(|cell| changes[0].describe(cell)).collect();
    assert_eq!(told, ["row 0, column 1 is now `x`", "row 0, column 2 is now empty"]);
}
