//! The cells in which a maze differs from an earlier version of it.

use std::collections::HashSet;

use puzzle_core::Numbering;
use puzzle_core::grid::Cell;
use puzzle_core::host::{Puzzle, Scene};

use super::model::{Picture, col_label, row_label};
use super::square::Square;
use super::writing::Writing;

/// Cells are matched by the numbers that an answer gives them, so a maze may grow or shrink.
pub struct MazeChange {
    old: Maze,
    new: Maze,
    /// Which of several tests it is, from 1.
    pub test: Option<usize>,
}

struct Maze {
    scene: Scene,
    goals: HashSet<Cell>,
}

impl Maze {
    fn of(puzzle: &Puzzle) -> Option<Self> {
        let scene = puzzle.scene()?;
        Some(Self { goals: scene.goals.iter().copied().collect(), scene })
    }

    fn square(&self, cell: Cell) -> Square {
        Square { is_goal: self.goals.contains(&cell), ..Square::bare(&self.scene, cell) }
    }

    fn size(&self) -> [usize; 2] {
        [self.scene.cells.rows(), self.scene.cells.cols()]
    }
}

impl MazeChange {
    /// One for each test that both versions have. Empty if the variant cannot be drawn.
    pub fn all(old: &Puzzle, new: &Puzzle) -> Vec<Self> {
        let (old, new) = (mazes(old), mazes(new));
        let has_several = old.len().max(new.len()) > 1;
        let mut changes = Vec::new();
        for (old, new) in old.into_iter().zip(new) {
            changes.push(Self { old, new, test: has_several.then_some(changes.len() + 1) });
        }
        changes
    }

    /// Rows and columns, old and new, if they differ.
    pub fn resize(&self) -> Option<[[usize; 2]; 2]> {
        Some([self.old.size(), self.new.size()]).filter(|[old, new]| old != new)
    }

    /// Those of the new maze, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.new.scene.cells.cells().filter(|&cell| {
            self.old_square(cell) != Some(self.new.square(cell)) || self.has_other_text(cell)
        })
    }

    fn has_other_text(&self, cell: Cell) -> bool {
        let old = self.old_cell(cell).and_then(|cell| self.old.scene.text(cell));
        old != self.new.scene.text(cell)
    }

    fn old_square(&self, cell: Cell) -> Option<Square> {
        Some(self.old.square(self.old_cell(cell)?))
    }

    fn old_cell(&self, mut cell: Cell) -> Option<Cell> {
        if self.new.scene.numbering == Numbering::FromBottomLeft {
            cell.row = (cell.row + self.old.size()[0]).checked_sub(self.new.size()[0])?;
        }
        self.old.scene.cells.contains(cell).then_some(cell)
    }

    /// "row 1, column 2 is now open", of one of [`Self::cells`].
    pub fn describe(&self, cell: Cell) -> String {
        let new = self.new.square(cell);
        let what = match self.old_square(cell) {
            None => "is new".to_owned(),
            Some(old) => {
                let mut changes = Vec::new();
                if old != new {
                    changes = square_changes(old, new);
                }
                if self.has_other_text(cell) {
                    changes.push(match self.new.scene.text(cell) {
                        Some(text) => format!("is now `{}`", Writing::given(text).text),
                        None => "is now empty".to_owned(),
                    });
                }
                changes.join(" and ")
            }
        };
        let Scene { numbering, levels, .. } = self.new.scene;
        let rows = self.new.size()[0] / levels;
        let row = row_label(numbering, rows, cell.row % rows);
        let level = match levels {
            1 => String::new(),
            _ => format!("level {}, ", col_label(numbering, cell.row / rows)),
        };
        format!("{level}row {row}, column {} {what}", col_label(numbering, cell.col))
    }

    /// The new maze, around its first changed cell.
    pub fn picture(&self) -> Picture {
        let focus = self.cells().next();
        let mut picture = Picture::of_maze(&self.new.scene, &[], focus, Picture::IN_REPORTS);
        picture.test = self.test;
        self.mark(&mut picture);
        picture
    }

    /// Marks the changed cells on a picture of the new maze, if it is of this test.
    pub fn mark(&self, picture: &mut Picture) {
        if picture.test.unwrap_or(1) != self.test.unwrap_or(1) {
            return;
        }
        for cell in self.cells() {
            if let Some(index) = picture.index(cell) {
                picture.squares[index].is_changed = true;
            }
        }
    }
}

fn square_changes(old: Square, new: Square) -> Vec<String> {
    let mut changes = Vec::new();
    if old.is_open != new.is_open {
        changes.push(if new.is_open { "is now open" } else { "is now a wall" }.to_owned());
    }
    if old.is_start != new.is_start {
        changes.push(role(new.is_start, "the start"));
    }
    if old.is_goal != new.is_goal {
        changes.push(role(new.is_goal, "a goal"));
    }
    // Any of those can change the cost and the walls, which is then no news.
    if changes.is_empty() {
        changes.push(match (old.cost, new.cost) {
            (Some(old), Some(new)) if old != new => format!("costs {new}, not {old}"),
            _ if old.walls != new.walls => "has other walls".to_owned(),
            _ => "has another cost".to_owned(),
        });
    }
    changes
}

fn role(has_it_now: bool, role: &str) -> String {
    format!("is {} {role}", if has_it_now { "now" } else { "no longer" })
}

fn mazes(puzzle: &Puzzle) -> Vec<Maze> {
    let parts = puzzle.parts("");
    if parts.is_empty() {
        return Vec::from_iter(Maze::of(puzzle));
    }
    parts.iter().map_while(|part| Maze::of(&part.puzzle)).collect()
}
