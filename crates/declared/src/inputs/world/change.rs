//! Small changes to a maze, after which it is still an input: random ones, and those that simplify.

use puzzle_core::Rng;
use puzzle_core::grid::{Cell, Direction, Edit, Grid};

use super::draft::Draft;
use super::maker::Maker;
use super::roles::pick;
use crate::maze::Maze;
use crate::rules::{Count, InputField};

impl<'a> Maker<'a> {
    pub fn mutate(&self, maze: &Maze, rng: &mut Rng) -> Option<Maze> {
        let mut draft = Draft::of(self.rules, maze);
        if let Some(enlarged) = self.enlarged(&draft, rng) {
            return Some(self.admitted(&enlarged)?.maze);
        }
        let [one, other] = [0; 2].map(|_| rng.below(draft.cells.len()));
        let nudged = |number: u64, rng: &mut Rng| {
            if rng.chance(50) { number.saturating_add(1) } else { number.saturating_sub(1) }
        };
        // A mark in the border stays there.
        let is_fixed = |index| self.rules.border.is_some() && draft.is_on_border(draft.cell(index));
        match rng.below(12) {
            0 if !draft.numbers.is_empty() => {
                let index = rng.below(draft.numbers.len());
                draft.numbers[index] = nudged(draft.numbers[index], rng);
            }
            1 if self.rules.has(InputField::Budget) => draft.budget = nudged(draft.budget, rng),
            2 => {
                let end = rng.below(2);
                draft.ends[end] = draft.cell(one);
                draft.headings[end] = draft.headings[end].map(|_| pick(&Direction::FOUR, rng));
            }
            3..=5 if !is_fixed(one) && !is_fixed(other) => {
                // Mostly a feature moves, which a random cell would seldom be.
                let features = (0..draft.cells.len())
                    .filter(|&index| !is_fixed(index) && self.is_feature(draft.cells[index]));
                let features = Vec::from_iter(features.chain([one]));
                draft.cells.swap(pick(&features, rng), other);
            }
            6 | 7 => {
                let edit =
                    Edit::random(rng, draft.rows, draft.cols, self.rules.has(InputField::Size));
                draft = edited(&draft, &edit);
            }
            _ => draft.cells[one] = self.roles.any(rng),
        }
        Some(self.admitted(&draft)?.maze)
    }

    /// `None` if it is large enough.
    fn enlarged(&self, draft: &Draft, rng: &mut Rng) -> Option<Draft> {
        let level = Grid::from_fn(draft.rows, draft.cols, |cell| {
            !self.roles.walls.contains(&draft.at(cell))
        });
        let edit = Edit::enlarging(&level, &self.bounds, rng, self.rules.has(InputField::Size))?;
        let mut large = edited(draft, &edit);
        for index in 0..large.cells.len() {
            let cell = Cell::new(large.cell(index).row % large.rows, large.cell(index).col);
            let is_counted =
                |&(kind, count): &(u32, Count)| kind == large.cells[index] && count != Count::ANY;
            if edit.cell(edit.origin(cell)) != cell && self.roles.features.iter().any(is_counted) {
                large.cells[index] = self.roles.floor(0);
            }
        }
        Some(large)
    }

    fn is_feature(&self, value: u32) -> bool {
        self.roles.features.iter().any(|&(kind, _)| kind == value)
    }

