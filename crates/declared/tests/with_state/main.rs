//! Whole declarations with state, drawn at random, against rules and a search written by hand.

mod model;
mod oracle;

use puzzle_core::host::Options;
use puzzle_core::{Claim, Rng, Source, Variant};

use crate::model::{Goal, Point, Problem};
use crate::oracle::Oracle;

const DECLARATIONS: u64 = 800;
const WALKS: usize = 12;

fn problems() -> impl Iterator<Item = (Problem, Rng)> {
    (0..DECLARATIONS).map(Rng::new).map(|mut rng| (Problem::draw(&mut rng), rng))
}

fn variant(text: &str) -> Variant {
    puzzle_declared::variant("drawn", text).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

fn least_cost(oracle: &Oracle) -> Option<u64> {
    oracle
        .least_costs(true)
        .into_iter()
        .filter(|(mover, _)| oracle.is_goal(mover))
        .map(|it| it.1)
        .min()
}

#[test]
fn the_least_cost_is_right() {
    let mut routes = 0;
    for (problem, _) in problems() {
        let text = problem.declaration("answer = '{cost}'\nno_route = '-1'", true);
        let least = least_cost(&Oracle::new(&problem));
        routes += u64::from(least > Some(1));
        let expected = least.map_or("-1".to_owned(), |cost| cost.to_string());
        assert_eq!(variant(&text).answer(problem.input()).unwrap().trim(), expected, "{text}");
    }
    assert!(routes > DECLARATIONS / 4, "only {routes} have a route of several steps");
}

#[test]
fn every_distance_is_right() {
    for (problem, _) in problems() {
        let text = problem.declaration("answer = '{distances}'", false);
        let costs = Oracle::new(&problem).least_costs(false);
        let distance = |point| {
            costs.iter().filter(|(mover, _)| mover.at == point).map(|it| *it.1 as i64).min()
        };
        let expected = Vec::from_iter(problem.points().map(|point| distance(point).unwrap_or(-1)));
        let table = variant(&text).answer(problem.input()).unwrap();
        assert_eq!(numbers(&table), expected, "{text}");
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn the_checker_accepts_just_the_legal_routes() {
    let (mut legal, mut illegal) = (0, 0);
    for (problem, mut rng) in problems().filter(|(problem, _)| problem.goal != Goal::Outside) {
        let text = problem
            .declaration("answer = '{route}'\ncell = '{level} {row} {col}'\nno_route = 'no'", true);
        let (variant, oracle) = (variant(&text), Oracle::new(&problem));
        let parser = variant.plugin().configure(&Options::new()).unwrap();
        let puzzle = parser.parse(&mut Source::from_bytes(problem.input().as_bytes())).unwrap();

        let ours = variant.answer(problem.input()).unwrap();
        let ours = (ours != "no\n").then(|| numbers(&ours).as_chunks().0.to_vec());
        assert_eq!(
            ours.as_ref().map(|cells| oracle.cost_of(cells)),
            least_cost(&oracle).map(Some),
            "{text}"
        );

        for cells in (0..WALKS).map(|_| walk(&problem, &oracle, &mut rng)).chain(ours) {
            let output = Vec::from_iter(cells.as_flattened().iter().map(i64::to_string)).join(" ");
            let said = match puzzle.check(&output).unwrap() {
                Ok(Claim::Route(cost)) => Some(cost.to_string()),
                _ => None,
            };
            assert_eq!(
                said,
                oracle.cost_of(&cells).map(|cost| cost.to_string()),
                "{text}\n{output}"
            );
            *if said.is_some() { &mut legal } else { &mut illegal } += 1;
        }
    }
    assert!(legal > 1000 && illegal > 1000, "{legal} legal, {illegal} illegal");
}

/// Mostly by legal steps, and now and then by a step to any neighbour.
fn walk(problem: &Problem, oracle: &Oracle, rng: &mut Rng) -> Vec<Point> {
    let (mut mover, mut spent) = (oracle.start(), 0);
    let mut cells = vec![mover.at];
    while cells.len() < 20 && !(oracle.is_goal(&mover) && rng.chance(70)) {
        let mut steps = oracle.steps(&mover, spent, true);
        if steps.is_empty() || rng.chance(8) {
            let axis = rng.within(1..=2);
            mover.at[axis] =
                (mover.at[axis] + 2 * rng.below(2) as i64 - 1).clamp(0, problem.sides()[axis] - 1);
        } else {
            let (next, cost) = steps.swap_remove(rng.below(steps.len()));
            (mover, spent) = (next, spent + cost);
        }
        cells.push(mover.at);
    }
    cells
}

/// A variable that nothing changes makes no difference, but keeps a world from being flooded by tiles.
#[test]
fn a_flood_of_tiles_agrees_with_the_general_one() {
    for name in ["boj-4179", "boj-7576", "abc184-e", "poj-1979"] {
        let (_, text) = puzzle_declared::EXAMPLES.iter().find(|(known, _)| *known == name).unwrap();
        let [tiled, general] =
            ["", "state.idle = false\n"].map(|key| variant(&format!("{key}{text}")));
        for (seed, family) in (0..120).zip(tiled.plugin().info().families.iter().cycle()) {
            let input = tiled
                .plugin()
                .generate(family, 1 + seed * 7 % 75, seed)
                .unwrap()
                .into_string()
                .unwrap();
            assert_eq!(tiled.answer(&input).unwrap(), general.answer(&input).unwrap(), "{input}");
        }
    }
}
