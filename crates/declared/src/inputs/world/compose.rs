//! A random draft that is likely to keep the promises, and to put the rules in the way.

use puzzle_core::Rng;
use puzzle_core::grid::{Cell, Direction, Grid, Moves};
use puzzle_core::space::Terrain;

use super::draft::Draft;
use super::maker::Maker;
use super::roles::{of_any_scale, pick};
use super::slope;
use crate::expression::{Fact, Property, Side};
use crate::inputs::families::Pattern;
use crate::kinds::Kind;
use crate::rules::{Count, Domain, End, InputField};

/// Of letters that a set can hold, so that its states stay few.
const MAX_KEYS: usize = 6;
/// The tries to find a cell of some sort at random.
const MAX_PROBES: usize = 64;
const MAX_DENSE_CELLS: usize = 1 << 17;
const MAX_LISTED: u64 = 100_000;

struct Composer<'a> {
    maker: &'a Maker<'a>,
    rng: &'a mut Rng,
    draft: Draft,
    /// The cells that have no wall, feature or end yet.
    vacant: Grid,
}

/// `sides` are the levels, the rows and the columns. Of the pattern's walls, `kept_percent` stay.
pub fn compose(
    maker: &Maker,
    pattern: Pattern,
    sides: [usize; 3],
    kept_percent: usize,
    rng: &mut Rng,
) -> Draft {
    let (rules, [levels, rows, cols]) = (maker.rules, sides);
    let draft = Draft {
        levels,
        rows,
        cols,
        cells: vec![maker.roles.floor(0); levels * rows * cols],
        ends: Default::default(),
        headings: [InputField::StartHeading, InputField::GoalHeading]
            .map(|field| rules.has(field).then(|| pick(&Direction::FOUR, rng))),
        numbers: rules
            .numbers
            .iter()
            .map(|name| maker.any_number(name, rows * cols, rng))
            .collect(),
        budget: u64::MAX,
        lists: vec![Vec::new(); rules.lists.len()],
    };
    let mut composer =
        Composer { maker, rng, draft, vacant: Grid::from_fn(levels * rows, cols, |_| true) };
    composer.lay_floors();
    composer.raise_walls(pattern, kept_percent);
    composer.place_ends();
    composer.place_features();
    composer.fill_lists();
    composer.draft
}

