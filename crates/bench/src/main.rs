//! Measures the grader and its rivals side by side, checks that they agree, and prints ratios.

#![allow(clippy::print_stderr, clippy::print_stdout, reason = "a developer's tool")]

mod batches;
mod lab;
mod mazes;
mod rivals;
mod solving;

use clap::{Parser, ValueEnum};

use crate::lab::Lab;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measure the grader against its rivals. Needs Unix and g++
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask bench",
    after_help = "Example:\n  cargo xtask bench solve --side 1024"
)]
struct Args {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// The side of the mazes for `solve`
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u16).range(64..=8192))]
    side: u16,
    /// Leave out the `pathfinding` crate, which takes most of the time
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Solve,
    Grade,
    Judge,
}

fn main() -> Result<()> {
    puzzle_runner::serve_if_launcher();
    let args = Args::parse();
    let is_wanted = |part| args.parts.is_empty() || args.parts.contains(&part);
    let lab = Lab::open()?;
    if is_wanted(Part::Solve) {
        solving::run(&lab, args.side.into(), args.quick)?;
    }
    if is_wanted(Part::Grade) {
        batches::grade(&lab)?;
    }
    if is_wanted(Part::Judge) {
        batches::judge(&lab)?;
    }
    Ok(())
}
