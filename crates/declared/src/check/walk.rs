//! Follows `{route}` or `{letters}` step by step, and prices it.

use puzzle_core::Rejection;
use puzzle_core::grid::{Cell, Direction};

use super::cursor::{Cursor, quoted};
use super::shape::{Shape, Template};
use crate::maze::{Maze, Route};
use crate::rules::{AnswerField, Rules, Tests};

/// Reads `field`, which `rest` follows, and rejects it unless it leads from the start to the goal.
pub fn walk(
    shape: Shape,
    maze: &Maze,
    field: AnswerField,
    rest: &Template,
    cursor: &mut Cursor,
) -> Result<Route, Rejection> {
    let cost = start(shape, maze, field, cursor)?;
    let mut route = Route { moves: Vec::new(), cost };
    let mut here = maze.start;
    loop {
        let (from, mut ahead) = (shape.written(here), *cursor);
        let Some(to) = shape.step(field, from, &mut ahead) else { break };
        // A route may pass through the goal, but only if the answer cannot end there.
        if here == maze.goal && shape.can_end(rest, *cursor) {
            break;
        }
        match judge_step(shape.rules, maze, here, shape.place(to)) {
            Ok((heading, price)) => {
                route.moves.push(heading);
                route.cost = route.cost.saturating_add(price);
                here = here.step(heading);
                *cursor = ahead;
            }
            Err(_) if was_no_step(shape, field, rest, *cursor) => break,
            Err(fault) => {
                let (step, from, to) = (route.moves.len() + 1, shape.name(from), shape.name(to));
                let reason = format!("step {step}, {from} to {to}, {fault}");
                return Err(Rejection::illegal(reason).at_step(step));
            }
        }
    }
    if here == maze.goal {
        return Ok(route);
    }
    if !was_no_step(shape, field, rest, *cursor)
        && let Some(rejection) = broken_step(shape, field, rest, *cursor)
    {
        return Err(rejection);
    }
    let [here, goal] = [here, maze.goal].map(|cell| shape.name(shape.written(cell)));
    let reason = format!("ends at {here}, not at the goal {goal}");
    Err(Rejection::illegal(reason).at_step(route.moves.len()))
}

/// Reads the first cell, where there is one, and gives what it costs.
fn start(
    shape: Shape,
    maze: &Maze,
    field: AnswerField,
    cursor: &mut Cursor,
) -> Result<u64, Rejection> {
    let start = shape.written(maze.start);
    if field == AnswerField::Route {
        let first = shape.cell(cursor).map_err(|missing| missing.rejection(*cursor))?;
        if first != start {
            let reason = format!("starts at {}, not at {}", shape.name(first), shape.name(start));
            return Err(Rejection::illegal(reason).at_step(0));
        }
    }
    match maze.toll(shape.rules, maze.start) {
        Some(toll) if shape.rules.counts_start => Ok(toll.into()),
        Some(_) => Ok(0),
        None => {
            let reason = format!("starts at {}, which is a wall", shape.name(start));
            Err(Rejection::illegal(reason).at_step(0))
        }
    }
}

/// The heading and the price of a legal step, or what is wrong with it.
pub fn judge_step(
    rules: &Rules,
    maze: &Maze,
    from: Cell,
    to: Option<Cell>,
) -> Result<(Direction, u64), &'static str> {
    let to = to.filter(|&cell| maze.grid.contains(cell)).ok_or("leaves the maze")?;
    let listed = rules.moves.iter().find(|(heading, _)| from.step(*heading) == to);
    let &(heading, factor) = listed.ok_or("is not a move")?;
    let toll = maze.toll(rules, to).ok_or("enters a wall")?;
    if heading.is_diagonal() && !rules.cuts_corners {
        let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
        if !beside.iter().all(|&cell| maze.grid.is_open(cell)) {
            return Err("cuts the corner of a wall");
        }
    }
    Ok((heading, u64::from(factor) * u64::from(toll)))
}

/// Whether text that is no legal step is more likely what comes after the route.
fn was_no_step(shape: Shape, field: AnswerField, rest: &Template, cursor: Cursor) -> bool {
    let is_one_line = field == AnswerField::Letters || !shape.rules.between.contains('\n');
    let may_be_next_test = shape.rules.tests != Tests::One && is_one_line && cursor.starts_line();
    Shape { is_last: !may_be_next_test, ..shape }.can_end(rest, cursor)
}

/// If the route seems to go on, the fault is in its writing and not in where it stopped.
fn broken_step(
    shape: Shape,
    field: AnswerField,
    rest: &Template,
    cursor: Cursor,
) -> Option<Rejection> {
    if field == AnswerField::Letters {
        let goes_on = rest.is_empty() || cursor.is_inside_word();
        return goes_on.then(|| cursor.expected("`U`, `D`, `L` or `R`"));
    }
    let (between, mut ahead) = (&shape.rules.between, cursor);
    if !ahead.take(between) {
        let meaning = format!("{} between cells", quoted(between));
        return shape.cell(&mut ahead).is_ok().then(|| cursor.expected(&meaning));
    }
    let missing = shape.cell(&mut ahead).err()?;
    (ahead.offset() > cursor.offset()).then(|| missing.rejection(ahead))
}
