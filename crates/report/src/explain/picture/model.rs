//! What a picture shows, whatever it is drawn with.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use puzzle_base::text::Inert;
use puzzle_core::grid::Cell;
use puzzle_core::host::{Puzzle, Scene, Spot};
use puzzle_core::{Numbering, Rejection};
use puzzle_course::answer::{side_by_side, test_to_blame};

use super::legs::Note;
use super::shading::Shading;
use super::square::Square;
use super::writing::Writing;

#[derive(Debug)]
pub struct Picture {
    /// What the variant calls an answer.
    pub answer_name: &'static str,
    /// Whether it has no start, and so is no maze.
    pub(super) is_board: bool,
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
    /// Of one level.
    pub(super) maze_rows: usize,
    pub(super) maze_cols: usize,
    pub(super) levels: usize,
    pub(super) numbering: Numbering,
    /// For a start, and for a goal if there is one.
    pub(super) end_marks: (Inert, Option<Inert>),
    pub(super) shading: Option<Shading>,
    /// Whether walls stand between cells, rather than fill them.
    pub(super) has_thin_walls: bool,
    /// The width of the widest cost or text. `None` if it has neither.
    pub(super) content_width: Option<usize>,
    /// The text in the window's cells.
    pub(super) writings: HashMap<Cell, Writing>,
    /// What the answer is called whose entries are drawn.
    pub(super) entries_name: Option<Inert>,
    /// Which of several tests it shows, from 1.
    pub(super) test: Option<usize>,
    /// The window, row by row.
    pub(super) squares: Vec<Square>,
    /// What the main route and the other one are called, where they are drawn.
    pub(super) route_names: [Option<Inert>; 2],
    /// For each of them, from where to where it jumps.
    pub(super) jumps: [BTreeSet<[Cell; 2]>; 2],
    pub(super) notes: Vec<Note>,
    pub(super) notes_left_out: usize,
    /// Where the first bad step lands, or where it sets out if it lands outside the maze.
    pub(super) bad_step: Option<BadStep>,
    /// Only of a dialogue.
    pub trail: Option<Trail>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BadStep {
    /// `None` for a wrong entry.
    number: Option<usize>,
    pub(super) cell: Cell,
}

impl BadStep {
    pub(super) fn name(self) -> String {
        self.number.map_or("first wrong cell".to_owned(), |number| format!("bad step {number}"))
    }
}

/// What a picture of a dialogue has beside its squares.
#[derive(Debug)]
pub struct Trail {
    /// Finer than the cells that it crosses, since it may cut their corners.
    pub(super) best_run: Vec<Spot>,
    pub start: Spot,
    /// As an exploration spells them.
    pub steps: String,
    pub is_cut: bool,
}

/// Indices of the two routes. The main one is drawn on top.
pub(super) const MAIN: usize = 0;
pub(super) const OTHER: usize = 1;

/// An output to draw.
#[derive(Clone, Copy)]
struct Route<'a> {
    /// What the legend calls it.
    name: &'a str,
    output: &'a str,
    /// It is drawn up to this step, since what follows an illegal one means nothing.
    first_bad_step: Option<usize>,
    first_wrong_cell: Option<Cell>,
}

impl<'a> Route<'a> {
    fn new(puzzle: &Puzzle, name: &'a str, output: &'a str) -> Self {
        let rejection = puzzle.check(output).and_then(Result::err);
        let first_bad_step = rejection.as_ref().and_then(Rejection::step);
        let first_wrong_cell = rejection.as_ref().and_then(Rejection::cell);
        Self { name, output, first_bad_step, first_wrong_cell }
    }

    fn cells(self, puzzle: &'a Puzzle) -> impl Iterator<Item = Cell> {
        puzzle.trace(self.output).take(self.first_bad_step.map_or(usize::MAX, |step| step + 1))
    }

    fn bad_step(self, puzzle: &'a Puzzle, scene: &Scene) -> Option<BadStep> {
        if let Some(cell) = self.first_wrong_cell {
            return Some(BadStep { number: None, cell });
        }
        let number = Some(self.first_bad_step?);
        let cell = self.cells(puzzle).filter(|&cell| scene.cells.contains(cell)).last()?;
        Some(BadStep { number, cell })
    }
}

