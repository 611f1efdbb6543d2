//! `cells`, and marks as other keys name them.

use std::collections::BTreeMap;

use puzzle_core::host;

use super::fault::Fault;
use super::keys::{CellKeys, CountKey, CountWord, Keys, MAX_CELL_COST, NumberCells, PortalKey};
use super::rule::rule;
use super::scope::Scope;
use super::shapes::{Amount, At, Or};
use crate::kinds::Kinds;
use crate::maze::FLOOR;
use crate::rules::{Cells, Count, Portal, Rule, Rules, Symbol};

/// Above those of digits and letters.
const FIRST_OWN_VALUE: i64 = 100;

/// The symbols, while other keys may still add to them.
#[derive(Clone)]
pub struct Legend<'a> {
    /// `None` where cells are numbers.
    entries: Option<BTreeMap<String, Entry<'a>>>,
    /// Those of the entries that have rules, by the rule's index.
    ruled: Vec<&'a CellKeys>,
    is_spaced: bool,
}

#[derive(Clone)]
struct Entry<'a> {
    symbol: Symbol,
    value: Option<&'a At<Amount>>,
    /// Whether its count stays as it is even if it marks an end.
    is_counted: bool,
    is_of_range: bool,
}

impl<'a> Legend<'a> {
    pub fn read(keys: &'a Keys, has_grid: bool) -> Result<Self, Fault> {
        let mut legend =
            Self { entries: Some(BTreeMap::new()), ruled: Vec::new(), is_spaced: keys.spaced };
        match &keys.cells {
            None if has_grid => {
                let message =
                    r##"{grid} needs the key `cells`, such as { "." = 1, "#" = "wall" }"##;
                return Err(Fault::at(&keys.input, message));
            }
            None => {}
            Some(key) => match &**key {
                Or::Short(_) if !has_grid => {
                    return Err(Fault::at(key, "cells that are numbers need {grid}"));
                }
                Or::Short(_) => legend.entries = None,
                Or::Long(table) => {
                    table.iter().try_for_each(|(marks, value)| legend.add(marks, value))?
                }
            },
        }
        if !has_grid {
            legend.imply(FLOOR, Count::ANY);
        }
        if let (Some(key), Some(entries)) = (&keys.cells, &legend.entries)
            && entries.values().all(|entry| entry.symbol.cost.is_none())
        {
            return Err(Fault::at(key, r#"`cells` needs an open cell, such as "." = 1"#));
        }
        Ok(legend)
    }

    fn add(&mut self, key: &At<String>, value: &'a At<Or<Amount, CellKeys>>) -> Result<(), Fault> {
        let marks = marks(key).map_err(|message| Fault::at(key, message))?;
        let (mut symbol, mut keys) = (Symbol::new("", Some(1)), None);
        match &**value {
            Or::Short(amount) => symbol.cost = cost(&value.with(amount.clone()))?,
            Or::Long(long) => {
                (symbol, keys) = (described(long)?, Some(long));
                if long.r#if.is_some() || long.r#do.is_some() || long.says.is_some() {
                    symbol.rule = Some(self.ruled.len());
                    self.ruled.push(long);
                }
                if symbol.cost.is_none() && (symbol.rule.is_some() || symbol.portal.is_some()) {
                    return Err(Fault::at(
                        value,
                        "a wall is never entered, so it has no rule and is no portal",
                    ));
                }
            }
        }
        let entries = self.entries.get_or_insert_default();
        for (mark, is_of_range) in marks {
            if mark.chars().count() > 1 && !self.is_spaced {
                return Err(Fault::at(
                    key,
                    format!(
                        "a cell is one visible character, or a range such as `a-f`; a word such as \
                     `{mark}` needs `spaced = true`"
                    ),
                ));
            }
            // A mark of its own is an exception to a range.
            match entries.get(&mark).map(|known| known.is_of_range) {
                Some(was_of_range) if was_of_range == is_of_range => {
                    return Err(Fault::at(key, format!("`{mark}` is in `cells` twice")));
                }
                Some(false) => continue,
                _ => {}
            }
            let is_counted =
                is_of_range || keys.is_some_and(|it| it.count.is_some() || it.portal.is_some());
            let (symbol, value) = (
                Symbol { mark: mark.clone(), ..symbol.clone() },
                keys.and_then(|it| it.value.as_ref()),
            );
            entries.insert(mark, Entry { symbol, value, is_counted, is_of_range });
        }
        Ok(())
    }

    pub fn has_marks(&self) -> bool {
        self.entries.is_some()
    }

    pub fn has(&self, mark: &str) -> bool {
        self.entries.as_ref().is_some_and(|entries| entries.contains_key(mark))
    }

    /// Adds an open cell of cost 1, if it is new. Its count is `count` unless that is settled.
    pub fn imply(&mut self, mark: &str, count: Count) {
        let Some(entries) = &mut self.entries else { return };
        let symbol = Symbol::new(mark, Some(1));
        let new = Entry { symbol, value: None, is_counted: false, is_of_range: false };
        let entry = entries.entry(mark.to_owned()).or_insert(new);
        if !std::mem::replace(&mut entry.is_counted, true) {
            entry.symbol.count = count;
        }
    }

    pub fn cells(&self, keys: &Keys) -> Result<Cells, Fault> {
        let Some(entries) = &self.entries else {
            let are_costs = matches!(keys.cells.as_deref(), Some(Or::Short(NumberCells::Costs)));
            return Ok(if are_costs { Cells::Costs } else { Cells::Numbers });
        };
        let usual = |mark: &str| {
            let index = entries.keys().position(|known| known == mark)?;
            Some(usual_value(mark).unwrap_or(FIRST_OWN_VALUE + index as i64))
        };
        let mut symbols = Vec::new();
        for (mark, entry) in entries {
            let value = match entry.value.map(|key| (key, &**key)) {
                None => usual(mark).unwrap_or_default(),
                Some((_, &Amount::Number(number))) => number,
                Some((key, Amount::Text(other))) => usual(other).ok_or_else(|| {
                    Fault::at(
                        key,
                        format!("a value is a number or a mark, and `{other}` is not in `cells`"),
                    )
                })?,
            };
            symbols.push(Symbol { value, ..entry.symbol.clone() });
        }
        Ok(Cells::Symbols(symbols))
    }

    pub fn rules(&self, scope: Scope) -> Result<Vec<Rule>, Fault> {
        self.ruled
            .iter()
            .map(|keys| rule(scope, [&keys.r#if, &keys.r#do, &keys.says], false))
            .collect()
    }
}

/// Without its mark, its value and its rule.
fn described(keys: &CellKeys) -> Result<Symbol, Fault> {
    let mut symbol = Symbol::new("", keys.cost.as_ref().map_or(Ok(Some(1)), cost)?);
    symbol.portal = keys.portal.as_deref().map(|portal| match portal {
        PortalKey::Forced => Portal::Forced,
        PortalKey::Optional => Portal::Optional,
    });
    let is_forced = symbol.portal == Some(Portal::Forced);
    let Some(key) = &keys.count else {
        return Ok(Symbol { count: if is_forced { Count::Pairs } else { Count::ANY }, ..symbol });
    };
    symbol.count = match **key {
        CountKey::Exactly(count) => Count::Within(count, count),
        CountKey::Within([least, most]) if least <= most => Count::Within(least, most),
        CountKey::Within(_) => {
            return Err(Fault::at(key, "expected `[least, most]`, with the least first"));
        }
        CountKey::Word(CountWord::Some) => Count::Within(1, u64::MAX),
        CountKey::Word(CountWord::Any) => Count::ANY,
        CountKey::Word(CountWord::Pairs) => Count::Pairs,
    };
    if is_forced && !matches!(symbol.count, Count::Pairs | Count::Within(2, 2)) {
        return Err(Fault::at(
            key,
            r#"a forced portal has one twin, so its count is 2 or "pairs""#,
        ));
    }
    Ok(symbol)
}

/// `None` for a wall.
fn cost(key: &At<Amount>) -> Result<Option<u32>, Fault> {
    match **key {
        Amount::Text(ref word) if word == "wall" => Ok(None),
        Amount::Number(cost) if (0..=MAX_CELL_COST.into()).contains(&cost) => Ok(Some(cost as u32)),
        _ => Err(Fault::at(
            key,
            format!(r#"expected "wall" or a cost, a whole number from 0 to {MAX_CELL_COST}"#),
        )),
    }
}

/// A number is itself, and a letter is its place in the alphabet, from 0.
fn usual_value(mark: &str) -> Option<i64> {
    match *mark.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a').into())
        }
        _ => mark.parse().ok(),
    }
}

/// Each with whether a range gave it.
pub fn marks(text: &str) -> Result<Vec<(String, bool)>, String> {
    if text.trim().is_empty() || text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        return Err(format!("a cell is one visible character, not {text:?}"));
    }
    let mut marks = Vec::new();
    for word in text.split_whitespace() {
        let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
        match *word.as_bytes() {
            [first, b'-', last]
                if first < last && classes.iter().any(|is| is(&first) && is(&last)) =>
            {
                marks.extend((first..=last).map(|mark| (char::from(mark).to_string(), true)));
            }
            _ => marks.push((word.to_owned(), false)),
        }
    }
    Ok(marks)
}

/// Those that `text` names.
pub fn kinds(rules: &Rules, text: &str) -> Result<Kinds, String> {
    let known = Vec::from_iter(rules.symbols().iter().map(|symbol| symbol.mark.as_str()));
    if known.is_empty() {
        return Err(
            "each cell is a number, so there are no marks; compare `cell` with a number".to_owned()
        );
    }
    let marks = Vec::from_iter(marks(text)?.into_iter().map(|(mark, _)| mark));
    match marks.iter().find(|mark| !known.contains(&mark.as_str())) {
        Some(mark) if mark.chars().all(|part| known.contains(&part.to_string().as_str())) => {
            Err(format!("unknown mark `{mark}`; put a space between marks"))
        }
        Some(mark) => Err(host::unknown("mark", mark, &known)),
        None => Ok(rules.kinds_where(|symbol| marks.contains(&symbol.mark))),
    }
}

/// As [`kinds`], for a key's value.
pub fn kinds_at(rules: &Rules, key: &At<String>) -> Result<Kinds, Fault> {
    kinds(rules, key).map_err(|message| Fault::at(key, message))
}
