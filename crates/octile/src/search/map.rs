//! Land that is ready for queries, and the choice of a search for each.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::corners::Corners;
use super::landmarks::{self, Landmarks};
use super::lines::{Lines, Stops};
use super::point::Point;
use super::query::Query;
use super::{Length, jump, route_through};
use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, Grid, Route};
use puzzle_core::search::NumberedSearch;

/// Past this, landmarks would take many seconds, and a search's memory is too much to keep.
const MANY_CORNERS: usize = 1 << 20;

/// Land that is ready for any number of queries, from any number of threads.
#[derive(Debug)]
pub struct Map {
    grid: Grid,
    /// Made for the first query, since a map that is only printed or drawn needs none.
    land: OnceLock<Land>,
    /// By the searches for lengths, so far.
    states_reached: AtomicUsize,
    landmarks: OnceLock<Landmarks>,
}

#[derive(Debug)]
struct Land {
    lines: Lines,
    corners: Corners,
    jump_stops: Stops,
}

impl Map {
    /// It is prepared by its first queries, so later ones are quicker.
    pub fn new(grid: Grid) -> Self {
        let (land, landmarks) = (OnceLock::new(), OnceLock::new());
        Self { grid, land, states_reached: AtomicUsize::new(0), landmarks }
    }

    /// What it was made from.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A shortest route: the same one whatever was asked before, though which is not promised. An
    /// end on a wall or outside the map means no route.
    ///
    /// # Errors
    /// If there is no memory for the search.
    pub fn shortest_route(&self, start: Cell, goal: Cell) -> Result<Option<Route>, SolveError> {
        let Some(query) = self.query(start, goal) else { return Ok(None) };
        with_search(query, |search| {
            let found = jump::search(query, &self.land().jump_stops, None, search)?;
            Some(route_through(&found, |state| query.point_of(state).cell()))
        })
    }

    /// The length of [`Self::shortest_route`]. It gets quicker once many have been asked for.
    pub fn shortest_length(&self, start: Cell, goal: Cell) -> Result<Option<Length>, SolveError> {
        let Some(query) = self.query(start, goal) else { return Ok(None) };
        with_search(query, |search| {
            let guide = self.landmarks.get().and_then(|landmarks| landmarks.guide(query));
            let found = jump::search(query, &self.land().jump_stops, guide.as_ref(), search);
            let length = found.map(|found| Length(found.cost()));
            if self.landmarks.get().is_none() && self.landmarks_fall_due(search.states_reached()) {
                self.landmarks.get_or_init(|| Landmarks::of(query.lines, query.corners, search));
            }
            length
        })
    }

    /// About how much memory it holds now.
    pub fn memory_bytes(&self) -> usize {
        let cells = self.grid.rows() * self.grid.cols() / 4;
        let Some(Land { lines, corners, .. }) = self.land.get() else { return cells };
        let landmarks = self.landmarks.get().map_or(0, Landmarks::memory_bytes);
        // The lines, and the stops at jump points and at corners.
        cells + 3 * lines.memory_bytes() + corners.memory_bytes() + landmarks
    }

    /// `None` unless both ends are on land.
    fn query(&self, start: Cell, goal: Cell) -> Option<Query<'_>> {
        if !self.grid.is_open(start) || !self.grid.is_open(goal) {
            return None;
        }
        let Land { lines, corners, .. } = self.land();
        Some(Query { lines, corners, start: Point::of(start), goal: Point::of(goal) })
    }

    fn land(&self) -> &Land {
        self.land.get_or_init(|| {
            let lines = Lines::of(&self.grid);
            let jump_stops = lines.stops(jump::jump_points_in);
            Land { corners: Corners::of(&lines), jump_stops, lines }
        })
    }

    /// They do when searches have cost as much as measuring them will, so that no number of queries
    /// takes over twice as long as it must. One caller is told; the others go on without them.
    fn landmarks_fall_due(&self, states_reached: usize) -> bool {
        let corners = self.land().corners.len();
        let price = corners * landmarks::COUNT;
        let before = self.states_reached.fetch_add(states_reached, Ordering::Relaxed);
        corners <= MANY_CORNERS && before < price && before + states_reached >= price
    }

    #[cfg(test)]
    pub(super) fn measure_landmarks(&self) {
        let Land { lines, corners, .. } = self.land();
        let search = &mut NumberedSearch::new(corners.len() + 1).unwrap();
        self.landmarks.get_or_init(|| Landmarks::of(lines, corners, search));
    }
}

/// Each thread keeps its search's memory, since making it anew would cost more than a query.
fn with_search<T>(
    query: Query,
    work: impl FnOnce(&mut NumberedSearch<u64>) -> T,
) -> Result<T, SolveError> {
    thread_local! {
        static KEPT: RefCell<Option<NumberedSearch<u64>>> = const { RefCell::new(None) };
    }
    let count = query.goal_state() + 1;
    let mut search = match KEPT.take() {
        Some(search) if search.count() >= count => search,
        _ => NumberedSearch::new(count)?,
    };
    let result = work(&mut search);
    if count <= MANY_CORNERS {
        KEPT.set(Some(search));
    }
    Ok(result)
}