impl Picture {
    /// The side of the window in reports, in cells. It fits a terminal of 80 columns.
    pub const IN_REPORTS: usize = 32;

    /// Of several tests, it shows the first.
    pub fn of_answer(puzzle: &Puzzle, answer: &str, side: usize) -> Option<Self> {
        match puzzle.parts(answer).first() {
            Some(part) => Some(Self::of_one_answer(&part.puzzle, part.output, side)?.of_test(1)),
            None => Self::of_one_answer(puzzle, answer, side),
        }
    }

    fn of_one_answer(puzzle: &Puzzle, answer: &str, side: usize) -> Option<Self> {
        let scene = puzzle.scene()?;
        let route = Route::new(puzzle, puzzle.answer_kind().name, answer);
        Some(Self::new(puzzle, &scene, &[route], side))
    }

    pub fn of_change(puzzle: &Puzzle, old: &str, new: &str) -> Option<Self> {
        let scene = puzzle.scene()?;
        let routes = [Route::new(puzzle, "new", new), Route::new(puzzle, "old", old)];
        let mut picture = Self::new(puzzle, &scene, &routes, Self::IN_REPORTS);
        picture.mark_changed_entries(puzzle, old, new);
        Some(picture)
    }

    /// A cell has room for one entry, so where two answers differ it is marked.
    fn mark_changed_entries(&mut self, puzzle: &Puzzle, old: &str, new: &str) {
        let [old, new] =
            [old, new].map(|output| HashMap::<_, _>::from_iter(puzzle.entries(output)));
        if old.is_empty() || new.is_empty() {
            return;
        }
        for cell in old.keys().chain(new.keys()) {
            if let Some(index) = self.index(*cell) {
                self.squares[index].is_changed = old.get(cell) != new.get(cell);
            }
        }
    }

    /// Of several tests, it shows the one to blame, or else the first whose text is not `best`'s.
    /// The legend calls `output` by `name`.
    pub fn of_mistake(puzzle: &Puzzle, name: &str, output: &str, best: &str) -> Option<Self> {
        let test = match test_to_blame(puzzle, output, best) {
            Some((test, _)) => Some(test),
            None => side_by_side(puzzle, output, best)
                .into_iter()
                .min_by_key(|test| test.first.trim() == test.second.trim()),
        };
        let Some(test) = test else { return Self::of_one_mistake(puzzle, name, output, best) };
        Some(
            Self::of_one_mistake(&test.puzzle, name, test.first, test.second)?.of_test(test.number),
        )
    }

    fn of_one_mistake(puzzle: &Puzzle, name: &str, output: &str, best: &str) -> Option<Self> {
        let scene = puzzle.scene()?;
        let best_name = format!("a best {}", puzzle.answer_kind().name);
        let routes = [Route::new(puzzle, name, output), Route::new(puzzle, &best_name, best)];
        Some(Self::new(puzzle, &scene, &routes, Self::IN_REPORTS))
    }

    pub fn has_answer(&self) -> bool {
        self.entries_name.is_some() || self.route_names.iter().any(Option::is_some)
    }

    /// Says in its caption which of several tests this is.
    #[must_use]
    pub fn of_test(self, number: usize) -> Self {
        Self { test: Some(number), ..self }
    }

    /// The window is on the first bad step, else where the routes part, else on the start.
    fn new(puzzle: &Puzzle, scene: &Scene, routes: &[Route], side: usize) -> Self {
        let bad_step = routes.iter().find_map(|route| route.bad_step(puzzle, scene));
        let focus = match (bad_step, routes) {
            (Some(bad), _) => Some(bad.cell),
            (None, [main, other]) => parting_step(puzzle, main.output, other.output)
                .and_then(|step| puzzle.trace(main.output).nth(step)),
            (None, _) => None,
        };
        let (mut entries, mut entries_name) = (Vec::new(), None);
        // Those of the first answer that has any.
        for route in routes {
            entries = puzzle.entries(route.output);
            if !entries.is_empty() {
                entries_name = Some(Inert::line(route.name));
                break;
            }
        }
        let mut picture = Self::of_maze(scene, &entries, focus, side);
        picture.answer_name = puzzle.answer_kind().name;
        picture.entries_name = entries_name;
        picture.bad_step = bad_step;
        for (role, route) in routes.iter().enumerate() {
            picture.add_route(role, route.name, route.cells(puzzle), &puzzle.legs(route.output));
        }
        picture
    }

