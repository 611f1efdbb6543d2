//! `moves` and `move_costs`.

use puzzle_core::grid::{Direction, Moves};
use puzzle_core::host;
use toml::Spanned;

use super::fault::Fault;
use super::keys::{Keys, MAX_MOVE_COST};
use crate::rules::Cells;

/// A route through every cell of the largest maze then costs less than 2^63.
const MAX_STEP_COST: u64 = 30_000_000_000;
const USUAL: [Direction; 4] = [Direction::Down, Direction::Left, Direction::Right, Direction::Up];

pub fn moves(keys: &Keys, cells: &Cells) -> Result<Moves, Fault> {
    let costliest_cell = match cells {
        Cells::Symbols(symbols) => symbols.iter().filter_map(|symbol| symbol.cost).max(),
        Cells::Costs => None,
    };
    let mut moves: Vec<_> = order(keys)?.into_iter().map(|direction| (direction, 1)).collect();
    for (name, value) in &keys.move_costs {
        let priced = direction(name)?;
        let Some((_, slot)) = moves.iter_mut().find(|(listed, _)| *listed == priced) else {
            let message = format!("`{}` has a cost, but is not in `moves`", priced.name());
            return Err(Fault::at(name, message));
        };
        let cost = u32::try_from(*value.get_ref()).ok().filter(|&cost| cost <= MAX_MOVE_COST);
        let Some(cost) = cost else {
            return Err(Fault::at(value, format!("a move costs from 0 to {MAX_MOVE_COST}")));
        };
        if u64::from(cost) * u64::from(costliest_cell.unwrap_or(1)) > MAX_STEP_COST {
            let message = format!(
                "this move into the costliest cell costs over {MAX_STEP_COST}, the most for one step"
            );
            return Err(Fault::at(value, message));
        }
        *slot = cost.into();
    }
    Ok(Moves::of(&moves).cutting_corners(keys.cut_corners))
}

fn order(keys: &Keys) -> Result<Vec<Direction>, Fault> {
    let Some(names) = &keys.moves else { return Ok(USUAL.to_vec()) };
    let mut order = Vec::new();
    for name in names.get_ref() {
        let direction = direction(name)?;
        if order.contains(&direction) {
            return Err(Fault::at(name, format!("`{}` is in `moves` twice", direction.name())));
        }
        order.push(direction);
    }
    if order.is_empty() {
        return Err(Fault::at(names, "`moves` needs at least one move"));
    }
    Ok(order)
}

fn direction(name: &Spanned<String>) -> Result<Direction, Fault> {
    let word = name.get_ref();
    Direction::EIGHT.into_iter().find(|direction| direction.name() == word).ok_or_else(|| {
        Fault::at(name, host::unknown("move", word, &Direction::EIGHT.map(Direction::name)))
    })
}
