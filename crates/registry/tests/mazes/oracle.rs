//! The solvers against a search that tries every route, written from the rules alone.

use proptest::collection::vec;
use proptest::prelude::*;
use puzzle_core::Claim;

use crate::{parse, seeded, solve};

type Point = (i32, i32);

/// Row step, column step and cost, in the order of the tie-break.
type Rules = [(i32, i32, u64); 4];
const MOUSE: Rules = [(1, 0, 1), (0, -1, 1), (-1, 0, 1), (0, 1, 1)];
const FROG: Rules = [(0, -1, 1), (-1, 0, 3), (0, 1, 1), (1, 0, 0)];

/// Every route that repeats no cell, with its cost, in dictionary order.
fn all_routes(
    open: &[Vec<bool>],
    rules: &Rules,
    start: Point,
    goal: Point,
) -> Vec<(u64, Vec<Point>)> {
    if !is_open(open, start) {
        return Vec::new();
    }
    let mut routes = Vec::new();
    let mut unfinished = vec![(0, vec![start])];
    while let Some((cost, route)) = unfinished.pop() {
        let here = route[route.len() - 1];
        if here == goal {
            routes.push((cost, route));
            continue;
        }
        // In reverse, so that the preferred move comes off the stack first.
        for (down, right, price) in rules.iter().rev() {
            let next = (here.0 + down, here.1 + right);
            if is_open(open, next) && !route.contains(&next) {
                unfinished.push((cost + price, [&route[..], &[next]].concat()));
            }
        }
    }
    routes
}

fn is_open(open: &[Vec<bool>], (row, col): Point) -> bool {
    // A negative index becomes a huge one, which is outside too.
    match open.get(row as usize) {
        Some(cells) => cells.get(col as usize) == Some(&true),
        None => false,
    }
}

fn mazes() -> impl Strategy<Value = Vec<Vec<bool>>> {
    (1..=5_usize, 1..=5_usize)
        .prop_flat_map(|(rows, cols)| vec(vec(prop::bool::weighted(0.8), cols), rows))
}

fn rows_text(open: &[Vec<bool>], open_digit: &str, wall_digit: &str) -> String {
    let mut text = String::new();
    for row in open {
        let digits: Vec<_> =
            row.iter().map(|&open| if open { open_digit } else { wall_digit }).collect();
        text += &digits.join(" ");
        text.push('\n');
    }
    text
}

fn mouse_text(route: &[Point]) -> String {
    let cells: Vec<_> =
        route.iter().map(|(row, col)| format!("({},{})", row + 1, col + 1)).collect();
    format!("{}\n{}\n", cells.join("->"), cells.len())
}

fn frog_text(route: &[Point]) -> String {
    format!("{:?}\n", route.iter().map(|&(row, col)| [row, col]).collect::<Vec<_>>())
}

fn checked_cost(puzzle: &puzzle_core::host::Puzzle, output: &str) -> Option<u64> {
    match puzzle.check(output).unwrap() {
        Ok(Claim::Route(cost)) => cost.to_string().parse().ok(),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mouse_finds_the_first_shortest_route(open in mazes(), ends in [0..60, 0..60, 0..60, 0..60]) {
        let (rows, cols) = (open.len() as i32, open[0].len() as i32);
        let (start, goal) = ((ends[0] % rows, ends[1] % cols), (ends[2] % rows, ends[3] % cols));
        let ends = format!("{} {} {} {}", start.0 + 1, start.1 + 1, goal.0 + 1, goal.1 + 1);
        let input = format!("{rows} {cols}\n{ends}\n{}", rows_text(&open, "0", "1"));
        let routes = all_routes(&open, &MOUSE, start, goal);
        let best = routes.iter().min_by_key(|(cost, _)| cost);

        let mouse = puzzle_mouse::variant();
        let path = parse(&mouse, None, input.as_bytes()).unwrap();
        let moves = parse(&mouse, Some("moves"), input.as_bytes()).unwrap();
        let (expected_path, expected_moves) = match best {
            Some((cost, route)) => (mouse_text(route), format!("{cost}\n")),
            None => ("No path\n".to_owned(), "No path\n".to_owned()),
        };
        prop_assert_eq!(solve(&path), expected_path);
        prop_assert_eq!(solve(&moves), expected_moves);
        for (cost, route) in routes.iter().take(20) {
            prop_assert_eq!(checked_cost(&path, &mouse_text(route)), Some(*cost));
        }
    }

    #[test]
    fn frog_finds_the_first_cheapest_route(open in mazes(), stamina in 0..16_u64) {
        let (rows, cols) = (open.len(), open[0].len());
        let input = format!("{rows} {cols} {stamina}\n{}", rows_text(&open, "1", "0"));
        let routes = all_routes(&open, &FROG, (0, 0), (0, cols as i32 - 1));
        let best = routes.iter().min_by_key(|(cost, _)| cost);

        let frog = puzzle_frog::variant();
        let puzzle = parse(&frog, None, input.as_bytes()).unwrap();
        let expected = match best {
            Some((cost, route)) if *cost <= stamina => frog_text(route),
            _ => "Can not escape!\n".to_owned(),
        };
        prop_assert_eq!(solve(&puzzle), expected);
        for (cost, route) in routes.iter().take(20) {
            let affordable = if *cost <= stamina { Some(*cost) } else { None };
            prop_assert_eq!(checked_cost(&puzzle, &frog_text(route)), affordable);
        }
    }
}
