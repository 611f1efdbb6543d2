//! The ways to misread a world: each part of its rules, left out or slightly off.

use puzzle_core::grid::Direction;

use super::misreading::Misreading;
use super::word;
use crate::expression::{Expr, Fact, Operator, Property};
use crate::kinds::Kinds;
use crate::rules::{
    Cells, Change, Domain, End, Move, Portal, Question, Reach, Rule, Rules, Symbol, Way,
};

pub fn all(rules: &Rules) -> Vec<Misreading> {
    let mut all = Vec::new();
    for (index, (rule, subject)) in rules.mechanics.rules().zip(subjects(rules)).enumerate() {
        all.extend(of_rule(rules, index, rule, &subject));
    }
    for part in [of_limits, of_ends, of_distances, of_portals, of_ranges, of_moves, of_the_rest] {
        part(rules, &mut all);
    }
    all
}

/// For each rule, it completes "the rule ...".
fn subjects(rules: &Rules) -> Vec<String> {
    let mechanics = &rules.mechanics;
    let marks = |index| rules.marks_of(rules.kinds_where(|symbol| symbol.rule == Some(index)));
    let of_cells =
        (0..mechanics.cell_rules.len()).map(|index| format!("for entering `{}`", marks(index)));
    let of_moves = mechanics.moves.iter().map(|it| format!("for the move {}", it.name));
    let of_steps = mechanics.step_rules.iter().map(|_| "for every step".to_owned());
    of_cells.chain(of_moves).chain(of_steps).chain(["for the goal".to_owned()]).collect()
}

/// What `expr` is about, as a word of a name.
fn topic(rules: &Rules, expr: &Expr) -> Option<String> {
    let mechanics = &rules.mechanics;
    let name = match expr {
        Expr::In(_, variable)
        | Expr::Fact(Fact::Variable(variable) | Fact::Held(variable) | Fact::HoldsAll(variable)) => {
            &mechanics.variables[*variable].name
        }
        Expr::Fact(Fact::Cell(_, Property::Distance(index))) => &mechanics.distances[*index].name,
        _ => return expr.parts().iter().find_map(|part| topic(rules, part)),
    };
    Some(word(name))
}

fn of_rule(rules: &Rules, index: usize, rule: &Rule, subject: &str) -> Vec<Misreading> {
    let changing = |misreading: Misreading, change: &dyn Fn(&mut Rule)| {
        misreading.by(rules, |misread| misread.mechanics.rules_mut().nth(index).map_or((), change))
    };
    let mut all = Vec::new();
    if let Some(condition) = &rule.condition {
        let (text, expr) = (&condition.formula.text, &condition.formula.expr);
        let topic = topic(rules, expr)
            .unwrap_or_else(|| if condition.is_deadline { "deadline" } else { "rule" }.to_owned());
        let dropped = Misreading::new(
            format!("ignores-{topic}"),
            format!("Ignores the rule {subject}, `{text}`."),
            format!("Where does your program test the rule {subject}, `{text}`?"),
        );
        all.push(changing(dropped, &|rule| rule.condition = None));
        for (by, name, wrong) in [(1, "lax", "Allows one more"), (-1, "strict", "Allows one less")]
        {
            let mut misreading = Misreading::new(
                format!("too-{name}-about-{topic}"),
                format!("{wrong} than the rule {subject} does, `{text}`."),
                format!("Look at your `<` and `<=` in the rule {subject}, `{text}`."),
            );
            for shifted in shifted(expr, by) {
                misreading = changing(misreading, &|rule| {
                    rule.condition.iter_mut().for_each(|it| it.formula.expr = shifted.clone());
                });
            }
            all.push(misreading);
        }
    }
    for (place, effect) in rule.effects.iter().enumerate() {
        let (name, text) = (&rules.mechanics.variables[effect.variable].name, &effect.text);
        let forgotten = Misreading::new(
            format!("never-changes-{}", word(name)),
            format!("Forgets `{text}` in the rule {subject}."),
            format!("The rule {subject} changes {name}: `{text}`. Does your program?"),
        );
        all.push(changing(forgotten, &|rule| drop(rule.effects.remove(place))));
        if effect.change == Change::Insert {
            let toggling = Misreading::new(
                format!("toggles-{}", word(name)),
                format!("Undoes `{text}` when it comes to the same cell again."),
                format!("What happens to {name} when you pass the same cell a second time?"),
            );
            all.push(changing(toggling, &|rule| rule.effects[place].change = Change::Toggle));
        }
    }
    all
}

