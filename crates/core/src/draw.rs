//! The ability to be drawn.

use std::collections::HashMap;
use std::iter;

use crate::grid::{Cell, Grid};
use crate::host::{self, Leg, Marks, Plugin, Puzzle, Shades};
use crate::{Numbering, Problem, VariantBuilder};

/// Describes a puzzle as a picture. The grader renders it, in the terminal or as SVG.
pub trait Draw: Problem {
    /// The puzzle without any answer.
    fn scene(instance: &Self::Instance) -> Scene;

    /// The cells that `output` visits, the start included, for as long as it can be read.
    ///
    /// The output may be anyone's, so it may jump or go through walls.
    fn trace(_instance: &Self::Instance, _output: &str) -> impl Iterator<Item = Cell> {
        iter::empty()
    }

    /// Those steps of the [trace](Self::trace) that do more than go to a neighbour, in order.
    #[doc(hidden)]
    fn legs(_instance: &Self::Instance, _output: &str) -> Vec<Leg> {
        Vec::new()
    }

    /// The text that `output` writes into cells, for as long as it can be read. It too may be
    /// anyone's.
    fn entries(_instance: &Self::Instance, _output: &str) -> Vec<(Cell, String)> {
        Vec::new()
    }

    /// Why there is no route. Asked only when there is none. A maze must say; a board need not.
    fn why_no_route(_instance: &Self::Instance) -> String {
        String::new()
    }
}

/// A maze with its start and goals, or a board with neither. Row 0 is at the top.
#[derive(Clone, Debug)]
pub struct Scene(pub(crate) host::Scene);

impl Scene {
    /// A maze whose walls are whole cells. A route may end on any of the `goals`.
    pub fn new(cells: Grid, start: Cell, goals: Vec<Cell>, numbering: Numbering) -> Self {
        Self::of_maze(cells, vec![start], goals, numbering)
    }

    /// Like [`Self::new`], with any number of `starts`.
    pub fn of_maze(
        cells: Grid,
        mut starts: Vec<Cell>,
        goals: Vec<Cell>,
        numbering: Numbering,
    ) -> Self {
        starts.sort_unstable();
        Self(host::Scene {
            cells,
            passages: None,
            costs: None,
            texts: HashMap::new(),
            marks: None,
            shades: None,
            starts,
            goals,
            end_marks: ['S', 'G'],
            levels: 1,
            numbering,
        })
    }

    /// Open cells, with no start and no goal.
    pub fn board(rows: usize, cols: usize, numbering: Numbering) -> Self {
        Self::of_maze(Grid::from_fn(rows, cols, |_| true), Vec::new(), Vec::new(), numbering)
    }

    /// Writes in each open cell for which `text` gives some, in place of its cost. A picture shows
    /// the first 8 characters.
    #[must_use]
    pub fn with_text(mut self, text: impl Fn(Cell) -> Option<String>) -> Self {
        let host::Scene { cells, texts, .. } = &mut self.0;
        for cell in cells.cells().filter(|&cell| cells.is_open(cell)) {
            texts.extend(text(cell).map(|text| (cell, text)));
        }
        self
    }

    /// Shows the starts and the goals by these characters, and not by `S` and `G`.
    #[must_use]
    pub fn with_end_marks(self, start: char, goal: char) -> Self {
        Self(host::Scene { end_marks: [start, goal], ..self.0 })
    }

    /// Parts the rows into `levels` of one height.
    #[must_use]
    pub fn with_levels(self, levels: usize) -> Self {
        Self(host::Scene { levels, ..self.0 })
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_marks(self, marks: Marks) -> Self {
        Self(host::Scene { marks: Some(marks), ..self.0 })
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_shades(self, shades: Shades) -> Self {
        Self(host::Scene { shades: Some(shades), ..self.0 })
    }

    /// Adds walls between cells. A cell that is open in `right` has no wall on its right.
    #[must_use]
    pub fn with_passages(self, right: Grid, down: Grid) -> Self {
        Self(host::Scene { passages: Some([right, down]), ..self.0 })
    }

    /// Shows what it costs to enter each open cell. `cost` is not asked about walls.
    #[must_use]
    pub fn with_costs(self, cost: impl Fn(Cell) -> u32) -> Self {
        let cells = &self.0.cells;
        let mut costs = Vec::with_capacity(cells.rows() * cells.cols());
        for row in 0..cells.rows() {
            for col in 0..cells.cols() {
                let cell = Cell::new(row, col);
                costs.push(if cells.is_open(cell) { cost(cell) } else { 0 });
            }
        }
        Self(host::Scene { costs: Some(costs), ..self.0 })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ability {
    scene: fn(&Puzzle) -> Scene,
    trace: for<'a> fn(&'a Puzzle, &'a str) -> Box<dyn Iterator<Item = Cell> + 'a>,
    legs: fn(&Puzzle, &str) -> Vec<Leg>,
    entries: fn(&Puzzle, &str) -> Vec<(Cell, String)>,
    why_no_route: fn(&Puzzle) -> String,
}

impl<P: Draw> VariantBuilder<P> {
    /// Adds [`Draw`].
    pub fn with_draw(mut self) -> Self {
        self.abilities.draw = Some(Ability {
            scene: |puzzle| P::scene(puzzle.instance::<P>()),
            trace: |puzzle, output| Box::new(P::trace(puzzle.instance::<P>(), output)),
            legs: |puzzle, output| P::legs(puzzle.instance::<P>(), output),
            entries: |puzzle, output| P::entries(puzzle.instance::<P>(), output),
            why_no_route: |puzzle| P::why_no_route(puzzle.instance::<P>()),
        });
        self
    }
}

impl Plugin {
    /// Whether it has [`Draw`].
    pub fn draws(&self) -> bool {
        self.abilities.draw.is_some()
    }
}

impl Puzzle {
    /// [`Draw::scene`].
    pub fn scene(&self) -> Option<host::Scene> {
        Some((self.abilities.draw?.scene)(self).0)
    }

    /// [`Draw::trace`].
    pub fn trace<'a>(&'a self, output: &'a str) -> impl Iterator<Item = Cell> + 'a {
        self.abilities.draw.map(|draw| (draw.trace)(self, output)).into_iter().flatten()
    }

    /// [`Draw::legs`].
    pub fn legs(&self, output: &str) -> Vec<Leg> {
        self.abilities.draw.map(|draw| (draw.legs)(self, output)).unwrap_or_default()
    }

    /// [`Draw::entries`].
    pub fn entries(&self, output: &str) -> Vec<(Cell, String)> {
        self.abilities.draw.map(|draw| (draw.entries)(self, output)).unwrap_or_default()
    }

    /// [`Draw::why_no_route`].
    pub fn why_no_route(&self) -> Option<String> {
        Some((self.abilities.draw?.why_no_route)(self))
    }
}
