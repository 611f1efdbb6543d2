//! The open cells that steps join, whichever way those go.

use puzzle_core::SolveError;

use super::exits::{Exits, Sink};
use super::per_cell::PerCell;
use super::step::Node;
use super::whole::World;

impl World {
    /// Each cell's region, numbered from 0 as they are met. The world has no state.
    pub fn regions(&self) -> Result<PerCell, SolveError> {
        let mut forest = Forest { parents: (0..self.board.kinds.len() as u32).collect(), from: 0 };
        let mut exits = Exits::in_order_of_cost(self);
        let is_open = |spot| self.entry_cost(spot).is_some();
        for spot in self.board.spots().filter(|&spot| is_open(spot)) {
            forest.from = spot;
            exits.of(Node { spot, layer: 0 }, 0, &mut forest);
        }
        let (mut regions, mut count) = (PerCell::new(&self.board), 0);
        for spot in self.board.spots().filter(|&spot| is_open(spot)) {
            // A root is the first spot of its tree.
            let region = regions.at(forest.root(spot)).unwrap_or(count);
            count = count.max(region + 1);
            regions.set(spot, region);
        }
        self.trusted(regions)
    }
}

struct Forest {
    parents: Vec<u32>,
    from: usize,
}

impl Forest {
    fn root(&mut self, mut spot: usize) -> usize {
        while self.parents[spot] as usize != spot {
            self.parents[spot] = self.parents[self.parents[spot] as usize];
            spot = self.parents[spot] as usize;
        }
        spot
    }
}

impl Sink for Forest {
    fn wants(&self, _: Node) -> bool {
        true
    }

    #[inline]
    fn add(&mut self, to: Node, _: u64) {
        let [one, other] = [self.from, to.spot].map(|spot| self.root(spot));
        self.parents[one.max(other)] = one.min(other) as u32;
    }
}
