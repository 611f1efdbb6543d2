//! Puts the keys together.

use std::sync::Arc;

use puzzle_core::Bounds;

use super::fault::Fault;
use super::keys::Keys;
use super::{answer, bounds, fairness, layout, moves, sample, terrain};
use crate::rules::Rules;

pub struct Declaration {
    pub summary: String,
    pub sample: String,
    pub rules: Arc<Rules>,
}

impl Declaration {
    pub fn read(file: &str) -> Result<Self, Fault> {
        let keys: Keys = toml::from_str(file).map_err(|error| Fault::of_toml(&error))?;
        let summary = keys.summary.get_ref().trim().to_owned();
        if summary.is_empty() || summary.contains(char::is_control) {
            let message = "`summary` is one line that says what the problem asks for";
            return Err(Fault::at(&keys.summary, message));
        }
        let rules = Arc::new(rules(file, &keys)?);
        sample::check(file, &keys.sample, &rules)?;
        let mut sample = keys.sample.get_ref().replace("\r\n", "\n");
        if !sample.ends_with('\n') {
            sample.push('\n');
        }
        Ok(Self { summary, sample, rules })
    }
}

fn rules(file: &str, keys: &Keys) -> Result<Rules, Fault> {
    let input = layout::input(file, keys)?;
    let cells = terrain::cells(keys)?;
    let [start, goal] = terrain::ends(keys, &input, &cells)?;
    let moves = moves::moves(keys, &cells)?;
    let cell = answer::cell(file, keys)?;
    let answer = answer::answer(file, keys, &cell, &moves)?;
    let mut rules = Rules {
        tests: layout::tests(keys, &input)?,
        input: input.pieces,
        cells,
        is_spaced: keys.spaced,
        start,
        goal,
        count_from: layout::count_from(keys)?,
        moves,
        counts_start: keys.count_start,
        answer: answer.pieces.clone(),
        between: answer::between(keys, &cell)?,
        cell,
        no_route: answer::no_route(file, keys)?,
        accept: answer::accept(keys, &answer)?,
        bounds: Bounds::default(),
    };
    rules.bounds = bounds::bounds(&keys.bounds, &rules)?;
    fairness::require_one_count(&rules, &answer)?;
    fairness::require_distinct_no_route(&rules, keys)?;
    Ok(rules)
}
