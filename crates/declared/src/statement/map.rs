//! The map, and what each of its marks means.

use puzzle_core::host::markdown::{code, listed};

use super::formulas::Wording;
use super::terms::{Terms, Values, italic, marks};
use super::{bullets, joined};
use crate::kinds::Kind;
use crate::rules::{Cells, Count, End, InputField, Portal, Symbol};

pub fn size(terms: &Terms) -> String {
    let (rules, rows, cols) = (terms.rules, terms.rows(), terms.cols());
    let has_levels = rules.has(InputField::Levels);
    let levels =
        if has_levels { format!("{} levels, each of ", terms.levels()) } else { String::new() };
    let mut text = format!("A map has {levels}{rows} rows and {cols} columns of cells.");
    if terms.has_coordinates() {
        let first = rules.count_from;
        text += &format!(
            " Rows are numbered from {first} at the top, and columns from {first} at the left."
        );
        if has_levels {
            text += &format!(" Levels are numbered from {first}, in the order of the input.");
        }
    }
    text
}

pub fn legend(terms: &Terms) -> String {
    let rules = terms.rules;
    let mut text = match &rules.cells {
        Cells::Costs => "Each cell has a whole number, which is what it costs to enter.".to_owned(),
        Cells::Numbers if rules.has(InputField::Grid) => "Each cell has a whole number.".to_owned(),
        Cells::Symbols(symbols) if rules.has(InputField::Grid) => {
            format!("Each cell is one of these:\n\n{}", of_symbols(terms, symbols))
        }
        Cells::Symbols(symbols) if symbols.len() > 1 => {
            format!(
                "Each cell is `.`, unless the input lists it:\n\n{}",
                of_symbols(terms, symbols)
            )
        }
        _ => "Every cell is open.".to_owned(),
    };
    if let Some(condition) = &rules.mechanics.wall_if {
        let condition = Wording::of_cell(terms).truth(condition);
        text += &format!("\n\nA cell is a wall, which you cannot enter, if {condition}.");
    }
    if terms.values == Values::Listed {
        text += &format!("\n\nEach mark has a value: {}.", values(rules.symbols()));
    }
    text
}

/// Marks that mean the same share an item.
fn of_symbols(terms: &Terms, symbols: &[Symbol]) -> String {
    let mut groups: Vec<(String, Vec<&Symbol>)> = Vec::new();
    for (kind, symbol) in (0..=Kind::MAX).zip(symbols) {
        let role = role(terms, kind, symbol);
        let is_alike = |(known, members): &&mut (String, Vec<&Symbol>)| {
            let Symbol { cost, count, portal, rule, .. } = *members[0];
            *known == role
                && (cost, count, portal, rule)
                    == (symbol.cost, symbol.count, symbol.portal, symbol.rule)
        };
        match groups.iter_mut().find(is_alike) {
            Some((_, members)) => members.push(symbol),
            None => groups.push((role, vec![symbol])),
        }
    }
    // Ground and walls come first, and lower-case keys before their doors.
    groups.sort_by_key(|(_, members)| {
        let has_condition =
            |rule: usize| terms.rules.mechanics.cell_rules[rule].condition.is_some();
        (!members[0].is_plain(), members[0].rule.map(has_condition), members[0].cost.is_none())
    });
    bullets(groups.iter().map(|(role, members)| {
        joined([format!("{}: {role}.", marks(members, "and")), details(terms, members)], " ")
    }))
}

fn role(terms: &Terms, kind: Kind, symbol: &Symbol) -> String {
    let rules = terms.rules;
    let end = |end: End, name: &str| {
        let article = if end.is_single(rules.symbols()) { "the" } else { "a" };
        end.kinds().has(kind).then(|| format!("{article} {name}"))
    };
    let ends = [end(rules.start, "start"), end(rules.goal, "goal")];
    match (Vec::from_iter(ends.into_iter().flatten()), symbol) {
        (_, Symbol { cost: None, .. }) => "a wall, which you cannot enter".to_owned(),
        (ends, _) if !ends.is_empty() => format!("an open cell that is {}", listed(&ends, "or")),
        (_, Symbol { portal: Some(_), .. }) => "a portal".to_owned(),
        (_, Symbol { rule: Some(_), .. }) => "a special cell".to_owned(),
        _ => {
            let mut sources =
                rules.mechanics.distances.iter().filter(|it| it.from.kinds().has(kind));
            match sources.next() {
                Some(it) => {
                    format!("an open cell, and a starting place of the {}", italic(&it.name))
                }
                None => "an open cell".to_owned(),
            }
        }
    }
}

fn details(terms: &Terms, members: &[&Symbol]) -> String {
    let (rules, symbol, wording) = (terms.rules, members[0], Wording::of_cell(terms));
    let mut sentences = Vec::new();
    if let Some(cost) = symbol.cost.filter(|_| rules.has_cell_costs() && terms.minds_cost()) {
        sentences.push(format!("It costs {cost} to enter."));
    }
    match symbol.portal {
        Some(Portal::Forced) => sentences.push(
            "When you enter it, you are carried at once to the other cell with the same mark. That is \
             part of the same move, and costs nothing more. Arriving so does not carry you back: for \
             that, step off and on again."
                .to_owned(),
        ),
        Some(Portal::Optional) => sentences.push("You may also just walk over it.".to_owned()),
        None => {}
    }
    if let Some(rule) = symbol.rule.map(|rule| &rules.mechanics.cell_rules[rule]) {
        if let Some(condition) = &rule.condition {
            let says = wording.saying(condition.says.as_ref(), Some(&symbol.mark));
            let gloss = says.map(|it| format!(", so no route {it}")).unwrap_or_default();
            let truth = wording.truth(&condition.formula.expr);
            sentences.push(format!("You may enter it only if {truth}{gloss}."));
        }
        if !rule.effects.is_empty() {
            sentences.push(format!("Every entry into it {}.", wording.effects(&rule.effects)));
        }
    }
    if symbol.count != Count::ANY {
        let subject = if members.len() > 1 { "Each of these marks" } else { "It" };
        sentences.push(format!("{subject} occurs {}.", symbol.count.in_words()));
    }
    sentences.join(" ")
}

fn values(symbols: &[Symbol]) -> String {
    let open = Vec::from_iter(symbols.iter().filter(|symbol| symbol.cost.is_some()));
    let follows = |one: &&Symbol, next: &&Symbol| {
        let codes = one.character().zip(next.character());
        one.value + 1 == next.value
            && codes.is_some_and(|(one, next)| one as u32 + 1 == next as u32)
    };
    let runs = open.chunk_by(follows).map(|run| match run {
        [first, .., last] => format!(
            "{} to {} have {} to {} in order",
            code(&first.mark),
            code(&last.mark),
            first.value,
            last.value
        ),
        _ => format!("{} has {}", code(&run[0].mark), run[0].value),
    });
    listed(&Vec::from_iter(runs), "and")
}