/// `expr` once for each of its comparisons, with that one laxer `by` this much.
fn shifted(expr: &Expr, by: i64) -> Vec<Expr> {
    let mut all = Vec::new();
    if let Expr::Binary(operator @ (Operator::Less | Operator::AtMost), sides) = expr {
        all.push(Expr::binary(*operator, sides[0].clone(), plus(&sides[1], by)));
    }
    for (index, part) in expr.parts().iter().enumerate() {
        for other in shifted(part, if matches!(expr, Expr::Not(_)) { -by } else { by }) {
            let mut whole = expr.clone();
            whole.parts_mut()[index] = other;
            all.push(whole);
        }
    }
    all
}

fn plus(expr: &Expr, by: i64) -> Expr {
    Expr::binary(Operator::Add, expr.clone(), Expr::Number(by))
}

fn of_limits(rules: &Rules, all: &mut Vec<Misreading>) {
    for (index, variable) in rules.mechanics.variables.iter().enumerate() {
        let Domain::Counter { least, most, start } = &variable.domain else { continue };
        let name = &variable.name;
        for (by, word_for_it, wrong) in
            [(1, "lax", "go one further"), (-1, "strict", "stop one short")]
        {
            // The limit that matters is the one that it does not start at.
            let domain = match start == most {
                true => Domain::Counter {
                    least: lowest(plus(least, -by), start),
                    most: most.clone(),
                    start: start.clone(),
                },
                false => Domain::Counter {
                    least: least.clone(),
                    most: highest(plus(most, by), start),
                    start: start.clone(),
                },
            };
            let misreading = Misreading::new(
                format!("too-{word_for_it}-about-{}", word(name)),
                format!("Lets {name} {wrong} than its limit.").replace("short than", "short of"),
                format!(
                    "How far may {name} go? Look at your `<` and `<=`, and at the sizes of your arrays."
                ),
            );
            all.push(
                misreading.by(rules, |misread| misread.mechanics.variables[index].domain = domain),
            );
        }
    }
}

fn lowest(one: Expr, other: &Expr) -> Expr {
    Expr::binary(Operator::Min, one, other.clone())
}

fn highest(one: Expr, other: &Expr) -> Expr {
    Expr::binary(Operator::Max, one, other.clone())
}

/// The first and the last of `end`, if it may be several cells that are marked.
fn singles(rules: &Rules, end: End) -> Option<[End; 2]> {
    let End::Cells(kinds) = end else { return None };
    (!end.is_single(rules.symbols())).then_some([End::First(kinds), End::Last(kinds)])
}

fn of_ends(rules: &Rules, all: &mut Vec<Misreading>) {
    for (name, end) in [("start", rules.start), ("goal", rules.goal)] {
        let mut misreading = Misreading::new(
            format!("only-one-{name}"),
            format!("Uses only the first or the last {name}."),
            format!(
                "A maze may have several `{}`. Do you use them all?",
                rules.marks_of(end.kinds())
            ),
        );
        for single in singles(rules, end).into_iter().flatten() {
            misreading = misreading.by(rules, |it| {
                *(if name == "start" { &mut it.start } else { &mut it.goal }) = single
            });
        }
        all.push(misreading);
    }
    let other = match rules.goal {
        End::Outside => {
            ("stops-at-the-border", "Does not count the step off the map.", End::Border)
        }
        End::Border => ("steps-off-the-map", "Goes on from the border, off the map.", End::Outside),
        _ => return,
    };
    if !rules.shows_route() {
        let misreading = Misreading::new(
            other.0,
            other.1,
            "Where does a route end: on the border, or beyond it?",
        );
        all.push(misreading.by(rules, |misread| misread.goal = other.2));
    }
}

fn of_distances(rules: &Rules, all: &mut Vec<Misreading>) {
    for (index, distance) in rules.mechanics.distances.iter().enumerate() {
        let name = &distance.name;
        let mut misreading = Misreading::new(
            format!("only-one-{}", word(name)),
            format!("Spreads {name} from only the first or the last of its cells."),
            format!(
                "A maze may have several `{}`, or none. Does {name} spread from them all?",
                rules.marks_of(distance.from.kinds())
            ),
        );
        for single in singles(rules, distance.from).into_iter().flatten() {
            misreading = misreading.by(rules, |it| it.mechanics.distances[index].from = single);
        }
        let unblocked = Misreading::new(
            format!("{}-passes-walls", word(name)),
            format!("Lets {name} spread through walls."),
            format!("What stops {name}?"),
        );
        all.push(misreading);
        all.push(
            unblocked
                .by(rules, |it| it.mechanics.distances[index].blocked_by = Some(Kinds::default())),
        );
    }
}

