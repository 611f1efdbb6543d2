//! Answers against a plain Dijkstra on the map's text, in floats.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Claim, Source};

use crate::{ROUTE, map, parse, parser, solve};

/// x and y.
type Point = (i32, i32);

fn symbol(rows: &[Vec<u8>], (x, y): Point) -> u8 {
    *rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&b'@')
}

/// `None` unless it is a legal step.
fn step_length(rows: &[Vec<u8>], from: Point, to: Point) -> Option<f64> {
    let open: &[u8] = if symbol(rows, from) == b'W' { b".GSW" } else { b".GS" };
    let (dx, dy) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let passed = [to, (from.0, to.1), (to.0, from.1)];
    let is_legal = dx.max(dy) == 1 && passed.iter().all(|&at| open.contains(&symbol(rows, at)));
    is_legal.then(|| f64::from(dx + dy).sqrt())
}

fn dijkstra(rows: &[Vec<u8>], start: Point, goal: Point) -> Option<f64> {
    let mut is_done = vec![vec![false; rows[0].len()]; rows.len()];
    let mut waiting = Vec::new();
    if b".GSW".contains(&symbol(rows, start)) {
        waiting.push((0.0_f64, start));
    }
    while !waiting.is_empty() {
        waiting.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (length, here) = waiting.pop()?;
        if here == goal {
            return Some(length);
        }
        if std::mem::replace(&mut is_done[here.1 as usize][here.0 as usize], true) {
            continue;
        }
        for x in here.0 - 1..=here.0 + 1 {
            for y in here.1 - 1..=here.1 + 1 {
                waiting.extend(step_length(rows, here, (x, y)).map(|step| (length + step, (x, y))));
            }
        }
    }
    None
}

fn points(line: &str) -> Vec<Point> {
    let mut points = Vec::new();
    for cell in line.split(' ') {
        let (x, y) = cell.trim_matches(['(', ')']).split_once(',').unwrap();
        points.push((x.parse().unwrap(), y.parse().unwrap()));
    }
    points
}

fn any_rows() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let palettes: &[&[u8]] = &[b".........@", b"...@", b"....GS@OTW", b"..WWW@"];
    (select(palettes), 1..14_usize)
        .prop_flat_map(|(palette, width)| vec(vec(select(palette), width), 1..14))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The lengths come from one prepared map, whose search changes as it is used.
    #[test]
    fn lengths_and_routes_are_the_shortest(rows in any_rows(), queries in vec(any::<[[Index; 2]; 2]>(), 20)) {
        let text = String::from_utf8(rows.join(&b' ')).unwrap();
        let bare = map(&text, "");
        let prepared = parser(&[]).prepare(&mut Source::from_bytes(bare.as_bytes())).unwrap().unwrap();
        for query in queries {
            let [start, goal] = query.map(|[x, y]| (x.index(rows[0].len()) as i32, y.index(rows.len()) as i32));
            let least = dijkstra(&rows, start, goal);
            let expected = least.map_or("No path".to_owned(), |length| format!("{length:.8}"));

            let [from, to] = [start, goal].map(|(x, y)| format!("[{x}, {y}]"));
            let puzzle = parser(&[("start", &from), ("goal", &to)]).parse_prepared(&*prepared).unwrap().unwrap();
            prop_assert_eq!(solve(&puzzle), format!("{expected}\n"));

            let input = map(&text, &format!("{} {} {} {}", start.0, start.1, goal.0, goal.1));
            prop_assert_eq!(&puzzle.plain().unwrap().into_string().unwrap(), &input);
            let puzzle = parse(&input, ROUTE).unwrap();
            let answer = solve(&puzzle);
            let lines: Vec<_> = answer.lines().collect();
            prop_assert_eq!(lines[0], expected);
            let Some(least) = least else { continue };
            let route = points(lines[1]);
            let walked: Option<f64> = route.windows(2).map(|pair| step_length(&rows, pair[0], pair[1])).sum();
            prop_assert_eq!((route[0], route[route.len() - 1]), (start, goal));
            prop_assert!(walked.is_some_and(|walked| (walked - least).abs() < 1e-9));
            prop_assert!(matches!(puzzle.check(&answer), Some(Ok(Claim::Route(_)))));
        }
    }
}