impl Composer<'_> {
    fn lay_floors(&mut self) {
        let roles = &self.maker.roles;
        if roles.floor_count() > 1 {
            let rough_percent = pick(&[20, 60, 100, 100], self.rng);
            let last = roles.floor_count() - 1;
            let last = if self.rng.chance(40) {
                last
            } else {
                of_any_scale(1, last as u64, self.rng) as usize
            };
            for cell in &mut self.draft.cells {
                if self.rng.chance(rough_percent) {
                    *cell = roles.floor(self.rng.within(0..=last));
                }
            }
        }
    }

    /// What the border must be, if it cannot be floor.
    fn rim(&self) -> Option<u32> {
        let (allowed, roles) = (self.maker.rules.border?, &self.maker.roles);
        let is_allowed = |kind: &u32| allowed.has(*kind as Kind);
        let floors = || (0..roles.floor_count()).map(|index| roles.floor(index));
        let others = roles.walls.iter().chain(&roles.gates).copied().chain(floors());
        others.clone().find(is_allowed).filter(|_| !floors().all(|kind| is_allowed(&kind)))
    }

    fn raise_walls(&mut self, pattern: Pattern, kept_percent: usize) {
        let (roles, rim) = (&self.maker.roles, self.rim());
        let Draft { levels, rows, cols, .. } = self.draft;
        let margin = usize::from(rim.is_some() && rows > 2 && cols > 2);
        let inner = [rows - 2 * margin, cols - 2 * margin];
        let gate_percent = match (roles.walls.is_empty(), self.gates_for_walls()) {
            (_, gates) if gates.is_empty() => 0,
            (true, _) => 100,
            (false, _) => pick(&[0, 15, 60], self.rng),
        };
        let gates = self.gates_for_walls();
        let has_obstacles =
            self.maker.rules.has(InputField::Grid) && !(roles.walls.is_empty() && gates.is_empty());
        // With neither walls nor gates, a pattern is drawn in the highest floor.
        let has_pattern = has_obstacles || pattern != Pattern::Random;
        let densest = if gate_percent == 100 { (50, 80) } else { (35, 55) };
        let densities = [(0, 8), (10, 25), (20, 40), (30, 45), densest];
        // A large maze that is dense has no route, and is little work.
        let percents =
            pick(&densities[..if rows * cols > MAX_DENSE_CELLS { 2 } else { 5 }], self.rng);
        for level in 0..levels {
            let grid = pattern.grid(
                has_pattern.then_some(percents.0..=percents.1),
                self.rng,
                inner,
                rows.max(cols),
            );
            for index in 0..rows * cols {
                let (row, col) = (index / cols, index % cols);
                let cell = Cell::new(level * rows + row, col);
                let is_open =
                    grid.is_open(Cell::new(row.wrapping_sub(margin), col.wrapping_sub(margin)));
                let obstacle = match rim.filter(|_| self.draft.is_on_border(cell)) {
                    Some(rim) => rim,
                    None if is_open || !self.rng.chance(kept_percent) => continue,
                    None if self.rng.chance(gate_percent) => pick(&gates, self.rng),
                    None if has_obstacles => pick(&roles.walls, self.rng),
                    None => roles.floor(roles.floor_count() - 1),
                };
                self.draft.set(cell, obstacle);
                self.vacant.set(cell, false);
            }
        }
    }

    /// Doors of many letters would each need a key, so those are placed one by one.
    fn gates_for_walls(&self) -> Vec<u32> {
        let roles = &self.maker.roles;
        if roles.walls.is_empty() || roles.gates.len() <= 4 {
            roles.gates.clone()
        } else {
            Vec::new()
        }
    }

    fn any_cell(&mut self) -> Cell {
        self.draft.cell(self.rng.below(self.draft.cells.len()))
    }

    /// Vacant, unless few are.
    fn vacant_cell(&mut self) -> Cell {
        for _ in 0..MAX_PROBES {
            let cell = self.any_cell();
            if self.vacant.is_open(cell) {
                return cell;
            }
        }
        self.any_cell()
    }

    fn put(&mut self, cell: Cell, value: u32) {
        self.draft.set(cell, value);
        self.vacant.set(cell, false);
    }

    /// One of each. Where there may be more, they come with the features.
    fn place_ends(&mut self) {
        let rules = self.maker.rules;
        let ends = [rules.start, rules.goal];
        let depths = self.maker.compares_floors().then(|| self.rng.chance(70)) == Some(true);
        for (index, end) in ends.into_iter().enumerate() {
            let corner = end.corner(self.vacant.rows(), self.vacant.cols());
            let mut cell = corner.unwrap_or_else(|| self.vacant_cell());
            if index == 1 && depths {
                cell = corner.unwrap_or(self.lay_slope());
            }
            let mark = Vec::from_iter(end.kinds().iter());
            match end {
                End::Corner { .. } | End::Given if self.vacant.is_open(cell) => {
                    self.vacant.set(cell, false)
                }
                // Now and then an end is a wall, if the bounds let it be.
                End::Corner { .. } | End::Given if !self.rng.chance(5) => {
                    self.put(cell, self.maker.roles.floor(0))
                }
                _ if mark.is_empty() => {}
                _ => {
                    let mark = pick(&mark, self.rng);
                    if self.rim().is_some() && rules.border.is_some_and(|allowed| allowed.has(mark))
                    {
                        cell = self.gap_in_rim();
                    }
                    self.put(cell, mark.into());
                }
            }
            self.draft.ends[index] = cell;
        }
    }

    /// Not in a corner, where that can be helped.
    fn gap_in_rim(&mut self) -> Cell {
        let (inside, rows) = (self.vacant_cell(), self.draft.rows);
        let top = inside.row / rows * rows;
        let sides = [
            (top, inside.col),
            (top + rows - 1, inside.col),
            (inside.row, 0),
            (inside.row, self.draft.cols - 1),
        ];
        let (row, col) = pick(&sides, self.rng);
        Cell::new(row, col)
    }

    /// From the lowest floor at the start to the highest at the cell that it returns.
    fn lay_slope(&mut self) -> Cell {
        let (roles, start) = (&self.maker.roles, self.draft.ends[0]);
        let depths = slope::depths(&self.vacant, start, self.rng);
        let deepest = depths.iter().copied().max().unwrap_or(0).max(1);
        let floors = roles.floor_count().min(deepest.max(32));
        let top = self.rng.within(floors.min(deepest)..=deepest);
        for (cell, &depth) in
            self.draft.cells.iter_mut().zip(&depths).filter(|(_, depth)| **depth > 0)
        {
            let height =
                if depth <= top { depth * (floors - 1) / top } else { self.rng.below(floors) };
            *cell = roles.floor(height);
        }
        depths.iter().position(|&depth| depth == top).map_or(start, |index| self.draft.cell(index))
    }

    fn place_features(&mut self) {
        let (rules, roles) = (self.maker.rules, &self.maker.roles);
        let (mut values, way) = (self.letters(), self.plain_way());
        let room = (self.draft.cells.len() as u64 / 8).max(1);
        let mut tally = [0; 256];
        self.draft.cells.iter().for_each(|&kind| tally[usize::from(kind as Kind)] += 1);
        // A program may go through all the cells of a mark from each of them.
        let is_crowded = room > MAX_LISTED && self.rng.chance(60);
        values.truncate(if is_crowded { 3 } else { usize::MAX });
        for &(kind, count) in &roles.features {
            let symbol = &rules.symbols()[kind as usize];
            let is_letter = symbol.character().is_some_and(|mark| mark.is_ascii_alphabetic());
            let is_used = if is_letter && count.least() == 0 {
                values.contains(&symbol.value)
            } else {
                self.rng.chance(90)
            };
            let wanted = match count {
                Count::Pairs => 2 * u64::from(is_used),
                Count::Within(least, _) if !is_used => least,
                Count::Within(least, most) => {
                    let spare = (room / values.len().max(1) as u64).clamp(2, MAX_LISTED);
                    let least =
                        if is_crowded && symbol.portal.is_some() { MAX_LISTED } else { least };
                    of_any_scale(least.max(1), most.min(spare).max(least), self.rng).min(most)
                }
            };
            let present = tally[kind as usize];
            for placed in present
                ..wanted.min((self.draft.cells.len() as u64).min(MAX_LISTED.max(count.least())))
            {
                let on_way = (roles.gates.contains(&kind) && placed == 0 && !way.is_empty())
                    .then(|| pick(&way, self.rng));
                let cell = on_way
                    .filter(|&cell| self.vacant.is_open(cell))
                    .unwrap_or_else(|| self.vacant_cell());
                self.put(cell, kind);
            }
        }
    }

    /// The values of the letters to use, so that a door comes with its key.
    fn letters(&mut self) -> Vec<i64> {
        let rules = self.maker.rules;
        let optional = self.maker.roles.features.iter().filter(|(_, count)| count.least() == 0);
        let symbols = optional.map(|&(kind, _)| &rules.symbols()[kind as usize]);
        let letters =
            symbols.filter(|it| it.character().is_some_and(|mark| mark.is_ascii_alphabetic()));
        let mut values = Vec::from_iter(letters.map(|symbol| symbol.value));
        values.sort_unstable();
        values.dedup();
        let has_keys =
            rules.mechanics.variables.iter().any(|it| matches!(it.domain, Domain::Marks(_)));
        let most =
            (self.draft.cells.len() / 8 + 1).min(if has_keys { MAX_KEYS } else { usize::MAX });
        let count = self.rng.within(1..=most.min(values.len()).max(1));
        while values.len() > count {
            values.swap_remove(self.rng.below(values.len()));
        }
        values
    }

    /// The cells of a shortest route by plain steps, where there are gates to put on it.
    fn plain_way(&self) -> Vec<Cell> {
        let [start, goal] = self.draft.ends;
        if self.maker.roles.gates.is_empty() {
            return Vec::new();
        }
        let mut grid = self.vacant.clone();
        grid.set(start, true);
        grid.set(goal, true);
        let terrain =
            Terrain::new(grid, start, goal, Moves::new(Direction::FOUR.map(|way| (way, 1))));
        terrain.route().map_or(Vec::new(), |route| route.cells().collect())
    }

    fn fill_lists(&mut self) {
        for (index, list) in
            self.maker.rules.lists.iter().enumerate().filter(|(_, list)| list.mark.is_none())
        {
            let least = self.maker.bounds.nearest(&self.maker.rules.numbers[list.count], 0);
            let count =
                self.draft.numbers[list.count].min(self.draft.cells.len() as u64).max(least);
            self.draft.lists[index] = (0..count.min(MAX_LISTED)).map(|_| self.any_cell()).collect();
        }
    }
}

impl Maker<'_> {
    /// Whether a step depends on how the value of a floor stands to the last.
    fn compares_floors(&self) -> bool {
        let asks =
            |side| self.rules.mechanics.asks(|fact| *fact == Fact::Cell(side, Property::Value));
        self.roles.floor_count() > 3 && asks(Side::Entered) && asks(Side::Left)
    }
}