fn of_portals(rules: &Rules, all: &mut Vec<Misreading>) {
    let change_all = |rules: &mut Rules, from, to| {
        if let Cells::Symbols(symbols) = &mut rules.cells {
            symbols.iter_mut().filter(|it| it.portal == Some(from)).for_each(|it| it.portal = to);
        }
    };
    for portal in [Portal::Forced, Portal::Optional] {
        let marks = rules.kinds_where(|symbol: &Symbol| symbol.portal == Some(portal));
        let Some(first) = marks.iter().next().map(|kind| &rules.symbols()[usize::from(kind)].mark)
        else {
            continue;
        };
        let ignored = Misreading::new(
            "ignores-portals",
            "Walks over portals, and never uses one.",
            format!("What happens on a cell such as `{first}`?"),
        );
        all.push(ignored.by(rules, |misread| change_all(misread, portal, None)));
        let hint = format!("Must one who steps on `{first}` be carried off, or is that a choice?");
        all.push(match portal {
            Portal::Optional => Misreading::new(
                "portals-are-forced",
                "Always goes through a portal that it steps on.",
                hint,
            )
            .by(rules, |misread| change_all(misread, portal, Some(Portal::Forced))),
            // Its route would have a step that no answer can show.
            Portal::Forced if rules.shows_route() => continue,
            Portal::Forced => Misreading::new(
                "portals-are-optional",
                "May walk over a portal without being carried off.",
                hint,
            )
            .by(rules, |misread| {
                change_all(misread, portal, Some(Portal::Optional));
                let free = Move {
                    name: "portal".to_owned(),
                    reach: Reach::Portal,
                    cost: Expr::Number(0),
                    rule: Rule::default(),
                };
                let way = Way {
                    offset: Default::default(),
                    faces: None,
                    is_portal: true,
                    ..Way::towards(Direction::Up)
                };
                misread.add_move(free, [way]);
            }),
        });
    }
}

/// The first and the last of several marks that are alike, taken for floor.
fn of_ranges(rules: &Rules, all: &mut Vec<Misreading>) {
    let mut misreading = Misreading::new(
        "misses-a-mark",
        "Takes the first or the last of a range of marks for floor.",
        "Do you treat the first and the last mark of each range as you do the others?",
    );
    let special =
        (0..).zip(rules.symbols()).filter(|(_, it)| it.rule.is_some() || it.portal.is_some());
    let special: Vec<(usize, &Symbol)> = special.collect();
    for range in
        special.chunk_by(|(_, one), (_, next)| (one.rule, one.portal) == (next.rule, next.portal))
    {
        let [(first, _), .., (last, _)] = *range else { continue };
        for kind in [first, last] {
            misreading = misreading.by(rules, |misread| {
                if let Cells::Symbols(symbols) = &mut misread.cells {
                    (symbols[kind].rule, symbols[kind].portal) = (None, None);
                }
            });
        }
    }
    all.push(misreading);
}

