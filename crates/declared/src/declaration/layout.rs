//! `input`, and the keys that say how it is written.

use puzzle_core::grid::Direction;
use puzzle_core::host;

use super::fault::Fault;
use super::keys::{Keys, TestsKey};
use super::shapes::At;
use super::template::Template;
use super::{answer, bounds, cells, names, ways};
use crate::rules::InputField::{
    self, Budget, Cols, GoalCol, GoalHeading, GoalLevel, GoalRow, Grid, Levels, Rows, Size,
    StartCol, StartHeading, StartLevel, StartRow,
};
use crate::rules::{CellField, List, Rules, Tests};

const FIELDS: [(&str, InputField); 14] = [
    ("rows", Rows),
    ("cols", Cols),
    ("size", Size),
    ("levels", Levels),
    ("start_row", StartRow),
    ("start_col", StartCol),
    ("start_level", StartLevel),
    ("start_heading", StartHeading),
    ("goal_row", GoalRow),
    ("goal_col", GoalCol),
    ("goal_level", GoalLevel),
    ("goal_heading", GoalHeading),
    ("budget", Budget),
    ("grid", Grid),
];

/// All but the lists' own keys, which name marks.
pub fn add(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    let input = input(file, keys, rules)?;
    rules.tests = tests(keys, &input)?;
    rules.input = input.pieces;
    rules.headings = headings(keys, rules)?;
    (rules.is_spaced, rules.has_blank_after_level) = (keys.spaced, keys.blank_after_level);
    rules.count_from = match &keys.count_from {
        Some(key) if !(0..=1).contains(&**key) => {
            return Err(Fault::at(key, format!("`count_from` is 0 or 1, not {key}")));
        }
        key => usize::from(key.as_deref() == Some(&1)),
    };
    Ok(())
}

fn input<'a>(
    file: &'a str,
    keys: &'a Keys,
    rules: &mut Rules,
) -> Result<Template<'a, InputField>, Fault> {
    let numbers = Vec::from_iter(keys.bounds.keys().filter(|name| !bounds::is_built_in(name)));
    let lists = Vec::from_iter(keys.lists.iter().flat_map(|table| table.keys()));
    let mut known = FIELDS.to_vec();
    known.extend(
        numbers.iter().enumerate().map(|(index, name)| (name.as_str(), InputField::Number(index))),
    );
    known.extend(
        lists.iter().enumerate().map(|(index, name)| (name.as_str(), InputField::List(index))),
    );
    let input = Template::of_lines(file, "input", &keys.input)?.resolve(|input, name| {
        input.look_up(name, &known).map_err(|mut fault| {
            if names::is_name(name) && host::nearest(name, known.iter().map(|it| it.0)).is_none() {
                fault.message = format!(
                    "unknown `input` field `{name}`; a number of your own needs its range in [bounds], \
                     as in `{name} = [1, 10]`"
                );
            }
            fault
        })
    })?;
    for (index, name) in numbers.into_iter().enumerate() {
        if !input.has(InputField::Number(index)) {
            return Err(Fault::at(name, bounds::unknown(name)));
        }
        names::require_new(name, rules)?;
        rules.numbers.push(name.to_string());
    }
    input.refuse_repeats(input.fields())?;
    require_whole(&input)?;
    input.refuse_joined_digits(|_| Some([true; 2]))?;
    Ok(input)
}

/// Refuses a field without those that it needs.
fn require_whole(input: &Template<InputField>) -> Result<(), Fault> {
    if input.has(Size) && (input.has(Rows) || input.has(Cols)) {
        let message = "{size} is the side of a square maze; use either it or {rows} and {cols}";
        return Err(input.fault_at(Size, message));
    }
    let mut needs = vec![[Rows, Cols], [Cols, Rows]];
    for [level, row, col] in [[StartLevel, StartRow, StartCol], [GoalLevel, GoalRow, GoalCol]] {
        needs.extend([[row, col], [col, row], [level, row], [level, Levels]]);
        needs.extend(input.has(Levels).then_some([row, level]));
    }
    if let Some([given, missing]) =
        needs.into_iter().find(|&[one, other]| input.has(one) && !input.has(other))
    {
        let name = FIELDS.iter().find(|(_, field)| *field == missing).map_or("", |it| it.0);
        let hint =
            if matches!(given, Rows | Cols) { "; for a square maze, use {size}" } else { "" };
        return Err(
            input.fault_at(given, format!("{} needs {{{name}}} too{hint}", input.written(given)))
        );
    }
    if !input.has(Grid) && !gives_size_first(input) {
        return Err(input.fault("`input` needs {grid}, or else the size of an empty map"));
    }
    if input.has(Levels) && !(gives_size_first(input) && precedes_grid(input, Levels)) {
        return Err(
            input.fault_at(Levels, "with levels, `input` needs all three sides before {grid}")
        );
    }
    match input.fields().find(|field| matches!(field, InputField::List(_))) {
        Some(list) if !gives_size_first(input) => {
            Err(input.fault_at(list, "with a list, `input` needs the size before {grid}"))
        }
        _ => Ok(()),
    }
}

