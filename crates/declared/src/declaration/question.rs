//! What the answer asks, and the keys that only some questions can have.

use super::fault::Fault;
use super::keys::{AcceptKey, Keys};
use super::names::Place;
use super::scope::Scope;
use super::template::Template;
use crate::expression::{Expr, Fact, Measure};
use crate::rules::{Accept, AnswerField, End, InputField, Question, Reach, Rules, Series};

pub fn add(
    file: &str,
    keys: &Keys,
    rules: &mut Rules,
    answer: &Template<AnswerField>,
) -> Result<(), Fault> {
    let scope = |place| Scope { file, rules, place };
    let no_route_if =
        keys.no_route_if.as_ref().map(|key| scope(Place::Answer).condition(key, false));
    let modulus = keys.modulus.as_ref().map(|key| scope(Place::Input).amount(key));
    (rules.no_route_if, rules.modulus) =
        (no_route_if.transpose()?.map(|it| it.expr), modulus.transpose()?);
    rules.question = question(keys, rules, answer)?;
    rules.accept = accept(keys, rules)?;

    let has_table = answer.fields().any(|field| {
        matches!(field, AnswerField::Series(Series::Distances | Series::ListedDistances(_)))
    });
    if let Some(key) = keys.table.as_ref().filter(|_| !has_table) {
        return Err(Fault::at(key, "`table` is for {distances}, which the answer does not have"));
    }
    if let Some(key) = keys.modulus.as_ref().filter(|_| rules.question != Question::Count) {
        return Err(Fault::at(
            key,
            "`modulus` is for {routes} and {best_routes}; elsewhere, write `%`",
        ));
    }
    match (&keys.no_route_if, &keys.no_route, rules.question) {
        (Some(key), _, Question::Route) => Err(Fault::at(
            key,
            "`no_route_if` is for questions about the whole map; to limit a route, use `time <= ...`",
        )),
        (Some(key), None, _) => {
            Err(Fault::at(key, "`no_route_if` needs `no_route`, the answer to give"))
        }
        (None, Some(key), Question::Distances | Question::Regions) => Err(Fault::at(
            key,
            r#"say when this is the answer, as in `no_route_if = "unreached > 0"`"#,
        )),
        (_, None, _) if rules.is_yes_or_no() => Err(answer
            .fault("`answer` needs a field such as {cost}, or else `no_route` for the other case")),
        _ => Ok(()),
    }
}

fn question(keys: &Keys, rules: &Rules, answer: &Template<AnswerField>) -> Result<Question, Fault> {
    let questions_in = |expr: &Expr| {
        let of =
            |fact: &Fact| if let Fact::Measure(it, _) = fact { Some(it.question()) } else { None };
        Vec::from_iter(expr.facts().into_iter().filter_map(of))
    };
    let mut asked = None;
    let mixed =
        "an answer is about one of these only: a route, distances, regions, or a number of routes";
    for field in answer.fields() {
        let questions = match field {
            AnswerField::Test => Vec::new(),
            AnswerField::Formula(index) => questions_in(&rules.formulas[index].expr),
            AnswerField::Series(series) => vec![series.question()],
            _ => vec![Question::Route],
        };
        if questions.into_iter().any(|question| *asked.get_or_insert(question) != question) {
            return Err(answer.fault_at(field, mixed));
        }
    }
    if let (Some(key), Some(expr)) = (&keys.no_route_if, &rules.no_route_if)
        && questions_in(expr).into_iter().any(|question| *asked.get_or_insert(question) != question)
    {
        return Err(Fault::at(key, mixed));
    }
    Ok(asked.unwrap_or_default())
}

fn accept(keys: &Keys, rules: &Rules) -> Result<Accept, Fault> {
    let Some(key) = &keys.accept else { return Ok(Accept::Any) };
    match **key {
        AcceptKey::Any => Ok(Accept::Any),
        _ if !rules.shows_route() => Err(Fault::at(
            key,
            "`accept` picks among routes, but `answer` has no {route} or {letters}",
        )),
        AcceptKey::First => Ok(Accept::First),
        AcceptKey::Legal => Ok(Accept::Legal),
    }
}

/// Refuses rules under which our searches could not answer the question.
pub fn require_answerable(
    keys: &Keys,
    rules: &Rules,
    answer: &Template<AnswerField>,
) -> Result<(), Fault> {
    let mechanics = &rules.mechanics;
    let counts_all = rules.measures().contains(&Measure::Routes);
    if let Some(key) = keys.once.as_ref().filter(|_| mechanics.is_once) {
        // Only then does a best route never come to a cell twice by itself.
        let is_simple = !mechanics.has_state() && rules.question == Question::Route;
        if !is_simple && (!counts_all || rules.measures().contains(&Measure::BestRoutes)) {
            return Err(Fault::at(
                key,
                "`once` is for {routes}, and for a route with no state or heading",
            ));
        }
    }
    if counts_all
        && !mechanics.is_once
        && (mechanics.has_deadlines() || rules.has(InputField::Budget))
    {
        return Err(answer.fault(
            "{routes} cannot be counted against `time` or {budget}; count the steps in [state] instead",
        ));
    }
    if rules.goal == End::Outside && rules.asks_for(AnswerField::Route) {
        return Err(answer.fault_at(
            AnswerField::Route,
            "{route} has no cell for a step off the map; use {letters}",
        ));
    }
    let has_history =
        mechanics.has_state() || mechanics.has_deadlines() || rules.has(InputField::Budget);
    let has_cell_rules = !mechanics.cell_rules.is_empty();
    let has_slides = mechanics.moves.iter().any(|it| matches!(it.reach, Reach::Slide(_)));
    if rules.question == Question::Regions && (has_history || has_cell_rules || has_slides) {
        return Err(answer.fault(
            "regions are joined by steps alone, with no state, time, slide or rule in `cells`; use \
             `wall_if`, or `rules` such as `cell == from`",
        ));
    }
    Ok(())
}