fn of_moves(rules: &Rules, all: &mut Vec<Misreading>) {
    let mechanics = &rules.mechanics;
    for (index, it) in mechanics.moves.iter().enumerate() {
        let (name, set) = (&it.name, |misreading: Misreading, reach: Reach| {
            misreading.by(rules, |misread| misread.mechanics.moves[index].reach = reach)
        });
        let own = Vec::from_iter(
            (0..mechanics.ways.len()).filter(|&way| mechanics.ways[way].of_move == index),
        );
        let mut missing = Misreading::new(
            format!("never-moves-{name}"),
            format!(
                "Lacks the move {name}{}.",
                if own.len() > 1 { ", or one way to make it" } else { "" }
            ),
            format!("Can your program make the move {name}, in every way? Some mazes need that."),
        );
        // A move that goes by the heading is one line of a program.
        let is_relative = own.iter().any(|&way| mechanics.ways[way].facing.is_some());
        for lacking in own
            .chunks(if is_relative { own.len() } else { 1 })
            .filter(|_| it.reach != Reach::Portal)
        {
            missing = missing.by(rules, |misread| {
                misread.reorder_ways(|ways| ways.retain(|way| !lacking.contains(way)))
            });
        }
        all.push(missing);

        let about = |wrong: &str, summary: &str| {
            Misreading::new(
                format!("{name}-{wrong}"),
                format!("The move {name} {summary}."),
                format!("How far does the move {name} go, and what stops it?"),
            )
        };
        match &it.reach {
            Reach::One | Reach::Portal => {}
            Reach::Slide(_) => {
                all.push(set(
                    about("stops-anywhere", "may stop before it must"),
                    Reach::Stride([1, i64::MAX].map(Expr::Number)),
                ));
                all.push(set(about("never-slides", "goes one cell only"), Reach::One));
            }
            Reach::Jump([least, most]) | Reach::Stride([least, most]) => {
                let is_jump = matches!(it.reach, Reach::Jump(_));
                let (same, other): (fn(_) -> _, fn(_) -> _) = if is_jump {
                    (Reach::Jump, Reach::Stride)
                } else {
                    (Reach::Stride, Reach::Jump)
                };
                let wrong = if is_jump {
                    about("stops-at-walls", "cannot pass over a wall")
                } else {
                    about("passes-walls", "passes over walls")
                };
                all.push(set(wrong, other([least.clone(), most.clone()])));
                let lengths = [
                    [least.clone(), plus(most, 1)],
                    [least.clone(), plus(most, -1)],
                    [plus(least, -1), most.clone()],
                ];
                let shorter = usize::from(least.constant() != Some(1));
                let lengths = lengths.into_iter().take(2 + shorter).map(same);
                all.push(
                    lengths.fold(about("has-wrong-length", "may go one cell more or less"), set),
                );
            }
        }
        if it.cost != Expr::Number(1) {
            let misreading = Misreading::new(
                format!("wrong-price-{name}"),
                format!("Pays 1 for the move {name}."),
                format!("What does the move {name} cost in your program, and in the statement?"),
            );
            all.push(
                misreading
                    .by(rules, |misread| misread.mechanics.moves[index].cost = Expr::Number(1)),
            );
        }
    }
    let is_side =
        |way: &Way| way.facing.is_none() && way.direction().is_some_and(|it| !it.is_diagonal());
    if let Some(side) = mechanics.ways.iter().find(|way| is_side(way))
        && mechanics.ways.iter().all(|way| way.offset.rows == 0 || way.offset.cols == 0)
    {
        let misreading = Misreading::new(
            "moves-diagonally",
            "Also moves diagonally.",
            "Which cells are a cell's neighbours? Diagonal ones are not.",
        );
        all.push(misreading.by(rules, |misread| {
            misread.add_move(
                mechanics.moves[side.of_move].clone(),
                Direction::DIAGONALS.map(Way::towards),
            );
            misread.mechanics.cuts_corners = true;
        }));
    }
}

fn of_the_rest(rules: &Rules, all: &mut Vec<Misreading>) {
    let mechanics = &rules.mechanics;
    if rules.modulus.is_some() {
        let misreading = Misreading::new(
            "forgets-the-modulus",
            "Gives the number of routes itself, not its remainder.",
            "The number of routes can be huge. What does the statement ask you to do with it?",
        );
        // Such a number mostly overflows, which leaves a remainder too.
        all.push(misreading.by(rules, |misread| misread.modulus = Some(Expr::Number(i64::MAX))));
    }
    if let Some(heading) = mechanics.start_heading.filter(|_| mechanics.has_heading) {
        let misreading = Misreading::new(
            "starts-facing-any-way",
            "Sets out in any direction without turning.",
            format!("A route begins facing {heading}. Do you pay for the first turn?"),
        );
        all.push(misreading.by(rules, |misread| misread.mechanics.start_heading = None));
    }
    if mechanics.wall_if.is_some() {
        for (by, name) in [(1, "more"), (-1, "fewer")] {
            let misreading = Misreading::new(
                format!("{name}-walls"),
                "Is off by one in which cells are walls.",
                "Which cells are walls? Look at your `<` and `<=`.",
            );
            let shifted = mechanics.wall_if.iter().flat_map(|expr| shifted(expr, by));
            all.push(shifted.fold(misreading, |it, expr| {
                it.by(rules, |misread| misread.mechanics.wall_if = Some(expr))
            }));
        }
    }
    if rules.no_route_if.is_some() && rules.question != Question::Route {
        let misreading = Misreading::new(
            "misses-the-special-answer",
            "Never gives the answer for when there is none.",
            "The statement has a special answer for some inputs. When do you give it?",
        );
        all.push(misreading.by(rules, |misread| misread.no_route = None));
    }
}
