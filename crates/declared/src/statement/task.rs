//! The ends, what the mover remembers, the rules of every move, and the question.

use puzzle_core::grid::Direction;

use super::formulas::Wording;
use super::terms::{Terms, Values, italic};
use super::{bullets, joined, moves};
use crate::expression::{Expr, Fact, Operator, Property};
use crate::rules::{Accept, Domain, End, InputField, Question, Rule};

pub fn ends(terms: &Terms) -> String {
    let (rules, wording) = (terms.rules, Wording::at_rest(terms));
    let mut sentences = Vec::new();
    if rules.start != End::Nowhere {
        let given = cell(terms, [InputField::StartRow, InputField::StartCol]);
        sentences
            .push(format!("You start on {}.", given.unwrap_or_else(|| place(terms, rules.start))));
    }
    let goal = match rules.goal {
        End::Nowhere => None,
        End::Outside => {
            Some("Your goal is to leave the map: the last move goes over its edge".to_owned())
        }
        End::Start => Some("Your goal is to be back on your start".to_owned()),
        End::Anywhere => Some("Your route may end on any cell".to_owned()),
        goal => {
            let given = cell(terms, [InputField::GoalRow, InputField::GoalCol]);
            Some(format!("Your goal is {}", given.unwrap_or_else(|| place(terms, goal))))
        }
    };
    if let Some(mut goal) = goal {
        if rules.has(InputField::GoalHeading) {
            goal += &format!(
                ", where you must end facing the direction {}",
                terms.term(InputField::GoalHeading)
            );
        }
        if let Some(condition) = &rules.mechanics.goal_rule.condition {
            goal += &format!(", but only once {}", wording.truth(&condition.formula.expr));
        }
        sentences.push(goal + ".");
    }
    let is_marked = |end: End| end.kinds().iter().next().is_some();
    let may_be_wall = |end| matches!(end, End::Corner { .. } | End::Given);
    let is_promised = rules.bounds.holds("open_ends") || rules.bounds.holds("connected");
    let may_fail = rules.no_route.is_some() || rules.question == Question::Count;
    if terms.has_walls()
        && may_fail
        && !is_promised
        && [rules.start, rules.goal].into_iter().any(may_be_wall)
    {
        sentences.push("If the start or the goal is a wall, there is no route.".to_owned());
    }
    let may_coincide = match rules.goal {
        End::Nowhere | End::Outside | End::Cells(_) | End::Last(_) => false,
        End::Corner { .. } if matches!(rules.start, End::Corner { .. }) => {
            ["rows", "cols"].iter().all(|side| rules.bounds.nearest(side, 1) == 1)
        }
        _ => true,
    };
    if may_coincide && !rules.bounds.holds("distinct_ends") {
        sentences.push(
            "If you meet the goal at the start already, a route may have 0 moves.".to_owned(),
        );
    }
    let has_effect = (rules.has_cell_costs() && terms.minds_cost())
        || (!rules.mechanics.cell_rules.is_empty() && !is_marked(rules.start) && !is_promised);
    if rules.counts_start && rules.start != End::Nowhere {
        sentences
            .push("The start counts as entered, so its cost is part of every route.".to_owned());
    } else if has_effect {
        sentences.push("Standing on the start at first does not count as entering it.".to_owned());
    }
    sentences.join(" ")
}

/// `None` unless the input has these fields.
fn cell(terms: &Terms, fields: [InputField; 2]) -> Option<String> {
    let [row, col] = fields.map(|field| terms.term(field));
    let level = if terms.rules.has(InputField::Levels) {
        ", on the level that the input gives"
    } else {
        ""
    };
    terms.rules.has(fields[0]).then(|| format!("the cell in row {row} and column {col}{level}"))
}

