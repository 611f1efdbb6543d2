//! What to print, and which answers are right.

use puzzle_core::host::markdown::{block, code, listed};

use super::formulas::Wording;
use super::input::cell_pattern;
use super::terms::{Terms, italic};
use super::{bullets, joined};
use crate::expression::Measure;
use crate::kinds::Kinds;
use crate::rules::{
    Accept, AnswerField, CellField, InputField, Piece, Question, Reach, Series, Tests,
};

pub fn answer(terms: &Terms) -> String {
    let rules = terms.rules;
    let opening = match (rules.tests, rules.is_yes_or_no()) {
        (Tests::One, false) => "Print",
        (Tests::One, true) => "If you can reach your goal, print",
        (_, false) => "For each test in order, print",
        (_, true) => "For each test in order, if you can reach your goal, print",
    };
    joined(
        [format!("{opening} {}", form(terms, &rules.answer)), ties(terms), otherwise(terms)],
        "\n\n",
    )
}

/// Completes "print ...", to the end of the paragraph.
fn form(terms: &Terms, template: &[Piece<AnswerField>]) -> String {
    if let [Piece::Field(only)] = template {
        return format!("{}.", meaning(terms, *only));
    }
    let (mut pattern, mut items) = (String::new(), Vec::new());
    for piece in template {
        match piece {
            Piece::Text(text) => pattern += text,
            Piece::Field(field) => {
                let name = name(*field);
                pattern += &name;
                items.push(format!("{} is {}.", italic(&name), meaning(terms, *field)));
            }
        }
    }
    match (&items[..], pattern.contains('\n')) {
        ([], _) if pattern.trim().is_empty() => "an empty line.".to_owned(),
        ([], false) => format!("{}.", code(&pattern)),
        ([only], false) => format!("the line {}, where {only}", code(&pattern)),
        ([], true) => format!("these lines:\n\n{}", block(&pattern).trim_end()),
        _ => format!("an answer of this form:\n\n{}\n{}", block(&pattern), bullets(items)),
    }
}

fn name(field: AnswerField) -> String {
    match field {
        AnswerField::Cost => "COST".to_owned(),
        AnswerField::Steps => "COUNT".to_owned(),
        AnswerField::Length => "LENGTH".to_owned(),
        AnswerField::Letters => "MOVES".to_owned(),
        AnswerField::Route => "CELLS".to_owned(),
        AnswerField::Test => "TEST".to_owned(),
        AnswerField::Formula(index) => format!("X{}", index + 1),
        AnswerField::Series(Series::Distances) => "TABLE".to_owned(),
        AnswerField::Series(Series::ListedDistances(_)) => "DISTANCES".to_owned(),
        AnswerField::Series(_) => "SIZES".to_owned(),
    }
}

fn meaning(terms: &Terms, field: AnswerField) -> String {
    let (rules, wording) = (terms.rules, Wording::at_rest(terms));
    match field {
        AnswerField::Cost => wording.measure(Measure::Cost, Kinds::ALL),
        AnswerField::Steps => wording.measure(Measure::Steps, Kinds::ALL),
        AnswerField::Length => {
            format!("the number of moves in {}, plus 1 for the start", terms.route())
        }
        AnswerField::Test => "the number of the test, from 1".to_owned(),
        AnswerField::Formula(index) => {
            let modulo =
                rules.modulus.as_ref().map(|it| format!(", modulo {}", wording.number(it)));
            wording.number(&rules.formulas[index].expr) + &modulo.unwrap_or_default()
        }
        AnswerField::Letters => {
            let (between, letters) = (parted(&rules.letters.between), letters(terms));
            format!("the moves in order, {between}: {letters}. With 0 moves it is empty")
        }
        AnswerField::Route => {
            let mut text = format!(
                "the cells of the route, {}: the start, and then the cell where each move ends. Write \
                 each as {}",
                parted(&rules.between),
                code(&cell_pattern(&rules.cell))
            );
            if rules.cell.contains(&Piece::Field(CellField::Move)) {
                text +=
                    &format!(", where *move* is the one that leaves the cell: {}", letters(terms));
                let last = rules.letters.end.map(|end| code(&rules.letters.texts[end]));
                text +=
                    &format!(". In the last cell it is {}", last.as_deref().unwrap_or("left out"));
            }
            text
        }
        AnswerField::Series(it) => series(terms, it),
    }
}

