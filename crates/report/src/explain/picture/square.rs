//! What a picture shows of one cell.

use puzzle_core::grid::{Cell, Direction};
use puzzle_core::host::Scene;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Square {
    pub is_open: bool,
    pub is_start: bool,
    pub is_goal: bool,
    /// Since an earlier version of the maze.
    pub is_changed: bool,
    /// In a dialogue.
    pub is_visited: bool,
    /// By the main route.
    pub is_passed_again: bool,
    /// Whether a step of the main route that changes its state ends here.
    pub changes_state: bool,
    /// `None` for a wall, and in a maze without costs.
    pub cost: Option<u32>,
    /// Thin walls.
    pub walls: Sides,
    /// For the main route and the other one, the ways by which it leaves, if it comes here.
    pub exits: [Option<Sides>; 2],
}

/// A set of a cell's sides and corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sides(u8);

impl Sides {
    pub fn add(&mut self, side: Direction) {
        self.0 |= 1 << side as u8;
    }

    pub fn has(self, side: Direction) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::EIGHT.into_iter().filter(move |&side| self.has(side))
    }
}

impl Square {
    /// A cell before goals and routes are drawn on it.
    pub fn bare(scene: &Scene, cell: Cell) -> Self {
        let is_open = scene.cells.is_open(cell);
        let costs = scene.costs.as_ref().filter(|_| is_open);
        Self {
            is_open,
            is_start: scene.starts.binary_search(&cell).is_ok(),
            cost: costs.map(|costs| costs[cell.row * scene.cells.cols() + cell.col]),
            walls: thin_walls(scene, cell),
            ..Self::default()
        }
    }
}

fn thin_walls(scene: &Scene, cell: Cell) -> Sides {
    let mut walls = Sides::default();
    let Some([right, down]) = &scene.passages else { return walls };
    for side in Direction::FOUR {
        let is_passage = match side {
            Direction::Right => right.is_open(cell),
            Direction::Down => down.is_open(cell),
            Direction::Left => right.is_open(cell.step(side)),
            _ => down.is_open(cell.step(side)),
        };
        if !is_passage {
            walls.add(side);
        }
    }
    walls
}
