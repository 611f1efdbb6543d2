//! Lays a route on a picture: its steps, its jumps, and notes on what else happens along it.

use puzzle_base::text::{Inert, clip};
use puzzle_core::grid::{Cell, Direction};
use puzzle_core::host::Leg;

use super::model::{MAIN, Picture};

const MAX_NOTES: usize = 12;
const NOTE_CHARS: usize = 72;

/// What happens in one step of the main route.
#[derive(Debug)]
pub struct Note {
    pub step: usize,
    /// Where the step ends.
    pub cell: Cell,
    pub words: Inert,
    pub changes_state: bool,
}

impl Picture {
    /// `cells` has the start, and then where each step ends.
    pub(super) fn add_route(
        &mut self,
        role: usize,
        name: &str,
        mut cells: impl Iterator<Item = Cell>,
        legs: &[Leg],
    ) {
        // Only a route that has cells gets into the legend.
        let Some(mut here) = cells.next() else { return };
        self.route_names[role] = Some(Inert::line(name));
        self.enter(role, here);
        let mut legs = legs.iter().peekable();
        for (step, end) in (1..).zip(cells) {
            let leg = legs.next_if(|leg| leg.step == step);
            for &next in leg.iter().flat_map(|leg| &leg.passes).chain([&end]) {
                match (Direction::between(here, next), self.index(here)) {
                    _ if next == here => continue,
                    (Some(side), Some(index)) => {
                        self.squares[index].exits[role].get_or_insert_default().add(side);
                    }
                    (None, _) if leg.is_some() => self.add_jump(role, [here, next]),
                    _ => {}
                }
                self.enter(role, next);
                here = next;
            }
            if let Some(leg) = leg.filter(|leg| role == MAIN && !leg.words.is_empty()) {
                self.add_note(leg, end);
            }
        }
    }

    fn enter(&mut self, role: usize, cell: Cell) {
        let Some(index) = self.index(cell) else { return };
        let square = &mut self.squares[index];
        square.is_passed_again |= role == MAIN && square.exits[role].is_some();
        square.exits[role].get_or_insert_default();
    }

    fn add_jump(&mut self, role: usize, ends: [Cell; 2]) {
        if ends.iter().any(|&end| self.index(end).is_some()) {
            self.jumps[role].insert(ends);
        }
    }

    fn add_note(&mut self, leg: &Leg, cell: Cell) {
        let Some(index) = self.index(cell) else { return };
        self.squares[index].changes_state |= leg.changes_state;
        if self.notes.len() == MAX_NOTES {
            self.notes_left_out += 1;
        } else {
            let words = Inert::line(clip(&leg.words, NOTE_CHARS));
            self.notes.push(Note { step: leg.step, cell, words, changes_state: leg.changes_state });
        }
    }

    pub(super) fn jumps_from(&self, cell: Cell) -> bool {
        self.jumps[MAIN].range([cell, Cell::new(0, 0)]..).next().is_some_and(|it| it[0] == cell)
    }

    pub(super) fn passes_a_cell_again(&self) -> bool {
        self.squares.iter().any(|square| square.is_passed_again)
    }

    pub(super) fn note_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Note { step, words, .. } in &self.notes {
            lines.push(format!("step {step} {words}"));
        }
        if self.notes_left_out > 0 {
            lines.push(format!("and {} more", self.notes_left_out));
        }
        lines
    }
}
