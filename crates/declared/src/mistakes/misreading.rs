//! A right program for a slightly different declaration.

use std::sync::Arc;

use puzzle_core::space::Space;
use puzzle_core::space::mistakes::is_small;
use puzzle_core::{Attempt, Mistake};

use super::write;
use crate::finding::Finding;
use crate::maze::{Input, Maze};
use crate::rules::Rules;
use crate::world::World;

/// Of a misreading that counts routes one by one.
pub const COUNTED_STEPS: u64 = 1 << 21;

pub struct Misreading {
    pub name: String,
    summary: String,
    hint: String,
    /// One for each way to make it.
    rules: Vec<Arc<Rules>>,
}

impl Misreading {
    /// With the words of [`Mistake::new`], and no way yet.
    pub fn new(
        name: impl Into<String>,
        summary: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { name: name.into(), summary: summary.into(), hint: hint.into(), rules: Vec::new() }
    }

    /// Adds a way: `rules` after `change`.
    pub fn by(mut self, rules: &Rules, change: impl FnOnce(&mut Rules)) -> Self {
        let mut misread = rules.clone();
        change(&mut misread);
        self.rules.push(Arc::new(misread));
        self
    }

    /// `None` if there is no way to make it.
    pub fn into_mistake(self) -> Option<Mistake<Input>> {
        let Self { name, summary, hint, rules } = self;
        let count = rules.len();
        let mistake = Mistake::new(name, summary, hint, move |input: &Input, way| {
            let findings = input.tests.iter().map(|maze| finding(&rules[way], maze));
            match findings.collect::<Option<Vec<_>>>() {
                Some(findings) => Attempt::Answers(write(&rules[way], input, findings)),
                None => Attempt::Unknown,
            }
        });
        (count > 0).then(|| mistake.in_ways(count))
    }
}

/// `None` if the maze is too large to try, or the search fails.
pub fn finding(rules: &Arc<Rules>, maze: &Maze) -> Option<Finding> {
    if rules.terrain_moves.is_some() {
        return is_small(&maze.grid, 1).then(|| Finding::of(rules, maze).ok())?;
    }
    Finding::in_world(small_world(rules, maze)?, COUNTED_STEPS).ok()
}

pub fn small_world(rules: &Arc<Rules>, maze: &Maze) -> Option<World> {
    let world = is_small(&maze.grid, 1).then(|| World::new(rules, maze).ok())??;
    is_small(world.grid(), world.layers()).then_some(world)
}
