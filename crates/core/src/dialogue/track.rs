//! Where a program went in a maze.

use crate::grid::{Cell, Direction, Grid};
use crate::host::{Spot, TrackRecord, TrackStep};

/// A replay ends here, since a program may run in circles for as long as it is let.
const MAX_STEPS: usize = 8000;

/// Records the way of something that moves by half cells. A *run* is one attempt at the goal.
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) record: TrackRecord,
    here: Spot,
    heading: Direction,
    run: Vec<Spot>,
}

impl Track {
    /// In the middle of `start`, facing up, in a maze of `rows` by `cols`.
    pub fn new(rows: usize, cols: usize, start: Cell) -> Self {
        let here = Spot::middle_of(start);
        let record = TrackRecord {
            start: here,
            steps: Vec::new(),
            is_cut: false,
            visited: Grid::from_fn(rows, cols, |cell| cell == start),
            best_run: Vec::new(),
        };
        Self { record, here, heading: Direction::Up, run: Vec::new() }
    }

    /// Turns on the spot.
    pub fn face(&mut self, heading: Direction) {
        self.heading = heading;
        self.note(TrackStep::Face(heading));
    }

    /// Goes ahead, to the next edge or middle of a cell.
    pub fn half_step(&mut self) {
        let from = self.here;
        self.here = from.next(self.heading);
        self.visit(from.cell_towards(self.here));
        if !self.run.is_empty() {
            self.run.push(self.here);
        }
        self.note(TrackStep::Ahead);
    }

    /// Counts `cell` as visited, as any that a step crosses is.
    pub fn visit(&mut self, cell: Cell) {
        if self.record.visited.contains(cell) {
            self.record.visited.set(cell, true);
        }
    }

    /// Is put back as it began.
    pub fn restart(&mut self) {
        (self.here, self.heading) = (self.record.start, Direction::Up);
        self.run.clear();
        self.note(TrackStep::Restart);
    }

    /// Begins a run here, and forgets the one under way.
    pub fn begin_run(&mut self) {
        self.run.clear();
        self.run.push(self.here);
    }

    /// Makes the run so far the best one.
    pub fn keep_run(&mut self) {
        self.record.best_run.clone_from(&self.run);
    }

    /// How many cells have been visited.
    pub fn cells_visited(&self) -> usize {
        let visited = &self.record.visited;
        visited.cells().filter(|&cell| visited.is_open(cell)).count()
    }

    fn note(&mut self, step: TrackStep) {
        if self.record.steps.len() < MAX_STEPS {
            self.record.steps.push(step);
        } else {
            self.record.is_cut = true;
        }
    }
}
