//! Replays a route that is written as a list of cells.

use super::{Replay, Space};
use crate::grid::{Cell, Notation, Route};
use crate::{Claim, Reader, Rejection};

impl Notation<'_> {
    /// Reads a route, and rejects it unless `space` allows it.
    pub fn walk<S: Space>(
        &self,
        reader: &mut Reader,
        space: &S,
    ) -> Result<Route<S::Move>, Rejection> {
        let start = self.read(reader).map_err(|missing| missing.rejection(reader))?;
        let mut replay = Replay::new(space, start, |cell| self.name(cell))?;
        while let Some(cell) = self.take_next(reader) {
            replay.go_to(cell)?;
        }
        // If the route goes on, the fault is in its writing and not in where it stopped. Only a cell
        // that stands apart from a whole route is no part of it.
        match self.broken_step(reader) {
            Some(rejection) if !(replay.is_at_goal() && self.is_next(reader)) => Err(rejection),
            // With nothing but spacing between cells, any text may be a step gone wrong.
            None if !replay.is_at_goal()
                && !reader.at_end()
                && self.between().trim().is_empty() =>
            {
                Err(reader.expected(&format!("a cell like `{}`", self.name(Cell::new(1, 1)))))
            }
            _ => replay.finish(),
        }
    }

    /// A whole [`Check::check`](crate::Check::check), for an answer that is a route or the words
    /// `no_route`.
    pub fn check(
        &self,
        space: &impl Space,
        output: &str,
        no_route: &str,
    ) -> Result<Claim<u64>, Rejection> {
        let mut reader = Reader::new(output);
        if self.is_next(&reader) {
            let route = self.walk(&mut reader, space)?;
            reader.finish(Claim::Route(route.cost))
        } else if reader.take_whole(no_route) {
            reader.finish(Claim::NoRoute)
        } else {
            Err(self.no_answer(output, &format!("a route or `{no_route}`")))
        }
    }
}
