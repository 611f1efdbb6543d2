//! octile as the grader sees it: text in, text out.

mod checker;
mod dijkstra;
mod formats;
mod mistakes;

use puzzle_core::host::{Options, Parser, Puzzle};
use puzzle_core::{ParseError, Source};

/// `rows` have spaces between them.
fn map(rows: &str, ends: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let (height, width) = (rows.len(), rows[0].len());
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n{ends}\n", rows.join("\n"))
}

/// Each value is JSON.
fn parser(options: &[(&str, &str)]) -> Parser {
    let mut table = Options::new();
    for (name, value) in options {
        table.insert((*name).to_owned(), value.parse().unwrap());
    }
    puzzle_octile::variant().plugin().configure(&table).unwrap()
}

const ROUTE: &[(&str, &str)] = &[("style", r#""route""#)];

fn parse(input: &str, options: &[(&str, &str)]) -> Result<Puzzle, ParseError> {
    parser(options).parse(&mut Source::from_bytes(input.as_bytes()))
}

fn solve(puzzle: &Puzzle) -> String {
    puzzle.solve().unwrap().into_string().unwrap()
}
