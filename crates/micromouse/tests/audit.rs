//! The bounds, and that each mistake is one.

use std::collections::HashSet;

use puzzle_core::host::{Options, Parser, Promise, Puzzle, WrongSolver};
use puzzle_core::{Attempt, Bounds, Rng, Source};

fn parser() -> Parser {
    puzzle_micromouse::variant().plugin().configure(&Options::new()).unwrap()
}

fn parse(input: &str) -> Puzzle {
    parser().parse(&mut Source::from_bytes(input.as_bytes())).unwrap()
}

fn sample() -> Puzzle {
    parse(&puzzle_micromouse::variant().plugin().info().sample)
}

fn attempt(name: &str, input: &str) -> Attempt {
    let mistake = parser().mistakes().into_iter().find(|mistake| mistake.info().name == name);
    mistake.unwrap().attempt(&parse(input), 0)
}

/// For each of its ways, whether the checker finds the mistake's answer as good as the solver's.
fn passes(mistake: &WrongSolver, puzzle: &Puzzle) -> impl Iterator<Item = bool> {
    let best = puzzle.solve().unwrap().into_string().unwrap();
    let best = puzzle.check(&best).unwrap().unwrap();
    (0..mistake.info().ways).map(move |way| match mistake.attempt(puzzle, way) {
        Attempt::Answers(output) => puzzle.check(&output).unwrap().is_ok_and(|claim| claim == best),
        Attempt::Crashes => false,
        other => panic!("{other:?} on a small maze"),
    })
}

#[test]
fn each_mistake_is_wrong_in_every_way_on_some_maze_and_right_on_another() {
    let sample = sample();
    for mistake in parser().mistakes() {
        let mut rng = Rng::new(1);
        let mut mazes =
            (0..5000).map(|_| sample.draw_like(&Bounds::default(), &mut rng, 9).unwrap());
        let name = &mistake.info().name;
        assert!(mazes.any(|maze| passes(&mistake, &maze).all(|passed| !passed)), "{name} is right");
        assert!(
            mazes.any(|maze| passes(&mistake, &maze).all(|passed| passed)),
            "{name} never passes"
        );
    }
}

#[test]
fn mistakes_give_the_answers_worked_out_by_hand() {
    let south = "+---+\n| S |\n+   +\n| G |\n+---+\n";
    let between = "+---+---+---+---+\n| G       S   G |\n+---+---+---+---+\n";
    for (name, input, output) in [
        ("reversal-is-one-turn", south, "S\nmoves: 1, turns: 1\n"),
        ("first-turn-free", south, "S\nmoves: 1, turns: 0\n"),
        ("flips-north", south, "N\nmoves: 1, turns: 0\n"),
        ("ignores-start-mark", south, "\nmoves: 0, turns: 0\n"),
        ("first-goal-only", between, "WW\nmoves: 2, turns: 1\n"),
        ("last-goal-only", between, "E\nmoves: 1, turns: 1\n"),
    ] {
        assert_eq!(attempt(name, input), Attempt::Answers(output.to_owned()), "{name}");
    }
}

#[test]
fn a_huge_maze_is_left_alone() {
    let variant = puzzle_micromouse::variant();
    let maze = parse(&variant.plugin().generate("loops", 200, 0).unwrap().into_string().unwrap());
    for mistake in parser().mistakes() {
        assert_eq!(mistake.attempt(&maze, 0), Attempt::Unknown);
    }
}

#[test]
fn each_bound_measures_what_it_names() {
    let walled = "+---+---+\n| S | G |\n+---+---+\n";
    let arrived = "+---+---+\n| SG    |\n+---+---+\n";
    for (name, promise, input, is_broken) in [
        ("rows", Promise::Range { least: 2, most: 9 }, walled, true),
        ("cols", Promise::Range { least: 2, most: 9 }, walled, false),
        ("connected", Promise::Flag(true), walled, true),
        ("connected", Promise::Flag(true), arrived, false),
        ("distinct_ends", Promise::Flag(true), walled, false),
        ("distinct_ends", Promise::Flag(true), arrived, true),
    ] {
        let mut bounds = Bounds::default();
        bounds.insert(name, promise);
        assert_eq!(parse(input).breach(&bounds).is_some(), is_broken, "{name} of\n{input}");
    }
}

#[test]
fn drawn_mazes_take_every_shape_within_the_bounds_and_have_a_route() {
    let mut bounds = Bounds::default();
    bounds.insert("rows", Promise::Range { least: 2, most: 4 });
    bounds.insert("cols", Promise::Range { least: 5, most: 6 });
    bounds.insert("connected", Promise::Flag(true));
    let (sample, mut rng, mut shapes) = (sample(), Rng::new(0), HashSet::new());
    for _ in 0..100 {
        let maze = sample.draw_like(&bounds, &mut rng, 20).unwrap();
        assert_ne!(maze.solve().unwrap().into_string().unwrap(), "No path\n");
        let cells = maze.scene().unwrap().cells;
        shapes.insert((cells.rows(), cells.cols()));
    }
    assert_eq!(shapes, HashSet::from([(2, 5), (2, 6), (3, 5), (3, 6), (4, 5), (4, 6)]));
}
