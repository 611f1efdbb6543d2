//! One large maze: the search alone, and the whole process.

use std::fs;
use std::time::Duration;

use puzzle_core::host::{self, Options};
use puzzle_core::{Claim, Source};

use crate::Result;
use crate::figures::{mebibytes, milliseconds, ratio};
use crate::mazes::{Layout, Maze, Puzzle};
use crate::programs::{Programs, variant};
use crate::rivals::{self, FlatMaze};
use crate::timing::{cpu_time, least_times};

pub fn run(programs: &Programs, side: usize, quick: bool) -> Result<()> {
    println!("\n{side}×{side}, CPU time; how many times faster than each rival\n");
    println!(
        "| maze | solve only | vs textbook | vs `pathfinding` | `grader solve` | vs C++ | peak memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for puzzle in [Puzzle::Mouse, Puzzle::Frog] {
        for layout in Layout::ALL {
            let maze = choose_maze(puzzle, layout, side);
            let mut input = Vec::new();
            maze.write(&mut input)?;
            let search = search_alone(&maze, &input, quick)?;
            let process = whole_process(programs, puzzle, &input)?;
            println!("| {}, {} | {search} | {process} |", puzzle.name(), layout.name());
        }
    }
    Ok(())
}

/// From the first seed that gives a route, where there should be one.
pub fn choose_maze(puzzle: Puzzle, layout: Layout, side: usize) -> Maze {
    let mut seed = 1;
    loop {
        let maze = Maze::new(puzzle, layout, side, seed);
        if matches!(layout, Layout::NoRoute) || rivals::textbook(&FlatMaze::of(&maze)).is_some() {
            return maze;
        }
        seed += 1;
    }
}

fn search_alone(maze: &Maze, input: &[u8], quick: bool) -> Result<String> {
    let parser = variant(maze.puzzle.name())?.plugin().configure(&Options::new())?;
    let puzzle = parser.parse(&mut Source::from_bytes(input))?;
    let our_cost = match puzzle.check(&puzzle.solve()?.into_string()?).transpose()? {
        Some(Claim::Route(cost)) => Some(cost.to_string().parse::<u32>()?),
        _ => None,
    };

    let flat = FlatMaze::of(maze);
    if quick {
        let [ours, textbook] = least_times([&|| time_ours(&puzzle), &|| {
            time_rival(rivals::textbook, &flat, our_cost)
        }])?;
        return Ok(format!("{} | {} | not run", milliseconds(ours), ratio(textbook, ours)));
    }
    let [ours, textbook, uninformed, a_star] = least_times([
        &|| time_ours(&puzzle),
        &|| time_rival(rivals::textbook, &flat, our_cost),
        &|| time_rival(rivals::crate_uninformed, &flat, our_cost),
        &|| time_rival(rivals::crate_a_star, &flat, our_cost),
    ])?;
    let against_crate = ratio(uninformed.min(a_star), ours);
    Ok(format!("{} | {} | {against_crate}", milliseconds(ours), ratio(textbook, ours)))
}

fn time_ours(puzzle: &host::Puzzle) -> Result<Duration> {
    let (time, _answer) = cpu_time(|| puzzle.solve())?;
    Ok(time)
}

/// Fails unless the rival agrees with us.
fn time_rival(
    search: fn(&FlatMaze) -> Option<u32>,
    maze: &FlatMaze,
    our_cost: Option<u32>,
) -> Result<Duration> {
    let (time, cost) = cpu_time(|| search(maze))?;
    if cost != our_cost {
        return Err(format!("a rival finds {cost:?} where we find {our_cost:?}").into());
    }
    Ok(time)
}

/// The answers go to files once, to be compared, and to /dev/null while they are timed.
fn whole_process(programs: &Programs, puzzle: Puzzle, input: &[u8]) -> Result<String> {
    fs::write(programs.path("maze.in"), input)?;
    let name = puzzle.name();
    let ours = format!(r#""$1" solve {name} maze.in"#);
    let theirs = format!(r#""$2" {name} < maze.in"#);
    let usage = programs.run(&format!("{ours} > ours.out"))?;
    programs.run(&format!("{theirs} > theirs.out"))?;
    if fs::read(programs.path("ours.out"))? != fs::read(programs.path("theirs.out"))? {
        return Err("the C++ program prints another answer".into());
    }
    let [ours, theirs] = least_times([&|| Ok(programs.run_silently(&ours)?.cpu), &|| {
        Ok(programs.run_silently(&theirs)?.cpu)
    }])?;
    Ok(format!("{} | {} | {}", milliseconds(ours), ratio(theirs, ours), mebibytes(usage)))
}