    /// Each has fewer cells, fewer that are not plain floor, a shorter list or a smaller number.
    pub fn simpler(self, maze: &Maze) -> impl Iterator<Item = Maze> + use<'a> {
        let (draft, floor) = (Draft::of(self.rules, maze), self.roles.floor(0));
        let level = one_level(&draft);
        let cuts: Box<dyn Iterator<Item = Edit>> = match self.rules.has(InputField::Size) {
            true => Box::new(Edit::square_cuts(&level)),
            false => Box::new(Edit::cuts(&level)),
        };
        let mut changes =
            Vec::from_iter((0..draft.levels).filter(|_| draft.levels > 1).map(Change::DropLevel));
        let kinds = self
            .roles
            .features
            .iter()
            .filter(|(kind, count)| count.least() == 0 && draft.cells.contains(kind));
        changes.extend(
            kinds
                .filter(|(_, count)| *count != Count::Within(0, 1))
                .map(|&(kind, _)| Change::DropKind(kind)),
        );
        for (list, cells) in draft.lists.iter().enumerate() {
            changes.extend((0..cells.len()).map(|index| Change::DropItem(list, index)));
        }
        let own = self.rules.numbers.iter().zip(&draft.numbers).enumerate();
        let own = own.filter(|(index, _)| self.rules.lists.iter().all(|list| list.count != *index));
        let numbers = own.map(|(index, (name, &value))| (Some(index), name.as_str(), value));
        for (index, name, value) in numbers.chain(self.rules.has(InputField::Budget).then_some((
            None,
            "budget",
            draft.budget,
        ))) {
            let least = self.bounds.nearest(name, 0);
            let mut lower = vec![least, least.midpoint(value), value.saturating_sub(1)];
            lower.dedup();
            changes.extend(
                lower.into_iter().filter(|&it| it < value).map(|it| Change::Lower(index, it)),
            );
        }
        let all =
            cuts.map(Change::Cut).chain(changes).chain((0..draft.cells.len()).map(Change::Clear));
        all.filter_map(move |change| Some(self.admitted(&change.applied(&draft, floor)?)?.maze))
    }
}

enum Change {
    Cut(Edit),
    DropLevel(usize),
    /// All its cells become floor, as both of a pair of portals must.
    DropKind(u32),
    DropItem(usize, usize),
    /// One of the input's numbers, or else the budget.
    Lower(Option<usize>, u64),
    /// This cell becomes floor.
    Clear(usize),
}

impl Change {
    fn applied(self, draft: &Draft, floor: u32) -> Option<Draft> {
        if matches!(self, Self::Clear(index) if draft.cells[index] == floor) {
            return None;
        }
        let mut changed = draft.clone();
        match self {
            Self::Cut(edit) => changed = edited(draft, &edit),
            Self::DropLevel(level) => {
                let cells = draft.rows * draft.cols;
                changed.levels -= 1;
                changed.cells.drain(level * cells..(level + 1) * cells);
                for cell in changed.ends.iter_mut().chain(changed.lists.iter_mut().flatten()) {
                    cell.row -= if cell.row / draft.rows >= level.max(1) { draft.rows } else { 0 };
                }
            }
            Self::DropKind(kind) => {
                changed.cells.iter_mut().filter(|it| **it == kind).for_each(|it| *it = floor)
            }
            Self::DropItem(list, index) => drop(changed.lists[list].remove(index)),
            Self::Lower(Some(index), value) => changed.numbers[index] = value,
            Self::Lower(None, value) => changed.budget = value,
            Self::Clear(index) => changed.cells[index] = floor,
        }
        Some(changed)
    }
}

fn one_level(draft: &Draft) -> Grid {
    Grid::from_fn(draft.rows, draft.cols, |_| true)
}

/// With the rows and columns of each level cut or stretched as `edit` says.
fn edited(draft: &Draft, edit: &Edit) -> Draft {
    let level = edit.grid(&one_level(draft));
    let (rows, cols) = (level.rows(), level.cols());
    let mut cells = Vec::with_capacity(draft.levels * rows * cols);
    for top in (0..draft.levels).map(|level| level * draft.rows) {
        let origins = level.cells().map(|cell| edit.origin(cell));
        cells.extend(origins.map(|Cell { row, col }| draft.at(Cell::new(top + row, col))));
    }
    let moved = |cell: &Cell| {
        let Cell { row, col } = edit.cell(Cell::new(cell.row % draft.rows, cell.col));
        Cell::new(cell.row / draft.rows * rows + row, col)
    };
    let lists = draft.lists.iter().map(|list| list.iter().map(moved).collect()).collect();
    Draft { rows, cols, cells, ends: draft.ends.each_ref().map(moved), lists, ..draft.clone() }
}