    /// Without a `focus`, the window is on the start, or else at the top left.
    pub(super) fn of_maze(
        scene: &Scene,
        entries: &[(Cell, String)],
        focus: Option<Cell>,
        side: usize,
    ) -> Self {
        let focus = focus.or(scene.starts.first().copied()).unwrap_or(Cell::new(0, 0));
        let has_thin_walls = scene.passages.is_some();
        let writings = writings(scene, entries);
        let highest_cost = scene.costs.iter().flatten().max();
        let highest_shade = scene.shades.iter().flat_map(|it| it.numbers.iter().flatten()).max();
        let digits = highest_cost.max(highest_shade).map(|number| number.to_string().len());
        let marks = scene.marks.iter().flat_map(|marks| &marks.texts).filter(|it| !it.is_empty());
        let widths = marks.map(|mark| Writing::given(mark).width());
        let widths = widths.chain(writings.values().map(Writing::width)).map(|width| width.max(1));
        let content_width = widths.chain(digits).max();
        let [start_mark, goal_mark] = scene.end_marks.map(Inert::line);
        // Wider cells leave room for fewer.
        let side = (side * 2 / cell_width(has_thin_walls, content_width)).max(1);
        let (maze_rows, maze_cols) = (scene.cells.rows(), scene.cells.cols());
        let mut picture = Self {
            answer_name: "answer",
            is_board: scene.starts.is_empty(),
            rows: window(focus.row, side, maze_rows),
            cols: window(focus.col, side, maze_cols),
            maze_rows: maze_rows / scene.levels,
            maze_cols,
            levels: scene.levels,
            numbering: scene.numbering,
            end_marks: (start_mark, (!scene.goals.is_empty()).then_some(goal_mark)),
            shading: None,
            has_thin_walls,
            content_width,
            writings: HashMap::new(),
            entries_name: None,
            test: None,
            squares: Vec::new(),
            route_names: [None, None],
            jumps: Default::default(),
            notes: Vec::new(),
            notes_left_out: 0,
            bad_step: None,
            trail: None,
        };
        picture.squares = picture.cells().map(|cell| Square::bare(scene, cell)).collect();
        picture.writings =
            writings.into_iter().filter(|&(cell, _)| picture.index(cell).is_some()).collect();
        picture.shading = Shading::of(scene, picture.cells());
        for cell in Vec::from_iter(picture.cells()) {
            if let Some(text) = scene.text(cell) {
                picture.writings.entry(cell).or_insert_with(|| Writing::given(text));
            }
        }
        for &goal in &scene.goals {
            if let Some(index) = picture.index(goal) {
                picture.squares[index].is_goal = true;
            }
        }
        picture
    }

    /// Says what is shown, unless it is the whole input.
    pub(super) fn caption(&self) -> Option<String> {
        match (self.test, self.crop_note()) {
            (Some(test), Some(note)) => Some(format!("test {test}, {note}")),
            (Some(test), None) => Some(format!("test {test}")),
            (None, note) => note,
        }
    }

    /// Says what part of the maze is shown, unless it is all of it.
    pub fn crop_note(&self) -> Option<String> {
        if self.rows.len() == self.maze_rows * self.levels && self.cols.len() == self.maze_cols {
            return None;
        }
        // Rows may be numbered from the bottom.
        let (top, bottom) = (self.row_label(self.rows.start), self.row_label(self.rows.end - 1));
        let (first, last) = (top.min(bottom), top.max(bottom));
        let (left, right) = (self.col_label(self.cols.start), self.col_label(self.cols.end - 1));
        if let [Some(upper), Some(lower)] =
            [self.rows.start, self.rows.end - 1].map(|row| self.level_name(row))
        {
            let Self { levels, maze_rows, maze_cols, .. } = self;
            return Some(format!(
                "cropped from {upper}, row {top}, to {lower}, row {bottom}, and to columns \
                 {left}–{right} of a {levels}×{maze_rows}×{maze_cols} maze"
            ));
        }
        Some(format!(
            "cropped to rows {first}–{last} and columns {left}–{right} of a {}×{} {}",
            self.maze_rows,
            self.maze_cols,
            self.subject()
        ))
    }

