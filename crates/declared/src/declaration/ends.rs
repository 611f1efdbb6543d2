//! `start` and `goal`.

use puzzle_core::grid::Direction;
use puzzle_core::host;

use super::cells::{self, Legend};
use super::fault::Fault;
use super::keys::Keys;
use super::shapes::{At, Or};
use crate::rules::{Count, End, InputField, Question, Rules};

const fn corner(is_bottom: bool, is_right: bool) -> End {
    End::Corner { is_bottom, is_right }
}

const PLACES: [(&str, End); 12] = [
    ("top-left", corner(false, false)),
    ("top-right", corner(false, true)),
    ("bottom-left", corner(true, false)),
    ("bottom-right", corner(true, true)),
    ("top", End::Side(Direction::Up)),
    ("bottom", End::Side(Direction::Down)),
    ("left", End::Side(Direction::Left)),
    ("right", End::Side(Direction::Right)),
    ("border", End::Border),
    ("anywhere", End::Anywhere),
    ("outside", End::Outside),
    ("start", End::Start),
];

/// Where the keys put the start and the goal.
pub fn places(keys: &Keys) -> [Option<At<String>>; 2] {
    let copy = |key: &At<String>| key.with(key.to_string());
    let goal = keys.goal.as_ref().and_then(|key| match &**key {
        Or::Short(place) => Some(key.with(place.clone())),
        Or::Long(goal) => goal.at.as_ref().map(copy),
    });
    [keys.start.as_ref().map(copy), goal]
}

fn named(word: &str) -> Option<End> {
    PLACES.into_iter().find(|(name, _)| *name == word).map(|(_, end)| end)
}

/// Adds the marks that `key` names, if it names no other place.
pub fn imply(legend: &mut Legend, key: &At<String>, count: Count) -> Result<(), Fault> {
    if named(key).is_some() {
        return Ok(());
    }
    for (mark, is_of_range) in cells::marks(key).map_err(|message| Fault::at(key, message))? {
        if mark.chars().count() > 1 && !legend.has(&mark) {
            return Err(Fault::at(key, host::unknown("place", &mark, &PLACES.map(|it| it.0))));
        }
        if !legend.has_marks() {
            let message = "each cell is a number, so none is a mark; name a place such as \
                           \"top-left\", or put fields such as {start_row} in `input`";
            return Err(Fault::at(key, message));
        }
        legend.imply(&mark, if is_of_range { Count::ANY } else { count });
    }
    Ok(())
}

pub fn place(rules: &Rules, key: &At<String>) -> Result<End, Fault> {
    named(key).map_or_else(|| cells::kinds_at(rules, key).map(End::Cells), Ok)
}

/// The start and the goal, as far as the question has them.
pub fn ends(keys: &Keys, rules: &Rules) -> Result<[End; 2], Fault> {
    let [start_key, goal_key] = places(keys);
    let has_goal = matches!(rules.question, Question::Route | Question::Count);
    let start = end(keys, rules, &start_key, false, rules.question != Question::Regions)?;
    let goal = end(keys, rules, &goal_key, true, has_goal)?;
    if let Some(key) = keys.goal.as_ref().filter(|_| !has_goal) {
        return Err(Fault::at(key, "this answer is about the whole map, so it has no goal"));
    }
    if let (End::Outside | End::Start, Some(key)) = (start, &start_key) {
        return Err(Fault::at(key, format!("only a goal can be \"{key}\"")));
    }
    let Some(key) = goal_key.as_ref().or(start_key.as_ref()) else { return Ok([start, goal]) };
    match (start, goal) {
        (End::Cells(one), End::Cells(other)) if one == other => {
            Ok([End::First(one), End::Last(one)])
        }
        (End::Corner { .. }, _) if start == goal => Err(Fault::at(
            key,
            format!(
                "the start and the goal are both `{key}`; for a round trip, write `goal = \"start\"`"
            ),
        )),
        (_, End::Start) if !start.is_single(rules.symbols()) => {
            Err(Fault::at(key, "a round trip needs a single start"))
        }
        _ => Ok([start, goal]),
    }
}

fn end(
    keys: &Keys,
    rules: &Rules,
    key: &Option<At<String>>,
    is_goal: bool,
    is_needed: bool,
) -> Result<End, Fault> {
    let (name, field) =
        if is_goal { ("goal", InputField::GoalRow) } else { ("start", InputField::StartRow) };
    let needless = format!("this answer is about the whole map, so it has no {name}");
    match (key, rules.has(field)) {
        (Some(key), _) if !is_needed => Err(Fault::at(key, needless)),
        (None, true) if !is_needed => Err(Fault::at(&keys.input, needless)),
        (None, false) if !is_needed => Ok(End::Nowhere),
        (Some(key), true) => {
            let message =
                format!("`input` gives the {name} with {{{name}_row}}; remove that or `{name}`");
            Err(Fault::at(key, message))
        }
        (Some(key), false) => place(rules, key),
        (None, true) => Ok(End::Given),
        (None, false) => Ok(corner(is_goal, is_goal)),
    }
}
