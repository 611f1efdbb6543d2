//! Replays `{route}` or `{letters}`, and finds where it ends in the output.

use std::sync::Arc;

use puzzle_core::grid::Route;
use puzzle_core::space::{Replay, Space};
use puzzle_core::{Reader, Rejection};

use super::follow::{Follower, OnTerrain, Readings};
use super::shape::{Shape, Template};
use crate::maze::Maze;
use crate::rules::{AnswerField, Rules, Tests};
use crate::world::{Step, World};

/// A legal route from a start to a goal.
pub enum Walked {
    OnTerrain(Route),
    InWorld(Box<World>, Route<Step>),
}

impl Walked {
    /// Its cost and its steps.
    pub fn size(&self) -> [u64; 2] {
        match self {
            Self::OnTerrain(route) => [route.cost(), route.moves().len() as u64],
            Self::InWorld(_, route) => [route.cost(), route.moves().len() as u64],
        }
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OnTerrain(one), Self::OnTerrain(other)) => one == other,
            (Self::InWorld(world, one), Self::InWorld(_, other)) => {
                let cells = |it: &Route<Step>| {
                    Vec::from_iter(world.cells(it.start(), it.moves().iter().copied()))
                };
                cells(one) == cells(other)
            }
            _ => false,
        }
    }
}

/// Reads `field`, which `rest` follows, and rejects it unless it leads from a start to a goal.
pub fn walk(
    shape: Shape,
    (rules, maze): (&Arc<Rules>, &Maze),
    field: AnswerField,
    rest: &Template,
    reader: &mut Reader,
) -> Result<Walked, Rejection> {
    let spelling = shape.spelling();
    let first = (field == AnswerField::Route).then(|| spelling.read(reader)).transpose();
    let first = first.map_err(|missing| missing.rejection(reader))?;
    if let Some(terrain) = maze.terrain(rules) {
        let start = first.map_or(terrain.start, |stop| stop.cell(maze));
        let replay = Replay::new(&terrain, start, |cell| spelling.name(maze, cell))?;
        return follow(shape, OnTerrain { replay, maze }, field, rest, reader)
            .map(Walked::OnTerrain);
    }
    let world = World::new(rules, maze).map_err(|error| Rejection::illegal(error.to_string()))?;
    let route = follow(shape, Readings::new(&world, maze, first)?, field, rest, reader)?;
    Ok(Walked::InWorld(Box::new(world), route))
}

fn follow<F: Follower>(
    shape: Shape,
    mut follower: F,
    field: AnswerField,
    rest: &Template,
    reader: &mut Reader,
) -> Result<Route<F::Move>, Rejection> {
    for count in 0_usize.. {
        let mut ahead = *reader;
        let Some(token) = shape.step(field, count == 0, &mut ahead) else { break };
        // A route may pass through the goal, but only if the answer cannot end there.
        if follower.is_at_goal() && shape.can_end(rest, *reader) {
            break;
        }
        match follower.follow(token) {
            Ok(()) => *reader = ahead,
            Err(_) if was_no_step(shape, field, rest, *reader) => break,
            Err(rejection) => return Err(rejection),
        }
    }
    if follower.is_at_goal() || was_no_step(shape, field, rest, *reader) {
        return follower.finish();
    }
    // If the route seems to go on, the fault is in its writing and not in where it stopped.
    let broken = match field {
        AnswerField::Route => shape.spelling().broken_step(reader),
        _ => (rest.is_empty() || reader.is_inside_word())
            .then(|| reader.expected(&shape.spelling().any_letter())),
    };
    broken.map_or_else(|| follower.finish(), Err)
}

/// Whether text that is no legal step is more likely what comes after the route.
fn was_no_step(shape: Shape, field: AnswerField, rest: &Template, reader: Reader) -> bool {
    let rules = shape.rules;
    let between =
        if field == AnswerField::Letters { &rules.letters.between } else { &rules.between };
    let may_be_next_test =
        rules.tests != Tests::One && !between.contains('\n') && reader.starts_line();
    Shape { is_last: !may_be_next_test, ..shape }.can_end(rest, reader)
}
