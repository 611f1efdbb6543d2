//! Replays `{route}` or `{letters}`, and finds where it ends in the output.

use puzzle_core::grid::Route;
use puzzle_core::space::{Replay, Terrain};
use puzzle_core::{Reader, Rejection};

use super::shape::{Shape, Template};
use crate::rules::{AnswerField, Tests};

/// Reads `field`, which `rest` follows, and rejects it unless it leads from the start to the goal.
pub fn walk(
    shape: Shape,
    terrain: &Terrain,
    field: AnswerField,
    rest: &Template,
    reader: &mut Reader,
) -> Result<Route, Rejection> {
    let notation = shape.notation;
    let start = match field {
        AnswerField::Route => notation.read(reader).map_err(|missing| missing.rejection(reader))?,
        _ => terrain.start,
    };
    let mut replay = Replay::new(terrain, start, |cell| notation.name(cell))?;
    loop {
        let mut ahead = *reader;
        let Some(to) = shape.step(field, replay.state().cell, &mut ahead) else { break };
        // A route may pass through the goal, but only if the answer cannot end there.
        if replay.is_at_goal() && shape.can_end(rest, *reader) {
            break;
        }
        match replay.go_to(to) {
            Ok(()) => *reader = ahead,
            Err(_) if was_no_step(shape, field, rest, *reader) => break,
            Err(rejection) => return Err(rejection),
        }
    }
    if replay.is_at_goal() || was_no_step(shape, field, rest, *reader) {
        return replay.finish();
    }
    // If the route seems to go on, the fault is in its writing and not in where it stopped.
    let broken = match field {
        AnswerField::Route => notation.broken_step(reader),
        _ => (rest.is_empty() || reader.is_inside_word())
            .then(|| reader.expected("`U`, `D`, `L` or `R`")),
    };
    broken.map_or_else(|| replay.finish(), Err)
}

/// Whether text that is no legal step is more likely what comes after the route.
fn was_no_step(shape: Shape, field: AnswerField, rest: &Template, reader: Reader) -> bool {
    let is_one_line = field == AnswerField::Letters || !shape.rules.between.contains('\n');
    let may_be_next_test = shape.rules.tests != Tests::One && is_one_line && reader.starts_line();
    Shape { is_last: !may_be_next_test, ..shape }.can_end(rest, reader)
}