    pub(super) fn subject(&self) -> &'static str {
        if self.is_board { "board" } else { "maze" }
    }

    pub(super) fn has_changes(&self) -> bool {
        self.squares.iter().any(|square| square.is_changed)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)))
    }

    pub(super) fn index(&self, Cell { row, col }: Cell) -> Option<usize> {
        (self.rows.contains(&row) && self.cols.contains(&col))
            .then(|| (row - self.rows.start) * self.cols.len() + col - self.cols.start)
    }

    pub(super) fn square(&self, cell: Cell) -> Square {
        self.index(cell).map(|index| self.squares[index]).unwrap_or_default()
    }

    pub(super) fn row_label(&self, row: usize) -> usize {
        row_label(self.numbering, self.maze_rows, row % self.maze_rows)
    }

    /// `None` unless there are several.
    pub(super) fn level_name(&self, row: usize) -> Option<String> {
        (self.levels > 1).then(|| format!("level {}", self.col_label(row / self.maze_rows)))
    }

    /// The window's rows, level by level.
    pub(super) fn bands(&self) -> impl Iterator<Item = Range<usize>> {
        let (Range { start, end }, rows) = (self.rows.clone(), self.maze_rows);
        (start / rows..end.div_ceil(rows))
            .map(move |level| start.max(level * rows)..end.min((level + 1) * rows))
    }

    /// Its shade, or else its cost.
    pub(super) fn number(&self, cell: Cell) -> Option<u32> {
        let index = self.index(cell)?;
        self.shading.as_ref().map_or(self.squares[index].cost, |shading| shading.number(index))
    }

    pub(super) fn tint(&self, cell: Cell) -> Option<usize> {
        self.shading.as_ref()?.tint(self.index(cell)?)
    }

    pub(super) fn col_label(&self, col: usize) -> usize {
        col_label(self.numbering, col)
    }
}

/// An entry hides the scene's own text, unless it only repeats it.
fn writings(scene: &Scene, entries: &[(Cell, String)]) -> HashMap<Cell, Writing> {
    let mut writings = HashMap::new();
    for (&cell, text) in &scene.texts {
        writings.insert(cell, Writing::given(text));
    }
    for (cell, text) in entries {
        if scene.cells.contains(*cell) && scene.texts.get(cell) != Some(text) {
            writings.insert(*cell, Writing::entry(text));
        }
    }
    writings
}

pub(super) fn row_label(numbering: Numbering, maze_rows: usize, row: usize) -> usize {
    match numbering {
        Numbering::FromBottomLeft => maze_rows - 1 - row,
        _ => col_label(numbering, row),
    }
}

pub(super) fn col_label(numbering: Numbering, col: usize) -> usize {
    col + usize::from(numbering == Numbering::FromOne)
}

/// In characters: a mark, any cost or text and a gap, and a thin wall with its own gap.
pub(super) fn cell_width(has_thin_walls: bool, content_width: Option<usize>) -> usize {
    2 + content_width.unwrap_or(0) + if has_thin_walls { 2 } else { 0 }
}

/// Up to `side` of `length` rows or columns, with `focus` as near the middle as the edges allow.
fn window(focus: usize, side: usize, length: usize) -> Range<usize> {
    let start = focus.saturating_sub(side / 2).min(length.saturating_sub(side));
    start..length.min(start + side)
}

/// The first step at which two routes go to different cells.
pub fn parting_step(puzzle: &Puzzle, first: &str, second: &str) -> Option<usize> {
    puzzle.trace(first).zip(puzzle.trace(second)).position(|(first, second)| first != second)
}
