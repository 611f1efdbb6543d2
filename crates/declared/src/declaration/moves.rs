//! `moves` and `move_costs`.

use puzzle_core::host;

use super::fault::Fault;
use super::keys::{By, Keys, Lengths, MoveKeys, Slide};
use super::names::Place;
use super::rule::rule;
use super::scope::Scope;
use super::shapes::{At, Or};
use super::ways;
use crate::expression::Expr;
use crate::rules::{InputField, Move, Offset, Portal, Reach, Rule, Rules, Way};
use crate::world::MAX_STEP_COST;

const MAX_MOVE_COST: i64 = 1000;
const MAX_WAYS: usize = 1000;

pub fn add(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    let tables = add_ways(keys, rules)?;
    for (index, table) in tables {
        let scope = Scope { file, rules, place: Place::Step };
        let rule = rule(scope, [&table.r#if, &table.r#do, &table.says], true)?;
        let reach = reach(table, scope, index)?;
        let mut cost = Expr::Number(1);
        if let Some(key) = &table.cost {
            cost = scope.amount(key)?;
            cost.constant().map_or(Ok(()), |cost| require_affordable(key, cost, rules))?;
        }
        let it = &mut rules.mechanics.moves[index];
        (it.rule, it.cost, it.reach) = (rule, cost, reach.unwrap_or(it.reach.clone()));
    }
    add_costs(keys, rules)
}

/// Gives each move its name and its ways. Returns those that have a table, which may use the names.
fn add_ways<'k>(keys: &'k Keys, rules: &mut Rules) -> Result<Vec<(usize, &'k MoveKeys)>, Fault> {
    let has_portals = rules.symbols().iter().any(|symbol| symbol.portal == Some(Portal::Optional));
    let mut tables = Vec::new();
    if keys.moves.is_none() {
        add_named(&keys.input.with(ways::usual(rules)), rules)?;
    }
    for entry in keys.moves.iter().flat_map(|moves| moves.iter()) {
        match &**entry {
            Or::Short(names) => add_named(&entry.with(names.as_str()), rules)?,
            Or::Long(table) => {
                tables.push((rules.mechanics.moves.len(), table));
                add_table(table, rules)?;
            }
        }
        if rules.mechanics.ways.len() > MAX_WAYS {
            return Err(Fault::at(entry, format!("there are at most {MAX_WAYS} ways to move")));
        }
        if !has_portals && rules.mechanics.ways.iter().any(|way| way.is_portal) {
            return Err(Fault::at(entry, r#"this move needs cells with `portal = "optional"`"#));
        }
    }
    if let Some(key) = keys.moves.as_ref().filter(|moves| moves.is_empty()) {
        return Err(Fault::at(key, "`moves` needs at least one move"));
    }
    if has_portals && !rules.mechanics.ways.iter().any(|way| way.is_portal) {
        add_named(&keys.input.with("portal"), rules)?;
    }
    Ok(tables)
}

/// Each direction is a move of its own, so that it can have its own cost.
fn add_named(names: &At<&str>, rules: &mut Rules) -> Result<(), Fault> {
    let has_levels = rules.has(InputField::Levels);
    let named = |name| ways::named(name, has_levels).map_err(|message| Fault::at(names, message));
    named(names)?;
    for name in names.split_whitespace() {
        let ways = named(name)?;
        let are_directions = matches!(name, "sides" | "diagonals" | "king");
        for ways in ways.chunks(if are_directions { 1 } else { ways.len() }) {
            let name = if are_directions { &ways[0].name } else { name };
            if rules.mechanics.moves.iter().any(|known| known.name == name) {
                return Err(Fault::at(names, format!("`{name}` is in `moves` twice")));
            }
            push(rules, name, ways);
        }
    }
    Ok(())
}

fn add_table(keys: &MoveKeys, rules: &mut Rules) -> Result<(), Fault> {
    let has_levels = rules.has(InputField::Levels);
    let of_offset =
        |offset: &Vec<i16>| match Vec::from_iter(offset.iter().map(|&by| isize::from(by)))[..] {
            [rows, cols] => Ok(ways::of_offset(Offset { levels: 0, rows, cols })),
            [levels, rows, cols] if has_levels => {
                Ok(ways::of_offset(Offset { levels, rows, cols }))
            }
            _ => {
                Err("an offset is [rows, cols], or with {levels} also [levels, rows, cols]"
                    .to_owned())
            }
        };
    let (ways, name) = match &*keys.by {
        By::Names(names) => {
            (ways::named(names, has_levels), Vec::from_iter(names.split_whitespace()).join("-or-"))
        }
        By::Offset(offset) => (of_offset(offset).map(|way| vec![way]), "jump".to_owned()),
        By::Offsets(offsets) => (offsets.iter().map(of_offset).collect(), "jump".to_owned()),
    };
    let ways: Vec<Way> = ways.map_err(|message| Fault::at(&keys.by, message))?;
    if ways.len() > 1 && ways.iter().any(|way| way.is_portal) {
        return Err(Fault::at(&keys.by, "`portal` is a move of its own"));
    }
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_lowercase());
    if let Some(key) = keys.name.as_ref().filter(|name| !name.split('-').all(is_word)) {
        return Err(Fault::at(key, "a move's name is lower-case words joined by hyphens"));
    }
    push(rules, keys.name.as_deref().unwrap_or(&name), &ways);
    Ok(())
}

fn push(rules: &mut Rules, name: &str, ways: &[Way]) {
    let reach = if ways.iter().any(|way| way.is_portal) { Reach::Portal } else { Reach::One };
    let new = Move { name: name.to_owned(), reach, cost: Expr::Number(1), rule: Rule::default() };
    rules.add_move(new, ways.iter().cloned());
}

/// `None` if the keys leave it as it is.
fn reach(keys: &MoveKeys, scope: Scope, index: usize) -> Result<Option<Reach>, Fault> {
    let lengths = |key: &At<Lengths>| {
        let [least, most] = match &**key {
            Lengths::Exactly(length) => [length, length],
            Lengths::Within([least, most]) => [least, most],
        }
        .map(|length| Scope { place: Place::State, ..scope }.amount(&key.with(length.clone())));
        let lengths = [least?, most?];
        match lengths.each_ref().map(Expr::constant) {
            [Some(least), Some(most)] if least < 1 || least > most => {
                Err(Fault::at(key, "a length is at least 1, and the least comes first"))
            }
            _ => Ok(lengths),
        }
    };
    let reach = match (&keys.jump, &keys.stride, &keys.slide) {
        (None, None, None) => return Ok(None),
        (Some(key), None, None) => Reach::Jump(lengths(key)?),
        (None, Some(key), None) => Reach::Stride(lengths(key)?),
        (None, None, Some(key)) => Reach::Slide(match &**key {
            Slide::Always(slides) => Expr::Number((*slides).into()),
            Slide::While(text) => scope.condition(&key.with(text.clone()), false)?.expr,
        }),
        _ => {
            return Err(Fault::at(&keys.by, "a move has only one of `jump`, `stride` and `slide`"));
        }
    };
    let mut ways = scope.rules.mechanics.ways.iter().filter(|way| way.of_move == index);
    match ways.find(|way| way.stays() || way.is_portal) {
        Some(way) => {
            Err(Fault::at(&keys.by, format!("`{}` has no direction to go on in", way.name)))
        }
        None => Ok(Some(reach)),
    }
}

fn add_costs(keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    for (name, value) in keys.move_costs.iter().flatten() {
        if !rules.mechanics.moves.iter().any(|it| it.name == **name) {
            let message = match ways::names_of_moves() {
                known if !known.contains(&name.as_str()) => host::unknown("move", name, &known),
                _ => format!("`{name}` has a cost, but is not in `moves` as one move"),
            };
            return Err(Fault::at(name, message));
        }
        if !(0..=MAX_MOVE_COST).contains(value) {
            return Err(Fault::at(value, format!("a move costs from 0 to {MAX_MOVE_COST} here")));
        }
        require_affordable(value, **value, rules)?;
        for it in rules.mechanics.moves.iter_mut().filter(|it| it.name == **name) {
            it.cost = Expr::Number(**value);
        }
    }
    Ok(())
}

fn require_affordable<T>(key: &At<T>, cost: i64, rules: &Rules) -> Result<(), Fault> {
    let costliest = rules.symbols().iter().filter_map(|symbol| symbol.cost).max().unwrap_or(1);
    match u64::try_from(cost).map(|cost| cost.saturating_mul(costliest.max(1).into())) {
        Ok(0..=MAX_STEP_COST) => Ok(()),
        Ok(_) => Err(Fault::at(
            key,
            format!(
                "this move into the costliest cell costs over {MAX_STEP_COST}, the most for one step"
            ),
        )),
        Err(_) => Err(Fault::at(key, "a cost is never negative")),
    }
}
