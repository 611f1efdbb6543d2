//! The moves, with their costs and their rules.

use puzzle_core::grid::Direction;
use puzzle_core::host::markdown::{listed, sentence};

use super::formulas::Wording;
use super::terms::Terms;
use super::{bullets, joined};
use crate::expression::Expr;
use crate::rules::{End, Move, Offset, Reach, Way};

pub fn list(terms: &Terms) -> String {
    let mechanics = &terms.rules.mechanics;
    // Plain steps that differ only in their direction share an item.
    let mut groups: Vec<(&Move, Vec<&Way>)> = Vec::new();
    for (index, of_move) in mechanics.moves.iter().enumerate() {
        let ways = Vec::from_iter(mechanics.ways.iter().filter(|way| way.of_move == index));
        let is_alike = |(known, theirs): &&mut (&Move, Vec<&Way>)| {
            !theirs.iter().chain(&ways).any(|way| terms.is_named(way))
                && is_plain_step(known, theirs)
                && is_plain_step(of_move, &ways)
                && known.cost == of_move.cost
        };
        match groups.iter_mut().find(is_alike) {
            Some((_, theirs)) => theirs.extend(ways),
            None => groups.push((of_move, ways)),
        }
    }
    let items = Vec::from_iter(
        groups.iter().map(|(it, ways)| (action(terms, it, ways), details(terms, it, ways))),
    );
    let list = match &items[..] {
        [(action, details)] => {
            joined([format!("In one move, you {action}."), details.clone()], " ")
        }
        _ => {
            let items = items
                .into_iter()
                .map(|(action, details)| joined([sentence(&action), details], " "));
            format!("In one move, you do one of these:\n\n{}", bullets(items))
        }
    };
    joined([list, limits(terms)], if groups.len() == 1 { " " } else { "\n\n" })
}

fn is_plain_step(of_move: &Move, ways: &[&Way]) -> bool {
    of_move.reach == Reach::One && of_move.rule.is_empty() && ways.iter().all(|way| is_step(way))
}

fn is_step(way: &Way) -> bool {
    way.facing.is_none() && way.direction().is_some()
}

/// Completes "you ...".
fn action(terms: &Terms, of_move: &Move, ways: &[&Way]) -> String {
    let wording = Wording::at_rest(terms);
    let length = |[least, most]: &[Expr; 2]| match [least, most].map(|it| wording.number(it)) {
        [least, most] if least != most => format!("any number from {least} to {most}"),
        [only, _] => format!("exactly {only}"),
    };
    let towards = || listed(&directions(ways), "or");
    let unit =
        if ways.iter().all(|way| way.direction().is_some()) { "cells" } else { "such steps" };
    match &of_move.reach {
        Reach::Portal => {
            "jump from the portal that you are on to any other with the same mark".to_owned()
        }
        Reach::Jump(lengths) => format!(
            "jump {} in a straight line, over anything. The length of the jump, in {unit}, is {}",
            towards(),
            length(lengths)
        ),
        Reach::Stride(lengths) => format!(
            "go {} in a straight line, entering each cell on the way, so never through a wall. The length of the move, in \
             {unit}, is {}",
            towards(),
            length(lengths)
        ),
        Reach::Slide(Expr::Number(1..)) => format!(
            "slide {}, and go on that way until the next cell is off the map or one that you cannot \
             enter. You cannot stop sooner, and sliding over the goal does not reach it",
            towards()
        ),
        Reach::Slide(condition) => format!(
            "step {}, and slide on that way for as long as {} and you can enter the next cell. Only \
             the cell where you stop counts as reached",
            towards(),
            Wording { cells: ["your cell", "the cell that you have just left"], ..wording }
                .truth(condition)
        ),
        Reach::One => single(ways),
    }
}

fn single(ways: &[&Way]) -> String {
    let (steps, others): (Vec<&Way>, Vec<&Way>) = ways.iter().partition(|way| is_step(way));
    let mut actions = Vec::new();
    if !steps.is_empty() {
        actions.push(format!("step one cell {}", listed(&directions(&steps), "or")));
    }
    let is_knight =
        |way: &&&Way| way.offset.levels == 0 && (way.offset.rows * way.offset.cols).abs() == 2;
    let has_knight = others.iter().filter(is_knight).count() == 8;
    if has_knight {
        actions.push(
            "jump as a knight does in chess, over anything: two rows and one column, or one row and \
             two columns, in any direction"
                .to_owned(),
        );
    }
    for way in others.iter().filter(|way| !(has_knight && is_knight(way))) {
        let action = match way.name.as_str() {
            "wait" => {
                "stay where you are, which does not count as entering your cell again".to_owned()
            }
            "ahead" => "step one cell ahead".to_owned(),
            "back" => "step one cell back, without turning".to_owned(),
            "turn-left" => "turn left by 90 degrees on the spot".to_owned(),
            "turn-right" => "turn right by 90 degrees on the spot".to_owned(),
            "turn-around" => "turn around on the spot".to_owned(),
            "veer-left" => "turn left and step one cell that way".to_owned(),
            "veer-right" => "turn right and step one cell that way".to_owned(),
            "level-up" => "go to the same row and column on the next level".to_owned(),
            "level-down" => "go to the same row and column on the previous level".to_owned(),
            _ => format!("jump {}, over anything", offset(way.offset)),
        };
        if !actions.contains(&action) {
            actions.push(action);
        }
    }
    actions.join(", or ")
}

