//! Whole declarations drawn at random, against a search that tries every route.

mod model;
mod oracle;

use puzzle_core::host::{Options, Puzzle};
use puzzle_core::{Claim, Rng, Source, Variant};

use crate::model::{Maze, Problem};
use crate::oracle::Route;

const DECLARATIONS: u64 = 1500;
/// Of the other routes through one maze.
const MAX_TRIED: usize = 12;

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    NotBest,
    Rejected,
}

fn parse(variant: &Variant, input: &str) -> Puzzle {
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    parser.parse(&mut Source::from_bytes(input.as_bytes())).unwrap()
}

fn judge(puzzle: &Puzzle, output: &str, ours: &str) -> Verdict {
    let ours = puzzle.check(ours).unwrap().unwrap();
    match (puzzle.check(output).unwrap(), ours) {
        (Err(_), _) => Verdict::Rejected,
        (Ok(theirs), ours) if theirs == ours => Verdict::Right,
        (Ok(Claim::Route(theirs)), Claim::Route(ours)) if theirs < ours => panic!("it beats ours"),
        _ => Verdict::NotBest,
    }
}

#[test]
fn solver_and_checker_agree_with_trying_every_route() {
    let mut tried = 0;
    for seed in 0..DECLARATIONS {
        let mut rng = Rng::new(seed);
        let problem = Problem::draw(&mut rng);
        let mazes = problem.draw_mazes(&mut rng);
        let text = problem.declaration(&mazes);
        let best: Vec<_> = mazes.iter().map(|maze| oracle::best(&problem, maze)).collect();
        let lacks_answer = problem.no_route.is_none() && best.iter().any(Option::is_none);
        match puzzle_declared::variant("drawn", &text) {
            Ok(variant) => {
                assert!(!lacks_answer, "{text}");
                compare(&problem, &mazes, &best, &variant, &mut rng);
                tried += 1;
            }
            Err(fault) if fault.message.contains("has no route") => assert!(lacks_answer, "{text}"),
            Err(fault) => {
                let is_unfair = fault.message.contains("can differ") && !problem.shows_route();
                let is_ambiguous =
                    problem.no_route == Some("0") && fault.message.contains("read as");
                assert!(is_unfair || is_ambiguous, "{fault}\n{text}");
            }
        }
    }
    assert!(tried > DECLARATIONS / 2, "only {tried} were accepted");
}

fn compare(
    problem: &Problem,
    mazes: &[Maze],
    best: &[Option<Route>],
    variant: &Variant,
    rng: &mut Rng,
) {
    let (input, text) = (problem.input(mazes), problem.declaration(mazes));
    let answers: Vec<_> = best
        .iter()
        .zip(1..)
        .map(|(route, number)| problem.answer(number, route.as_ref()))
        .collect();
    let ours = answers.concat();
    assert_eq!(variant.answer(&input).unwrap(), ours, "{text}");
    let puzzle = parse(variant, &input);
    assert_eq!(puzzle.check(&ours).unwrap().err(), None, "{text}\n{ours}");
    let verdict = |output: &str| judge(&puzzle, output, &ours);
    let retyped = ours.to_lowercase().replace('\n', " \r\n").replace(',', " , ");
    assert_eq!(verdict(&retyped), Verdict::Right, "{text}\n{retyped}");
    assert_eq!(verdict(&format!("{ours}?")), Verdict::Rejected, "{text}");
    if let (true, Some(route)) = (problem.shows_route(), &best[0]) {
        let traced: Vec<_> =
            puzzle.trace(&ours).map(|cell| (cell.row as i64, cell.col as i64)).collect();
        assert_eq!(traced, route.cells, "{text}");
    }

    let index = rng.below(mazes.len());
    let maze = &mazes[index];
    let with = |route: Option<&Route>| {
        let mut answers = answers.clone();
        answers[index] = problem.answer(index + 1, route);
        answers.concat()
    };
    let mut others = oracle::routes(problem, maze);
    others.sort_by_key(|route| route.cost);
    others.truncate(MAX_TRIED);
    for route in &others {
        let output = with(Some(route));
        let is_best = best[index].as_ref().is_some_and(|best| best.cost == route.cost);
        let expected = match (problem.shows_route(), is_best) {
            (true, _) if route.cost > maze.budget => Verdict::Rejected,
            (true, true) if problem.only_first && output != ours => Verdict::Rejected,
            (_, true) => Verdict::Right,
            // With two moves, a costlier route has as many steps, and that may be all that is asked.
            (false, false) if output == ours => Verdict::Right,
            (_, false) => Verdict::NotBest,
        };
        assert_eq!(verdict(&output), expected, "{text}\n{output}");
        let miscounted = with(Some(&Route { cost: route.cost + 1, ..route.clone() }));
        if problem.shows_route() && miscounted != output {
            assert_eq!(verdict(&miscounted), Verdict::Rejected, "{text}\n{miscounted}");
        }
    }
    if best[index].is_some() && problem.no_route.is_some() {
        assert_ne!(verdict(&with(None)), Verdict::Right, "{text}");
    }
    if problem.shows_route() {
        for route in oracle::illegal_routes(problem, maze, rng) {
            let output = with(Some(&route));
            assert!(output == ours || verdict(&output) != Verdict::Right, "{text}\n{output}");
            if mazes.len() == 1 {
                assert_eq!(verdict(&output), Verdict::Rejected, "{text}\n{output}");
            }
        }
    }
}