fn precedes_grid(input: &Template<InputField>, field: InputField) -> bool {
    input.position(field).is_some_and(|at| input.position(Grid).is_none_or(|grid| at < grid))
}

fn gives_size_first(input: &Template<InputField>) -> bool {
    precedes_grid(input, Size) || (precedes_grid(input, Rows) && precedes_grid(input, Cols))
}

fn tests(keys: &Keys, input: &Template<InputField>) -> Result<Tests, Fault> {
    let Some(key) = &keys.tests else { return Ok(Tests::One) };
    let tests = match **key {
        TestsKey::One => return Ok(Tests::One),
        TestsKey::Counted => Tests::Counted,
        TestsKey::UntilZero => Tests::UntilZero,
        TestsKey::UntilEnd => Tests::UntilEnd,
    };
    if gives_size_first(input) {
        return Ok(tests);
    }
    let message = "with several tests, `input` needs {size}, or {rows} and {cols}, before {grid}: \
                   nothing else tells where a test ends";
    Err(Fault::at(key, message))
}

fn headings(keys: &Keys, rules: &Rules) -> Result<[String; 4], Fault> {
    let mut words = Direction::FOUR.map(|heading| heading.name().to_owned());
    let Some(key) = &keys.headings else { return Ok(words) };
    for (name, word) in key.iter() {
        let heading = ways::heading(name).map_err(|message| Fault::at(name, message))?;
        words[heading as usize] = word.to_string();
    }
    let is_unclear = |word: &String| {
        word.is_empty()
            || word.contains(char::is_whitespace)
            || words.iter().filter(|other| other.eq_ignore_ascii_case(word)).count() > 1
    };
    let message = if !rules.has(StartHeading) && !rules.has(GoalHeading) {
        "`headings` is for {start_heading} and {goal_heading}, and `input` has neither"
    } else if key.len() < 4 || words.iter().any(is_unclear) {
        "`headings` needs a word of its own for each of up, right, down and left"
    } else {
        return Ok(words);
    };
    Err(Fault::at(key, message))
}

pub fn add_lists(file: &str, keys: &Keys, rules: &mut Rules) -> Result<(), Fault> {
    let position = |rules: &Rules, field| {
        rules.input.iter().position(|it| *it == crate::rules::Piece::Field(field))
    };
    for (index, (name, list)) in keys.lists.iter().flatten().enumerate() {
        names::require_new(name, rules)?;
        let Some(at) = position(rules, InputField::List(index)) else {
            return Err(Fault::at(
                name,
                format!("`input` needs {{{name}}}, where this list stands"),
            ));
        };
        let count = rules.numbers.iter().position(|number| *number == *list.count);
        let Some(count) = count.filter(|&it| position(rules, InputField::Number(it)) < Some(at))
        else {
            return Err(Fault::at(
                &list.count,
                "`count` names a number of your own that comes before the list",
            ));
        };
        let usual = if rules.has(Levels) { "{level} {row} {col}" } else { "{row} {col}" };
        let usual = At::new(list.span(), usual.to_owned());
        let item = answer::place(file, "item", list.item.as_ref().unwrap_or(&usual), rules)?;
        if item.has(CellField::Move) {
            return Err(item.fault_at(CellField::Move, "a list has only places"));
        }
        let mark = list.mark.as_ref().map(|key| {
            cells::kinds_at(rules, key)?.only().ok_or_else(|| Fault::at(key, "a list has one mark"))
        });
        rules.lists.push(List {
            name: name.to_string(),
            count,
            item: item.pieces,
            mark: mark.transpose()?,
        });
    }
    Ok(())
}
