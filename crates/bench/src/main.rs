//! Measures the grader and its rivals side by side, checks that they agree, and prints ratios.

#![allow(clippy::print_stderr, clippy::print_stdout, reason = "a developer's tool")]

mod auditing;
mod batches;
mod caching;
mod classes;
mod declared;
mod dialogues;
mod edit_loop;
mod figures;
mod mazes;
mod numbered;
mod octile;
mod programs;
mod reviewing;
mod rivals;
mod solving;
mod timing;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::programs::Programs;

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
    /// The side of the mazes for `solve` and `declared`
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u16).range(64..=8192))]
    side: u16,
    /// Leave out the `pathfinding` crate, which takes most of the time
    #[arg(long)]
    quick: bool,
    /// For `octile`: a scenario with its map beside it, instead of the generated ones
    #[arg(long, value_name = "FILE")]
    scen: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Solve,
    Declared,
    Octile,
    Numbered,
    Grade,
    Diff,
    Judge,
    Class,
    Dialogue,
    Cache,
    Audit,
    Edit,
}

impl Args {
    fn wants(&self, part: Part) -> bool {
        self.parts.is_empty() || self.parts.contains(&part)
    }
}

fn main() -> Result<()> {
    puzzle_runner::serve_if_launcher();
    let args = Args::parse();
    let programs = Programs::prepare()?;
    if args.wants(Part::Solve) {
        solving::run(&programs, args.side.into(), args.quick)?;
    }
    if args.wants(Part::Declared) {
        declared::run(&programs, args.side.into())?;
    }
    if args.wants(Part::Octile) {
        octile::run(&programs, &args.scen)?;
    }
    if args.wants(Part::Numbered) {
        numbered::run()?;
    }
    if args.wants(Part::Grade) {
        batches::grade(&programs)?;
    }
    if args.wants(Part::Diff) {
        reviewing::run(&programs)?;
    }
    if args.wants(Part::Judge) {
        batches::judge(&programs)?;
    }
    if args.wants(Part::Class) {
        classes::run(&programs)?;
    }
    if args.wants(Part::Dialogue) {
        dialogues::run(&programs)?;
    }
    if args.wants(Part::Cache) {
        caching::run(&programs)?;
    }
    if args.wants(Part::Audit) {
        auditing::run(&programs)?;
    }
    if args.wants(Part::Edit) {
        edit_loop::run()?;
    }
    Ok(())
}