fn directions(ways: &[&Way]) -> Vec<String> {
    use Direction::{Down, Left, Right, Up};
    let has = |direction: &Direction| {
        ways.iter().any(|way| is_step(way) && way.direction() == Some(*direction))
    };
    let mut names = Vec::from_iter(
        [Up, Down, Left, Right].into_iter().filter(has).map(|it| it.name().to_owned()),
    );
    match Vec::from_iter(Direction::DIAGONALS.into_iter().filter(has)) {
        all if all.len() == 4 => names.push("diagonally".to_owned()),
        some => names.extend(some.iter().map(|it| it.name().to_owned())),
    }
    for way in ways.iter().filter(|way| !is_step(way)) {
        let name = match (way.facing, way.name.strip_prefix("veer-")) {
            (_, Some(side)) => format!("to your {side}, turning that way,"),
            (Some(_), None) => way.name.clone(),
            (None, None) => format!("by steps of {}", offset(way.offset)),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn offset(Offset { levels, rows, cols }: Offset) -> String {
    let mut parts = Vec::new();
    for (by, unit, less, more) in [
        (levels, "level", "back", "on"),
        (rows, "row", "up", "down"),
        (cols, "column", "left", "right"),
    ] {
        if by != 0 {
            let plural = if by.abs() == 1 { "" } else { "s" };
            parts.push(format!("{} {unit}{plural} {}", by.abs(), if by < 0 { less } else { more }));
        }
    }
    listed(&parts, "and")
}

/// Where a distance spreads to.
pub fn of_offsets(offsets: &[Offset]) -> String {
    let way = |&offset: &Offset| match Direction::EIGHT
        .into_iter()
        .find(|&it| Offset::of(it) == offset)
    {
        Some(direction) => Way::towards(direction),
        None => Way { offset, has_corners: false, ..Way::towards(Direction::Up) },
    };
    let ways = Vec::from_iter(offsets.iter().map(way));
    listed(&directions(&Vec::from_iter(&ways)), "or")
}

fn details(terms: &Terms, of_move: &Move, ways: &[&Way]) -> String {
    let (rules, wording) = (terms.rules, Wording::of_step(terms));
    let mut sentences = Vec::new();
    if ways.iter().any(|way| terms.is_named(way)) {
        sentences.push(format!("This move is called \"{}\".", of_move.name.replace('-', " ")));
    }
    if let Some(condition) = &of_move.rule.condition {
        sentences
            .push(format!("This is allowed only if {}.", wording.truth(&condition.formula.expr)));
    }
    if !of_move.rule.effects.is_empty() {
        sentences.push(format!("This {}.", wording.effects(&of_move.rule.effects)));
    }
    if terms.has_costs && terms.minds_cost() {
        let price = wording.number(&of_move.cost);
        let of_cell = "the cell where it ends";
        sentences.push(match rules.has_cell_costs() && !ways.iter().all(|way| way.stays()) {
            true if price == "1" => format!("A move costs as much as {of_cell}."),
            true if of_move.cost.constant().is_some() => {
                format!("The move costs {price} times as much as {of_cell}.")
            }
            true => format!("The move costs as much as {of_cell}, times {price}."),
            false if of_move.cost.constant().is_some() => format!("The move costs {price}."),
            false => format!("The cost of the move is {price}."),
        });
    }
    sentences.join(" ")
}

fn limits(terms: &Terms) -> String {
    let (rules, mechanics) = (terms.rules, &terms.rules.mechanics);
    let mut sentences = Vec::new();
    if rules.goal != End::Outside {
        sentences.push("You cannot leave the map.");
    } else if rules.has_cell_costs() {
        sentences.push("Off the map counts as a cell of cost 1.");
    }
    if terms.has_walls() && mechanics.ways.iter().any(|way| way.has_corners) {
        sentences.push(match mechanics.cuts_corners {
            true => "A diagonal step may pass between walls.",
            false => "A diagonal step is allowed only if neither of the two cells that it passes is a wall.",
        });
    }
    if mechanics.is_once {
        sentences.push("A route may not come to any cell twice, not even its start.");
    }
    sentences.join(" ")
}