fn place(terms: &Terms, end: End) -> String {
    match end {
        End::Corner { is_bottom, is_right } => format!(
            "the {}-{} cell{}",
            if is_bottom { "bottom" } else { "top" },
            if is_right { "right" } else { "left" },
            match (terms.rules.has(InputField::Levels), is_bottom) {
                (false, _) => "",
                (true, false) => " of the first level",
                (true, true) => " of the last level",
            }
        ),
        End::Cells(kinds) if end.is_single(terms.rules.symbols()) => {
            format!("the {}", terms.marks(kinds, "or"))
        }
        End::Cells(kinds) => format!("any {}", terms.marks(kinds, "or")),
        End::First(kinds) => format!("the first {} in the input", terms.marks(kinds, "or")),
        End::Last(kinds) => format!("the last {} in the input", terms.marks(kinds, "or")),
        End::Side(Direction::Up) => "any open cell of the top row".to_owned(),
        End::Side(Direction::Down) => "any open cell of the bottom row".to_owned(),
        End::Side(side) => format!("any open cell of the {}most column", side.name()),
        End::Border => "any open cell on the border of the map".to_owned(),
        End::Anywhere => "any open cell".to_owned(),
        _ => "the cell that the input gives for it".to_owned(),
    }
}

pub fn state(terms: &Terms) -> String {
    let (mechanics, wording) = (&terms.rules.mechanics, Wording::at_rest(terms));
    let mut sentences = Vec::new();
    if mechanics.has_heading {
        sentences.push(match mechanics.start_heading {
            Some(heading) => format!("At first you face {}.", heading.name()),
            None if terms.rules.has(InputField::StartHeading) => {
                format!("At first you face the direction {}.", terms.term(InputField::StartHeading))
            }
            None => "At first you face whichever way you like: up, down, left or right.".to_owned(),
        });
        if mechanics.ways.iter().any(|way| way.facing.is_none() && way.faces.is_some()) {
            sentences.push("A move up, down, left or right turns you to face that way.".to_owned());
        }
        if mechanics.asks(|fact| *fact == Fact::Turns) {
            sentences
                .push("A move makes 0 quarter turns if it keeps your direction, 1 if it turns left or right, and 2 if it reverses.".to_owned());
        }
    }
    for (index, variable) in mechanics.variables.iter().enumerate() {
        let name = terms.variable(index);
        sentences.push(match &variable.domain {
            Domain::Counter { least, most, start } => {
                let start = match start {
                    _ if *start != nearest_to_zero(least, most) => wording.number(start),
                    _ if least.constant().is_some_and(|least| least >= 0) => wording.number(least),
                    _ => "the allowed value nearest to 0".to_owned(),
                };
                let [least, most] = [least, most].map(|it| wording.number(it));
                let says = wording.saying(variable.says.as_ref(), None);
                let gloss = says.map(|it| format!(", so no route {it}")).unwrap_or_default();
                format!("You keep a count, {name}, which starts at {start}. No move may take it below {least} or above {most}{gloss}.")
            }
            Domain::Flag { start } => {
                format!("There is a switch, {name}, which is {} at first.", if *start { "on" } else { "off" })
            }
            Domain::Marks(_) if terms.values == Values::Letters => format!(
                "You carry a set of letters, {name}, which is empty at first. Upper and lower case \
                 count as the same letter."
            ),
            Domain::Marks(kinds) => format!(
                "You carry a set, {name}, which is empty at first. It can hold only the values of {}.",
                terms.marks(*kinds, "and")
            ),
            Domain::Cells(_) => format!("You keep a set of cells, {name}, which is empty at first."),
        });
    }
    if !mechanics.variables.is_empty() && !mechanics.is_once {
        sentences.push(
            "The map itself never changes, and you may come to a cell more than once.".to_owned(),
        );
    }
    sentences.join(" ")
}

/// Where a counter starts by default.
fn nearest_to_zero(least: &Expr, most: &Expr) -> Expr {
    Expr::binary(
        Operator::Max,
        least.clone(),
        Expr::binary(Operator::Min, Expr::Number(0), most.clone()),
    )
}