fn series(terms: &Terms, series: Series) -> String {
    let rules = terms.rules;
    let (table, between) = (&rules.table, parted(&rules.between));
    let mut gaps = format!("Write {} for a cell that cannot be reached", code(&table.unreached));
    if terms.has_walls() {
        gaps += &format!(", and {} for a wall", code(&table.wall));
    }
    let list = |index: usize| italic(&rules.lists[index].name);
    match series {
        Series::Distances => format!(
            "the distance of every cell: a line for each row from the top, which has its numbers {}. {gaps}",
            parted(&table.between)
        ),
        Series::ListedDistances(index) => {
            format!("the distance of each cell of {} in order, {between}. {gaps}", list(index))
        }
        Series::Sizes { largest_first } => format!(
            "the number of cells in each region, the {} first, {between}",
            if largest_first { "largest" } else { "smallest" }
        ),
        Series::ListedSizes(index) => format!(
            "for each cell of {} in order, the number of cells in its region, {between}",
            list(index)
        ),
    }
}

fn parted(between: &str) -> String {
    match between {
        "" => "with nothing between them".to_owned(),
        " " => "with spaces between them".to_owned(),
        "\n" => "each on a line of its own".to_owned(),
        _ => format!("with {} between them", code(&between.replace('\n', " "))),
    }
}

fn letters(terms: &Terms) -> String {
    let mut items = Vec::new();
    for way in 0..terms.rules.mechanics.ways.len() {
        items.push(format!("{} for {}", code(terms.rules.letters.text(way)), terms.way(way)));
    }
    items.sort();
    items.dedup();
    listed(&items, "and")
}

fn ties(terms: &Terms) -> String {
    let rules = terms.rules;
    let best = if terms.has_costs { "cheapest" } else { "shortest" };
    match rules.accept {
        _ if !rules.shows_route() => String::new(),
        Accept::Any => format!("If several routes are the {best}, any of them is right."),
        Accept::Legal => {
            format!("Any route that obeys the rules is right. It need not be the {best}.")
        }
        Accept::First => {
            let mut order =
                Vec::from_iter((0..rules.mechanics.ways.len()).map(|way| terms.way(way)));
            order.dedup();
            let has_choices = rules
                .mechanics
                .moves
                .iter()
                .any(|it| !matches!(it.reach, Reach::One | Reach::Slide(_)));
            let may_be_free = rules.may_have_free_cells()
                || rules
                    .mechanics
                    .moves
                    .iter()
                    .any(|it| it.cost.constant().is_none_or(|cost| cost == 0));
            format!(
                "If several routes are the {best}, only one is right. {}At the first move in which two \
                 of them differ, the one wins whose move comes first in this order: {}.{}",
                if may_be_free { "It is among those with the fewest moves. " } else { "" },
                order.join(", "),
                if has_choices {
                    " Of two moves of one kind, the shorter wins, or the one to the portal that comes first in the input."
                } else {
                    ""
                }
            )
        }
    }
}

fn otherwise(terms: &Terms) -> String {
    let rules = terms.rules;
    let Some(no_route) = &rules.no_route else {
        let is_said = rules.question != Question::Route || rules.bounds.holds("connected");
        return if is_said { "" } else { "There is always a route." }.to_owned();
    };
    let when = match &rules.no_route_if {
        Some(condition) => Wording::at_rest(terms).truth(condition),
        None if rules.has(InputField::Budget) => {
            format!("there is no route within {}", terms.budget())
        }
        None => "there is no route".to_owned(),
    };
    let only = if rules.tests == Tests::One { "only" } else { "for that test only" };
    format!("If {when}, print {only} {}", form(terms, no_route))
}
