//! Puts the keys together.

use std::sync::Arc;

use super::cells::Legend;
use super::fault::Fault;
use super::keys::Keys;
use super::names::Place;
use super::rule::rule;
use super::scope::Scope;
use super::shapes::Or;
use super::{
    answer, bounds, ends, fairness, layout, letters, moves, question, sample, state, terrain, ways,
};
use crate::expression::Fact;
use crate::maze::FLOOR;
use crate::rules::{Count, InputField, Rules};
use crate::statement;

/// A kind is a byte, and the margin of a board has one too.
const MAX_SYMBOLS: usize = 255;

pub struct Declaration {
    pub summary: String,
    pub sample: String,
    pub rules: Arc<Rules>,
}

impl Declaration {
    pub fn read(file: &str) -> Result<Self, Fault> {
        let keys: Keys = toml::from_str(file).map_err(|error| Fault::of_toml(&error))?;
        let summary = keys.summary.trim().to_owned();
        if summary.is_empty() || summary.contains(char::is_control) {
            let message = "`summary` is one line that says what the problem asks for";
            return Err(Fault::at(&keys.summary, message));
        }
        let rules = Arc::new(rules(file, &keys)?);
        sample::check(file, &keys.sample, &rules)?;
        let mut sample = keys.sample.replace("\r\n", "\n");
        if !sample.ends_with('\n') {
            sample.push('\n');
        }
        Ok(Self { summary, sample, rules })
    }
}

fn rules(file: &str, keys: &Keys) -> Result<Rules, Fault> {
    let mut rules = Rules { counts_start: keys.count_start, ..Rules::default() };
    layout::add(file, keys, &mut rules)?;
    let listed = Legend::read(keys, rules.has(InputField::Grid))?;
    let legend = with_implied_marks(keys, listed.clone())?;
    rules.cells = legend.cells(keys)?;
    layout::add_lists(file, keys, &mut rules)?;
    require_writable_marks(keys, &rules)?;

    let answer = answer::add(file, keys, &mut rules)?;
    question::add(file, keys, &mut rules, &answer)?;
    [rules.start, rules.goal] = ends::ends(keys, &rules)?;
    add_mechanics(file, keys, &legend, &mut rules)?;
    question::require_answerable(keys, &rules, &answer)?;
    rules.letters = letters::letters(keys, &rules, &answer)?;
    answer::refuse_joined_digits(&answer, &rules)?;
    bounds::add(file, keys, &mut rules)?;

    rules.description = Arc::new(statement::describe(&rules));
    terrain::simplify(keys, &mut rules, |mark| listed.has(mark));
    if let Some(key) = keys.cells.as_ref().filter(|_| rules.symbols().len() > most_symbols(&rules))
    {
        return Err(Fault::at(key, format!("`cells` has over {} marks", most_symbols(&rules))));
    }
    fairness::require_one_count(&rules, &answer)?;
    fairness::require_distinct_no_route(&rules, keys)?;
    Ok(rules)
}

/// The walls of `wall_if` are of a kind of their own.
fn most_symbols(rules: &Rules) -> usize {
    MAX_SYMBOLS - usize::from(rules.mechanics.wall_if.is_some())
}

/// Lists, ends and distances need not repeat their marks in `cells`.
fn with_implied_marks<'a>(keys: &Keys, mut legend: Legend<'a>) -> Result<Legend<'a>, Fault> {
    for key in keys.lists.iter().flatten().filter_map(|(_, list)| list.mark.as_ref()) {
        ends::imply(&mut legend, key, Count::ANY)?;
    }
    let places = ends::places(keys);
    let is_one_mark = places[0].as_deref() == places[1].as_deref();
    for key in places.iter().flatten() {
        ends::imply(&mut legend, key, if is_one_mark { Count::Within(2, 2) } else { Count::ONE })?;
    }
    for (_, key, _) in state::sources(keys) {
        ends::imply(&mut legend, &key, Count::ANY)?;
    }
    Ok(legend)
}

fn require_writable_marks(keys: &Keys, rules: &Rules) -> Result<(), Fault> {
    let is_listed =
        |kind: usize| rules.lists.iter().any(|list| list.mark.map(usize::from) == Some(kind));
    for (kind, symbol) in rules.symbols().iter().enumerate() {
        if !rules.has(InputField::Grid) && symbol.mark != FLOOR && !is_listed(kind) {
            let message =
                format!("with no {{grid}}, only a list can put `{}` on the map", symbol.mark);
            return Err(Fault::at(&keys.input, message));
        }
    }
    Ok(())
}

fn add_mechanics(file: &str, keys: &Keys, legend: &Legend, rules: &mut Rules) -> Result<(), Fault> {
    state::add_distances(keys, rules)?;
    state::add_variables(file, keys, rules)?;
    moves::add(file, keys, rules)?;
    state::add_sayings(file, keys, rules)?;

    let scope = |place| Scope { file, rules, place };
    let mut mechanics = rules.mechanics.clone();
    mechanics.cell_rules = legend.rules(scope(Place::Step))?;
    for keys in keys.rules.iter().flatten() {
        mechanics.step_rules.push(rule(
            scope(Place::Step),
            [&keys.r#if, &keys.r#do, &keys.says],
            true,
        )?);
    }
    if let Some(Or::Long(goal)) = keys.goal.as_deref() {
        mechanics.goal_rule = rule(scope(Place::State), [&goal.r#if, &None, &goal.says], false)?;
    }
    if let Some(key) = &keys.wall_if {
        mechanics.wall_if = Some(scope(Place::Cell).condition(key, false)?.expr);
    }
    if let Some(key) = &keys.start_heading {
        if rules.has(InputField::StartHeading) {
            return Err(Fault::at(
                key,
                "`input` gives this with {start_heading}; remove one of them",
            ));
        }
        mechanics.start_heading = Some(ways::heading(key).map_err(|it| Fault::at(key, it))?);
    }
    mechanics.has_heading = mechanics.ways.iter().any(|way| way.facing.is_some())
        || mechanics.asks(|fact| matches!(fact, Fact::Faces(_) | Fact::Turns))
        || rules.has(InputField::GoalHeading);
    (mechanics.cuts_corners, mechanics.is_once) =
        (keys.cut_corners, keys.once.as_deref() == Some(&true));
    rules.mechanics = mechanics;
    Ok(())
}
