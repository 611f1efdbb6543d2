//! `letters`: how `{letters}` and `{move}` write a move.

use super::fault::Fault;
use super::keys::Keys;
use super::template::{Template, digit_edges};
use super::{answer, ways};
use crate::rules::{AnswerField, CellField, Count, Letters, Piece, Portal, Reach, Rules, Way};

pub fn letters(
    keys: &Keys,
    rules: &Rules,
    answer: &Template<AnswerField>,
) -> Result<Letters, Fault> {
    let has_move =
        answer.has(AnswerField::Route) && rules.cell.contains(&Piece::Field(CellField::Move));
    let field = if has_move { AnswerField::Route } else { AnswerField::Letters };
    let refuse = |message: String| match &keys.letters {
        Some(key) => Fault::at(key, message),
        None => answer.fault_at(field, message),
    };
    let ways = &rules.mechanics.ways;
    if !answer.has(field) {
        let unused = "`letters` is for {letters}, or {move} in `cell`, and the answer has neither";
        let none = Letters { of_way: vec![None; ways.len()], ..Letters::default() };
        return keys.letters.as_ref().map_or(Ok(none), |key| Err(Fault::at(key, unused)));
    }

    let Written { of_way, end, between } = written(keys, rules)?;
    if let Some((way, _)) = ways.iter().zip(&of_way).find(|(_, text)| text.is_none()) {
        return Err(refuse(format!(
            "there is no letter for `{}`; give it one in `letters`",
            way.name
        )));
    }
    if has_move && end.is_none() {
        return Err(refuse("{move} needs `end` in `letters`, for the last cell".to_owned()));
    }
    let mut texts = Vec::from_iter(of_way.iter().chain([&end]).flatten().cloned());
    texts.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
    texts.dedup();
    let is_packed = between.is_empty() && answer.has(AnswerField::Letters);
    for (index, longer) in texts.iter().enumerate() {
        let clashes = |shorter: &&String| {
            let (longer, shorter) = (longer.to_lowercase(), shorter.to_lowercase());
            longer == shorter || (is_packed && longer.starts_with(&shorter))
        };
        if let Some(shorter) = texts[index + 1..].iter().find(clashes) {
            return Err(refuse(format!("`{longer}` could be read as `{shorter}`")));
        }
    }
    let index = |text: &Option<String>| texts.iter().position(|known| Some(known) == text.as_ref());
    let letters =
        Letters { of_way: of_way.iter().map(index).collect(), end: index(&end), texts, between };
    match why_unclear(rules, &letters).filter(|_| !answer.has(AnswerField::Route)) {
        Some(why) => {
            Err(answer.fault_at(field, format!("{{letters}} cannot say {why}; use {{route}}")))
        }
        None => Ok(letters),
    }
}

struct Written {
    of_way: Vec<Option<String>>,
    end: Option<String>,
    between: String,
}

fn written(keys: &Keys, rules: &Rules) -> Result<Written, Fault> {
    let ways = &rules.mechanics.ways;
    let initial = |way: &Way| ways::heading(&way.name).ok().map(|_| way.name[..1].to_uppercase());
    let mut written =
        Written { of_way: ways.iter().map(initial).collect(), end: None, between: String::new() };
    let Some(table) = &keys.letters else { return Ok(written) };
    let mut is_own = vec![false; ways.len()];
    for (name, key) in table.iter().filter(|(name, _)| name.as_str() != "between") {
        let text = key.to_string();
        if text.is_empty() || text.contains(char::is_whitespace) {
            return Err(Fault::at(key, "a move is written as one word"));
        }
        if name.as_str() == "end" {
            written.end = Some(text);
            continue;
        }
        for way in
            ways::called(&rules.mechanics, name).map_err(|message| Fault::at(name, message))?
        {
            // A way's own name comes before its move's.
            if !is_own[way] {
                (written.of_way[way], is_own[way]) = (Some(text.clone()), ways[way].name == **name);
            }
        }
    }
    if let Some((_, key)) = table.iter().find(|(name, _)| name.as_str() == "between") {
        let has_digits =
            |edge: usize| written.of_way.iter().flatten().any(|text| digit_edges(text)[edge]);
        let between = key.with(key.to_string());
        if !between.is_empty() {
            written.between = answer::joint(&between, [0, 1].map(has_digits))?;
        }
    }
    Ok(written)
}

/// What letters alone would leave open.
fn why_unclear(rules: &Rules, letters: &Letters) -> Option<String> {
    let ways = &rules.mechanics.ways;
    if !rules.start.is_single(rules.symbols()) {
        return Some("at which start a route begins".to_owned());
    }
    for (index, way) in ways.iter().enumerate() {
        let it = &rules.mechanics.moves[way.of_move];
        let has_choice = match &it.reach {
            Reach::Jump([least, most]) | Reach::Stride([least, most]) => least != most,
            Reach::Portal => rules.symbols().iter().any(|symbol| {
                symbol.portal == Some(Portal::Optional) && symbol.count.most() > Count::Pairs.most()
            }),
            Reach::One | Reach::Slide(_) => false,
        };
        if has_choice {
            return Some(format!("how far `{}` goes", it.name));
        }
        let is_rival = |&other: &usize| {
            letters.of_way[other] == letters.of_way[index]
                && ways[other].facing == way.facing
                && (ways[other].offset, ways[other].faces) != (way.offset, way.faces)
        };
        if let Some(other) = (0..index).find(is_rival) {
            return Some(format!("whether a move is `{}` or `{}`", ways[other].name, way.name));
        }
    }
    None
}