pub fn distances(terms: &Terms) -> String {
    let mechanics = &terms.rules.mechanics;
    let mut paragraphs = Vec::new();
    for (index, distance) in mechanics.distances.iter().enumerate() {
        let (name, towards) = (italic(&distance.name), moves::of_offsets(&distance.offsets));
        let from = place(terms, distance.from).replacen("any", "every", 1);
        let blocked = match distance.blocked_by {
            Some(kinds) if kinds.iter().next().is_none() => String::new(),
            Some(kinds) => format!(", but not into {}", terms.marks(kinds, "or")),
            None if terms.has_walls() => ", but not into a wall".to_owned(),
            None => String::new(),
        };
        let mut text = format!(
            "The {name} can spread, starting from {from} at time 0. Each unit of time allows one \
             more step {towards}{blocked}."
        );
        let is_it =
            |fact: &Fact| matches!(fact, Fact::Cell(_, Property::Distance(it)) if *it == index);
        let conditions = mechanics.rules().filter_map(|rule| rule.condition.as_ref());
        let is_in_deadline = conditions.filter(|it| it.is_deadline).any(|it| {
            matches!(it.formula.expr.parts(), [time, limit] if time.facts() == [&Fact::Time]
                && limit.parts().is_empty() && limit.facts().into_iter().any(is_it))
        });
        if !is_in_deadline {
            text += &format!(
                " A cell's {name} distance is the time that this takes to reach it, and is endless if \
                 it never does."
            );
        }
        paragraphs.push(text);
    }
    paragraphs.join("\n\n")
}

pub fn rules(terms: &Terms) -> String {
    let (mechanics, wording) = (&terms.rules.mechanics, Wording::of_step(terms));
    let mut items = Vec::new();
    for rule in &mechanics.step_rules {
        if let Some(condition) = &rule.condition {
            items.push(format!(
                "A move is allowed only if {}.",
                wording.truth(&condition.formula.expr)
            ));
        }
        if !rule.effects.is_empty() {
            items.push(format!("Every move {}.", wording.effects(&rule.effects)));
        }
    }
    let mut notes = Vec::new();
    if mechanics.has_deadlines() {
        notes.push(match terms.has_costs {
            true => "The time of a move is what the route has cost, with that move included.",
            false => "You start at time 0 and each move takes one unit, so the time of your first move is 1.",
        });
    }
    let has_changes = mechanics.step_rules.iter().any(|rule| !rule.effects.is_empty());
    if has_changes && mechanics.rules().any(|rule| rule.condition.is_some()) {
        notes.push("Each \"only if\" is about how things stand when the move begins.");
    }
    let changes = |rule: &Rule| !rule.effects.is_empty();
    let of_moves = mechanics.moves.iter().any(|it| changes(&it.rule));
    let of_cells = mechanics.cell_rules.iter().any(changes);
    if (has_changes && of_moves) || ((has_changes || of_moves) && of_cells) {
        notes.push("What a kind of move changes comes first, then what every move changes, and last what the cell does.");
    }
    let items = if items.len() > 1 { bullets(items) } else { items.concat() };
    joined([items, notes.join(" ")], "\n\n")
}

pub fn question(terms: &Terms) -> String {
    let rules = terms.rules;
    let (least, best) = match terms.has_costs {
        true => ("least cost of a route", "of the least total cost"),
        false => ("fewest moves", "with the fewest moves"),
    };
    let budget = match (rules.has(InputField::Budget), terms.has_costs) {
        (false, _) => String::new(),
        (true, true) => format!("A route may cost at most {}.", terms.budget()),
        (true, false) => format!("A route may have at most {} moves.", terms.budget()),
    };
    let start = if rules.start.is_single(rules.symbols()) { "the start" } else { "any start" };
    let question = match rules.question {
        Question::Route if rules.is_yes_or_no() => {
            "Decide whether you can reach your goal.".to_owned()
        }
        Question::Route if rules.accept == Accept::Legal => {
            "Find any route to your goal.".to_owned()
        }
        Question::Route => format!("Find a route to your goal {best}."),
        Question::Distances if !terms.minds_cost() => {
            "Find the cells that you can reach.".to_owned()
        }
        Question::Distances => {
            format!("The *distance* of a cell is the {least} to it from {start}.")
        }
        Question::Regions => {
            "A *region* is a group of open cells that moves join to one another, and \
                              to no cell outside it. Find the regions."
                .to_owned()
        }
        Question::Count => {
            "Count the routes to your goal. A route ends as soon as it gets there, and \
                            two routes differ if their moves do."
                .to_owned()
        }
    };
    joined([budget, question], " ")
}
