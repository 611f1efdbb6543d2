//! Estimates that know of walls (Goldberg and Harrelson, 2005). Two places are at least as far
//! apart as their distances from a landmark differ.

use super::corners::{Corners, corners_in};
use super::graph::{Graph, entrances};
use super::lines::{Lines, Stops};
use super::query::Query;
use puzzle_core::search::{Exits, NumberedSearch};

/// More give closer estimates, but each costs a search of the whole graph.
pub(super) const COUNT: usize = 8;

/// From each landmark, rounded down to a multiple of the grain.
type Distances = [u16; COUNT];

/// Each region that walls cut off has landmarks of its own, far from each other.
#[derive(Debug)]
pub(super) struct Landmarks {
    corner_stops: Stops,
    /// By corner.
    regions: Vec<u32>,
    distances: Vec<Distances>,
    /// The grain is 2 to this power.
    shift: u32,
}

/// Estimates distances to one goal.
pub(super) struct Guide<'a> {
    landmarks: &'a Landmarks,
    /// They may be up to two grains short.
    goal_distances: Distances,
    goal_region: u32,
}

impl Landmarks {
    pub fn of(lines: &Lines, corners: &Corners, search: &mut NumberedSearch<u64>) -> Self {
        let corner_stops = lines.stops(corners_in);
        let graph = &Graph::of(lines, corners, &corner_stops);
        let (regions, mut sources) = regions(graph, corners.len());
        measure_from(&sources, graph, corners, search);
        // To the nearest landmark so far.
        let mut gaps: Vec<_> =
            (0..corners.len()).map(|corner| search.cost_of(corner).unwrap_or(0)).collect();
        let longest = 2 * gaps.iter().max().unwrap_or(&0);
        let shift = (u64::BITS - longest.leading_zeros()).saturating_sub(u16::BITS);

        let mut distances = vec![[0; COUNT]; corners.len()];
        for landmark in 0..COUNT {
            for (corner, &region) in regions.iter().enumerate() {
                if gaps[corner] > gaps[sources[region as usize]] {
                    sources[region as usize] = corner;
                }
            }
            measure_from(&sources, graph, corners, search);
            for (corner, (gap, distances)) in gaps.iter_mut().zip(&mut distances).enumerate() {
                let distance = search.cost_of(corner).unwrap_or(0);
                distances[landmark] = (distance >> shift) as u16;
                // What the first search began from is no landmark.
                *gap = if landmark == 0 { distance } else { distance.min(*gap) };
            }
        }
        Self { corner_stops, regions, distances, shift }
    }

    /// `None` if the goal's region has no corner.
    pub fn guide(&self, Query { lines, corners, goal, .. }: Query) -> Option<Guide<'_>> {
        let entrances = entrances(goal, lines, corners, &self.corner_stops);
        let goal_region = self.regions[*entrances.first()? as usize];
        let mut goal_distances = [u16::MAX; COUNT];
        for entrance in entrances {
            let stretch = goal.distance_to(corners.points[entrance as usize]) >> self.shift;
            let stretch = u16::try_from(stretch).unwrap_or(u16::MAX);
            for (least, distance) in
                goal_distances.iter_mut().zip(self.distances[entrance as usize])
            {
                *least = distance.saturating_add(stretch).min(*least);
            }
        }
        Some(Guide { landmarks: self, goal_distances, goal_region })
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.regions) + size_of_val(&*self.distances)
    }
}

impl Guide<'_> {
    /// Never more than the true distance. 0 for a state that is no corner.
    #[inline]
    pub fn estimate(&self, state: usize) -> u64 {
        let Some(distances) = self.landmarks.distances.get(state) else { return 0 };
        let mut most = 0;
        for (from, to) in distances.iter().zip(self.goal_distances) {
            most = from.abs_diff(to).max(most);
        }
        u64::from(most.saturating_sub(2)) << self.landmarks.shift
    }

    /// Whether the state is a corner that walls cut off from the goal.
    #[inline]
    pub fn is_cut_off(&self, state: usize) -> bool {
        self.landmarks.regions.get(state).is_some_and(|&region| region != self.goal_region)
    }
}

/// The region of each corner, and a corner of each region.
fn regions(graph: &Graph, count: usize) -> (Vec<u32>, Vec<usize>) {
    const UNSEEN: u32 = u32::MAX;
    let (mut regions, mut firsts) = (vec![UNSEEN; count], Vec::new());
    let mut waiting = Vec::new();
    for first in 0..count {
        if regions[first] != UNSEEN {
            continue;
        }
        regions[first] = firsts.len() as u32;
        firsts.push(first);
        waiting.push(first);
        while let Some(corner) = waiting.pop() {
            for &neighbour in graph.neighbours(corner) {
                if regions[neighbour as usize] == UNSEEN {
                    regions[neighbour as usize] = regions[first];
                    waiting.push(neighbour as usize);
                }
            }
        }
    }
    (regions, firsts)
}

/// Leaves in `search` each corner's distance from the one of `sources` that is in its region.
fn measure_from(
    sources: &[usize],
    graph: &Graph,
    corners: &Corners,
    search: &mut NumberedSearch<u64>,
) {
    let exits_of = |state: usize, exits: &mut Exits<u64>| match corners.points.get(state) {
        Some(point) => {
            for &corner in graph.neighbours(state) {
                exits.add(corner as usize, point.distance_to(corners.points[corner as usize]));
            }
        }
        None => {
            for &source in sources {
                exits.add(source, 0);
            }
        }
    };
    search.cheapest(corners.len(), exits_of, |_| false);
}
